//! Building blocks that know nothing of the automaton.

mod add_if;
mod adder_tree;
mod at_most;
mod cue;
mod delay;
mod divider;
mod down_counter;
mod multiplier;
mod mux4;
mod pack;
mod parameter;
mod window;

pub use add_if::AddIf;
pub use adder_tree::AdderTree;
pub use at_most::AtMost;
pub use cue::Cue;
pub use delay::Delay;
pub use divider::Divider;
pub use down_counter::DownCounter;
pub use multiplier::Multiplier;
pub use mux4::Mux4;
pub use pack::Pack;
pub use parameter::{Parameter, constant};
pub use window::Window;

/// `count` blocks or signals in their default state.
pub fn several<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}
