//! Classes and caches live in statics, so only one interpreter of a process may use them.

#![allow(unsafe_code)]

use std::sync::OnceLock;

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;

/// Fails in every interpreter but the first to call it.
pub fn claim(_: Python<'_>) -> PyResult<()> {
    static HOME: OnceLock<i64> = OnceLock::new();
    // SAFETY: the token says that the thread has an interpreter.
    let id = unsafe { ffi::PyInterpreterState_GetID(ffi::PyInterpreterState_Get()) };
    if *HOME.get_or_init(|| id) != id {
        return Err(PyImportError::new_err("k8sfast works in only one interpreter of a process"));
    }
    Ok(())
}
