// Start-up code for any RV32I core that begins at address 0. The image is loaded where it runs, so
// there is no data to copy.

#include "soc.h"

    .section .text.start
    .globl _start
_start:
    la sp, __stack_top
    la t0, __bss_start
    la t1, __bss_end
1:  bgeu t0, t1, 2f
    sw zero, 0(t0)
    addi t0, t0, 4
    j 1b
2:  call main
    li t0, SOC_EXIT
    sw a0, 0(t0)
3:  j 3b
