//! What every core has in common: the handshakes, the checks on a command, the settings and the
//! count of steps.

mod body;
mod control;
mod decoder;
mod field;
mod referee;
mod responder;
mod settings;
mod timeline;

pub use body::{BodySide, Rows, Selection, ShellSide};
pub use control::Shell;
pub use decoder::Decoder;
pub use field::{Access, Field};
pub use referee::Referee;
pub use responder::Responder;
pub use settings::Settings;
pub use timeline::Timeline;
