//! The text forms of Kubernetes' special types, exactly as Go reads and prints them, the rules
//! about names, and a quick search of text.
//!
//! Nothing here panics, and time is linear in the input.

mod block;
mod buffer;
pub mod duration;
mod lists;
mod names;
pub mod quantity;
mod scan;
pub mod time;

pub use block::Block;
pub use buffer::Text;
pub use lists::is_list;
pub use names::nearest;
