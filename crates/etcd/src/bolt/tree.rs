//! Walks buckets. Only a walk tells which pages count, since free pages keep what they once held.

use std::rc::Rc;

use k8sfast_wire::Result;

use super::faults::Faults;
use super::meta::Meta;
use super::page::{self, BRANCH, Bounds, FREELIST, HEADER, Header, LEAF, number};
use crate::content::Sweep;

/// The flag of a leaf's element whose value is a bucket.
const IS_BUCKET: u64 = 1;
/// The root's page and a counter.
const BUCKET_HEADER: usize = 16;
const META_PAGES: u64 = 2;

pub enum Bucket {
    /// `parent` is the page that leads to it.
    Paged { root: u64, parent: u64 },
    /// A small bucket is a leaf inside its parent's page, at `offset` in the file.
    Inline { leaf: Vec<u8>, offset: u64, parent: u64 },
}

pub struct Entry<'p> {
    pub key: &'p [u8],
    pub value: &'p [u8],
    /// Where the value starts in the file.
    pub offset: u64,
    page: u64,
    flags: u64,
}

impl Entry<'_> {
    pub fn bucket(&self) -> std::result::Result<Bucket, &'static str> {
        let leaf = self.value.get(BUCKET_HEADER..).filter(|_| self.flags == IS_BUCKET);
        let (leaf, parent) =
            (leaf.ok_or("an element is not the bucket that it should be")?, self.page);
        match number::<8>(self.value, 0) {
            0 if leaf.len() < HEADER || Header::of(leaf).kind != LEAF => {
                Err("a bucket in it is no leaf")
            }
            0 => {
                let offset = self.offset + BUCKET_HEADER as u64;
                Ok(Bucket::Inline { leaf: leaf.into(), offset, parent })
            }
            root => Ok(Bucket::Paged { root, parent }),
        }
    }
}

/// Takes an entry, or says what is wrong with it.
type Each<'e> = &'e mut dyn FnMut(&Entry<'_>) -> std::result::Result<(), &'static str>;

/// A page that is yet to be read.
struct Pending {
    id: u64,
    parent: u64,
    low: Option<Rc<[u8]>>,
    high: Option<Rc<[u8]>>,
}

pub struct Trees<'c> {
    pub sweep: Sweep<'c>,
    pub faults: Faults,
    meta: Meta,
    /// For each page that the file has. None is read twice, so no cycle can hold up a walk.
    is_used: Vec<bool>,
}

impl<'c> Trees<'c> {
    /// `size` is the bytes that the file has for pages.
    pub fn new(sweep: Sweep<'c>, meta: Meta, size: u64, mut faults: Faults) -> Self {
        let (present, count) = (meta.page_count.min(size / meta.page_size), meta.page_count);
        if present < count {
            faults.0.push(format!("the file is cut off at page {present} of {count}"));
        }
        let is_used = (0..present).map(|id| id < META_PAGES).collect();
        Self { sweep, faults, meta, is_used }
    }

    /// The bucket whose entries are all the others.
    pub fn root(&self) -> Bucket {
        Bucket::Paged { root: self.meta.root, parent: 0 }
    }

    /// The pages that no walk so far has reached, other than those of the list of free pages.
    pub fn free_pages(&mut self) -> Result<u64> {
        if let Some(id) = self.meta.freelist
            && self.claim(id, 0, false)?.is_some_and(|header| header.kind != FREELIST)
        {
            self.faults.in_page(id, "it is not the list of free pages");
        }
        Ok(self.is_used.iter().filter(|&&is_used| !is_used).count() as u64)
    }

    /// Gives `each` the entries in the order of the file, not of their keys. One bucket, the
    /// largest, should be read `by_sweep`.
    pub fn walk(&mut self, bucket: &Bucket, by_sweep: bool, each: Each<'_>) -> Result<()> {
        let mut level = match *bucket {
            Bucket::Paged { root, parent } => {
                vec![Pending { id: root, parent, low: None, high: None }]
            }
            Bucket::Inline { ref leaf, offset, parent } => {
                let whole = Pending { id: parent, parent, low: None, high: None };
                visit(leaf, offset, &whole, &mut Vec::new(), &mut self.faults, each);
                return Ok(());
            }
        };
        while !level.is_empty() {
            level.sort_by_key(|pending| pending.id);
            // All leaves are on one level. A branch may lie anywhere, and would lead the pass past them.
            let (sweeps, mut below) = (by_sweep && self.is_leaf(level[0].id)?, Vec::new());
            for pending in level {
                let Some(header) = self.claim(pending.id, pending.parent, sweeps)? else {
                    continue;
                };
                let page_size = self.meta.page_size;
                let (offset, length) = (pending.id * page_size, (1 + header.overflow) * page_size);
                let node = read(&mut self.sweep, sweeps, offset, length as usize)?;
                visit(node, offset, &pending, &mut below, &mut self.faults, each);
            }
            level = below;
        }
        Ok(())
    }

    fn is_leaf(&mut self, id: u64) -> Result<bool> {
        Ok(id < self.is_used.len() as u64
            && Header::of(self.sweep.anywhere(id * self.meta.page_size, HEADER)?).kind == LEAF)
    }

    /// Marks a node's pages as used, and gives its header if they are sound.
    fn claim(&mut self, id: u64, parent: u64, sweeps: bool) -> Result<Option<Header>> {
        let (present, count) = (self.is_used.len() as u64, self.meta.page_count);
        if id >= count {
            self.faults.in_page(parent, &format!("it leads to page {id}, which does not exist"));
        }
        // One fault stands for all pages that were cut off.
        if id >= present {
            return Ok(None);
        }
        if std::mem::replace(&mut self.is_used[id as usize], true) {
            self.faults.in_page(parent, &format!("it leads to page {id}, which has another use"));
            return Ok(None);
        }
        let header = Header::of(read(&mut self.sweep, sweeps, id * self.meta.page_size, HEADER)?);
        let last = id + header.overflow;
        let mut take = |page: u64| !std::mem::replace(&mut self.is_used[page as usize], true);
        let fault = if header.id != id {
            "it does not start with its own number"
        } else if last >= count {
            "it runs past the last page"
        } else if last >= present {
            return Ok(None);
        } else if !(id + 1..=last).all(&mut take) {
            "it runs into a page that has another use"
        } else {
            return Ok(Some(header));
        };
        self.faults.in_page(id, fault);
        Ok(None)
    }
}

fn read<'s>(sweep: &'s mut Sweep<'_>, ahead: bool, offset: u64, length: usize) -> Result<&'s [u8]> {
    if ahead { sweep.ahead(offset, length) } else { sweep.anywhere(offset, length) }
}

/// Adds a branch's children to `below`, or gives `each` a leaf's entries.
fn visit(
    node: &[u8],
    offset: u64,
    place: &Pending,
    below: &mut Vec<Pending>,
    faults: &mut Faults,
    each: Each<'_>,
) {
    let bounds = Bounds { low: place.low.as_deref(), high: place.high.as_deref() };
    let elements = match page::elements(node, bounds) {
        Ok(elements) => elements,
        Err(fault) => return faults.in_page(place.id, fault),
    };
    if Header::of(node).kind == BRANCH {
        let mut keys = elements.iter().map(|element| Rc::from(element.key)).peekable();
        for element in &elements {
            let (low, high) = (keys.next(), keys.peek().or(place.high.as_ref()).cloned());
            below.push(Pending { id: element.word, parent: place.id, low, high });
        }
        return;
    }
    let mut first_fault = None;
    for page::Element { key, value, value_at, word } in elements {
        let offset = offset + value_at as u64;
        let taken = each(&Entry { key, value, offset, page: place.id, flags: word });
        first_fault = first_fault.or(taken.err());
    }
    first_fault.inspect(|fault| faults.in_page(place.id, fault));
}
