//! The file format of bbolt, the key-value store inside etcd: named buckets, each a B+tree of pages.

mod faults;
mod meta;
mod page;
mod tree;

pub use faults::Faults;
pub use meta::{Meta, stated_size};
pub use tree::{Bucket, Entry, Trees};
