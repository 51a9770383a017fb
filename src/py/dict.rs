//! Quick and safe ways to make and read dicts.

#![allow(unsafe_code)]

use std::ptr;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::PyDict;

use super::Object;

/// Unlike `PyDict::new`, it does not panic if memory runs out.
#[inline(always)]
pub fn new(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    // SAFETY: the result is a new dict, or null with an exception.
    unsafe { Ok(Bound::from_owned_ptr_or_err(py, ffi::PyDict_New())?.cast_into_unchecked()) }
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
