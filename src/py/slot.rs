//! The boundary of type slots that CPython calls directly.

#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::PySystemError;
use pyo3::prelude::*;

use super::{OrRaised, Raised};

/// Runs a slot's body, and gives `failed` after an error or a panic.
///
/// PyO3's own entry costs as much as a whole attribute read. Without it PyO3 puts off the release
/// of a dropped `Py` until its next entry, so bodies hold `Bound` references only.
///
/// # Safety
/// The thread must be attached to the interpreter.
#[inline(always)]
pub unsafe fn run<T>(failed: T, body: impl for<'py> FnOnce(Python<'py>) -> OrRaised<T>) -> T {
    // SAFETY: the caller says so.
    let py = unsafe { Python::assume_attached() };
    match catch_unwind(AssertUnwindSafe(|| body(py))) {
        Ok(Ok(value)) => return value,
        Ok(Err(_)) => {}
        Err(_) => _ = Raised::from(PySystemError::new_err("k8sfast panicked; please report this")),
    }
    failed
}
