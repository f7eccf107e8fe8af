// Has two different cores learn side by side, and reports their actions and weights. It follows the
// parallel core `timer` by its interrupt, and the tracker `poller` by its status.

#include "poller.h"
#include "soc.h"
#include "timer.h"

#define TIMER SOC_CORE(0)
#define POLLER SOC_CORE(1)

// PicoRV32's own instruction: sleeps until an interrupt is pending, and returns those that are.
static uint32_t wait_for_interrupt(void) {
    uint32_t pending;
    __asm__ volatile(".insn r 0x0b, 4, 4, %0, zero, zero" : "=r"(pending) : : "memory");
    return pending;
}

// Something is there from INTERVAL steps after each hit.
static bool time_an_interval(void) {
    static uint32_t waited;
    timer_advance(TIMER, TIMER_ADVANCE_MAX);
    if (wait_for_interrupt() != SOC_IRQ(0)) return false;
    uint16_t steps = timer_taken(TIMER);
    soc_report(steps);
    waited += steps;
    if (waited < INTERVAL) {
        timer_miss(TIMER);
    } else {
        timer_hit(TIMER, TIMER_HIT_MAX);
        waited = 0;
    }
    return true;
}

// An event comes every INTERVAL steps.
static bool poll_for_events(void) {
    static uint32_t since_event;
    uint32_t code, steps = 0;
    do {
        poller_advance(POLLER, 10);
        code = poller_wait(POLLER);
        steps += poller_taken(POLLER);
    } while (code == POLLER_CODE_LIMIT);
    soc_report(steps);
    since_event += steps;
    if (since_event < INTERVAL) {
        poller_miss(POLLER);
    } else {
        since_event %= INTERVAL;
        poller_aged_hit(POLLER, POLLER_HIT_MAX, (uint16_t)since_event);
    }
    return code == POLLER_CODE_ACTED && poller_wait(POLLER) == POLLER_CODE_DONE;
}

int main(void) {
    if (!timer_matches(TIMER) || !poller_matches(POLLER) || timer_matches(POLLER)) return 1;
    timer_miss(TIMER);
    if (timer_wait(TIMER) != TIMER_CODE_OUT_OF_ORDER) return 2;
    timer_seed(TIMER, SEED);
    timer_restart(TIMER);
    poller_write(POLLER, POLLER_IRQ_ENABLE_OFFSET, 0);

    for (int action = 0; action < ACTIONS; action++) {
        if (!time_an_interval()) return 3;
        if (!poll_for_events()) return 4;
    }
    for (uint32_t i = 0; i < TIMER_WEIGHT_COUNT; i++)
        soc_report(timer_read(TIMER, TIMER_WEIGHT_OFFSET + 4 * i));
    for (uint32_t i = 0; i < POLLER_WEIGHT_COUNT; i++)
        soc_report(poller_read(POLLER, POLLER_WEIGHT_OFFSET + 4 * i));
    return 0;
}
