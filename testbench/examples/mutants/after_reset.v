// A core as a host sees it: reset on the first clock, with its outputs hidden until then.
module after_reset (
    input clock, reset_again, command_valid, reply_ready,
    input [2:0] command_opcode,
    input [15:0] command_address, command_data,
    output [20:0] outputs
);
    reg started = 0;
    always @(posedge clock) started <= 1;
    wire reset = !started || reset_again;
    wire command_ready, reply_valid;
    wire [2:0] reply_status;
    wire [15:0] reply_data;
    sbfa dut (.*);
    assign outputs = started ? {command_ready, reply_valid, reply_status, reply_data} : 0;
endmodule
