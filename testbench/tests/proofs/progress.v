// A parallel core never hangs: within `PATIENCE clocks it is ready, or replies, or takes a step.
module properties (
    input clock, command_valid, reply_ready,
    input [2:0] command_opcode,
    input [15:0] command_address, command_data
);
    `include "host.vh"
    (* hierconn *) wire \dut.shell.body_stepped ;

    reg [6:0] silent = 0;
    wire moves = command_ready || reply_valid || \dut.shell.body_stepped ;
    always @(posedge clock) silent <= !started || moves ? 0 : silent + 1;

    always @* begin
        assert (silent < `PATIENCE);
        cover (reply_valid && silent == `PATIENCE - 1);
    end
endmodule
