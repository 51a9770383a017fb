//! The memory of a message object, from birth to death: a header, then the message's prost struct.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr;

use k8sfast_schema::Slot;
use k8sfast_wire::prefetch_line;
use pyo3::{Python, ffi};

use super::instance::Origin;
use super::source::Source;
use super::{loans, spare};
use crate::object::Class;

/// `class` and `origin` never change. The rest changes under the object's lock, but `source`,
/// `range` and `loan` only where that lock is the GIL.
#[repr(C)]
pub struct Header {
    object: ffi::PyObject,
    pub class: &'static Class,
    pub source: Option<Source>,
    /// The slots that own a Python object, by bit.
    pub live: u64,
    /// Where the message lies in the source.
    pub range: Range<u32>,
    /// Its place in the source's loans, if that has any.
    pub loan: u32,
    pub origin: Origin,
    /// Until then the slots are not initialised.
    pub filled: bool,
    pub tracked: bool,
    /// How many of its reads the source's log has.
    pub logged: u8,
}

/// Marks a slot's object as assigned rather than read. Objects are aligned, so the bit is free.
pub const ASSIGNED: u64 = 2;
/// Marks a string field's object as a plain ASCII string, which is quick to encode.
pub const ASCII: u64 = 4;

/// What CPython 3.11 to 3.15 keep before a collectable object where there is a GIL. It is zero
/// while the object is not tracked.
type GcLinks = [usize; 2];

/// Whether the class's objects count toward the next garbage collection.
///
/// Collections that find nothing would be a quarter of the time that reading a list takes. Only
/// recursive messages can form a cycle by themselves. Any other cycle needs a list or a dict, and
/// those count.
#[inline(always)]
fn is_counted(class: &Class) -> bool {
    cfg!(any(Py_GIL_DISABLED, Py_3_16)) || class.message.recursive
}

/// A new untracked object, or null with an exception set.
#[inline(always)]
pub fn allocate(
    _: Python<'_>,
    class: &'static Class,
    origin: Origin,
    source: Option<Source>,
    range: Range<u32>,
) -> *mut ffi::PyObject {
    // SAFETY: either way there is room for the links, the header and the slots, and the links and
    // the header are written in full. `free` leaves the loans.
    unsafe {
        let header = if is_counted(class) {
            ffi::PyObject_GC_New::<Header>(class.type_ptr())
        } else {
            let links = spare::take(class.slots, size_of::<GcLinks>() + size(class.slots))
                .cast::<GcLinks>();
            if links.is_null() {
                return ffi::PyErr_NoMemory();
            }
            links.write([0; 2]);
            ffi::PyObject_Init(links.add(1).cast(), class.type_ptr()).cast()
        };
        if header.is_null() {
            return ptr::null_mut();
        }
        (&raw mut (*header).class).write(class);
        (&raw mut (*header).source).write(source);
        (&raw mut (*header).range).write(range);
        (&raw mut (*header).origin).write(origin);
        ((*header).live, (*header).loan, (*header).logged) = (0, 0, 0);
        ((*header).filled, (*header).tracked) = (false, false);
        if let Some(loans) = (*header).source.as_ref().and_then(Source::loans) {
            loans::join(loans, header);
        }
        header.cast()
    }
}

/// The size of an object with this many slots.
#[inline(always)]
pub fn size(slots: usize) -> usize {
    size_of::<Header>() + slots * size_of::<Slot>()
}

/// Objects that were made one after the other lie one after the other, among those of their size.
/// So a walk over a large tree can ask for those that it will meet soon.
#[inline(always)]
pub fn prefetch_neighbours<T>(object: *mut T, forward: bool) {
    let near = object.cast::<u8>().wrapping_offset(if forward { 640 } else { -768 });
    for line in 0..3 {
        prefetch_line(near.wrapping_add(64 * line));
    }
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

#[inline(always)]
pub fn slots(header: *mut Header) -> *mut Slot {
    header.wrapping_add(1).cast()
}

#[inline(always)]
pub fn pointer(slot: Slot) -> *mut ffi::PyObject {
    ptr::with_exposed_provenance_mut((slot.0 & !(ASSIGNED | ASCII)) as usize)
}

/// One address for `clear`, by which `cast` knows our classes.
pub static CLEAR: ffi::inquiry = clear;

/// Whether it is a message object: only our classes have `clear` in this slot, and they have no
/// subclasses.
///
/// # Safety
/// The object must be alive.
#[inline(always)]
pub unsafe fn is_ours(object: *mut ffi::PyObject) -> bool {
    // SAFETY: the caller says so.
    unsafe { (*ffi::Py_TYPE(object)).tp_clear.is_some_and(|slot| ptr::fn_addr_eq(slot, CLEAR)) }
}

pub unsafe extern "C" fn traverse(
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

pub unsafe extern "C" fn dealloc(object: *mut ffi::PyObject) {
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
        // A list frees its elements from the last to the first.
        prefetch_neighbours(object, false);
        clear(object);
        let header = object.cast::<Header>();
        if let Some(source) = (*header).source.take()
            && let Some(loans) = source.loans()
        {
            loans::leave(&source, loans, header);
        }
        let class = (*header).class;
        if is_counted(class) {
            ffi::PyObject_GC_Del(object.cast());
        } else {
            let block = object.cast::<GcLinks>().sub(1).cast();
            spare::give_back(block, class.slots, size_of::<GcLinks>() + size(class.slots));
        }
        // Classes are never freed. Without a GIL, threads would contend for the count.
        if cfg!(not(Py_GIL_DISABLED)) {
            ffi::Py_DECREF(class.type_ptr().cast());
        }
    }
}

/// A chain of recursive messages can be of any length, so the outermost call frees the others.
///
/// # Safety
/// As for [`free`].
#[cold]
unsafe fn free_without_deep_recursion(object: *mut ffi::PyObject) {
    thread_local! {
        /// What waits to be freed, while an outermost call is under way.
        static WAITING: RefCell<Option<Vec<*mut ffi::PyObject>>> = const { RefCell::new(None) };
    }
    let is_queued = WAITING.try_with(|waiting| match &mut *waiting.borrow_mut() {
        Some(queue) => {
            queue.push(object);
            true
        }
        none => {
            *none = Some(Vec::new());
            false
        }
    });
    let mut next = Some(object).filter(|_| is_queued != Ok(true));
    while let Some(object) = next {
        // SAFETY: all that wait are as `object` is.
        unsafe { free(object) };
        let pop = |waiting: &RefCell<Option<Vec<_>>>| {
            let next = waiting.borrow_mut().as_mut()?.pop();
            next.or_else(|| waiting.take().and(None))
        };
        next = WAITING.try_with(pop).ok().flatten();
    }
}
