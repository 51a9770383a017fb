//! Counts who shares some bytes, and says when they are due copies of their own.
//!
//! Copying each item of a list would cost as much as checking it. So the items, and the messages
//! inside them, borrow the list's bytes. Those that outlive the list must not keep all of it alive,
//! and get copies then. A copy is lent in its turn, to the messages inside the one that it is for.

/// A dead list's items mostly die together, and nothing says when they are done. They get copies
/// once they are down to one part in this many of its bytes, so few copies are wasted and little
/// is held.
const SHARE: u32 = 4;

/// `B` stands for a borrower.
pub struct Loans<B> {
    /// Every living object that uses the bytes and is no owner. Each knows its index here.
    borrowers: Vec<B>,
    /// The object that the bytes are for, and what `copy` has made of it.
    owners: u32,
    /// The bytes of the borrowers that are items of the list. One item's copies count again.
    item_bytes: u64,
    items: u32,
    size: u32,
    some_item_died: bool,
}

impl<B: Copy> Loans<B> {
    /// For `size` bytes.
    pub fn new(size: u32) -> Self {
        let borrowers = Vec::new();
        Self { borrowers, owners: 0, item_bytes: 0, items: 0, size, some_item_died: false }
    }

    #[inline(always)]
    pub fn add_owner(&mut self) {
        self.owners += 1;
    }

    /// Says whether copies are due now.
    #[inline]
    pub fn remove_owner(&mut self) -> bool {
        self.owners -= 1;
        // If an item has died then so has the Python list of them, and the rest are here to stay.
        self.are_copies_due() || (self.owners == 0 && self.some_item_died)
    }

    /// Gives the borrower's index. `item_size` is its size, if it is an item of the list.
    #[inline(always)]
    pub fn add_borrower(&mut self, borrower: B, item_size: Option<u32>) -> usize {
        if let Some(size) = item_size {
            self.items += 1;
            self.item_bytes += u64::from(size);
        }
        self.borrowers.push(borrower);
        self.borrowers.len() - 1
    }

    /// Gives the borrower that has this index from now on, if any.
    #[inline(always)]
    pub fn remove_borrower(&mut self, index: usize, item_size: Option<u32>) -> Option<B> {
        if let Some(size) = item_size {
            self.items -= 1;
            self.item_bytes -= u64::from(size);
            self.some_item_died = true;
        }
        self.borrowers.swap_remove(index);
        self.borrowers.get(index).copied()
    }

    #[inline(always)]
    pub fn are_copies_due(&self) -> bool {
        self.owners == 0 && (self.items <= 1 || self.item_bytes <= u64::from(self.size / SHARE))
    }

    pub fn take_borrowers(&mut self) -> Vec<B> {
        (self.items, self.item_bytes) = (0, 0);
        std::mem::take(&mut self.borrowers)
    }
}
