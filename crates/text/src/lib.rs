//! The text forms of Kubernetes' special types, exactly as Go reads and prints them, and the
//! rules about names.
//!
//! Nothing here panics, and time is linear in the input.

mod buffer;
pub mod duration;
mod lists;
mod names;
pub mod quantity;
mod scan;
pub mod time;

pub use buffer::Text;
pub use lists::is_list;
pub use names::nearest;
