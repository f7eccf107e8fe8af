// PicoRV32 with no wait states: its look-ahead address reaches the RAM a clock early.
module processor (
    input clock,
    input reset,
    output [31:0] read_address,
    input [31:0] read_data,
    output [31:0] write_address,
    output [31:0] write_data,
    output [3:0] write_lanes,
    output faulty
);
    wire valid;
    wire [3:0] lanes;
    assign write_lanes = valid ? lanes : 4'b0000;

    picorv32 #(
        .ENABLE_COUNTERS(0),
        .CATCH_MISALIGN(0),
        .BARREL_SHIFTER(1),
        .ENABLE_FAST_MUL(1),
        .ENABLE_DIV(1)
    ) core (
        .clk(clock),
        .resetn(!reset),
        .trap(faulty),
        .mem_valid(valid),
        .mem_ready(1'b1),
        .mem_la_addr(read_address),
        .mem_rdata(read_data),
        .mem_addr(write_address),
        .mem_wdata(write_data),
        .mem_wstrb(lanes)
    );
endmodule
