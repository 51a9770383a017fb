//! An informer's store: compact bytes and indexes, with no knowledge of Python.
//!
//! An [`Intake`] makes an [`Entry`] of each object that arrives. The [`Store`] keeps the entries,
//! and tells each [`Feed`] what has changed. All of them share one copy of an object's bytes.

mod entry;
mod feed;
mod index_path;
mod intake;
mod labels;
mod selector;
mod store;

pub use entry::{Entry, Form, IndexKey, Stored};
pub use feed::{Change, Feed};
pub use intake::Intake;
pub use selector::Selector;
pub use store::Store;
