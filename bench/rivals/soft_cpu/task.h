// The decaying task, for a PCR-MS automaton with the periods 0 to OSCILLATORS - 1. The compiler's
// command line defines the names in capitals. Rates and rewards are fractions of FULL.

#include <stdint.h>

#include "soc.h"

#define FULL (1u << 12)

// Sets equal weights.
static void begin(void);
static void restart(void);
// Takes the steps after `step` until one acts, and returns that one.
static uint32_t advance(uint32_t step);
static void learn(uint32_t reward);

static uint32_t random_state = SEED | 1;

// Only the high bits are good, and only they matter.
static inline uint32_t draw(void) {
#if SLOW_MULTIPLIER
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    return random_state ^= random_state << 5;
#else
    return random_state *= 0x93d765ddu;
#endif
}

// The host times the work between these. The compiler cannot move work on `value` across one.
static inline uint32_t mark(uint32_t value) {
    __asm__ volatile("sw %0, 0(%1)" : "+r"(value) : "r"(SOC_REPORT) : "memory");
    return value;
}

static uint32_t reward_at(uint32_t step) {
    uint32_t reward = step < INTERVAL ? 0 : FULL << 4;
    for (; step > INTERVAL; step--)
        reward = reward * DECAY >> 16;
    return reward >> 4;
}

// Each action makes three marks: before its advance, with its step, and before its update.
int main(void) {
    begin();
    restart();
    uint32_t step = mark(0);
    for (uint32_t trials = 0; trials < TRIALS;) {
        step = mark(advance(step));
        learn(mark(reward_at(step)));
        if (step >= INTERVAL) {
            restart();
            step = 0;
            trials++;
        }
        step = mark(step);
    }
    return 0;
}
