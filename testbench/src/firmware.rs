//! Bare-metal C for a simulated RISC-V processor.

use std::fs;
use std::path::Path;

use sbfa_synth::{Error, Tool};

const RUNTIME: [(&str, &str); 3] = [
    ("start.S", include_str!("../firmware/start.S")),
    ("link.ld", include_str!("../firmware/link.ld")),
    ("soc.h", include_str!("../firmware/soc.h")),
];

const OPTIONS: &str = "-mabi=ilp32 -O2 -std=c11 -Wall -Wextra -pedantic -Werror -ffreestanding \
    -nostdlib -T link.ld -Wl,--no-warn-rwx-segments -o firmware.elf start.S";

/// A program, as the words of RAM from address 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Firmware(pub Vec<u32>);

impl Firmware {
    /// Compiles in `folder` for an `architecture` such as `rv32i`. The `arguments` are C files and
    /// any further options. The program has a `main`, `soc.h` and libgcc, but no C library.
    pub fn compile(folder: &Path, architecture: &str, arguments: &[&str]) -> Result<Self, Error> {
        for (name, text) in RUNTIME {
            fs::write(folder.join(name), text).map_err(Error::writing(folder))?;
        }
        let architecture = format!("-march={architecture}");
        let options = OPTIONS.split(' ').chain([&*architecture]).chain(arguments.iter().copied());
        Tool::RISCV_GCC.run(folder, options.chain(["-lgcc"]))?;
        Tool::RISCV_OBJCOPY.run(folder, ["-O", "binary", "firmware.elf", "firmware.bin"])?;

        let path = folder.join("firmware.bin");
        let mut bytes = fs::read(&path).map_err(|cause| Error::Unreadable { path, cause })?;
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        Ok(Self(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()))
    }
}
