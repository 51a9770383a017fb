//! The layout of a message object: a header, then the message's prost struct, as a row of slots.

#![allow(unsafe_code)]

use std::cell::{Cell, UnsafeCell};
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::slice;

use k8sfast_schema::Slot;
use k8sfast_wire::{Walk, prefetch, prefetch_neighbours, prefetch_value};
use pyo3::ffi;

use super::source::{Original, Source};
use crate::object::class::Class;

/// Where an object comes from, which decides what its unset fields mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// From a constructor or a manifest, so it knows just which fields were set.
    Built,
    /// From a server's JSON.
    DecodedJson,
    /// From protobuf.
    Decoded,
    /// From protobuf, and its source is the whole envelope.
    Enveloped,
}

impl Origin {
    /// Whether the object's bytes, if it has any, hold only the fields that were given. Encoding
    /// then adds the zero values that Go writes. Other objects' bytes are written as they came.
    #[inline(always)]
    pub fn is_sparse(self) -> bool {
        matches!(self, Self::Built | Self::DecodedJson)
    }

    /// That of the messages inside the object.
    #[inline(always)]
    pub fn of_children(self) -> Self {
        if self == Self::Enveloped { Self::Decoded } else { self }
    }
}

/// How a slot came by its Python object. Objects are aligned, so this fits beside the address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    /// A child, list or dict that was made from the field's bytes, and may have been changed since.
    Read = 0,
    Assigned = 2,
    /// The zero value that `del` left. A child, list or dict may have been changed since.
    Reset = 4,
    /// The empty list or dict that stands for an assigned null. It may have been filled since.
    Null = 6,
}

const HOW_BITS: u64 = 6;

/// A live slot.
#[inline(always)]
pub fn slot_of(object: *mut ffi::PyObject, how: How) -> Slot {
    Slot(object.expose_provenance() as u64 | how as u64)
}

/// What a live slot holds.
#[inline(always)]
pub fn object_in(slot: Slot) -> (*mut ffi::PyObject, How) {
    let how = match slot.0 & HOW_BITS {
        0 => How::Read,
        2 => How::Assigned,
        4 => How::Reset,
        _ => How::Null,
    };
    (ptr::with_exposed_provenance_mut((slot.0 & !HOW_BITS) as usize), how)
}

/// The first slot that has no bit of its own in the mask of live slots. Few messages have as many.
pub const WIDE: usize = 63;

/// The value of `Header::loan` in an object that its source is for.
pub const OWNER: u32 = u32::MAX;

/// All that can change is in a cell, so that nothing can keep a reference to it.
#[repr(C)]
pub struct Header {
    object: UnsafeCell<ffi::PyObject>,
    pub class: &'static Class,
    source: Cell<Option<Source>>,
    /// The slots that own a Python object, by bit. The last bit is for all from [`WIDE`] on.
    pub live: Cell<u64>,
    /// Where the message starts and ends in the source.
    range: Cell<(u32, u32)>,
    /// [`OWNER`], or its index among the borrowers of a source that has loans.
    pub loan: Cell<u32>,
    pub origin: Origin,
    pub is_filled: Cell<bool>,
    pub is_tracked: Cell<bool>,
}

impl Header {
    /// The size of an object with this many slots.
    #[inline(always)]
    pub fn size_with(slots: usize) -> usize {
        size_of::<Self>() + slots * size_of::<Slot>()
    }

    /// Writes all that follows CPython's part.
    ///
    /// # Safety
    /// `object` must be a new object of this class.
    #[inline(always)]
    pub unsafe fn initialise(
        object: NonNull<ffi::PyObject>,
        class: &'static Class,
        origin: Origin,
        original: Original,
        loan: u32,
    ) {
        let header = object.cast::<Self>().as_ptr();
        // SAFETY: the caller says so.
        unsafe {
            (&raw mut (*header).class).write(class);
            (&raw mut (*header).source).write(original.source.into());
            (&raw mut (*header).live).write(0.into());
            (&raw mut (*header).range).write((original.start, original.end).into());
            (&raw mut (*header).loan).write(loan.into());
            (&raw mut (*header).origin).write(origin);
            (&raw mut (*header).is_filled).write(false.into());
            (&raw mut (*header).is_tracked).write(false.into());
        }
    }

    /// The only way to the object's bytes. It needs no lock: only loans change what it reads.
    #[inline(always)]
    pub fn original(&self) -> Original {
        // SAFETY: cloning only counts a reference, so nothing changes the cell meanwhile.
        let source = unsafe { (*self.source.as_ptr()).clone() };
        let (start, end) = self.range.get();
        Original { source, start, end, owns: self.loan.get() == OWNER }
    }

    #[inline(always)]
    pub fn range(&self) -> (u32, u32) {
        self.range.get()
    }

    /// Gives the object other bytes with the same content, or none as it dies, and gives back its
    /// source. Entering it in the new source's loans, and leaving the old, is up to the caller.
    #[inline(always)]
    pub fn replace_original(&self, original: Original, loan: u32) -> Option<Source> {
        self.range.set((original.start, original.end));
        self.loan.set(loan);
        self.source.replace(original.source)
    }
}

/// The memory of a message object that stays allocated for `'a`.
#[derive(Clone, Copy)]
pub struct Body<'a>(NonNull<Header>, PhantomData<&'a Header>);

impl<'a> Body<'a> {
    /// # Safety
    /// `object` must be an initialised message object that stays allocated for `'a`, and whatever
    /// can change in it may be touched only under its lock.
    #[inline(always)]
    pub unsafe fn of(object: *mut ffi::PyObject) -> Self {
        // SAFETY: the caller says that it is an object.
        Self(unsafe { NonNull::new_unchecked(object.cast()) }, PhantomData)
    }

    #[inline(always)]
    pub fn object(self) -> NonNull<ffi::PyObject> {
        self.0.cast()
    }

    /// The struct, which is filled from the object's bytes on first use.
    #[inline(always)]
    pub fn slots(self) -> &'a [Cell<Slot>] {
        if !self.is_filled.get() {
            self.fill();
        }
        // SAFETY: the class's count of slots follow the header, and `fill` has initialised them.
        unsafe { slice::from_raw_parts(self.0.add(1).cast().as_ptr(), self.class.slots) }
    }

    /// Notes that the slot owns a Python object.
    #[inline(always)]
    pub fn set_live(self, index: usize) {
        self.live.set(self.live.get() | 1 << index.min(WIDE));
    }

    /// The first live slot that is in `mask`, a copy of `live`, or is `from` or later among the wide
    /// ones. Both are moved past it.
    #[inline(always)]
    pub fn next_live(self, mask: &mut u64, from: &mut usize) -> Option<usize> {
        let index = mask.trailing_zeros() as usize;
        if index < WIDE {
            *mask &= *mask - 1;
            return Some(index);
        }
        if *mask == 0 {
            return None;
        }
        let slots = self.slots();
        let index = (*from..slots.len()).find(|&at| !slots[at].get().is_span_or_absent())?;
        *from = index + 1;
        Some(index)
    }

    /// # Safety
    /// The slot must be live, which shows that it exists and is initialised.
    #[inline(always)]
    pub unsafe fn live_slot(self, index: usize) -> Slot {
        // SAFETY: the caller says so.
        unsafe { self.0.add(1).cast::<Slot>().add(index).read() }
    }

    /// Asks the processor for the objects in the live slots.
    #[inline(always)]
    pub fn prefetch_values(self, walk: Walk) {
        let mut mask = self.live.get() & !(1 << WIDE);
        while mask != 0 {
            // SAFETY: the mask says that the slot is live.
            let slot = unsafe { self.live_slot(mask.trailing_zeros() as usize) };
            prefetch_value(object_in(slot).0, walk);
            mask &= mask - 1;
        }
    }

    #[inline(never)]
    fn fill(self) {
        let (first, count) = (self.0.as_ptr().wrapping_add(1).cast::<Slot>(), self.class.slots);
        // SAFETY: the object has that many slots, zero bits are an absent slot, and `slots` has
        // given out none of them yet.
        let slots = unsafe {
            first.write_bytes(0, count);
            slice::from_raw_parts_mut(first, count)
        };
        let (original, message) = (self.original(), self.class.message);
        if let Some(source) = original.source() {
            let bytes = original.bytes();
            if source.lists(message) {
                // Items are mostly read in order.
                prefetch_neighbours(self.0.as_ptr());
                prefetch(&source.bytes()[original.end as usize..], bytes.len());
            }
            (message.fill)(slots, bytes);
        }
        self.is_filled.set(true);
    }
}

impl Deref for Body<'_> {
    type Target = Header;

    #[inline(always)]
    fn deref(&self) -> &Header {
        // SAFETY: whoever made `self` said so.
        unsafe { self.0.as_ref() }
    }
}
