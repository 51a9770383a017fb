//! The file format of bbolt, the key-value store inside etcd: named buckets, each a B+tree of pages.

mod meta;
mod page;
mod tree;

pub use meta::{Meta, stated_size};
pub use tree::{Bucket, Entry, Trees};

/// What is wrong with a file. Reading goes on past each fault, so that the rest can be salvaged.
#[derive(Default)]
pub struct Faults(pub Vec<String>);

impl Faults {
    #[cold]
    pub fn in_page(&mut self, page: u64, fault: &str) {
        self.0.push(format!("page {page} is damaged: {fault}"));
    }
}

/// The little-endian number of `N` bytes at `at`, which the caller knows to be there.
#[inline]
fn number<const N: usize>(bytes: &[u8], at: usize) -> u64 {
    let mut all = [0; 8];
    all[..N].copy_from_slice(&bytes[at..at + N]);
    u64::from_le_bytes(all)
}
