//! Frees what a pass over a large list has read and left behind.
//!
//! Children, lists and dicts are kept once they are read, so a pass would leave every item's behind
//! it: fresh memory for each, and a cache miss for each when they are freed. So reads are logged,
//! and as the pass moves on, each value that nobody else has and that still equals its bytes gives
//! way to those bytes again. Only `id` can tell. Only an item's first read starts this, so a list
//! that is read again and again keeps its values from the second pass on.
//!
//! Like loans, this needs the GIL.

#![allow(unsafe_code)]

use std::cell::RefCell;

use k8sfast_schema::{Field, Shape, Slot, Type};
use k8sfast_wire::view::{elements, entries};
use k8sfast_wire::{Value, prefetch};
use pyo3::ffi::{self, PyObject};

use super::instance::Origin;
use super::loans::Loans;
use super::memory::{ASSIGNED, Header, pointer, slots};
use super::source::Source;
use crate::py::text::plain_ascii;

/// Smaller lists fit the processor's cache, values and all.
pub const LEAST_SIZE: usize = 512 * 1024;
/// Reads are undone in batches of at least this many.
const BATCH: usize = 32;
/// A full log takes no more, which is how a second pass keeps its values.
const CAPACITY: usize = 2048;

/// Each entry's parent is alive, and counts its entries in `logged`.
#[derive(Default)]
pub struct Log {
    reads: Vec<Read>,
    /// Where the newest item's reads start. A loop's variables may still hold those.
    newest: usize,
}

#[derive(Clone, Copy)]
struct Read {
    parent: *mut Header,
    field: &'static Field,
    span: Slot,
}

impl Log {
    /// Notes that the field's slot held `span` until now.
    ///
    /// # Safety
    /// `parent` must be a borrower, whose death or recall calls `forget`.
    #[inline(always)]
    pub unsafe fn note(&mut self, parent: *mut Header, field: &'static Field, span: Slot) {
        if self.reads.len() < CAPACITY {
            self.reads.push(Read { parent, field, span });
            // SAFETY: it is alive. It has fewer than 64 fields, and each is logged once at a time.
            unsafe { (*parent).logged += 1 };
        }
    }

    /// Drops the entries of one parent, or of all.
    #[cold]
    pub fn forget(&mut self, parent: Option<*mut Header>) {
        for read in self.reads.extract_if(.., |read| parent.is_none_or(|it| it == read.parent)) {
            // SAFETY: parents are alive.
            unsafe { (*read.parent).logged = 0 };
        }
        self.newest = self.newest.min(self.reads.len());
    }
}

/// Called when an item, which ends at `end` and has `size` bytes, is first read.
#[inline]
pub fn next_item(source: &Source, loans: &RefCell<Loans>, end: usize, size: usize) {
    let mut state = loans.borrow_mut();
    let Some(log) = &mut state.log else { return };
    prefetch(&source.bytes()[end..], size);
    if log.newest < BATCH {
        log.newest = log.reads.len();
        return;
    }
    // Freeing a value needs the loans. It needs no log, since no parent in the log is freed.
    let Log { mut reads, newest } = std::mem::take(log);
    drop(state);
    // A child's reads come after the read that made it, and must be undone first.
    // SAFETY: the entries are the log's.
    reads[..newest].iter().rev().for_each(|read| unsafe { undo(source, read) });
    reads.drain(..newest);
    loans.borrow_mut().log = Some(Log { newest: reads.len(), reads });
}

/// # Safety
/// The entry must have just left the log of `source`.
#[inline]
unsafe fn undo(source: &Source, &Read { parent, field, span }: &Read) {
    // SAFETY: the parent is alive, and a live slot owns its object. What is freed here holds only
    // plain strings and our own objects, so no Python code runs.
    unsafe {
        (*parent).logged -= 1;
        let (slot, bit) = (slots(parent).add(field.slot.into()), 1 << field.slot);
        if (*parent).live & bit == 0 || (*slot).0 & ASSIGNED != 0 {
            return;
        }
        let value = pointer(*slot);
        let bytes = || &source.bytes()[(*parent).range.start as usize..][span.range()];
        let unchanged = ffi::Py_REFCNT(value) == 1
            && match field.shape {
                Shape::Single => field.value == Type::Message && is_bare(value.cast()),
                Shape::List => is_same_list(value, field, bytes()),
                Shape::Map => is_same_dict(value, field, bytes()),
            };
        if unchanged {
            *slot = span;
            (*parent).live &= !bit;
            if (*parent).live == 0 && std::mem::take(&mut (*parent).tracked) {
                ffi::PyObject_GC_UnTrack(parent.cast());
            }
            ffi::Py_DECREF(value);
        }
    }
}

/// Whether the object is nothing but its bytes.
///
/// # Safety
/// It must be one of ours, and alive.
#[inline(always)]
unsafe fn is_bare(object: *mut Header) -> bool {
    // SAFETY: the caller says so.
    unsafe { (*object).live == 0 && (*object).logged == 0 }
}

/// # Safety
/// `list` must be a live list.
unsafe fn is_same_list(list: *mut PyObject, field: &Field, span: &[u8]) -> bool {
    // SAFETY: the list cannot change meanwhile, and an element is taken for ours only by its type.
    unsafe {
        let is_same = |element: *mut PyObject, payload: &[u8]| match field.value {
            Type::String => plain_ascii(element) == Some(payload),
            Type::Message if super::memory::is_ours(element) && ffi::Py_REFCNT(element) == 1 => {
                let child = element.cast::<Header>();
                let own = (*child)
                    .source
                    .as_ref()
                    .map(|it| it.bytes().as_ptr().add((*child).range.start as usize));
                is_bare(child)
                    && (*child).origin == Origin::Decoded
                    && (*child).class.message == field.child()
                    && (*child).range.len() == payload.len()
                    && (payload.is_empty() || own == Some(payload.as_ptr()))
            }
            _ => false,
        };
        let (count, mut at) = (ffi::PyList_GET_SIZE(list), 0);
        for payload in elements(field, span) {
            if at == count || !is_same(ffi::PyList_GET_ITEM(list, at), payload) {
                return false;
            }
            at += 1;
        }
        at == count
    }
}

/// # Safety
/// `dict` must be a live dict.
unsafe fn is_same_dict(dict: *mut PyObject, field: &Field, span: &[u8]) -> bool {
    let (mut position, mut key, mut value) = (0, std::ptr::null_mut(), std::ptr::null_mut());
    // SAFETY: the dict cannot change meanwhile.
    unsafe {
        let count = (*dict.cast::<ffi::PyDictObject>()).ma_used.cast_unsigned();
        elements(field, span).count() == count
            && entries(field, span).all(|(name, payload)| {
                let text = match field.value {
                    Type::String | Type::Quantity => Value::read(field, payload),
                    _ => Value::Null,
                };
                let (Value::Text(text) | Value::Quantity(text)) = text else { return false };
                ffi::PyDict_Next(dict, &raw mut position, &raw mut key, &raw mut value) != 0
                    && plain_ascii(key) == Some(name)
                    && plain_ascii(value) == Some(text)
            })
    }
}
