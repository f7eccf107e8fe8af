// A core, and a host that may do anything after one clock of reset. The core starts in any state,
// so this also stands for what follows any later reset.
reg started = 0;
always @(posedge clock) started <= 1;
wire reset = !started;
wire command_ready, reply_valid;
wire [2:0] reply_status;
wire [15:0] reply_data;
sbfa dut (.*);

wire taken = started && command_valid && command_ready;
