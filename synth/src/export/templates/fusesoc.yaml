CAPI=2:
@BANNER@

name: "sbfa:ip:@name@:@RELEASE@"
description: "A Striatal Beat Frequency Automaton: @SHAPE@"

filesets:
  rtl:
    files: [@name@.v]
    file_type: verilogSource-2005
  testbench:
    files: [@name@_tb.v]
    file_type: verilogSource-2005
  documents:
    files: [@DOCUMENTS@]
    file_type: user

targets:
  default:
    filesets: [rtl, documents]
    toplevel: "@name@"
  lint:
    description: Lint the core with all of Verilator's warnings
    filesets: [rtl]
    toplevel: "@name@"
    flow: lint
    flow_options:
      tool: verilator
      verilator_options: [-Wall]
  sim:
    description: Run the self-checking testbench under Icarus Verilog
    filesets: [rtl, testbench]
    toplevel: "@name@_tb"
    flow: sim
    flow_options:
      tool: icarus
      iverilog_options: [-g2005]
