# Each goal first installs the tools that it lacks; scripts/packages.txt lists them.

.PHONY: demo test bench picture

# Learns the toy task, checks it against the Verilog, and writes a trace and a bitstream in out/.
demo:
	@scripts/with-tools demo scripts/demo

# Runs every test, with those that need outside tools.
test:
	@scripts/with-tools test cargo test --workspace --no-fail-fast -- --include-ignored

# Prints the manual's figures, each beside its rival.
bench:
	@scripts/with-tools bench scripts/bench

# Takes docs/images/trace.png again.
picture:
	@scripts/with-tools picture xvfb-run -a -s '-screen 0 1600x1600x24' scripts/picture
