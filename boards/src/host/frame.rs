//! Requests and responses as bytes on the line.

use crc::{CRC_32_ISO_HDLC, Crc};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Ends each frame, and occurs nowhere else.
pub const DELIMITER: u8 = 0;

/// One command, or a burst of them on consecutive addresses.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Differs from that of the request before, unless this is the same one again.
    pub sequence: u8,
    /// With [`HELLO`](sbfa_model::protocol::HELLO) in the first of a session.
    pub opcode: u8,
    /// The first address.
    pub address: u16,
    /// Each command's data; for a read, just the number of addresses.
    pub words: &'a [u16],
}

impl Request<'_> {
    /// The frame, after a delimiter that ends any noise before it.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.sequence, self.opcode];
        bytes.extend([self.address].iter().chain(self.words).flat_map(|word| word.to_be_bytes()));
        bytes.extend(CRC.checksum(&bytes).to_le_bytes());
        cobs::encode_vec_including_sentinels(&bytes)
    }
}

/// The board's answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// That of the request.
    pub sequence: u8,
    /// The data of each reply, unless the commands were writes.
    pub words: Vec<u16>,
    /// The status of the last command carried out, or
    /// [`NO_SESSION`](sbfa_model::protocol::NO_SESSION).
    pub status: u8,
}

impl Response {
    /// Reads what came before a delimiter. `None` if it is damaged.
    pub fn decode(frame: &[u8]) -> Option<Self> {
        let bytes = cobs::decode_vec(frame).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        let &[sequence, ref data @ .., status] = body else { return None };
        let (words, []) = data.as_chunks() else { return None };
        let words = words.iter().copied().map(u16::from_be_bytes).collect();
        (CRC.checksum(body) == u32::from_le_bytes(*checksum)).then_some(Self {
            sequence,
            words,
            status,
        })
    }
}
