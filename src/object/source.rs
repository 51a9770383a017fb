//! The checked bytes that a decoded object and its descendants share.
//!
//! A list's items *borrow* its bytes, which saves copying each one. Once the list is gone, the
//! items that outlive it get copies of their own, so that they do not keep the whole list alive.
//! Moving bytes under a reader needs the GIL, so free-threaded builds copy each item at once.

#![allow(unsafe_code)]

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

pub use platform::Source;

/// A reference that is released the moment it is dropped, which `Py` does not promise.
type Owner = Bound<'static, PyBytes>;

fn keep(bytes: Bound<'_, PyBytes>) -> Owner {
    // SAFETY: this only lengthens the lifetime. A source lives in a Python object or beside a
    // `Python` token, and is not `Send`, so it is used and dropped only on attached threads.
    unsafe { std::mem::transmute(bytes) }
}

/// A source's bytes, kept where they are for as long as this lives.
pub struct Pinned<'py> {
    owner: Bound<'py, PyBytes>,
    range: Range<u32>,
}

impl Pinned<'_> {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.owner.as_bytes()[self.range.start as usize..self.range.end as usize]
    }
}

#[cfg(Py_GIL_DISABLED)]
mod platform {
    use std::sync::Arc;

    use super::{Bound, Owner, Pinned, PyBytes, PyBytesMethods, Python, Range, keep};

    #[derive(Clone)]
    pub struct Source(Arc<(Owner, bool)>);

    impl Source {
        #[expect(clippy::arc_with_non_send_sync, reason = "threads share it through Python")]
        pub fn new(bytes: Bound<'_, PyBytes>, has_json_only: bool) -> Self {
            Self(Arc::new((keep(bytes), has_json_only)))
        }

        #[inline(always)]
        pub fn pin<'py>(&self, _: Python<'py>) -> Pinned<'py> {
            Pinned { owner: self.0.0.clone(), range: 0..self.0.0.as_bytes().len() as u32 }
        }

        pub fn has_json_only(&self) -> bool {
            self.0.1
        }

        pub fn lend(&self, _: Range<u32>) -> Option<Self> {
            None
        }
    }
}

#[cfg(not(Py_GIL_DISABLED))]
mod platform {
    use std::cell::{Cell, OnceCell, RefCell};
    use std::rc::{Rc, Weak};

    use super::{Bound, Owner, Pinned, PyBytes, PyBytesMethods, Python, Range, keep};

    /// A dead list's items mostly die together. They get copies only once they are down to this
    /// share of its bytes, so that few copies are wasted and little is held in vain.
    const SHARE: usize = 4;

    #[derive(Clone)]
    pub struct Source(Rc<Shared>);

    struct Shared {
        owner: RefCell<Owner>,
        start: Cell<u32>,
        len: u32,
        has_json_only: bool,
        is_borrower: bool,
        /// The loans that this source made, or that it is one of.
        loans: OnceCell<Rc<Loans>>,
    }

    #[derive(Default)]
    struct Loans {
        borrowers: RefCell<Vec<Weak<Shared>>>,
        alive: Cell<usize>,
        alive_bytes: Cell<usize>,
        /// The lender's size, once it is gone.
        orphaned: Cell<Option<usize>>,
    }

    impl Source {
        #[inline]
        pub fn new(bytes: Bound<'_, PyBytes>, has_json_only: bool) -> Self {
            Self(Rc::new(Shared {
                len: bytes.as_bytes().len() as u32,
                owner: RefCell::new(keep(bytes)),
                start: Cell::new(0),
                has_json_only,
                is_borrower: false,
                loans: OnceCell::new(),
            }))
        }

        #[inline(always)]
        pub fn pin<'py>(&self, _: Python<'py>) -> Pinned<'py> {
            self.0.pin()
        }

        /// Whether the bytes may hold JSON keys that the schema lacks.
        #[inline(always)]
        pub fn has_json_only(&self) -> bool {
            self.0.has_json_only
        }

        /// A source that borrows a range of this one, unless this one borrows too.
        #[inline]
        pub fn lend(&self, range: Range<u32>) -> Option<Self> {
            let lender = &*self.0;
            let loans = (!lender.is_borrower).then(|| lender.loans.get_or_init(Rc::default))?;
            let borrower = Rc::new(Shared {
                owner: lender.owner.clone(),
                start: Cell::new(range.start),
                len: range.end - range.start,
                has_json_only: lender.has_json_only,
                is_borrower: true,
                loans: loans.clone().into(),
            });
            let mut borrowers = loans.borrowers.borrow_mut();
            if borrowers.len() > 2 * loans.alive.get() {
                borrowers.retain(|borrower| borrower.strong_count() > 0);
            }
            borrowers.push(Rc::downgrade(&borrower));
            loans.alive.update(|count| count + 1);
            loans.alive_bytes.update(|bytes| bytes + range.len());
            Some(Self(borrower))
        }
    }

    impl Shared {
        #[inline(always)]
        fn pin(&self) -> Pinned<'static> {
            let start = self.start.get();
            Pinned { owner: self.owner.borrow().clone(), range: start..start + self.len }
        }
    }

    impl Drop for Shared {
        #[inline]
        fn drop(&mut self) {
            let Some(loans) = self.loans.get() else { return };
            let mut some_died = false;
            if self.is_borrower {
                loans.alive.update(|count| count - 1);
                loans.alive_bytes.update(|bytes| bytes - self.len as usize);
            } else {
                loans.orphaned.set(Some(self.len as usize));
                // Then the Python list of the items is gone too, and the rest are here to stay.
                some_died = loans.alive.get() < loans.borrowers.borrow().len();
            }
            if let Some(size) = loans.orphaned.get()
                && (some_died || loans.alive.get() <= 1 || loans.alive_bytes.get() <= size / SHARE)
            {
                loans.call_in();
            }
        }
    }

    impl Loans {
        /// Gives each living borrower a copy of its bytes.
        #[cold]
        fn call_in(&self) {
            self.orphaned.set(None);
            for borrower in self.borrowers.take().iter().filter_map(Weak::upgrade) {
                let pinned = borrower.pin();
                // Without memory for a copy it keeps on borrowing.
                if let Ok(copy) = crate::py::bytes::new(pinned.owner.py(), pinned.bytes()) {
                    borrower.owner.replace(copy);
                    borrower.start.set(0);
                }
            }
        }
    }
}
