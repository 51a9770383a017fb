//! Reuses strings that recur. A hit saves an allocation, and for a dict key the hashing too.

#![allow(unsafe_code)]

use std::hash::Hasher;

use pyo3::prelude::*;

use super::Object;
use super::text::{Repair, ascii, compact_ascii, decode};

/// Longer text seldom recurs.
const LONGEST: usize = 128;

/// A string that `ascii` made, and its hash, which spares a miss the look at it.
type Entry<'py> = Option<(u64, Object<'py>)>;

#[inline(always)]
pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// `entries` has a power of two of them, or none.
#[inline(always)]
fn get<'e: 'py, 'py>(
    py: Python<'e>,
    entries: &mut [Entry<'e>],
    bytes: &[u8],
    repair: Repair,
) -> PyResult<Object<'py>> {
    if entries.is_empty() || bytes.len() > LONGEST {
        return decode(py, bytes, repair);
    }
    let hash = hash(bytes);
    let entry = &mut entries[hash as usize & (entries.len() - 1)];
    if let Some((known, text)) = entry
        && *known == hash
        // SAFETY: `ascii` makes compact ASCII strings, and the entry keeps this one alive.
        && unsafe { compact_ascii(text.as_ptr()) } == bytes
    {
        return Ok(text.clone());
    }
    if !bytes.is_ascii() {
        return decode(py, bytes, repair);
    }
    Ok(entry.insert((hash, ascii(py, bytes)?)).1.clone())
}

/// Strings for the length of one call.
pub struct TextCache<'py>(Box<[Entry<'py>]>);

impl<'py> TextCache<'py> {
    /// For that many bytes of input. Small input repeats too little to pay for a cache.
    pub fn new(size: usize) -> Self {
        let entries = if size < 16 * 1024 { 0 } else { (size / 64).next_power_of_two().min(4096) };
        Self((0..entries).map(|_| None).collect())
    }

    #[inline(always)]
    pub fn get(&mut self, py: Python<'py>, bytes: &[u8], repair: Repair) -> PyResult<Object<'py>> {
        get(py, &mut self.0, bytes, repair)
    }
}

/// A dict key. The same ones come up in every object, so they are kept between calls.
#[cfg(not(Py_GIL_DISABLED))]
#[inline]
pub fn key<'py>(py: Python<'py>, bytes: &[u8], repair: Repair) -> PyResult<Object<'py>> {
    const SIZE: usize = 2048;
    struct Keys(std::cell::UnsafeCell<[Entry<'static>; SIZE]>);
    // SAFETY: only this function touches it, under the GIL.
    unsafe impl Sync for Keys {}
    static KEYS: Keys = Keys(std::cell::UnsafeCell::new([const { None }; SIZE]));

    if !bytes.is_ascii() {
        return decode(py, bytes, repair);
    }
    // SAFETY: the thread has the GIL and keeps it, since ASCII cannot raise and so runs no code.
    unsafe { get(Python::assume_attached(), &mut *KEYS.0.get(), bytes, repair) }
}

/// Threads would contend for a shared cache, so free-threaded builds have none.
#[cfg(Py_GIL_DISABLED)]
#[inline]
pub fn key<'py>(py: Python<'py>, bytes: &[u8], repair: Repair) -> PyResult<Object<'py>> {
    decode(py, bytes, repair)
}
