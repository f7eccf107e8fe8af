`include "transfers.v"

// APB3: PREADY comes only in an access phase, and PSLVERR only with it.
module properties (
    input clock, reset_again, psel, penable, pwrite,
    input [17:0] paddr,
    input [31:0] pwdata
);
    reg started = 0;
    always @(posedge clock) started <= 1;
    wire reset = !started || reset_again;
    wire pready, pslverr, irq;
    wire [31:0] prdata;
    sbfa dut (.*);

    `include "core_ports.vh"
    transfers transfers (
        .request(psel && penable), .write(pwrite), .address(paddr[17:2]), .write_data(pwdata),
        .done(pready), .failed(pslverr), .read_data(prdata), .*
    );
endmodule
