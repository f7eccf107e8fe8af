
// Gives the same draws as --seed.
static inline void @name@_seed(volatile uint32_t *base, uint32_t seed) {
    @name@_write(base, @NAME@_LFSR_HIGH_OFFSET, seed >> 16);
    @name@_write(base, @NAME@_SEED_OFFSET, seed & 0xffffu);
}
