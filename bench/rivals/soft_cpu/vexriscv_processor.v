// VexRiscv with both buses on one RAM. A write has no wait state, and a read has one.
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
    wire fetching, accessing, writing;
    wire [29:0] fetch_address, data_address;
    wire [3:0] lanes;
    reg fetched, loaded;

    wire loading = accessing && !writing && !loaded;
    always @(posedge clock) begin
        loaded <= !reset && loading;
        fetched <= !reset && fetching && !fetched && !loading;
    end

    assign read_address = {loading ? data_address : fetch_address, 2'b00};
    assign write_address = {data_address, 2'b00};
    assign write_lanes = accessing && writing ? lanes : 4'b0000;
    assign faulty = 0;

    VexRiscv core (
        .clk(clock),
        .reset(reset),
        .externalResetVector(32'b0),
        .timerInterrupt(1'b0),
        .softwareInterrupt(1'b0),
        .externalInterruptArray(32'b0),
        .iBusWishbone_STB(fetching),
        .iBusWishbone_ADR(fetch_address),
        .iBusWishbone_DAT_MISO(read_data),
        .iBusWishbone_ACK(fetched),
        .iBusWishbone_ERR(1'b0),
        .dBusWishbone_STB(accessing),
        .dBusWishbone_WE(writing),
        .dBusWishbone_SEL(lanes),
        .dBusWishbone_ADR(data_address),
        .dBusWishbone_DAT_MOSI(write_data),
        .dBusWishbone_DAT_MISO(read_data),
        .dBusWishbone_ACK(loaded || accessing && writing),
        .dBusWishbone_ERR(1'b0)
    );
endmodule
