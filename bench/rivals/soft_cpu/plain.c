// The paper's loops: every step and every update visits every oscillator.

#include "task.h"

#define WEIGHT_BITS 18
#define ONE (1u << WEIGHT_BITS)
#define FACTOR_BITS 13

// A counter holds the steps until its oscillator is active. With period 0 it wraps instead.
static struct oscillator {
    uint32_t period, counter, weight;
} oscillators[OSCILLATORS];

// The total is ONE but for the rounding of the last update.
static uint32_t total, active_weight;

#define EACH(name) \
    _Pragma("GCC unroll 16") \
    for (struct oscillator *name = oscillators; name < oscillators + OSCILLATORS; name++)

static void begin(void) {
    for (uint32_t period = 0; period < OSCILLATORS; period++)
        oscillators[period] = (struct oscillator){.period = period, .weight = ONE / OSCILLATORS};
    total = ONE;
}

static void restart(void) {
    EACH(it) it->counter = it->period;
}

static uint32_t advance(uint32_t step) {
    uint32_t p;
    do {
        step++;
        p = 0;
        EACH(it) {
            if (__builtin_expect(--it->counter == 0, 0)) {
                it->counter = it->period;
                p += it->weight;
            }
        }
    } while (draw() >> (32 - WEIGHT_BITS) >= p);
    active_weight = p;
    return step;
}

static void learn(uint32_t reward) {
    const uint32_t gain = reward * ALPHA / FULL, loss = (FULL - reward) * BETA / FULL;
    const uint32_t p = active_weight, q = total - p;
    uint32_t new_p = p + gain * q / FULL - loss * p / FULL;
    if (new_p > ONE)
        new_p = ONE;
    const uint32_t active = (new_p << FACTOR_BITS) / p;
    const uint32_t inactive = ((ONE - new_p) << FACTOR_BITS) / q;
    uint32_t sum = 0;
    EACH(it) {
        const uint32_t factor = __builtin_expect(it->counter == it->period, 0) ? active : inactive;
        // The lowest bit keeps the weight alive, and makes up for the truncation.
        sum += it->weight = it->weight * factor >> FACTOR_BITS | 1;
    }
    total = sum;
}
