//! Manifest files as kubectl reads and prints them. Objects enter and leave as JSON text.

mod compose;
mod documents;
mod emit;
mod error;
mod json;
mod key_order;
mod kustomize;
mod leniency;
mod libyaml;
mod manifests;
mod quoting;
mod scalar;
mod tree;

pub use emit::json_to_yaml;
pub use error::Error;
pub use json::indent_json;
pub use manifests::{Manifest, read_manifests};

/// The largest manifest file, in bytes.
pub const MAX_FILE_SIZE: usize = 64 << 20;
/// How many bytes of JSON the aliases and merges of one file may add.
pub const MAX_EXPANSION: usize = 16 << 20;
/// How deep mappings and lists may nest: room for 256 messages with a list around each.
pub const MAX_DEPTH: usize = 600;

/// What ends a line in YAML 1.1.
const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
