//! Finding a board among the host's serial ports.

use std::fs;
use std::path::Path;

use serialport::{SerialPortInfo, SerialPortType};

use super::PortError;
use crate::Board;

/// Channel B of the USB chip. Channel A, interface 0, programs the flash.
const SERIAL_INTERFACE: u8 = 1;

/// A board that is plugged in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UsbBoard {
    /// Which board its USB chip says that it is.
    pub board: Board,
    /// The path of its serial port.
    pub port: String,
    /// What tells it from other boards, if anything does.
    pub serial_number: Option<String>,
}

impl UsbBoard {
    /// The USB vendor and product of the boards' FT2232H, which many other devices have too.
    pub const ID: (u16, u16) = (0x0403, 0x6010);

    /// The board on `port`, or else the only one. It opens no port.
    pub fn find(port: Option<&str>) -> Result<Self, PortError> {
        // serialport panics where there is no sysfs, as in some containers.
        let can_list = !cfg!(target_os = "linux") || Path::new("/sys/class/tty").is_dir();
        let mut ports =
            can_list.then(serialport::available_ports).and_then(Result::ok).unwrap_or_default();
        if let Some(port) = port {
            let target = fs::canonicalize(port).unwrap_or_else(|_| port.into());
            ports.retain(|listed| Path::new(&listed.port_name) == target);
        }
        Self::only_one_among(ports)
    }

    fn only_one_among(ports: Vec<SerialPortInfo>) -> Result<Self, PortError> {
        let mut boards: Vec<_> = ports.into_iter().filter_map(Self::recognise).collect();
        if boards.len() > 1 {
            boards.sort_by(|a, b| a.port.cmp(&b.port));
            let describe = |found: &Self| format!("{} ({})", found.port, found.board.name());
            return Err(PortError::SeveralBoards(boards.iter().map(describe).collect()));
        }
        boards.pop().ok_or(PortError::NoBoard)
    }

    fn recognise(info: SerialPortInfo) -> Option<Self> {
        let SerialPortType::UsbPort(usb) = info.port_type else { return None };
        let product = usb.product?;
        let board = Board::ALL.into_iter().find(|board| board.usb_product() == product)?;
        // macOS lists each port twice, and its `tty.` name is the one for incoming calls.
        let is_serial = (usb.vid, usb.pid) == Self::ID
            && usb.interface == Some(SERIAL_INTERFACE)
            && !info.port_name.starts_with("/dev/tty.");
        is_serial.then_some(Self { board, port: info.port_name, serial_number: usb.serial_number })
    }
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    /// The two ports of a device, from `/dev/ttyUSB{first}` on.
    fn device(first: u8, (vid, pid): (u16, u16), product: &str) -> [SerialPortInfo; 2] {
        [0, 1].map(|interface| SerialPortInfo {
            port_name: format!("/dev/ttyUSB{}", first + interface),
            port_type: SerialPortType::UsbPort(UsbPortInfo {
                vid,
                pid,
                serial_number: Some(format!("FT{first}")),
                manufacturer: None,
                product: Some(product.into()),
                interface: Some(interface),
            }),
        })
    }

    fn strangers() -> Vec<SerialPortInfo> {
        [device(0, UsbBoard::ID, "Alchitry Au"), device(2, (0x0403, 0x6011), "Alchitry Cu")]
            .concat()
    }

    #[test]
    fn each_board_is_found_on_its_second_port_among_strangers() {
        for board in Board::ALL {
            let ports = [strangers(), device(4, UsbBoard::ID, board.usb_product()).into()].concat();
            let (port, serial_number) = ("/dev/ttyUSB5".into(), Some("FT4".into()));
            assert_eq!(
                UsbBoard::only_one_among(ports),
                Ok(UsbBoard { board, port, serial_number })
            );
        }
    }

    #[test]
    fn strangers_alone_are_no_board() {
        assert_eq!(UsbBoard::only_one_among(strangers()), Err(PortError::NoBoard));
    }

    #[test]
    fn several_boards_are_listed() {
        let ports =
            [device(2, UsbBoard::ID, "Alchitry Cu V2"), device(0, UsbBoard::ID, "Alchitry Cu")];
        let message = UsbBoard::only_one_among(ports.concat()).unwrap_err().to_string();
        assert!(message.contains("/dev/ttyUSB1 (alchitry-cu), /dev/ttyUSB3 (alchitry-cu-v2)"));
    }
}
