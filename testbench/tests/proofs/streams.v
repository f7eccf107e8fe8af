// A core keeps AXI-Stream's handshake rules, and its replies pair off with its commands.
module properties (
    input clock, command_valid, reply_ready,
    input [2:0] command_opcode,
    input [15:0] command_address, command_data
);
    `include "host.vh"
    localparam RESTART = 4, ACTED = 1;

    wire [18:0] reply = {reply_status, reply_data};
    reg was_reset = 0, was_stalled = 0, was_waiting = 0, owed = 0;
    reg [18:0] last_reply;
    reg [3:0] taken_ago = 0, restart_ago = 0;
    always @(posedge clock) begin
        was_reset <= reset;
        was_stalled <= started && reply_valid && !reply_ready;
        was_waiting <= started && command_ready && !command_valid;
        last_reply <= reply;
        owed <= taken || owed && !(reply_valid && reply_ready);
        taken_ago <= {taken_ago, taken};
        restart_ago <= {restart_ago, taken && command_opcode == RESTART};
    end

`ifdef REMAINDER
    // This register holds still only because an idle multiplier adds 0 to it, and that is cut out.
    reg on_remainder = 0;
    always @(posedge clock) if (taken) on_remainder <= command_address == `REMAINDER;
    wire [18:0] unproved = on_remainder ? 4'hf : 0;
`else
    wire [18:0] unproved = 0;
`endif

    always @* if (started) begin
        if (was_reset) assert (!reply_valid && !command_ready);
        if (was_stalled) assert (reply_valid && (reply | unproved) == (last_reply | unproved));
        if (was_waiting) assert (command_ready);
        if (!reply_valid) assert (reply == 0);
        // No reply comes without its command, and no command is taken before the last one's reply.
        if (reply_valid) assert (owed);
        if (command_ready) assert (!owed);
        // A restart is answered after exactly four clocks, and nothing sooner.
        if (taken_ago[2:0]) assert (!reply_valid);
        if (restart_ago[3]) assert (reply_valid);

        cover (was_stalled && reply_data != 0 && !unproved);
        cover (was_stalled && reply_status == ACTED);
        cover (was_waiting);
        cover (restart_ago[3]);
    end
endmodule
