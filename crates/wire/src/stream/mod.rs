//! Input that arrives in chunks: watches, streamed lists, JSON lines and HTTP's chunked bodies.

mod backlog;
mod chunked;
mod json;
mod list;
mod scan;
mod watch;

pub use chunked::ChunkedBody;
pub use json::{JsonReceiver, JsonSplitter, LongArray};
pub use list::ListReader;
pub use watch::{Frame, WatchFramer};
