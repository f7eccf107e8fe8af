// What both buses ask of the bridge. The core behind it is cut out, and may do anything that its
// streams allow, for as long as it likes.
module transfers (
    input clock, started, reset,
    input request, write, done, failed,
    input [15:0] address,
    input [31:0] write_data, read_data,
    input command_valid, command_ready, reply_valid, reply_ready,
    input [2:0] command_opcode, reply_status,
    input [15:0] command_address, command_data, reply_data
);
    localparam READ = 5, WRITE = 6;
    wire [48:0] transfer = {write, address, write_data};
    wire [34:0] command = {command_opcode, command_address, command_data};
    wire taken = command_valid && command_ready;
    wire is_access = command_opcode == READ || command_opcode == WRITE;

    reg pending, was_offered, owed, accessing, sent, answered, abandoned, refused;
    reg [48:0] last_transfer;
    reg [34:0] last_command;
    reg [15:0] answer;
    reg [3:0] waited;
    wire core_is_slow = command_valid && !command_ready || accessing && !reply_valid;
    always @(posedge clock) begin
        pending <= request && !done && !reset;
        was_offered <= command_valid && !command_ready && !reset;
        {last_transfer, last_command} <= {transfer, command};
        if (taken) {owed, accessing, sent} <= {1'b1, is_access, 1'b1};
        if (reply_valid) {owed, accessing} <= 0;
        if (reply_valid && accessing) {answered, refused, answer} <= {1'b1, |reply_status, reply_data};
        if (pending && !request) abandoned <= 1;
        if (!core_is_slow) waited <= waited + 1;
        if (!request || done || reset) waited <= 0;
        if (done || reset) {sent, answered, abandoned} <= 0;
        if (reset) {owed, accessing} <= 0;
    end

    always @* if (started) begin
        // The master may give a transfer up, but not change it.
        if (pending && request) assume (transfer == last_transfer);
        // streams.v proves these of the core.
        if (reply_valid) assume (owed);
        if (command_ready) assume (!owed);

        // A transfer ends once, soon, and never with the end of one that was given up.
        if (done) assert (request && waited >= 3);
        if (failed) assert (done);
        assert (waited <= (abandoned ? 10 : 5));
        // The core gets a steady command, and no reply is kept waiting.
        if (was_offered) assert (command_valid && command == last_command);
        assert (reply_ready);
        // That command is the transfer's, once, and its reply is the transfer's result.
        if (!abandoned && request) begin
            if (command_valid) begin
                assert (!sent && write == (command_opcode != READ));
                assert (command_data == write_data[15:0]);
                assert (command_address == (is_access ? address : write_data[31:16]));
            end
            if (done) assert (!accessing);
            if (done && answered) assert (failed == refused && (write || read_data == answer));
            if (done && sent && !answered) assert (!failed);
        end

        cover (done && !failed && answered && !write && read_data == 16'h1234);
        cover (done && failed && answered);
        cover (done && failed && !sent);
        cover (done && sent && !answered);
        cover (done && !sent && owed && read_data != 0);
        cover (done && abandoned);
        cover (was_offered);
    end
endmodule
