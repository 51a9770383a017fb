//! The checked bytes that a decoded object and its descendants share.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ops::Range;
use std::ptr::NonNull;
#[cfg(not(Py_GIL_DISABLED))]
use std::rc::Rc as Counted;
#[cfg(Py_GIL_DISABLED)]
use std::sync::Arc as Counted;
use std::sync::{Arc, OnceLock};

use k8sfast_schema::{Field, Message, Type};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::loans::Loans;

/// The loans of a source, whose borrowers are message objects.
pub(super) type ObjectLoans = RefCell<Loans<NonNull<ffi::PyObject>>>;

#[derive(Clone)]
pub struct Source(Counted<Shared>);

struct Shared {
    /// What `_memory` holds, without a branch to get at it.
    bytes: NonNull<[u8]>,
    _memory: Memory,
    has_json_only: bool,
    /// The items' message, if the bytes are a list.
    item: Option<&'static Message>,
    loans: Option<ObjectLoans>,
    /// See [`Source::note_plain_items`].
    plain_items: OnceLock<Range<u32>>,
}

#[expect(dead_code, reason = "all are held only to be dropped")]
enum Memory {
    /// Unlike a `Py`, it is released the moment that it is dropped.
    Python(Bound<'static, PyBytes>),
    /// Copies are made while objects die, when nothing in Python may be called.
    Copy(Vec<u8>),
    /// An informer's store has them too.
    Stored(Arc<[u8]>),
}

impl Source {
    /// For bytes that hold one `message`, with or without an envelope.
    #[inline]
    pub fn new(bytes: Bound<'_, PyBytes>, message: &Message, has_json_only: bool) -> Self {
        // SAFETY: this only lengthens the lifetime. A source lives in a Python object or beside a
        // `Python` token, and is not `Send`, so it is used and dropped only on attached threads.
        let bytes =
            unsafe { std::mem::transmute::<Bound<'_, PyBytes>, Bound<'static, PyBytes>>(bytes) };
        let is_lent = message.items().is_some();
        Self::of(bytes.as_bytes().into(), Memory::Python(bytes), message, has_json_only, is_lent)
    }

    /// For bytes that hold one `message`, which is no list, and that others may have too.
    #[inline]
    pub fn stored(bytes: Arc<[u8]>, message: &Message, has_json_only: bool) -> Self {
        Self::of((*bytes).into(), Memory::Stored(bytes), message, has_json_only, false)
    }

    /// For a copy of `part`, which is a `message` found in `whole` or in bytes that no object holds.
    /// `None` if there is no memory for it.
    pub fn copy(whole: Option<&Self>, part: &[u8], message: &Message) -> Option<Self> {
        let mut copy = Vec::new();
        copy.try_reserve_exact(part.len()).ok()?;
        copy.extend_from_slice(part);
        let has_json_only = whole.is_some_and(Self::has_json_only);
        let is_lent = whole.is_some_and(|whole| whole.loans().is_some());
        Some(Self::of(copy.as_slice().into(), Memory::Copy(copy), message, has_json_only, is_lent))
    }

    #[inline]
    fn of(
        bytes: NonNull<[u8]>,
        memory: Memory,
        message: &Message,
        has_json_only: bool,
        is_lent: bool,
    ) -> Self {
        // A loan ends by a change to objects that other threads may be using, so it needs the GIL.
        let has_loans = is_lent && cfg!(not(Py_GIL_DISABLED));
        let loans = has_loans.then(|| Loans::new(bytes.len() as u32).into());
        let item = message.items().map(|items| items.child());
        let plain_items = OnceLock::new();
        Self(Shared { bytes, _memory: memory, has_json_only, item, loans, plain_items }.into())
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: `_memory` keeps them alive, in one place and unchanged.
        unsafe { self.0.bytes.as_ref() }
    }

    /// Whether the bytes may hold JSON keys that the schema lacks.
    #[inline(always)]
    pub fn has_json_only(&self) -> bool {
        self.0.has_json_only
    }

    /// Whether the bytes are a list of such messages.
    #[inline(always)]
    pub(super) fn lists(&self, message: &Message) -> bool {
        self.0.item.is_some_and(|item| std::ptr::eq(item, message))
    }

    /// Whether the bytes are a list, and the field holds such messages as its items are. Those of
    /// a `v1` List do not count: they are read as documents, which may be written another way.
    #[inline(always)]
    fn lists_by(&self, field: &Field) -> bool {
        field.value == Type::Message && self.0.item.is_some_and(|item| field.holds(item))
    }

    /// Hears that `span` is all of a field's records and nothing else, each with the shortest key
    /// and length. If those are the list's items, encoding need not walk them to find that out.
    #[inline]
    pub fn note_plain_items(&self, field: &Field, span: &[u8]) {
        if self.lists_by(field)
            && let Some(start) = self.offset_of(span)
        {
            self.0.plain_items.get_or_init(|| start as u32..(start + span.len()) as u32);
        }
    }

    /// The size of the field's records, if they were noted as plain and `rest` starts with them.
    #[inline(always)]
    pub fn plain_items(&self, field: &Field, rest: &[u8]) -> Option<usize> {
        let noted = self.0.plain_items.get()?;
        (self.offset_of(rest) == Some(noted.start as usize) && self.lists_by(field))
            .then(|| noted.len())
    }

    /// Where `part` starts, if it lies in these bytes.
    #[inline(always)]
    fn offset_of(&self, part: &[u8]) -> Option<usize> {
        let start = part.as_ptr().addr().wrapping_sub(self.bytes().as_ptr().addr());
        (start < self.bytes().len()).then_some(start)
    }

    #[inline(always)]
    pub(super) fn loans(&self) -> Option<&ObjectLoans> {
        self.0.loans.as_ref()
    }

    /// The original of an object that has all of these bytes.
    #[inline]
    pub fn all(self) -> Original {
        let range = 0..self.bytes().len();
        self.owned_at(range)
    }

    /// The original of the object that these bytes are for, which lies at `range`.
    #[inline]
    pub fn owned_at(self, range: Range<usize>) -> Original {
        Original {
            source: Some(self),
            start: range.start as u32,
            end: range.end as u32,
            owns: true,
        }
    }

    /// A list that has no loans shares nothing, since each item would keep all of it alive.
    #[inline(always)]
    fn may_share(&self) -> bool {
        cfg!(not(Py_GIL_DISABLED)) || self.0.item.is_none()
    }

    /// The original of a message inside these bytes, if that is where `part` lies.
    #[inline(always)]
    pub fn share(&self, part: &[u8]) -> Option<Original> {
        self.offset_of(part).filter(|_| self.may_share()).map(|start| Original {
            source: Some(self.clone()),
            start: start as u32,
            end: (start + part.len()) as u32,
            owns: false,
        })
    }
}

/// The bytes that an object was made from. They stay where they are for as long as this lives,
/// whatever becomes of the object.
#[derive(Clone, Default)]
pub struct Original {
    /// An object without bytes has none.
    pub(super) source: Option<Source>,
    pub(super) start: u32,
    pub(super) end: u32,
    /// Whether the source is there for this object, and is not just shared by it.
    pub(super) owns: bool,
}

impl Original {
    /// As [`Source::share`], for a range of these bytes that is not empty.
    #[inline(always)]
    pub fn into_part(self, part: Range<usize>) -> Option<Self> {
        let (start, end) = (self.start + part.start as u32, self.start + part.end as u32);
        let source = self.source.filter(|source| start != end && source.may_share())?;
        Some(Self { source: Some(source), start, end, owns: false })
    }

    #[inline(always)]
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// All of the source.
    #[inline(always)]
    pub fn whole(&self) -> &[u8] {
        self.source().map_or(&[], Source::bytes)
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.whole()[self.start as usize..self.end as usize]
    }
}
