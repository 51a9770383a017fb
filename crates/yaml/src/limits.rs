//! How large and how deep a file may be.

/// The largest manifest file, in bytes.
pub const MAX_FILE_SIZE: usize = 64 << 20;
/// How many bytes of JSON the aliases and merges of one file may add.
pub(crate) const MAX_EXPANSION: usize = 16 << 20;
/// How deep mappings and lists may nest: room for 256 messages with a list around each.
pub const MAX_DEPTH: usize = 600;
