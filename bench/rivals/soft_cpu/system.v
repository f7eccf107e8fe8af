// A processor, 4 KiB of block RAM and an output port, with the ports of the testbench's `Soc`.
// The RAM repeats up to the output port, so the stack is at its end. VexRiscv's caches leave no more.
module sbfa (
    input clock,
    input reset,
    input [13:0] load_address,
    input [31:0] load_data,
    output reg reporting,
    output reg exiting,
    output faulty,
    output reg [31:0] word
);
    wire [31:0] read_address, write_address, write_data;
    wire [3:0] write_lanes;
    reg [31:0] read_data;
    processor processor (
        .clock(clock),
        .reset(reset),
        .read_address(read_address),
        .read_data(read_data),
        .write_address(write_address),
        .write_data(write_data),
        .write_lanes(write_lanes),
        .faulty(faulty)
    );

    wire to_host = write_address[28];
    wire [3:0] lanes = reset ? 4'b1111 : to_host ? 4'b0000 : write_lanes;
    wire [9:0] address = reset ? load_address[9:0] : write_address[11:2];
    wire [31:0] data = reset ? load_data : write_data;

    // No processor uses a word that it reads while it writes it.
    (* no_rw_check *) reg [31:0] ram [0:1023];
    integer lane;
    always @(posedge clock) begin
        read_data <= ram[read_address[11:2]];
        for (lane = 0; lane < 4; lane = lane + 1)
            if (lanes[lane])
                ram[address][8 * lane +: 8] <= data[8 * lane +: 8];

        reporting <= !reset && write_lanes[0] && to_host && !write_address[2];
        exiting <= !reset && write_lanes[0] && to_host && write_address[2];
        word <= write_data;
    end
endmodule
