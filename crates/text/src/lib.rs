//! The text forms of Kubernetes' special types, exactly as Go reads and prints them.
//!
//! Nothing here panics, and time is linear in the input.

mod buffer;
pub mod duration;
mod names;
pub mod quantity;
mod scan;
pub mod time;

pub use buffer::Text;
pub use names::nearest;
