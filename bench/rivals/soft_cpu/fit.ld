ASSERT(__bss_end + 160 <= 4K, "the firmware and its stack overflow the RAM of system.v")
