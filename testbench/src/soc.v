// PicoRV32, its RAM and some exported cores on one Wishbone bus. firmware/soc.h has the memory map.
// During a reset, the host fills the RAM.
module sbfa (
    input clock,
    input reset,
    input [13:0] load_address,
    input [31:0] load_data,
    output reporting,
    output exiting,
    output faulty,
    output [31:0] word
);
    localparam CORES = @COUNT@;

    wire cyc, stb, we, trap;
    wire [3:0] sel;
    wire [31:0] adr, dat_w;
    wire [CORES - 1:0] core_ack, core_err, core_irq;
    wire [31:0] core_dat_r [0:CORES - 1];

    wire [13:0] core = adr[31:18] - 14'h1000;
    wire to_core = core < CORES;
    wire to_ram = adr[31:16] == 0;
    wire to_host = adr[31:3] == 29'h0200_0000 && we;

    reg [31:0] ram [0:16383];
    reg [31:0] ram_dat_r;
    reg own_ack;
    integer lane;
    always @(posedge clock) begin
        own_ack <= !reset && cyc && stb && (to_ram || to_host) && !own_ack;
        ram_dat_r <= ram[adr[15:2]];
        if (reset)
            ram[load_address] <= load_data;
        else
            for (lane = 0; lane < 4; lane = lane + 1)
                if (cyc && stb && we && to_ram && sel[lane])
                    ram[adr[15:2]][8 * lane +: 8] <= dat_w[8 * lane +: 8];
    end

    assign reporting = own_ack && to_host && !adr[2];
    assign exiting = own_ack && to_host && adr[2];
    // PicoRV32 has no input for a bus error.
    assign faulty = trap || |core_err || (cyc && stb && !(to_core || to_ram || to_host));
    assign word = faulty ? adr : dat_w;

    picorv32_wb #(.ENABLE_IRQ(1), .LATCHED_IRQ(7)) processor (
        .wb_clk_i(clock),
        .wb_rst_i(reset),
        .wbm_cyc_o(cyc),
        .wbm_stb_o(stb),
        .wbm_we_o(we),
        .wbm_sel_o(sel),
        .wbm_adr_o(adr),
        .wbm_dat_o(dat_w),
        .wbm_dat_i(to_core ? core_dat_r[core] : ram_dat_r),
        .wbm_ack_i(own_ack || |core_ack),
        .irq({core_irq, 3'b0}),
        .trap(trap)
    );

    `define CORE(name, index) name core_``index ( \
        .clock(clock), \
        .reset(reset), \
        .wb_cyc(cyc), \
        .wb_stb(stb && core == index), \
        .wb_we(we), \
        .wb_adr(adr[17:2]), \
        .wb_dat_w(dat_w), \
        .wb_dat_r(core_dat_r[index]), \
        .wb_ack(core_ack[index]), \
        .wb_err(core_err[index]), \
        .irq(core_irq[index]) \
    );
@CORES@
endmodule
