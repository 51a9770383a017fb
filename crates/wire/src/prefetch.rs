//! Asks the processor for bytes that will be read soon.
//!
//! A walk hops from one length to the next, and in a list too large for the cache each hop would
//! wait for memory. Items are read in order, so the next one can be on its way meanwhile.

#![allow(unsafe_code)]

const LINE: usize = 64;
/// The processor's own prefetcher takes over within longer runs.
const MOST: usize = 16 * 1024;

/// Asks for about `count` bytes at the start of `bytes`.
#[inline]
pub fn prefetch(bytes: &[u8], count: usize) {
    for line in bytes[..count.min(MOST).min(bytes.len())].chunks(LINE) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(line[0]);
    }
}
