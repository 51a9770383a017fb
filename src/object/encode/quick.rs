//! A quick lane of the encoder, for objects that were built and for containers of plain values.
//!
//! It runs no Python code, so it can borrow every object that it meets, and it keeps its place in
//! the output in a register. That makes it over twice as fast as `Encoder`. At anything unusual,
//! and at any error, it gives up, and `Encoder` writes the same thing from the start.
//!
//! Every function here takes live objects, and a cursor from which the output may be written up to
//! the lane's `end`. Borrowing needs the GIL, so free-threaded builds never enter.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use k8sfast_schema::{Field, Message, Shape, Slot, Type};
use k8sfast_text::quantity;
use k8sfast_wire::{Buffer, copy_short};
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;

use crate::object::Instance;
use crate::object::convert::{Exact, exact};
use crate::object::store::Origin;
use crate::object::store::memory::{
    ASCII, Header, bits, is_ours, pointer, prefetch_neighbours, slots,
};
use crate::py::Object;
use crate::py::text::{compact_ascii, plain_ascii};

/// The next byte to write. `None` means that the lane gave up.
type Cursor = Option<NonNull<u8>>;

/// The room that must be left before any one step, beside the text that it copies.
const STEP: usize = 96;
/// The room that the lane gets if it has less than `LEAST_ROOM`.
const ROOM: usize = 16 * 1024;
const LEAST_ROOM: usize = 4 * 1024;
/// The most entries of a dict, and the longest payload.
const MOST_ENTRIES: usize = 16;
const LONGEST: usize = 0x3fff;

/// Writes the fields of an object that was built, or nothing.
#[inline]
pub fn message(out: &mut Buffer<'_>, instance: &Instance<'_>) -> bool {
    // Without recursion the schema bounds the depth. A list is left to the caller, item by item.
    let message = instance.message();
    !message.recursive
        && message.items().is_none()
        // SAFETY: see the module's comment.
        && enter(out, instance.py(), |lane, at| unsafe { lane.fields(at, message, instance.as_any().as_ptr().cast()) })
}

/// Writes a list or dict of strings or quantities, or nothing.
#[inline]
pub fn texts(out: &mut Buffer<'_>, field: &Field, value: &Object<'_>) -> bool {
    matches!(field.value, Type::String | Type::Quantity)
        // SAFETY: see the module's comment.
        && enter(out, value.py(), |lane, at| unsafe { lane.field(at, field, value.as_ptr()) })
}

#[inline(always)]
fn enter<'py>(
    out: &mut Buffer<'_>,
    py: Python<'py>,
    write: impl FnOnce(Lane<'py>, NonNull<u8>) -> Cursor,
) -> bool {
    if cfg!(Py_GIL_DISABLED) {
        return false;
    }
    let spare = out.spare(LEAST_ROOM, ROOM).as_mut_ptr_range();
    let lane = Lane { py, end: spare.end.addr() - STEP };
    let Some(end) = NonNull::new(spare.start.cast()).and_then(|start| write(lane, start)) else {
        return false;
    };
    // SAFETY: the lane has written every byte up to its cursor.
    unsafe { out.advance(end.addr().get() - spare.start.addr()) };
    true
}

#[derive(Clone, Copy)]
struct Lane<'py> {
    py: Python<'py>,
    /// The address `STEP` bytes before the end of the output's room.
    end: usize,
}

impl Lane<'_> {
    /// Whether `size` bytes and a step fit.
    #[inline(always)]
    fn fits(self, at: NonNull<u8>, size: usize) -> Option<()> {
        (at.addr().get() + size <= self.end).then_some(())
    }

    /// `message` is the object's. It comes from the parent, which need not wait for the object.
    unsafe fn fields(self, mut at: NonNull<u8>, message: &Message, object: *mut Header) -> Cursor {
        // SAFETY: see the module's comment. Only slots that exist are live, and each field's zero
        // record lies in its message's padded zero value.
        unsafe {
            let (fields, zero) = (message.fields, message.padded_zero.as_ptr());
            let mut copied = 0;
            prefetch_neighbours(object, true);
            for index in bits((*object).live) {
                // A meta kind's last slot is no field.
                let Some(field) = fields.get(index) else { break };
                at = self.zeros(at, zero.add(copied), usize::from(field.zero_start) - copied)?;
                copied = field.zero_end.into();
                let slot: Slot = *slots(object).add(index);
                at = if slot.0 & ASCII == 0 {
                    self.field(at, field, pointer(slot))?
                } else {
                    self.text(at, field.key, compact_ascii(pointer(slot)))?
                };
            }
            self.zeros(at, zero.add(copied), message.zero().len() - copied)
        }
    }

    /// Copies a stretch of a padded zero value.
    #[inline(always)]
    unsafe fn zeros(self, at: NonNull<u8>, from: *const u8, count: usize) -> Cursor {
        self.fits(at, count)?;
        // SAFETY: both sides have 32 bytes to spare.
        unsafe {
            ptr::copy_nonoverlapping(from, at.as_ptr(), 32);
            if count > 32 {
                ptr::copy_nonoverlapping(from, at.as_ptr(), count);
            }
            Some(at.add(count))
        }
    }

    /// The caller has checked for room.
    #[inline(always)]
    unsafe fn varint(at: NonNull<u8>, value: usize) -> NonNull<u8> {
        debug_assert!(value <= LONGEST);
        // SAFETY: it takes two bytes at most.
        unsafe {
            if value < 0x80 {
                at.write(value as u8);
                return at.add(1);
            }
            at.cast::<[u8; 2]>().write([value as u8 | 0x80, (value >> 7) as u8]);
            at.add(2)
        }
    }

    #[inline(always)]
    unsafe fn text(self, mut at: NonNull<u8>, key: u16, text: &[u8]) -> Cursor {
        self.fits(at, text.len())?;
        // SAFETY: there is room for the text and its header.
        unsafe {
            if usize::from(key) | text.len() < 0x80 {
                at.cast::<[u8; 2]>().write([key as u8, text.len() as u8]);
                at = at.add(2);
            } else if text.len() <= LONGEST {
                at = Self::varint(Self::varint(at, key.into()), text.len());
            } else {
                return None;
            }
            copy_short(text, at.as_ptr());
            Some(at.add(text.len()))
        }
    }

    /// A record whose payload `write` gives.
    #[inline(always)]
    unsafe fn nested(
        self,
        at: NonNull<u8>,
        key: u16,
        write: impl FnOnce(NonNull<u8>) -> Cursor,
    ) -> Cursor {
        self.fits(at, 0)?;
        // SAFETY: there is room for the header, and for one more byte once that is checked again.
        unsafe {
            let length = Self::varint(at, key.into());
            let start = length.add(1);
            let end = write(start)?;
            let size = end.offset_from_unsigned(start);
            if size < 0x80 {
                length.write(size as u8);
                return Some(end);
            }
            self.fits(end, 0).filter(|()| size <= LONGEST)?;
            start.copy_to(start.add(1), size);
            Self::varint(length, size);
            Some(end.add(1))
        }
    }

    #[inline(always)]
    unsafe fn field(self, at: NonNull<u8>, field: &Field, value: *mut PyObject) -> Cursor {
        // SAFETY: see the module's comment.
        unsafe {
            match field.shape {
                _ if field.dropped => None,
                Shape::Single => self.value(at, field.key, field, value),
                Shape::List => self.list(at, field, value),
                Shape::Map => self.map(at, field, value),
            }
        }
    }

    #[inline(always)]
    unsafe fn value(
        self,
        at: NonNull<u8>,
        key: u16,
        field: &Field,
        value: *mut PyObject,
    ) -> Cursor {
        // SAFETY: see the module's comment. An object is taken for ours only by its type.
        unsafe {
            if field.value != Type::Message {
                return self.scalar(at, key, field, value);
            }
            let child = value.cast::<Header>();
            let fits = is_ours(value)
                && field.holds((*child).class.message)
                && (*child).origin == Origin::Built;
            self.nested(
                at,
                key,
                |at| if fits { self.fields(at, field.child(), child) } else { None },
            )
        }
    }

    #[inline(never)]
    unsafe fn scalar(
        self,
        at: NonNull<u8>,
        key: u16,
        field: &Field,
        value: *mut PyObject,
    ) -> Cursor {
        self.fits(at, 0)?;
        // SAFETY: see the module's comment. `exact` runs Python code only for a List's items, for
        // a duration or to fail, and then nothing borrowed is used again.
        unsafe {
            if field.value == Type::Bool && (value == ffi::Py_True() || value == ffi::Py_False()) {
                return Some(Self::varint(
                    Self::varint(at, key.into()),
                    (value == ffi::Py_True()).into(),
                ));
            }
            if field.value == Type::Quantity {
                let text = quantity::canonical(plain_ascii(value)?)?;
                return self.nested(at, key, |at| self.text(at, 0x0a, &text));
            }
            if matches!(field.value, Type::Object | Type::Duration) || value == ffi::Py_None() {
                return None;
            }
            let object = Borrowed::from_ptr(self.py, value);
            let Some(Exact::Scalar(scalar)) = exact(field, &object).ok()? else { return None };
            self.fits(at, scalar.bytes().len())?;
            let room = scalar.bytes().len() + STEP;
            let mut room =
                std::slice::from_raw_parts_mut(at.as_ptr().cast::<MaybeUninit<u8>>(), room);
            let mut out = Buffer::over(&mut room);
            out.value(key, field, scalar).ok()?;
            Some(at.add(out.len()))
        }
    }

    #[inline(never)]
    unsafe fn list(self, mut at: NonNull<u8>, field: &Field, list: *mut PyObject) -> Cursor {
        // SAFETY: see the module's comment. Nothing can change the list meanwhile.
        unsafe {
            if ffi::PyList_CheckExact(list) == 0 {
                return None;
            }
            prefetch_neighbours(list, true);
            prefetch_neighbours((*list.cast::<ffi::PyListObject>()).ob_item, true);
            for index in 0..ffi::PyList_GET_SIZE(list) {
                let element = ffi::PyList_GET_ITEM(list, index);
                at = match plain_ascii(element) {
                    Some(text) if field.value == Type::String => self.text(at, field.key, text)?,
                    _ => self.value(at, field.key, field, element)?,
                };
            }
            Some(at)
        }
    }

    #[inline(never)]
    unsafe fn map(self, mut at: NonNull<u8>, field: &Field, dict: *mut PyObject) -> Cursor {
        let mut entries = [MaybeUninit::<(&[u8], *mut PyObject)>::uninit(); MOST_ENTRIES];
        let (mut position, mut key, mut value) = (0, ptr::null_mut(), ptr::null_mut());
        // SAFETY: see the module's comment. Nothing can change the dict meanwhile, and entries are
        // read only below the count of those written.
        unsafe {
            if ffi::PyDict_CheckExact(dict) == 0 {
                return None;
            }
            let entries =
                entries.get_mut(..(*dict.cast::<ffi::PyDictObject>()).ma_used.cast_unsigned())?;
            for mut place in 0..entries.len() {
                ffi::PyDict_Next(dict, &raw mut position, &raw mut key, &raw mut value);
                let name = plain_ascii(key)?;
                while place > 0 && precedes(name, entries[place - 1].assume_init().0) {
                    entries[place] = entries[place - 1];
                    place -= 1;
                }
                entries[place].write((name, value));
            }
            for (name, value) in entries.iter().map(|entry| entry.assume_init()) {
                at = self.nested(at, field.key, |at| {
                    let at = self.text(at, 0x0a, name)?;
                    match plain_ascii(value) {
                        Some(text) if field.value == Type::String => self.text(at, 0x12, text),
                        _ => self.value(at, 0x12, field, value),
                    }
                })?;
            }
            Some(at)
        }
    }
}

/// `a < b`. Keys mostly differ in their first byte, which saves a call of `memcmp`.
#[inline(always)]
fn precedes(a: &[u8], b: &[u8]) -> bool {
    if a.first() == b.first() { a < b } else { a.first() < b.first() }
}
