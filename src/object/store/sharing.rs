//! Enters objects in their source's loans, and moves them to copies when those are due.

#![allow(unsafe_code)]

use std::ptr::NonNull;

use pyo3::ffi;

use super::header::{Body, OWNER};
use super::source::{ObjectLoans, Original, Source};

/// Notes that a new object uses `source`.
#[inline(always)]
pub fn join(body: Body<'_>, source: &Source) {
    if let Some(loans) = source.loans()
        && enter(body, source, loans)
    {
        // The others have had their copies since this one's parent was read.
        give_copies(source, loans);
    }
}

/// Says whether copies are due.
#[inline(always)]
fn enter(body: Body<'_>, source: &Source, loans: &ObjectLoans) -> bool {
    let mut loans = loans.borrow_mut();
    if body.loan.get() == OWNER {
        loans.add_owner();
        return false;
    }
    let index = loans.add_borrower(body.object(), item_size(body, source));
    // Four billion objects would take a terabyte.
    body.loan.set(u32::try_from(index).unwrap_or_else(|_| std::process::abort()));
    loans.are_copies_due()
}

/// Takes a dying object's source from it.
#[inline(always)]
pub fn leave(body: Body<'_>) {
    let (index, (start, end)) = (body.loan.get(), body.range());
    let Some(source) = body.replace_original(Original::default()) else { return };
    let Some(loans) = source.loans() else { return };
    let is_due = if index == OWNER {
        loans.borrow_mut().remove_owner()
    } else {
        let mut loans = loans.borrow_mut();
        let item_size = source.lists(body.class.message).then_some(end - start);
        if let Some(moved) = loans.remove_borrower(index as usize, item_size) {
            borrower(moved).loan.set(index);
        }
        item_size.is_some() && loans.are_copies_due()
    };
    if is_due {
        give_copies(&source, loans);
    }
}

#[inline(always)]
fn item_size(body: Body<'_>, source: &Source) -> Option<u32> {
    let (start, end) = body.range();
    source.lists(body.class.message).then_some(end - start)
}

/// An object that was found in some loans, for use at once.
#[inline(always)]
fn borrower<'a>(object: NonNull<ffi::PyObject>) -> Body<'a> {
    // SAFETY: an object leaves its loans before it is freed, and nothing in this file can free
    // one. Loans exist only under the GIL, which is every object's lock.
    unsafe { Body::of(object.as_ptr()) }
}

/// Gives each outermost borrower a copy of its bytes, which the messages inside it borrow.
#[cold]
fn give_copies(source: &Source, loans: &ObjectLoans) {
    let mut borrowers = loans.borrow_mut().take_borrowers();
    borrowers.sort_by_cached_key(|&object| {
        let (start, end) = borrower(object).range();
        (start, std::cmp::Reverse(end))
    });
    // The latest copy, and the range of `source` that it is of.
    let mut latest: Option<(Source, (u32, u32))> = None;
    for body in borrowers.into_iter().map(borrower) {
        let (start, end) = body.range();
        if latest.as_ref().is_none_or(|(_, copied)| end > copied.1) {
            let bytes = &source.bytes()[start as usize..end as usize];
            latest = Source::copy(Some(source), bytes, body.class.message).zip(Some((start, end)));
        }
        // Without memory for a copy it goes on borrowing.
        let Some((copy, copied)) = &latest else {
            enter(body, source, loans);
            continue;
        };
        body.replace_original(Original {
            source: Some(copy.clone()),
            start: start - copied.0,
            end: end - copied.0,
            owns: (start, end) == *copied,
        });
        if let Some(loans) = copy.loans() {
            enter(body, copy, loans);
        }
    }
}
