// A table lists each step's active oscillators. The weights are not normalised, so that a step and
// an update visit only those.

#include "task.h"

// Later steps are rare, and search for their divisors.
#define TABLE_STEPS 192
#define TABLE_ROWS 344

#define LARGEST_TOTAL (1u << 30)
#define SMALLEST_TOTAL (1u << 23)
#define SWEEP_BITS 6

// Periods above 1, as byte offsets of their weights. Three at a time save branches and load stalls.
struct row {
    uint8_t offsets[3], continues;
};

// By period, but the no-action oscillator is last: weight 0 stays 0, to pad the rows.
static uint32_t weights[OSCILLATORS + 1];
static uint32_t total, active_weight;

static struct row table[TABLE_ROWS], searched[(OSCILLATORS + 2) / 3];
static const struct row *active_rows, *next_rows;

static inline uint32_t *weight_at(uint32_t offset) {
    return (uint32_t *)((char *)weights + offset);
}

// Returns the row after the last that it fills.
__attribute__((noinline)) static struct row *list_divisors(uint32_t step, struct row *row) {
    uint32_t filled = 0;
    *row = (struct row){0};
    for (uint32_t period = 2; period < OSCILLATORS; period++) {
        if (step % period != 0)
            continue;
        if (filled == 3) {
            row->continues = 1;
            *++row = (struct row){0};
            filled = 0;
        }
        row->offsets[filled++] = period * sizeof *weights;
    }
    return row + 1;
}

static void begin(void) {
    struct row *row = table;
    for (uint32_t step = 1; step <= TABLE_STEPS; step++)
        row = list_divisors(step, row);
    if (row > table + TABLE_ROWS)
        __builtin_trap();
    for (uint32_t index = 1; index <= OSCILLATORS; index++)
        weights[index] = 2 * SMALLEST_TOTAL / OSCILLATORS;
    total = 2 * SMALLEST_TOTAL;
}

static void restart(void) {
    next_rows = table;
}

static inline int acts(uint32_t p) {
    const uint32_t x = draw();
    // The total is never below its smallest, so most draws need no product.
    if (SLOW_MULTIPLIER && (uint64_t)x * SMALLEST_TOTAL >> 32 >= p)
        return 0;
    return (uint64_t)x * total >> 32 < p;
}

static uint32_t advance(uint32_t step) {
    const struct row *first, *row = next_rows;
    uint32_t p;
    do {
        if (__builtin_expect(++step > TABLE_STEPS, 0)) {
            list_divisors(step, searched);
            row = searched;
        }
        first = row;
        p = weights[1];
        do {
            p += *weight_at(row->offsets[0]) + *weight_at(row->offsets[1]) +
                 *weight_at(row->offsets[2]);
        } while (__builtin_expect(row++->continues, 0));
    } while (__builtin_expect(!acts(p), 1));
    active_rows = first;
    next_rows = row;
    active_weight = p;
    return step;
}

// In fractions of FULL. It saturates where the divisor is tiny.
static inline uint32_t ratio(uint32_t dividend, uint32_t divisor) {
    return dividend / (divisor / FULL | 1);
}

static inline uint32_t times(uint32_t value, uint32_t factor) {
    return (uint64_t)value * factor / FULL;
}

// The active oscillators' factor over the others'. Most rewards need only one division.
static inline uint32_t active_factor(uint32_t reward) {
    const uint32_t p = active_weight, q = total - p;
    if (reward == FULL)
        return FULL + times(ratio(total, p), FULL * ALPHA / (FULL - ALPHA));
    if (reward == 0)
        return ratio(q - times(q, BETA), q + times(p, BETA));
    const uint32_t gain = reward * ALPHA / FULL, loss = (FULL - reward) * BETA / FULL;
    const uint32_t moved = times(q, gain) - times(p, loss);
    return times(ratio(p + moved, p), ratio(q, q - moved));
}

// Brings the total back into its range, and revives the weights that have fallen to 0.
static void sweep(void) {
    const int shrinks = total > LARGEST_TOTAL;
    uint32_t sum = 0;
#pragma GCC unroll 4
    for (uint32_t *weight = weights + 1; weight <= weights + OSCILLATORS; weight++)
        sum += *weight = (shrinks ? *weight >> SWEEP_BITS : *weight << SWEEP_BITS) | 1;
    total = sum;
}

static void learn(uint32_t reward) {
    const uint32_t factor = active_factor(reward);
    const struct row *row = active_rows;
    uint32_t p = weights[1] = times(weights[1], factor);
    do {
        uint32_t *a = weight_at(row->offsets[0]), *b = weight_at(row->offsets[1]);
        uint32_t *c = weight_at(row->offsets[2]);
        const uint32_t new_a = times(*a, factor), new_b = times(*b, factor);
        const uint32_t new_c = times(*c, factor);
        *a = new_a, *b = new_b, *c = new_c;
        p += new_a + new_b + new_c;
    } while (row++->continues);
    total += p - active_weight;
    while (__builtin_expect(total < SMALLEST_TOTAL || total > LARGEST_TOTAL, 0))
        sweep();
}
