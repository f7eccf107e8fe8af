// The LFSR from any state, with any inputs. It holds its state inverted, so all ones is stuck.
module properties (
    input clock, reset, leap, unstick, write,
    input [31:0] selected,
    input [15:0] data
);
    wire [31:0] state_inverted;
    wire [15:0] read_data;
    wire stirred;
    sbfa dut (.*);
    (* hierconn *) wire \dut.leaping ;

    wire stuck = &state_inverted;
    reg [1:0] clocks = 0;
    reg [31:0] last_state;
    reg was_reset, was_written, was_stuck, leapt, was_freed;
    always @(posedge clock) begin
        clocks <= {clocks[0], 1'b1};
        last_state <= state_inverted;
        {was_reset, was_written, was_stuck, leapt} <= {reset, write, stuck, \dut.leaping };
        // It takes a clock to notice that it is stuck.
        was_freed <= unstick && !\dut.leaping && was_stuck == stuck;
    end

    wire left_alone = !was_reset && !was_written;
    always @* if (&clocks) begin
        if (was_reset) assert (!stuck);
        if (left_alone && !was_stuck) assert (!stuck);
        if (left_alone && was_freed) assert (!stuck);
        if (left_alone && leapt && !was_stuck) assert (state_inverted != last_state);

        cover (was_written && !was_stuck && stuck);
        cover (left_alone && was_freed && was_stuck);
        cover (left_alone && leapt && !was_stuck);
    end
endmodule
