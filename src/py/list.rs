//! Quick ways to make and read lists.

#![allow(unsafe_code)]

use k8sfast_schema::Field;
use k8sfast_wire::Buffer;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::PyList;

use super::{Object, text};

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

/// Writes the leading elements that are plain ASCII strings, and says how many there were.
#[inline(always)]
pub fn write_leading_ascii(list: &Bound<'_, PyList>, field: &Field, out: &mut Buffer<'_>) -> usize {
    // SAFETY: the list is locked and a buffer runs no Python code, so the elements stay alive.
    with_critical_section(list, || unsafe {
        let count = ffi::PyList_GET_SIZE(list.as_ptr());
        for index in 0..count {
            match text::plain_ascii(ffi::PyList_GET_ITEM(list.as_ptr(), index)) {
                Some(text) => out.delimited(field.key, text),
                None => return index.cast_unsigned(),
            }
        }
        count.cast_unsigned()
    })
}
