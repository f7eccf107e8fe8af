//! The host's end of the serial link.

mod error;
pub mod frame;
mod link;
mod serial;
mod usb;

use std::io;

pub use error::{LinkError, PortError};
pub use link::{Counters, Link};
pub use serial::Serial;
pub use usb::UsbBoard;

/// A serial line to a board, real or simulated. It alone knows how long a reply can take.
pub trait Transport {
    /// Puts bytes on the line.
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Waits for at least one byte. Returns 0 when the reply to the last `send` is overdue.
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize>;
}

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        (**self).send(bytes)
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (**self).receive(buffer)
    }
}
