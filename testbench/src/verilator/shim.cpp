// The C interface to a Verilated harness.
#include "Vharness.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

struct Context : VerilatedContext {
    Context() {
        threads(1);
        // State that a reset misses should show.
        randReset(2);
        randSeed(1);
    }
};

struct Simulation {
    Context context;
    Vharness top{&context};
};

EXPORT Simulation *simulation_new() { return new Simulation; }

EXPORT void simulation_free(Simulation *simulation) { delete simulation; }

EXPORT uint64_t simulation_clock(Simulation *simulation, uint64_t inputs) {
    Vharness &top = simulation->top;
    top.inputs = inputs;
    top.clock = 0;
    top.eval();
    const uint64_t outputs = top.outputs;
    top.clock = 1;
    top.eval();
    return outputs;
}

EXPORT uint32_t simulation_watch(const Simulation *simulation, size_t index) {
    return simulation->top.watched[index];
}
