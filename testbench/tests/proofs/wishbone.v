`include "transfers.v"

// Wishbone B4's classic cycles: each ends with one of ACK and ERR, and only while CYC and STB hold.
module properties (
    input clock, reset_again, wb_cyc, wb_stb, wb_we,
    input [15:0] wb_adr,
    input [31:0] wb_dat_w
);
    reg started = 0;
    always @(posedge clock) started <= 1;
    wire reset = !started || reset_again;
    wire wb_ack, wb_err, irq;
    wire [31:0] wb_dat_r;
    sbfa dut (.*);

    `include "core_ports.vh"
    transfers transfers (
        .request(wb_cyc && wb_stb), .write(wb_we), .address(wb_adr), .write_data(wb_dat_w),
        .done(wb_ack || wb_err), .failed(wb_err), .read_data(wb_dat_r), .*
    );

    always @* if (started) assert (!(wb_ack && wb_err));
endmodule
