//! Safe access to a message object.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::num::NonZero;
use std::ptr;

use k8sfast_schema::{Message, Slot};
use k8sfast_wire::{Walk, prefetch_neighbours};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;

use super::header::{Body, How, Origin, WIDE, object_in, slot_of};
use super::memory;
use super::source::Original;
use crate::object::class::Class;
use crate::py::{Object, OrRaised, owned};

/// What a slot holds.
pub enum Content<'py> {
    /// Where the field's records lie in the object's original bytes.
    Wire(Slot),
    Live(Object<'py>, How),
}

/// A message object.
#[derive(Clone)]
#[repr(transparent)]
pub struct Instance<'py>(Object<'py>);

impl<'py> Instance<'py> {
    /// An object with nothing set.
    #[inline]
    pub fn built(py: Python<'py>, class: &'static Class) -> OrRaised<Self> {
        Self::new(py, class, Origin::Built, Original::default())
    }

    /// `original` must be a checked message of this class, or reading gives nonsense.
    #[inline(always)]
    pub fn new(
        py: Python<'py>,
        class: &'static Class,
        origin: Origin,
        original: Original,
    ) -> OrRaised<Self> {
        // SAFETY: it is a new reference, or null with an exception.
        unsafe { owned(py, memory::allocate(py, class, origin, original)).map(Self) }
    }

    /// Another object over the same bytes, with none of this one's edits.
    pub fn unedited_copy(&self) -> OrRaised<Self> {
        Self::new(self.py(), self.class(), self.origin(), self.original())
    }

    #[inline(always)]
    pub fn cast<'a>(object: &'a Object<'py>) -> Option<&'a Self> {
        // SAFETY: the object keeps its class alive, and is cast only if that is ours.
        unsafe { memory::is_ours(object.get_type_ptr()).then(|| Self::cast_unchecked(object)) }
    }

    /// The object as one of exactly this class.
    #[inline(always)]
    pub fn cast_to<'a>(object: &'a Object<'py>, message: &Message) -> Option<&'a Self> {
        Self::cast(object).filter(|instance| ptr::eq(instance.message(), message))
    }

    /// # Safety
    /// The object's class must be a message class.
    #[inline(always)]
    pub unsafe fn cast_unchecked<'a>(object: &'a Object<'py>) -> &'a Self {
        // SAFETY: `Self` is transparent.
        unsafe { &*ptr::from_ref(object).cast() }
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

    /// For what needs no lock.
    #[inline(always)]
    fn body(&self) -> Body<'_> {
        // SAFETY: `self` keeps the object alive, and all in this file that can change goes through
        // `locked`.
        unsafe { Body::of(self.0.as_ptr()) }
    }

    /// `access` must call nothing that can run Python code.
    #[inline(always)]
    fn locked<T>(&self, access: impl FnOnce(Body<'_>) -> T) -> T {
        with_critical_section(&self.0, || access(self.body()))
    }

    #[inline(always)]
    pub fn class(&self) -> &'static Class {
        self.body().class
    }

    #[inline(always)]
    pub fn message(&self) -> &'static Message {
        self.class().message
    }

    #[inline(always)]
    pub fn origin(&self) -> Origin {
        self.body().origin
    }

    /// The bytes that the object was made from.
    #[inline(always)]
    pub fn original(&self) -> Original {
        self.body().original()
    }

    #[inline(always)]
    pub fn original_size(&self) -> usize {
        let (start, end) = self.body().range();
        (end - start) as usize
    }

    /// Whether any slot holds a Python object.
    #[inline(always)]
    pub fn has_live(&self) -> bool {
        self.locked(|body| body.live.get() != 0)
    }

    /// The slots that hold a Python object, ascending.
    #[inline(always)]
    pub fn live(&self) -> impl Iterator<Item = usize> {
        let (mut mask, mut from) = (self.locked(|body| body.live.get()), WIDE);
        std::iter::from_fn(move || self.locked(|body| body.next_live(&mut mask, &mut from)))
    }

    /// As [`Self::live`], with a quick way to each slot's object.
    #[inline(always)]
    pub fn live_slots(&self) -> impl Iterator<Item = Live<'_, 'py>> {
        self.live().map(|index| Live { instance: self, index })
    }

    /// Runs `read` on the struct. A live slot holds no span.
    #[inline(always)]
    pub fn with_slots<T>(&self, read: impl FnOnce(&[Cell<Slot>]) -> T) -> T {
        self.locked(|body| read(body.slots()))
    }

    #[inline(always)]
    pub fn content(&self, index: usize) -> Content<'py> {
        self.locked(|body| self.content_of(body.slots()[index].get()))
    }

    /// The live slots, if they are all that the object has, as when a constructor made it, and
    /// none is [`WIDE`] or later. That makes the loop over them short.
    #[inline(always)]
    pub fn constructed(&self) -> Option<impl Iterator<Item = Live<'_, 'py>>> {
        let mut mask = self.locked(|body| body.live.get());
        let is_constructed = self.origin().is_sparse() && self.original_size() == 0;
        (is_constructed && mask >> WIDE == 0).then_some(std::iter::from_fn(move || {
            let index = NonZero::new(mask)?.trailing_zeros() as usize;
            mask &= mask - 1;
            Some(Live { instance: self, index })
        }))
    }

    /// Asks the processor for what a walk over built objects reads next.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_neighbours(self.0.as_ptr());
        self.locked(|body| body.prefetch_values(Walk::Forward));
    }

    /// The object must be locked, and `slot` be one of its own.
    #[inline(always)]
    fn content_of(&self, slot: Slot) -> Content<'py> {
        if slot.is_span_or_absent() {
            return Content::Wire(slot);
        }
        let (object, how) = object_in(slot);
        // SAFETY: a live slot owns its object, which is not null.
        Content::Live(unsafe { Borrowed::from_ptr(self.py(), object) }.to_owned(), how)
    }

    /// Stores a child, list or dict that was made from the slot's bytes. Gives back what the slot
    /// holds, which is another object if Python code got there first.
    #[inline(always)]
    pub fn store_read(&self, index: usize, value: Object<'py>) -> Object<'py> {
        let earlier = self.locked(|body| {
            let slot = &body.slots()[index];
            if let Content::Live(earlier, _) = self.content_of(slot.get()) {
                return Some(earlier);
            }
            slot.set(slot_of(value.clone().into_ptr(), How::Read));
            body.set_live(index);
            track(body);
            None
        });
        earlier.unwrap_or(value)
    }

    /// Replaces what the slot holds. `is_container` says whether the value can refer to others.
    #[inline(always)]
    pub fn store(&self, index: usize, value: Object<'py>, how: How, is_container: bool) {
        let old = self.locked(|body| {
            let old = body.slots()[index].replace(slot_of(value.into_ptr(), how));
            body.set_live(index);
            if is_container {
                track(body);
            }
            old
        });
        if !old.is_span_or_absent() {
            // SAFETY: the slot owned it. Releasing it can run any code, so the lock has gone.
            unsafe { ffi::Py_DECREF(object_in(old).0) };
        }
    }
}

/// A slot that is known to be live, which is quicker to read than by [`Instance::content`].
#[derive(Clone, Copy)]
pub struct Live<'a, 'py> {
    instance: &'a Instance<'py>,
    index: usize,
}

impl<'py> Live<'_, 'py> {
    #[inline(always)]
    pub fn get(self) -> (Object<'py>, How) {
        self.lend(|object, how| (object.clone(), how))
    }

    /// Runs `read` on the slot's object, which saves taking a reference to it. `read` must call
    /// nothing that can run Python code or take a lock.
    #[inline(always)]
    pub fn lend<T>(self, read: impl FnOnce(&Object<'py>, How) -> T) -> T {
        self.instance.locked(|body| {
            // SAFETY: a live slot stays live, and owns its object, which is not null.
            let (object, how) = unsafe {
                let (object, how) = object_in(body.live_slot(self.index));
                (Borrowed::from_ptr_or_opt(self.instance.py(), object).unwrap_unchecked(), how)
            };
            read(&object, how)
        })
    }
}

impl From<Live<'_, '_>> for usize {
    #[inline(always)]
    fn from(live: Live<'_, '_>) -> Self {
        live.index
    }
}

/// An object can be part of a cycle only once it holds a container, so until then the garbage
/// collector is spared it.
#[inline(always)]
fn track(body: Body<'_>) {
    if !body.is_tracked.replace(true) {
        // SAFETY: the object has the collector's links, and is tracked only this once.
        unsafe { ffi::PyObject_GC_Track(body.object().as_ptr().cast()) };
    }
}
