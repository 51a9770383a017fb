//! Keeps the memory of dead objects for new ones of the same size.
//!
//! CPython hands emptied memory back to the system at once, so a program that decodes one list after
//! another would take a page fault for every few items. Only builds with a GIL use this.

#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::ptr;

use pyo3::ffi;

use super::memory::prefetch_neighbours;

/// The most bytes that are kept, beyond `FEW` blocks of each size.
const BUDGET: usize = 4 << 20;
const FEW: usize = 64;
/// One size for each count of slots.
const SIZES: usize = 65;

struct Spare {
    /// Each block starts with a pointer to the next.
    lists: [(*mut c_void, usize); SIZES],
    bytes: usize,
}

struct Guarded(UnsafeCell<Spare>);

// SAFETY: it is used only under the GIL.
unsafe impl Sync for Guarded {}

static SPARE: Guarded =
    Guarded(UnsafeCell::new(Spare { lists: [(ptr::null_mut(), 0); SIZES], bytes: 0 }));

/// `size` bytes for an object with that many slots, or null.
///
/// # Safety
/// The thread must have the GIL, and `size` must follow from `slots`.
#[inline(always)]
pub unsafe fn take(slots: usize, size: usize) -> *mut c_void {
    // SAFETY: the GIL guards the lists, and a kept block holds its link.
    unsafe {
        let spare = &mut *SPARE.0.get();
        let (first, count) = &mut spare.lists[slots];
        if first.is_null() {
            return ffi::PyObject_Malloc(size);
        }
        *count -= 1;
        spare.bytes -= size;
        let next = *first.cast();
        // Blocks mostly lie in rising order, and have left the cache.
        prefetch_neighbours(*first, true);
        std::mem::replace(first, next)
    }
}

/// # Safety
/// As for [`take`], which must have given the block. Nothing may refer to it any more.
#[inline(always)]
pub unsafe fn give_back(block: *mut c_void, slots: usize, size: usize) {
    // SAFETY: as in `take`.
    unsafe {
        let spare = &mut *SPARE.0.get();
        let (first, count) = &mut spare.lists[slots];
        // A kept block would hide a use after free from the fuzzer's sanitizer.
        if cfg!(debug_assertions) || (*count >= FEW && spare.bytes >= BUDGET) {
            return ffi::PyObject_Free(block);
        }
        *count += 1;
        spare.bytes += size;
        *block.cast() = std::mem::replace(first, block);
    }
}
