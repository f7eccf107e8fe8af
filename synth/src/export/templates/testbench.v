@BANNER@
//
// Drives @name@ from an unknown state, and compares every output on every clock with what sbfa's
// model predicts. It prints PASS and runs out of events, or stops at a mismatch with $fatal, which
// is the only thing here beyond Verilog-2005. With +vcd it writes @name@_tb.vcd.

module @name@_tb;
    reg clock = 0;
    integer now = 0;
@SIGNALS@

    @name@ dut (
        .clock(clock),
@CONNECTIONS@
    );

    task check(input [127:0] port, input [31:0] actual, input [31:0] expected);
        if (actual !== expected)
            $fatal(1, "FAIL @name@: on clock %0d, %0s is 'h%0h and the model says 'h%0h",
                now, port, actual, expected);
    endtask

    // For `count` clocks, the inputs are given these values and the outputs must have them.
    task hold(
        input integer count,
@ARGUMENTS@
    );
        repeat (count) begin
            now = now + 1;
            #5 clock = 0;
@DRIVES@
            #4;
            if ({@OUTPUTS@} !== {@EXPECTED@}) begin
@CHECKS@
            end
            #1 clock = 1;
        end
    endtask

    initial begin
        if ($test$plusargs("vcd")) begin
            $dumpfile("@name@_tb.vcd");
            $dumpvars(0, dut);
        end
        #1 reset = 1;
        #4 clock = 1;
@VECTORS@

        $display("PASS @name@: %0d clocks", now);
    end
endmodule
