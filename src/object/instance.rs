//! The memory of a message object: a header, then the message's prost struct.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::{ptr, slice};

use k8sfast_schema::{Message, Slot};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;

use super::Class;
use super::source::{Pinned, Source};
use crate::py::Object;

/// `live`, `filled` and the slots change, under the object's lock. The rest is fixed at birth.
#[repr(C)]
struct Header {
    object: ffi::PyObject,
    class: &'static Class,
    source: Option<Source>,
    /// The slots that own a Python object, by bit.
    live: u64,
    /// Where the message lies in the source.
    range: Range<u32>,
    origin: Origin,
    filled: bool,
    tracked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Made by a constructor. Unset fields are written as Go writes zero values.
    Built,
    /// Unset fields stay unwritten.
    Decoded,
    /// Decoded, and its source is the whole envelope.
    Enveloped,
}

/// Marks a slot's object as assigned rather than read. Objects are aligned, so the bit is free.
const ASSIGNED: u64 = 2;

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

/// The size of an object with this many slots.
pub(super) fn size(slots: usize) -> usize {
    size_of::<Header>() + slots * size_of::<Slot>()
}

/// The positions of a mask's set bits, ascending.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

impl<'py> Instance<'py> {
    /// An object with nothing set.
    #[inline]
    pub fn built(py: Python<'py>, class: &'static Class) -> PyResult<Self> {
        Self::new(py, class, Origin::Built, None, 0..0)
    }

    /// `range` of `source` must be a checked message of this class, or reading gives nonsense.
    #[inline]
    pub fn new(
        py: Python<'py>,
        class: &'static Class,
        origin: Origin,
        source: Option<Source>,
        range: Range<u32>,
    ) -> PyResult<Self> {
        // SAFETY: the class's objects have room for a header, all of which is written here. Slots
        // are not looked at until they are `filled`.
        unsafe {
            let header = ffi::PyObject_GC_New::<Header>(class.type_ptr());
            if header.is_null() {
                return Err(PyErr::fetch(py));
            }
            (&raw mut (*header).class).write(class);
            (&raw mut (*header).source).write(source);
            (&raw mut (*header).range).write(range);
            (&raw mut (*header).origin).write(origin);
            ((*header).live, (*header).filled, (*header).tracked) = (0, false, false);
            Ok(Self(Bound::from_owned_ptr(py, header.cast())))
        }
    }

    /// Another object over the same bytes, with none of this one's edits.
    pub fn twin(&self) -> PyResult<Self> {
        Self::new(self.py(), self.class(), self.origin(), self.source().cloned(), self.range())
    }

    #[inline(always)]
    pub fn cast<'a>(object: &'a Object<'py>) -> Option<&'a Self> {
        // SAFETY: only our classes have `clear` in this slot, and they have no subclasses.
        unsafe {
            let slot = (*object.get_type_ptr()).tp_clear?;
            ptr::fn_addr_eq(slot, CLEAR).then(|| Self::cast_unchecked(object))
        }
    }

    /// The object as one of exactly this class.
    #[inline(always)]
    pub fn cast_to<'a>(object: &'a Object<'py>, message: &Message) -> Option<&'a Self> {
        Self::cast(object).filter(|instance| ptr::eq(instance.message(), message))
    }

    /// # Safety
    /// The object's class must be one that [`Class`] made.
    #[inline(always)]
    pub(super) unsafe fn cast_unchecked<'a>(object: &'a Object<'py>) -> &'a Self {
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
    pub fn source(&self) -> Option<&Source> {
        // SAFETY: as for `class`.
        unsafe { (*self.header()).source.as_ref() }
    }

    #[inline(always)]
    fn range(&self) -> Range<u32> {
        // SAFETY: as for `class`.
        unsafe { (*self.header()).range.clone() }
    }

    #[inline(always)]
    pub fn original_size(&self) -> usize {
        self.range().len()
    }

    /// The bytes that the object was decoded from.
    #[inline(always)]
    pub fn original(&self) -> Original<'py> {
        Original { pinned: self.source().map(|source| source.pin(self.py())), range: self.range() }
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

    /// # Safety
    /// The object must be locked, and not filled yet.
    #[inline(never)]
    unsafe fn fill(&self) {
        let (class, header) = (self.class(), self.header());
        // SAFETY: the object has that many slots, and zero bits are an absent slot.
        let slots = unsafe {
            slots(header).write_bytes(0, class.slots);
            (*header).filled = true;
            slice::from_raw_parts_mut(slots(header), class.slots)
        };
        if self.source().is_some() {
            (class.message.fill)(slots, self.original().bytes());
        }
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
    #[inline]
    pub fn remember(&self, index: usize, value: Object<'py>) -> Object<'py> {
        self.track();
        self.with_slot(index, |slot, live| {
            if *live & 1 << index == 0 {
                *slot = Slot(value.clone().into_ptr().expose_provenance() as u64);
                *live |= 1 << index;
            }
            // SAFETY: a live slot owns an object.
            unsafe { Bound::from_borrowed_ptr(self.py(), pointer(*slot)) }
        })
    }

    /// `is_container` says whether the value can refer to other objects.
    #[inline]
    pub fn assign(&self, index: usize, value: Object<'py>, is_container: bool) {
        if is_container {
            self.track();
        }
        // The old value is released last, since that can run any code.
        let _old = self.with_slot(index, |slot, live| {
            let new = Slot(value.into_ptr().expose_provenance() as u64 | ASSIGNED);
            let old = std::mem::replace(slot, new);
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
pub struct Original<'py> {
    pinned: Option<Pinned<'py>>,
    range: Range<u32>,
}

impl Original<'_> {
    /// All of the source.
    #[inline(always)]
    pub fn whole(&self) -> &[u8] {
        self.pinned.as_ref().map_or(&[], Pinned::bytes)
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.whole()[self.range.start as usize..self.range.end as usize]
    }
}

#[inline(always)]
fn slots(header: *mut Header) -> *mut Slot {
    header.wrapping_add(1).cast()
}

#[inline(always)]
fn pointer(slot: Slot) -> *mut ffi::PyObject {
    ptr::with_exposed_provenance_mut((slot.0 & !ASSIGNED) as usize)
}

/// One address for `clear`, by which `cast` knows our classes.
pub(super) static CLEAR: ffi::inquiry = clear;

pub(super) unsafe extern "C" fn traverse(
    object: *mut ffi::PyObject,
    visit: ffi::visitproc,
    argument: *mut c_void,
) -> c_int {
    let header = object.cast::<Header>();
    // SAFETY: the collector gives one of our objects, and lets nothing else run. Classes are never
    // freed, so it need not hear of those.
    unsafe {
        let mut results =
            bits((*header).live).map(|at| visit(pointer(*slots(header).add(at)), argument));
        results.find(|&result| result != 0).unwrap_or(0)
    }
}

unsafe extern "C" fn clear(object: *mut ffi::PyObject) -> c_int {
    let header = object.cast::<Header>();
    // SAFETY: it is one of our objects, which no other thread can reach. Each slot is emptied
    // before its object is released, since that can run any code.
    unsafe {
        while let Some(at) = bits((*header).live).next() {
            (*header).live &= !(1 << at);
            ffi::Py_DECREF(pointer(slots(header).add(at).replace(Slot::ABSENT)));
        }
    }
    0
}

pub(super) unsafe extern "C" fn dealloc(object: *mut ffi::PyObject) {
    let header = object.cast::<Header>();
    // SAFETY: it is one of our objects, and nothing refers to it any more.
    unsafe {
        if (*header).tracked {
            ffi::PyObject_GC_UnTrack(object.cast());
            if (*header).class.message.recursive {
                return free_without_deep_recursion(object);
            }
        }
        free(object);
    }
}

/// # Safety
/// `object` must be one of ours, dead and untracked.
#[inline(always)]
unsafe fn free(object: *mut ffi::PyObject) {
    // SAFETY: the caller says so. Children go before the source, so that a list's items are dead
    // by the time that its source asks which of them live on.
    unsafe {
        clear(object);
        ptr::drop_in_place(&raw mut (*object.cast::<Header>()).source);
        let class = ffi::Py_TYPE(object);
        ffi::PyObject_GC_Del(object.cast());
        ffi::Py_DECREF(class.cast());
    }
}

/// A chain of recursive messages can be of any length, so the outermost call frees the others.
///
/// # Safety
/// As for [`free`].
#[cold]
unsafe fn free_without_deep_recursion(object: *mut ffi::PyObject) {
    thread_local! {
        /// The list of the outermost call, which lives on its stack.
        static WAITING: Cell<*const RefCell<Vec<*mut ffi::PyObject>>> = const { Cell::new(ptr::null()) };
    }
    // SAFETY: the pointer is set only while the list lives, and all in the list are as `object` is.
    unsafe {
        if let Some(waiting) = WAITING.get().as_ref() {
            return waiting.borrow_mut().push(object);
        }
        let waiting = RefCell::new(Vec::new());
        WAITING.set(&raw const waiting);
        let mut next = Some(object);
        while let Some(object) = next {
            free(object);
            next = waiting.borrow_mut().pop();
        }
        WAITING.set(ptr::null());
    }
}
