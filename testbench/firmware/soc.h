// The memory map of the simulated system, beyond its RAM.

#ifndef SOC_H
#define SOC_H

// A word written here goes to the host.
#define SOC_REPORT 0x10000000
// A word written here ends the run, as its exit code.
#define SOC_EXIT 0x10000004

#ifndef __ASSEMBLER__

#include <stdint.h>

// The base address and the interrupt of each exported core.
#define SOC_CORE(index) ((volatile uint32_t *)(0x40000000u + 0x40000u * (index)))
#define SOC_IRQ(index) (8u << (index))

static inline void soc_report(uint32_t word) {
    *(volatile uint32_t *)SOC_REPORT = word;
}

#endif
#endif
