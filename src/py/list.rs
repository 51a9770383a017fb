//! Makes lists at their final size.

#![allow(unsafe_code)]

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::{Object, OrRaised, owned};

/// A list of `count` values that `make` gives, unless it fails first.
#[inline(always)]
pub fn new<'py, E>(
    py: Python<'py>,
    count: usize,
    mut make: impl FnMut(usize) -> Result<Object<'py>, E>,
) -> OrRaised<Result<Object<'py>, E>> {
    // SAFETY: the list has room for `count`, and nobody else has it. Its size grows as it is filled,
    // so that whoever finds it through the garbage collector meets no empty place.
    unsafe {
        let list = owned(py, ffi::PyList_New(count.cast_signed()))?;
        let raw = list.as_ptr().cast::<ffi::PyListObject>();
        (*raw).ob_base.ob_size = 0;
        for index in 0..count {
            match make(index) {
                Ok(value) => (*raw).ob_item.add(index).write(value.into_ptr()),
                Err(error) => return Ok(Err(error)),
            }
            (*raw).ob_base.ob_size += 1;
        }
        Ok(Ok(list))
    }
}

/// The list's elements, as many as it has at the start. If it shrinks meanwhile, they end early.
#[inline(always)]
pub fn elements<'py>(list: &Bound<'py, PyList>) -> impl Iterator<Item = Object<'py>> {
    list.iter()
}
