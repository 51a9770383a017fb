//! Quick ways to make and read lists.

#![allow(unsafe_code)]

use std::slice;

use k8sfast_wire::prefetch_neighbours;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::PyList;

use super::{Object, OrRaised, owned};

/// A list of these values.
#[inline(always)]
pub fn of<'py>(
    py: Python<'py>,
    values: impl ExactSizeIterator<Item = Object<'py>>,
) -> OrRaised<Object<'py>> {
    let count = values.len();
    // SAFETY: the list has room for `count`, and nobody else has it. Its size grows as it is filled,
    // so that whoever finds it through the garbage collector meets no empty place.
    unsafe {
        let list = owned(py, ffi::PyList_New(count.cast_signed()))?;
        let raw = list.as_ptr().cast::<ffi::PyListObject>();
        (*raw).ob_base.ob_size = 0;
        for (index, value) in values.take(count).enumerate() {
            (*raw).ob_item.add(index).write(value.into_ptr());
            (*raw).ob_base.ob_size += 1;
        }
        Ok(list)
    }
}

/// The list's elements, as many as it has at the start. If it shrinks meanwhile, they end early.
#[inline(always)]
pub fn elements<'py>(list: &Bound<'py, PyList>) -> impl Iterator<Item = Object<'py>> {
    prefetch_neighbours(list.as_ptr());
    // SAFETY: the list is locked, and the address is only a hint.
    prefetch_neighbours(with_critical_section(list, || unsafe {
        (*list.as_ptr().cast::<ffi::PyListObject>()).ob_item
    }));
    let (mut at, count) = (0, list.len());
    std::iter::from_fn(move || {
        // PyO3's own iterator is a call for each element.
        let element = with_critical_section(list, || {
            // SAFETY: the list is locked, and has an element there.
            (at < count.min(list.len())).then(|| unsafe { list.get_item_unchecked(at) })
        });
        at += 1;
        element
    })
}

/// Whether `test` holds for each element in turn. It must call nothing that can run Python code or
/// take a lock, so the elements need no references of their own.
#[inline(always)]
pub fn all<'py>(list: &Bound<'py, PyList>, test: impl FnMut(&Object<'py>) -> bool) -> bool {
    with_critical_section(list, || {
        // SAFETY: the list is locked and owns its elements, and an `Object` is just a pointer.
        let elements: &[Object<'py>] = unsafe {
            let first = (*list.as_ptr().cast::<ffi::PyListObject>()).ob_item;
            if first.is_null() { &[] } else { slice::from_raw_parts(first.cast(), list.len()) }
        };
        prefetch_neighbours(list.as_ptr());
        prefetch_neighbours(elements.as_ptr());
        elements.iter().all(test)
    })
}
