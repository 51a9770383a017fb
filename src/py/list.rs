//! Makes lists at their final size.

#![allow(unsafe_code)]

use pyo3::ffi;
use pyo3::prelude::*;

use super::Object;

/// A list of `count` values that `make` gives, unless it fails first.
#[inline(always)]
pub fn new<'py, E>(
    py: Python<'py>,
    count: usize,
    mut make: impl FnMut(usize) -> Result<Object<'py>, E>,
) -> PyResult<Result<Object<'py>, E>> {
    // SAFETY: each of the new list's places is filled once. Until then they are null, which freeing
    // the list and the garbage collector allow, and nobody else has it.
    unsafe {
        let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(count.cast_signed()))?;
        for index in 0..count {
            match make(index) {
                Ok(value) => {
                    ffi::PyList_SET_ITEM(list.as_ptr(), index.cast_signed(), value.into_ptr())
                }
                Err(error) => return Ok(Err(error)),
            }
        }
        Ok(Ok(list))
    }
}
