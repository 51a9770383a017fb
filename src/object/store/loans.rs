//! Lets a list's items borrow its bytes, without keeping those alive once the list is gone.
//!
//! Copying each item would cost as much as checking it. So items and their descendants share the
//! list's source and are noted here, and those that outlive the list get copies then.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ops::Range;

use k8sfast_schema::Field;

use super::memory::Header;
use super::recycle::{self, Log};
use super::source::Source;

/// A dead list's items mostly die together, and nothing says when they are done. They get copies
/// once they are down to this share of its bytes, so few copies are wasted and little is held.
const SHARE: usize = 4;

pub struct Loans {
    /// The items' message, which never nests in itself.
    pub item: u16,
    size: usize,
    /// The list and its copies.
    lenders: usize,
    /// Every other living object that uses the source. Each knows its index here.
    borrowers: Vec<*mut Header>,
    items: usize,
    item_bytes: usize,
    some_item_died: bool,
    /// Only large lists have one.
    pub log: Option<Log>,
}

impl Loans {
    pub fn new(items: &Field, size: usize) -> Self {
        let item = items.child();
        Self {
            item: item.id,
            size,
            lenders: 0,
            borrowers: Vec::new(),
            items: 0,
            item_bytes: 0,
            some_item_died: false,
            log: (size >= recycle::LEAST_SIZE).then(Log::default),
        }
    }

    fn is_due(&self) -> bool {
        self.lenders == 0 && (self.items <= 1 || self.item_bytes <= self.size / SHARE)
    }
}

/// Notes a new user of the source.
///
/// # Safety
/// `header` must be complete, and be passed to [`leave`] before it is freed.
#[inline(always)]
pub unsafe fn join(loans: &RefCell<Loans>, header: *mut Header) {
    // SAFETY: the caller says so.
    let (new, loans) = (unsafe { &mut *header }, &mut *loans.borrow_mut());
    let message = new.class.message;
    if message.id == loans.item {
        loans.items += 1;
        loans.item_bytes += new.range.len();
    } else if message.kind.is_some_and(|kind| kind.items.is_some()) {
        loans.lenders += 1;
        new.loan = LENDER;
        return;
    }
    // Four billion objects would take a terabyte.
    new.loan = u32::try_from(loans.borrowers.len()).unwrap_or_else(|_| std::process::abort());
    loans.borrowers.push(header);
}

pub const LENDER: u32 = u32::MAX;

/// Notes that a user of the source has died.
///
/// # Safety
/// `header` must have joined, and have given up its source.
#[inline(always)]
pub unsafe fn leave(source: &Source, loans: &RefCell<Loans>, header: *mut Header) {
    let mut state = loans.borrow_mut();
    // SAFETY: all borrowers are alive, and the GIL keeps other threads from them.
    let due = unsafe {
        let index = (*header).loan;
        if index == LENDER {
            state.lenders -= 1;
            // If an item has died then so has the Python list of them, and the rest will stay.
            state.is_due() || (state.lenders == 0 && state.some_item_died)
        } else {
            if let Some(log) = state.log.as_mut().filter(|_| (*header).logged != 0) {
                log.forget(Some(header));
            }
            state.borrowers.swap_remove(index as usize);
            if let Some(&moved) = state.borrowers.get(index as usize) {
                (*moved).loan = index;
            }
            if (*header).class.message.id != state.item {
                return;
            }
            state.items -= 1;
            state.item_bytes -= (*header).range.len();
            state.some_item_died = true;
            state.is_due()
        }
    };
    if due && !state.borrowers.is_empty() {
        call_in(source, &mut state);
    }
}

/// Gives each outermost borrower a copy of its bytes, which its descendants share.
#[cold]
fn call_in(source: &Source, loans: &mut Loans) {
    if let Some(mut log) = loans.log.take() {
        log.forget(None);
    }
    let mut borrowers = std::mem::take(&mut loans.borrowers);
    // SAFETY: all borrowers are alive, the GIL is held, and nothing here runs Python code. Readers
    // hold a source and a range of their own, so they do not see the change.
    unsafe {
        borrowers.sort_by_cached_key(|&it| ((*it).range.start, !(*it).range.end));
        let mut outer: Option<(Range<u32>, Source)> = None;
        for header in borrowers {
            let Header { range, class, .. } = &*header;
            let (range, message) = (range.clone(), class.message);
            if outer.as_ref().is_none_or(|(outer, _)| range.end > outer.end) {
                let bytes = &source.bytes()[range.start as usize..range.end as usize];
                outer = source.copy(bytes, message).ok().map(|copy| (range.clone(), copy));
            }
            // Without memory for a copy it keeps on borrowing.
            let Some((outer, copy)) = &outer else {
                (*header).loan = loans.borrowers.len() as u32;
                loans.borrowers.push(header);
                continue;
            };
            if message.id == loans.item {
                loans.items -= 1;
                loans.item_bytes -= range.len();
            }
            (*header).range = range.start - outer.start..range.end - outer.start;
            (*header).source = Some(copy.clone());
        }
    }
}
