//! Verilog export and the FPGA flow for sbfa.
