//! A snapshot as bytes: the magic, the version, the contents in postcard, and a CRC-32 of all that.
//! Only the contents may change with the version, so damage is never taken for a newer format.

use alloc::vec::Vec;

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};

use super::{Block, Snapshot, SnapshotError};
use crate::Shape;

const MAGIC: &[u8] = b"SBFASAVE";
pub(super) const VERSION: u16 = 1;
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

#[derive(Serialize, Deserialize)]
struct Contents {
    shape: [u16; 6],
    blocks: Vec<Block>,
}

impl Snapshot {
    /// More bytes than any snapshot has, as an address takes three at most.
    pub const MAX_BYTES: u64 = 4 << 16;

    /// The contents of a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let contents = Contents { shape: self.shape.words(), blocks: self.blocks.clone() };
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        postcard::to_extend(&contents, &mut bytes).expect("a vector has room");
        bytes.extend(CRC.checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the contents of a file, and checks them against the core that they name.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let Ok((Contents { shape, blocks }, [])) = postcard::take_from_bytes(contents_of(bytes)?)
        else {
            return Err(SnapshotError::Malformed);
        };
        let shape = Shape::from_words(shape).ok_or(SnapshotError::Malformed)?;
        let snapshot = Self { shape, blocks };
        snapshot.check_fits(&snapshot.shape.example().ok_or(SnapshotError::Malformed)?)?;
        Ok(snapshot)
    }
}

/// Checks what is around the contents, and returns them.
fn contents_of(bytes: &[u8]) -> Result<&[u8], SnapshotError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(SnapshotError::Foreign)?;
    let (version, rest) = rest.split_first_chunk().ok_or(SnapshotError::Damaged)?;
    let (contents, checksum) = rest.split_last_chunk().ok_or(SnapshotError::Damaged)?;
    if CRC.checksum(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(SnapshotError::Damaged);
    }
    match u16::from_le_bytes(*version) {
        VERSION => Ok(contents),
        other => Err(SnapshotError::Version(other)),
    }
}
