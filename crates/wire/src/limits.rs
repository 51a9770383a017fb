//! The limits on size and nesting. `docs/limits.md` states them for users.

use crate::{Error, Result};

/// The largest message, in bytes: a slot's offsets have 31 bits.
pub const MAX_SIZE: usize = i32::MAX as usize;
/// How many messages may nest below the top one.
pub const MAX_DEPTH: u32 = 256;
/// How deep JSON may nest where no schema describes it. A schema level takes two of these.
const MAX_JSON_DEPTH: u32 = 1024;

/// Ordinary objects stay above this depth, which fits any thread's stack.
const SHALLOW: u32 = 12;
/// Room for one more level and for whatever it calls, the unwinding of an error included.
const STACK_RESERVE: usize = 16 * 1024;

#[inline]
pub fn check_size(size: usize) -> Result<()> {
    if size > MAX_SIZE {
        return Err(Error::new("larger than the size limit of 2 GiB"));
    }
    Ok(())
}

/// How deep a recursion is. Every recursive walk passes one down.
#[derive(Clone, Copy, Debug)]
pub struct Depth(u32);

impl Depth {
    pub const TOP: Self = Self(0);

    pub fn is_top(self) -> bool {
        self.0 == 0
    }

    /// One message further down.
    #[inline(always)]
    pub fn descend(self) -> Result<Self> {
        self.descend_to(MAX_DEPTH)
    }

    /// One JSON array or object further down.
    #[inline(always)]
    pub fn descend_json(self) -> Result<Self> {
        self.descend_to(MAX_JSON_DEPTH)
    }

    #[inline(always)]
    fn descend_to(self, limit: u32) -> Result<Self> {
        if self.0 >= SHALLOW {
            self.check_room(limit)?;
        }
        Ok(Self(self.0 + 1))
    }

    #[cold]
    fn check_room(self, limit: u32) -> Result<()> {
        if self.0 >= limit {
            return Err(Error::new(format_args!(
                "nesting is deeper than the limit of {limit} levels, or has a cycle"
            )));
        }
        if stacker::remaining_stack().is_some_and(|room| room < STACK_RESERVE) {
            return Err(Error::new("nesting is too deep for this thread's stack"));
        }
        Ok(())
    }
}
