// An oscillator beats on the positive multiples of its period, and on no other step.
module properties (
    input clock, tick, clear, shift_period, init, shift_weight,
    input [15:0] period_in, weight_in
);
    wire beat, steady;
    wire [15:0] period;
    // As in the bank, the flag travels with the period.
    sbfa dut (
        .clock(clock), .tick(tick), .clear(clear), .beat(beat), .init(init),
        .shift_period(shift_period), .period_in(period_in), .steady_in(period_in < 2),
        .period(period), .steady(steady), .shift_weight(shift_weight), .weight_in(weight_in)
    );
    (* hierconn *) wire [15:0] \dut.count ;

    // `multiple` goes through 0, period, 2 period..., and is the last of them before `step`.
    reg loaded = 0, counting = 0;
    reg [16:0] step, multiple;
    wire [16:0] phase = step - multiple;
    wire [15:0] next_phase = phase + 1;
    wire due = period != 0 && step == multiple + period;
    always @(posedge clock) begin
        if (tick) begin
            step <= clear ? 0 : step + 1;
            multiple <= clear ? 0 : due ? step : multiple;
            if (clear) counting <= loaded;
        end
        // A new period holds from the next restart on.
        if (shift_period) {loaded, counting} <= 2'b10;
    end

    always @* begin
        if (loaded) assert (steady == (period < 2));
        if (counting) begin
            assert (beat == due);
            // These make it inductive.
            assert (loaded);
            if (period != 0) assert (phase <= period && \dut.count == next_phase);

            cover (beat && period == 1 && step == 2);
            cover (beat && period == 5 && step == 15);
            cover (period == 0 && step == 3);
            cover (period == 16'hffff && step == 3);
        end
    end
endmodule
