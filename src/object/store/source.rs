//! The checked bytes that a decoded object and its descendants share.

#![allow(unsafe_code)]

use std::cell::RefCell;
#[cfg(not(Py_GIL_DISABLED))]
use std::rc::Rc as Counted;
#[cfg(Py_GIL_DISABLED)]
use std::sync::Arc as Counted;

use k8sfast_schema::Message;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::loans::Loans;

#[derive(Clone)]
pub struct Source(Counted<Shared>);

struct Shared {
    /// Unlike a `Py`, it is released the moment that it is dropped.
    owner: Bound<'static, PyBytes>,
    has_json_only: bool,
    loans: Option<Box<RefCell<Loans>>>,
}

impl Source {
    /// For bytes that hold one `message`, with or without an envelope.
    #[inline]
    pub fn new(bytes: Bound<'_, PyBytes>, message: &Message, has_json_only: bool) -> Self {
        // Loans move bytes under their readers, which only the GIL makes safe.
        let items = message.items().filter(|_| cfg!(not(Py_GIL_DISABLED)));
        let loans = items.map(|items| Box::new(Loans::new(items, bytes.as_bytes().len()).into()));
        // SAFETY: this only lengthens the lifetime. A source lives in a Python object or beside a
        // `Python` token, and is not `Send`, so it is used and dropped only on attached threads.
        let owner =
            unsafe { std::mem::transmute::<Bound<'_, PyBytes>, Bound<'static, PyBytes>>(bytes) };
        Self(Shared { owner, has_json_only, loans }.into())
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.0.owner.as_bytes()
    }

    /// Whether the bytes may hold JSON keys that the schema lacks.
    #[inline(always)]
    pub fn has_json_only(&self) -> bool {
        self.0.has_json_only
    }

    /// Only a list's source has any, and only where there is a GIL.
    #[inline(always)]
    pub(super) fn loans(&self) -> Option<&RefCell<Loans>> {
        self.0.loans.as_deref()
    }

    /// A source with a copy of `part`, which is a `message` found in this one.
    pub fn copy(&self, part: &[u8], message: &Message) -> PyResult<Self> {
        let bytes = crate::py::bytes::new(self.0.owner.py(), part)?;
        Ok(Self::new(bytes, message, self.has_json_only()))
    }
}
