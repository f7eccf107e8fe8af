// Replays vectors.hex on a core whose every flip-flop and RAM word starts as X.
module replay;
    parameter CLOCKS = 1;

    reg clock = 0;
    reg [37:0] inputs;
    wire [20:0] outputs;
    // The expected outputs above the inputs.
    reg [58:0] vectors [0:CLOCKS - 1];
    integer now;

    sbfa dut(
        .clock(clock),
        .reset(inputs[0]),
        .command_valid(inputs[1]),
        .command_opcode(inputs[4:2]),
        .command_address(inputs[20:5]),
        .command_data(inputs[36:21]),
        .reply_ready(inputs[37]),
        .command_ready(outputs[0]),
        .reply_valid(outputs[1]),
        .reply_status(outputs[4:2]),
        .reply_data(outputs[20:5])
    );

    initial begin
        $readmemh("vectors.hex", vectors);
        $dumpfile("four_state.vcd");
        $dumpvars(0, dut);
        #1 inputs = 1;
        #4 clock = 1;
        for (now = 0; now < CLOCKS; now = now + 1) begin
            #5 clock = 0;
            inputs = vectors[now][37:0];
            #4 if (outputs !== vectors[now][58:38])
                $fatal(1, "clock %0d: outputs are %b, not %b", now + 1, outputs, vectors[now][58:38]);
            #1 clock = 1;
        end
        $display("compared %0d clocks", now);
        $finish;
    end
endmodule
