//! Where a message object keeps its struct and its bytes. [`Instance`] is the safe way in.

mod instance;
mod loans;
pub mod memory;
mod recycle;
mod source;
mod spare;

pub use instance::{Content, Instance, Origin, Original};
pub use memory::bits;
pub use source::Source;
