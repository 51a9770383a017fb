//! Quick and safe ways to make and read dicts.

#![allow(unsafe_code)]

use std::ptr;

use k8sfast_schema::Field;
use k8sfast_wire::Buffer;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::PyDict;
use smallvec::SmallVec;

use super::{Object, text};

/// Unlike `PyDict::new`, it does not panic if memory runs out.
#[inline(always)]
pub fn new(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    // SAFETY: the result is a new dict, or null with an exception.
    unsafe { Ok(Bound::from_owned_ptr_or_err(py, ffi::PyDict_New())?.cast_into_unchecked()) }
}

/// Writes the entries by ascending key, if they are few and all plain ASCII strings.
#[inline(always)]
pub fn write_sorted_ascii(dict: &Bound<'_, PyDict>, field: &Field, out: &mut Buffer<'_>) -> bool {
    const FEW: usize = 16;
    let (mut position, mut key, mut value) = (0, ptr::null_mut(), ptr::null_mut());
    // SAFETY: the dict is locked and a buffer runs no Python code, so its entries stay alive.
    with_critical_section(dict, || unsafe {
        let mut entries = SmallVec::<[_; FEW]>::new();
        for _ in 0..Some(dict.len()).filter(|&count| count <= FEW)? {
            ffi::PyDict_Next(dict.as_ptr(), &raw mut position, &raw mut key, &raw mut value);
            let entry = (text::plain_ascii(key)?, text::plain_ascii(value)?);
            let after = entries.iter().rposition(|other: &(&[u8], _)| precedes(other.0, entry.0));
            entries.insert(after.map_or(0, |at| at + 1), entry);
        }
        entries.iter().for_each(|(key, value)| out.text_entry(field, key, value));
        Some(())
    })
    .is_some()
}

/// `a < b`. Keys mostly differ in their first byte, which saves a call of `memcmp`.
#[inline(always)]
fn precedes(a: &[u8], b: &[u8]) -> bool {
    if a.first() == b.first() { a < b } else { a.first() < b.first() }
}

/// PyO3's iterator panics if the dict changes. This one may then skip or repeat an entry, and it
/// ends after as many as the dict had at the start.
pub struct Items<'py> {
    dict: Bound<'py, PyDict>,
    position: ffi::Py_ssize_t,
    left: usize,
}

impl<'py> Items<'py> {
    #[inline]
    pub fn new(dict: Bound<'py, PyDict>) -> Self {
        Self { left: dict.len(), dict, position: 0 }
    }
}

impl<'py> Iterator for Items<'py> {
    type Item = (Object<'py>, Object<'py>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let Self { dict, position, .. } = self;
        let (mut key, mut value) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: `PyDict_Next` checks the position against the dict as it is now, and the borrowed
        // references become owned before anything else can run.
        with_critical_section(dict, || unsafe {
            (ffi::PyDict_Next(dict.as_ptr(), position, &raw mut key, &raw mut value) != 0).then(
                || {
                    (
                        Bound::from_borrowed_ptr(dict.py(), key),
                        Bound::from_borrowed_ptr(dict.py(), value),
                    )
                },
            )
        })
    }
}
