//! Saved state, which moves between any cores that can hold it.

mod error;
mod format;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::registers::{Register, Row, Table};
use crate::{Config, ConfigError, CoreKind, Design, Device, Error, Fraction};
use crate::{Periods, Rate, Rule, Shape, Status, Thrift};

pub use error::SnapshotError;

/// How far the total weight may be from 1. Learning keeps it more than ten times closer.
const MAX_DRIFT: f64 = 1.0 / 16.0;

/// All that decides what a core does next: its settings, weights, step and random state.
///
/// ```
/// use sbfa_model::{Automaton, Config, Driver, Snapshot};
///
/// let design = Config::preset("toy")?.design()?;
/// let (mut first, mut second) = (Driver::model(&design), Driver::model(&design));
/// first.advance(2)?;
/// let bytes = first.save()?.to_bytes();
/// second.restore(&Snapshot::from_bytes(&bytes)?)?;
/// assert_eq!(second.advance(100)?, first.advance(100)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    shape: Shape,
    /// One for each of the [`saved_rows`], in their order.
    blocks: Vec<Block>,
}

/// The values of consecutive addresses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Block {
    address: u16,
    values: Vec<u16>,
}

impl Snapshot {
    /// The core that it was taken from.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The saved elements of a register; none for one that is not saved.
    pub fn values(&self, register: Register) -> &[u16] {
        let block = self.blocks.iter().find(|block| block.address == register.address());
        block.map_or(&[], |block| &block.values)
    }

    /// The random state, if the core draws. As a seed, it stands for the saved draws; see
    /// [`Driver::resume_from`](crate::Driver::resume_from).
    pub fn seed(&self) -> Option<u32> {
        let half = |register| self.values(register).first().copied().map(u32::from);
        Some(half(Register::LfsrHigh)? << 16 | half(Register::LfsrLow)?)
    }

    /// The core with its saved settings. This fails for what registers can hold and a [`Config`]
    /// cannot, such as repeated periods.
    pub fn config(&self) -> Result<Config, ConfigError> {
        let rate = |register| Rate::new(Fraction::from_bits(self.value(register)).to_num());
        let base = self.shape.config(match self.shape.example() {
            Some(design) if design.kind() != CoreKind::Parallel => design.periods().clone(),
            _ => Periods::new(self.values(Register::Period).iter().copied())?,
        });
        let Some(seed) = self.seed() else {
            let words = [Register::Price, Register::MinSleep, Register::MaxSleep];
            return Ok(Config {
                thrift: Thrift::from_words(words.map(|it| self.value(it)))?,
                ..base
            });
        };
        Ok(Config {
            rule: Rule::PAPER[usize::from(self.value(Register::Rule))],
            alpha: rate(Register::Alpha)?,
            beta: rate(Register::Beta)?,
            seed,
            ..base
        })
    }

    /// Checks that a core of `design` would take every value. Its counters may have another width.
    pub fn check_fits(&self, design: &Design) -> Result<(), SnapshotError> {
        let (saved, core) = (self.shape, design.shape());
        if (Shape { period_bits: core.period_bits, ..saved }) != core {
            return Err(SnapshotError::OtherCore { saved, core });
        }
        let rows = saved_rows(design);
        let expected = rows.iter().map(|row| (row.register.address(), usize::from(row.count)));
        if !expected.eq(self.blocks.iter().map(|block| (block.address, block.values.len()))) {
            return Err(SnapshotError::Malformed);
        }
        for (row, block) in rows.iter().zip(&self.blocks) {
            let accepts = |value| row.accepts.as_ref().is_some_and(|range| range.contains(value));
            if let Some(&value) = block.values.iter().find(|value| !accepts(*value)) {
                return Err(SnapshotError::OutOfRange { register: row.name, value, core });
            }
        }
        let weights = self.values(Register::Weight).iter();
        let total: f64 = weights.map(|&bits| design.weight_value(bits)).sum();
        if core.kind == CoreKind::Parallel && (total - 1.0).abs() > MAX_DRIFT {
            return Err(SnapshotError::TotalWeight(total));
        }
        Ok(())
    }

    pub(crate) fn read(device: &mut impl Device, design: &Design) -> Result<Self, SnapshotError> {
        let mut blocks = Vec::new();
        for row in saved_rows(design) {
            let (address, mut values) = (row.register.address(), alloc::vec![0; row.count.into()]);
            device.read_all(address, &mut values)?;
            blocks.push(Block { address, values });
        }
        let snapshot = Self { shape: design.shape(), blocks };
        // No register tells whether feedback is owed, but then even this idle write is refused.
        let (setting, _) = design.settings();
        match device.write_all(setting.address(), snapshot.values(setting)) {
            Err(Error::Refused { status: Status::OutOfOrder, .. }) => {
                return Err(SnapshotError::FeedbackOwed);
            }
            outcome => outcome?,
        }
        snapshot.check_fits(design)?;
        Ok(snapshot)
    }

    /// The core must owe no feedback.
    pub(crate) fn write(&self, device: &mut impl Device) -> Result<(), Error> {
        self.blocks.iter().try_for_each(|block| device.write_all(block.address, &block.values))
    }

    fn value(&self, register: Register) -> u16 {
        self.values(register)[0]
    }
}

/// The registers that can be both read and written, in an order that is safe to write.
fn saved_rows(design: &Design) -> Vec<Row> {
    let mut rows = Table::new(design).rows().to_vec();
    rows.retain(|row| row.readable && row.accepts.is_some());
    // Writing a period restarts the oscillators.
    rows.sort_by_key(|row| (row.register == Register::Step, row.register.address()));
    rows
}
