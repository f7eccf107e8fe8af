//! Every register that a bus reaches.

use sbfa_model::registers::{Row, Table};
use sbfa_model::{ClockedBus, Command, Design, Model};

/// The bytes from each register to the next.
pub(super) const SPACING: u32 = 4;

/// The bytes of address space that a core takes.
pub(super) const SPAN: u32 = SPACING << 16;

/// A row of the table, in its place on a bus.
pub(super) struct Entry {
    pub row: Row,
    pub offset: u32,
    /// What it reads after a reset, unless it cannot be read or is an array.
    pub reset: Option<u16>,
}

/// The registers of the bus and of the core, by address.
pub(super) fn entries(design: &Design) -> Vec<Entry> {
    let (bus, mut core) = (ClockedBus::new(design), Model::new(design));
    let mut rows = [Table::bus(design).rows(), Table::new(design).rows()].concat();
    rows.sort_by_key(|row| row.register.address());
    let entry = |row: Row| {
        let address = row.register.address();
        let reset = (row.readable && !row.is_array()).then(|| {
            bus.peek(address).unwrap_or_else(|| core.respond(Command::read(address)).0.data)
        });
        Entry { row, offset: SPACING * u32::from(address), reset }
    };
    rows.into_iter().map(entry).collect()
}
