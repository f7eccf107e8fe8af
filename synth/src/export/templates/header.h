@BANNER@
//
// The registers of @SHAPE@.
// Offsets count bytes. Access whole words. Each function takes the core's base address.

#ifndef @NAME@_SBFA_H
#define @NAME@_SBFA_H

#include <stdbool.h>
#include <stdint.h>

// The bytes of address space that the core takes.
#define @NAME@_SPAN @SPAN@u

// The commands. A bus gives the first four by a write to the register of that name.
@OPCODES@

// How a command ends. Those from BAD_OPCODE on are refusals, which change nothing.

@CODES@

@REGISTERS@

static inline uint32_t @name@_read(volatile uint32_t *base, uint32_t offset) {
    return base[offset / 4];
}

static inline void @name@_write(volatile uint32_t *base, uint32_t offset, uint32_t value) {
    base[offset / 4] = value;
}

// Whether the core there is one that this header describes.
static inline bool @name@_matches(volatile uint32_t *base) {
    return @name@_read(base, @NAME@_IDENTITY_OFFSET) == @NAME@_IDENTITY
        && @name@_read(base, @NAME@_VERSION_OFFSET) == @NAME@_VERSION
        && @name@_read(base, @NAME@_CORE_OFFSET) == @NAME@_CORE
        && @name@_read(base, @NAME@_OSCILLATORS_OFFSET) == @NAME@_OSCILLATORS
        && @name@_read(base, @NAME@_PERIOD_BITS_OFFSET) == @NAME@_PERIOD_BITS
        && @name@_read(base, @NAME@_WEIGHT_BITS_OFFSET) == @NAME@_WEIGHT_BITS
        && @name@_read(base, @NAME@_FIRST_PERIOD_OFFSET) == @NAME@_FIRST_PERIOD
        && @name@_read(base, @NAME@_STRIDE_OFFSET) == @NAME@_STRIDE;
}

// Waits until the last command is over, and returns its code.
static inline uint32_t @name@_wait(volatile uint32_t *base) {
    uint32_t status;
    do {
        status = @name@_read(base, @NAME@_STATUS_OFFSET);
    } while (status & @NAME@_STATUS_BUSY_MASK);
    return (status & @NAME@_STATUS_CODE_MASK) >> @NAME@_STATUS_CODE_SHIFT;
}

// The steps that the last command took, once it is over.
static inline uint16_t @name@_taken(volatile uint32_t *base) {
    return (uint16_t)@name@_read(base, @NAME@_TAKEN_OFFSET);
}

// Each command returns as soon as the core has taken it.

// Steps until the core acts, from 1 to `limit` steps.
static inline void @name@_advance(volatile uint32_t *base, uint16_t limit) {
    @name@_write(base, @NAME@_ADVANCE_OFFSET, limit);
}

static inline void @name@_miss(volatile uint32_t *base) {
    @name@_write(base, @NAME@_MISS_OFFSET, 0);
}

// A full reward is @NAME@_HIT_MAX.
static inline void @name@_hit(volatile uint32_t *base, uint16_t reward) {
    @name@_write(base, @NAME@_HIT_OFFSET, reward);
}

// The event came `age` steps before the action, 65,534 at most. Only a tracker uses that.
static inline void @name@_aged_hit(volatile uint32_t *base, uint16_t reward, uint16_t age) {
    @name@_write(base, @NAME@_HIT_OFFSET, ((uint32_t)age + 1) << @NAME@_HIT_AGE_SHIFT | reward);
}

static inline void @name@_restart(volatile uint32_t *base) {
    @name@_write(base, @NAME@_RESTART_OFFSET, 0);
}
@SEEDING@
#endif
