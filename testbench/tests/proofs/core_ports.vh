// The streams between a bridge and its core, under the names that `transfers` has for them.
(* hierconn *) wire \dut.bridge.core.command_valid , \dut.bridge.core.command_ready ,
    \dut.bridge.core.reply_valid , \dut.bridge.core.reply_ready ;
(* hierconn *) wire [2:0] \dut.bridge.core.command_opcode , \dut.bridge.core.reply_status ;
(* hierconn *) wire [15:0] \dut.bridge.core.command_address , \dut.bridge.core.command_data ,
    \dut.bridge.core.reply_data ;
wire command_valid = \dut.bridge.core.command_valid ;
wire command_ready = \dut.bridge.core.command_ready ;
wire reply_valid = \dut.bridge.core.reply_valid ;
wire reply_ready = \dut.bridge.core.reply_ready ;
wire [2:0] command_opcode = \dut.bridge.core.command_opcode ;
wire [2:0] reply_status = \dut.bridge.core.reply_status ;
wire [15:0] command_address = \dut.bridge.core.command_address ;
wire [15:0] command_data = \dut.bridge.core.command_data ;
wire [15:0] reply_data = \dut.bridge.core.reply_data ;
