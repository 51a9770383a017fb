//! Calls of Python code that may last, and so may be under way when the interpreter exits.
//!
//! Before 3.14, CPython then ends a daemon thread by unwinding its stack, which aborts the process
//! at the first Rust frame. These calls park the thread instead, as later versions do.

#![allow(unsafe_code)]

use std::hint::black_box;
use std::mem::{forget, transmute};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Object;

type Raw = *mut PyObject;

struct Park;

impl Drop for Park {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

#[inline(always)]
fn parking(call: impl FnOnce() -> Raw) -> Raw {
    let park = Park;
    let result = call();
    forget(park);
    result
}

pub fn method<'py>(
    object: &Object<'py>,
    name: &str,
    arguments: &[Object<'py>],
) -> PyResult<Object<'py>> {
    let (method, arguments) = (object.getattr(name)?, PyTuple::new(object.py(), arguments)?);
    // SAFETY: the two conventions differ only in allowing unwinding, and `black_box` keeps the
    // compiler from seeing the first. The result is a new reference, or null with an exception.
    unsafe {
        let call = black_box(transmute::<
            unsafe extern "C" fn(Raw, Raw) -> Raw,
            unsafe extern "C-unwind" fn(Raw, Raw) -> Raw,
        >(ffi::PyObject_CallObject));
        Bound::from_owned_ptr_or_err(
            object.py(),
            parking(|| call(method.as_ptr(), arguments.as_ptr())),
        )
    }
}

/// The elements of any iterable, which may be a generator.
pub fn elements<'py>(
    iterable: &Object<'py>,
) -> PyResult<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    let (py, iterator) = (iterable.py(), iterable.try_iter()?);
    // SAFETY: as in `method`, but null without an exception is the end.
    Ok(std::iter::from_fn(move || unsafe {
        let next = black_box(transmute::<
            unsafe extern "C" fn(Raw) -> Raw,
            unsafe extern "C-unwind" fn(Raw) -> Raw,
        >(ffi::PyIter_Next));
        let element = Bound::from_owned_ptr_or_opt(py, parking(|| next(iterator.as_ptr())));
        element.map(Ok).or_else(|| PyErr::take(py).map(Err))
    }))
}
