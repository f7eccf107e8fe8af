/* One RAM at address 0, for the code, the data and the stack. */

MEMORY { ram (rwx) : ORIGIN = 0, LENGTH = 64K }

ENTRY(_start)

SECTIONS {
    .text : { KEEP(*(.text.start)) *(.text*) } > ram
    .data : { *(.rodata* .srodata* .data* .sdata*) } > ram
    .bss : ALIGN(4) {
        __bss_start = .;
        *(.sbss* .bss* COMMON)
        . = ALIGN(4);
        __bss_end = .;
    } > ram
    __stack_top = ORIGIN(ram) + LENGTH(ram);
    ASSERT(__stack_top - __bss_end >= 2K, "the firmware leaves less than 2 KiB for its stack")
}
