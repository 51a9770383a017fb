//! Safe access to a message object.

#![allow(unsafe_code)]

use std::ops::Range;
use std::{ptr, slice};

use k8sfast_schema::{Field, Message, Shape, Slot, Type};
use k8sfast_wire::view::lone_short;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;

use super::loans::LENDER;
use super::memory::{self, ASCII, ASSIGNED, Header, pointer, slots};
use super::recycle;
use super::source::Source;
use crate::object::Class;
use crate::py::{Object, OrRaised, owned, text, text_cache};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Made by a constructor. Unset fields are written as Go writes zero values.
    Built,
    /// Unset fields stay unwritten.
    Decoded,
    /// Decoded, and its source is the whole envelope.
    Enveloped,
}

pub enum Content<'py> {
    Wire(Slot),
    /// A child, list or dict that was read from the wire, and may have been changed since.
    Read(Object<'py>),
    Assigned(Object<'py>),
}

/// A message object.
#[derive(Clone)]
#[repr(transparent)]
pub struct Instance<'py>(Object<'py>);

impl<'py> Instance<'py> {
    /// An object with nothing set.
    #[inline]
    pub fn built(py: Python<'py>, class: &'static Class) -> OrRaised<Self> {
        Self::new(py, class, Origin::Built, None, 0..0)
    }

    /// `range` of `source` must be a checked message of this class, or reading gives nonsense.
    #[inline(always)]
    pub fn new(
        py: Python<'py>,
        class: &'static Class,
        origin: Origin,
        source: Option<Source>,
        range: Range<u32>,
    ) -> OrRaised<Self> {
        let object = memory::allocate(py, class, origin, source, range);
        // SAFETY: it is a new reference, or null with an exception.
        unsafe { owned(py, object).map(Self) }
    }

    /// Another object over the same bytes, with none of this one's edits.
    pub fn twin(&self) -> OrRaised<Self> {
        let Original { source, range } = self.original();
        Self::new(self.py(), self.class(), self.origin(), source, range)
    }

    #[inline(always)]
    pub fn cast<'a>(object: &'a Object<'py>) -> Option<&'a Self> {
        // SAFETY: the object is alive, and is cast only if it is ours.
        unsafe { memory::is_ours(object.as_ptr()).then(|| Self::cast_unchecked(object)) }
    }

    /// The object as one of exactly this class.
    #[inline(always)]
    pub fn cast_to<'a>(object: &'a Object<'py>, message: &Message) -> Option<&'a Self> {
        Self::cast(object).filter(|instance| ptr::eq(instance.message(), message))
    }

    /// # Safety
    /// The object's class must be one that [`Class`] made.
    #[inline(always)]
    pub unsafe fn cast_unchecked<'a>(object: &'a Object<'py>) -> &'a Self {
        // SAFETY: `Self` is transparent.
        unsafe { &*ptr::from_ref(object).cast() }
    }

    #[inline(always)]
    fn header(&self) -> *mut Header {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    #[inline(always)]
    pub fn as_any(&self) -> &Object<'py> {
        &self.0
    }

    #[inline(always)]
    pub fn into_any(self) -> Object<'py> {
        self.0
    }

    #[inline(always)]
    pub fn class(&self) -> &'static Class {
        // SAFETY: the object is alive, and the field never changes.
        unsafe { (*self.header()).class }
    }

    #[inline(always)]
    pub fn message(&self) -> &'static Message {
        self.class().message
    }

    #[inline(always)]
    pub fn origin(&self) -> Origin {
        // SAFETY: as for `class`.
        unsafe { (*self.header()).origin }
    }

    #[inline(always)]
    pub fn original_size(&self) -> usize {
        // SAFETY: the object is alive, and its range changes only under the GIL.
        unsafe { (*self.header()).range.len() }
    }

    /// The bytes that the object was decoded from.
    #[inline(always)]
    pub fn original(&self) -> Original {
        let header = self.header();
        // SAFETY: as for `original_size`, and the same goes for the source.
        unsafe { Original { source: (*header).source.clone(), range: (*header).range.clone() } }
    }

    /// The slots that hold a Python object, by bit.
    #[inline(always)]
    pub fn live(&self) -> u64 {
        // SAFETY: the object is alive and locked.
        with_critical_section(&self.0, || unsafe { (*self.header()).live })
    }

    /// Runs `access`, which must not run Python code, on one slot of the filled struct.
    #[inline(always)]
    fn with_slot<T>(&self, index: usize, access: impl FnOnce(&mut Slot, &mut u64) -> T) -> T {
        assert!(index < self.class().slots);
        let header = self.header();
        // SAFETY: the object has that slot and is locked, and nothing else refers to either place.
        with_critical_section(&self.0, || unsafe {
            if !(*header).filled {
                self.fill();
            }
            access(&mut *slots(header).add(index), &mut (*header).live)
        })
    }

    /// Runs `read` on the struct, if it is filled and just these slots are live. Those hold no span.
    #[inline(always)]
    pub fn with_slots<T>(&self, live: u64, read: impl FnOnce(&[Slot]) -> T) -> Option<T> {
        let header = self.header();
        // SAFETY: the object is locked and has that many slots. Callers run no Python code.
        with_critical_section(&self.0, || unsafe {
            let filled = || slice::from_raw_parts(slots(header), self.class().slots);
            ((*header).filled && (*header).live == live).then(|| read(filled()))
        })
    }

    /// # Safety
    /// The object must be locked, and not filled yet.
    #[inline(never)]
    unsafe fn fill(&self) {
        let (class, header) = (self.class(), self.header());
        // SAFETY: the object has that many slots, and zero bits are an absent slot. No Python code
        // runs here, so the source stays.
        unsafe {
            slots(header).write_bytes(0, class.slots);
            (*header).filled = true;
            let Some(source) = &(*header).source else { return };
            let range = (*header).range.start as usize..(*header).range.end as usize;
            if let Some(loans) = source.loans()
                && class.message.kind.is_some()
                && loans.borrow().item == class.message.id
            {
                memory::prefetch_neighbours(header, true);
                recycle::next_item(source, loans, range.end, range.len());
            }
            (class.message.fill)(
                slice::from_raw_parts_mut(slots(header), class.slots),
                &source.bytes()[range],
            );
        }
    }

    /// A singular string field's value, if it is short and still on the wire.
    #[inline(always)]
    pub fn wire_text(&self, field: &Field) -> Option<OrRaised<Object<'py>>> {
        let index = usize::from(field.slot);
        let slot =
            self.with_slot(index, |slot, live| (*live & 1 << index == 0).then_some(*slot))?;
        if slot == Slot::ABSENT {
            return None;
        }
        let header = self.header();
        // SAFETY: making a string runs no Python code, so the source stays, without being cloned.
        let (whole, start) =
            unsafe { ((*header).source.as_ref()?.bytes(), (*header).range.start as usize) };
        let bytes = lone_short(field, &whole[start..][slot.range()])?;
        Some(text_cache::for_field(self.py(), field, bytes, whole))
    }

    #[inline(always)]
    pub fn content(&self, index: usize) -> Content<'py> {
        self.with_slot(index, |slot, live| {
            if *live & 1 << index == 0 {
                return Content::Wire(*slot);
            }
            // SAFETY: a live slot owns an object.
            let value = unsafe { Bound::from_borrowed_ptr(self.py(), pointer(*slot)) };
            if slot.0 & ASSIGNED == 0 { Content::Read(value) } else { Content::Assigned(value) }
        })
    }

    /// Keeps a value that was read. Gives back the one kept, which is another if Python code got
    /// there first.
    #[inline(always)]
    pub fn remember(&self, index: usize, value: Object<'py>) -> Object<'py> {
        self.keep(index, value, |_| {})
    }

    /// As `remember`, for a value that was just made from the field's bytes.
    #[inline(always)]
    pub fn remember_fresh(&self, field: &'static Field, value: Object<'py>) -> Object<'py> {
        let header = self.header();
        // SAFETY: an object that has a loan and is no lender is a borrower.
        self.keep(field.slot.into(), value, |span| unsafe {
            if let Some(loans) = (*header).source.as_ref().and_then(Source::loans)
                && (*header).loan != LENDER
                && let Some(log) = &mut loans.borrow_mut().log
            {
                log.note(header, field, span);
            }
        })
    }

    #[inline(always)]
    fn keep(&self, index: usize, value: Object<'py>, replaced: impl FnOnce(Slot)) -> Object<'py> {
        self.track();
        let earlier = self.with_slot(index, |slot, live| {
            if *live & 1 << index != 0 {
                // SAFETY: a live slot owns an object.
                return Err(unsafe { Bound::from_borrowed_ptr(self.py(), pointer(*slot)) });
            }
            *live |= 1 << index;
            Ok(std::mem::replace(slot, Slot(value.clone().into_ptr().expose_provenance() as u64)))
        });
        earlier.map(replaced).map_or_else(|earlier| earlier, |()| value)
    }

    /// `is_container` says whether the value can refer to other objects.
    #[inline(always)]
    pub fn assign(&self, index: usize, value: Object<'py>, is_container: bool) {
        if is_container {
            self.track();
        }
        self.store(index, value, ASSIGNED);
    }

    /// Assigns a singular string field, if the value is a plain ASCII string.
    #[inline(always)]
    pub fn assign_ascii(&self, field: &Field, value: &Object<'py>) -> bool {
        let fits = field.value == Type::String
            && field.shape == Shape::Single
            && text::as_ascii(value).is_some();
        if fits {
            self.store(field.slot.into(), value.clone(), ASSIGNED | ASCII);
        }
        fits
    }

    #[inline(always)]
    fn store(&self, index: usize, value: Object<'py>, marks: u64) {
        // The old value is released last, since that can run any code.
        let _old = self.with_slot(index, |slot, live| {
            let old =
                std::mem::replace(slot, Slot(value.into_ptr().expose_provenance() as u64 | marks));
            let was_live = std::mem::replace(live, *live | 1 << index) & 1 << index != 0;
            // SAFETY: a live slot owned an object.
            was_live.then(|| unsafe { Bound::from_owned_ptr(self.py(), pointer(old)) })
        });
    }

    /// An object can be part of a cycle only once it holds a container, so until then the garbage
    /// collector is spared it.
    #[inline]
    fn track(&self) {
        // SAFETY: the object is locked, has a GC header and is tracked only once.
        with_critical_section(&self.0, || unsafe {
            if !std::mem::replace(&mut (*self.header()).tracked, true) {
                ffi::PyObject_GC_Track(self.header().cast());
            }
        });
    }
}

/// An object's bytes as they were decoded.
pub struct Original {
    source: Option<Source>,
    range: Range<u32>,
}

impl Original {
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
        &self.whole()[self.range.start as usize..self.range.end as usize]
    }
}
