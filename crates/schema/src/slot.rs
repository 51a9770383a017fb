//! The one type that every field of every struct has.

use std::ops::Range;

/// Where a field's records lie in its message: from the first one's key to the last one's end.
///
/// Zero means absent. A span always has its lowest bit set, so whoever owns a struct may keep an
/// aligned pointer in a slot instead. Offsets have 31 bits, which sets the size limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Slot(pub u64);

const SPAN: u64 = 1;
const SCATTERED: u64 = 2;
const END_SHIFT: u32 = 2;
const START_SHIFT: u32 = 33;
const END: u64 = (1 << START_SHIFT) - (1 << END_SHIFT);

impl Slot {
    pub const ABSENT: Self = Self(0);

    /// Extends the span over one more record.
    #[inline(always)]
    pub(crate) fn add(&mut self, record: &Range<usize>) {
        let end = (record.end as u64) << END_SHIFT;
        self.0 = if self.0 == 0 {
            ((record.start as u64) << START_SHIFT) + end + SPAN
        } else {
            std::hint::cold_path();
            let scattered = if self.range().end == record.start { 0 } else { SCATTERED };
            self.0 & !END | end | scattered
        };
    }

    /// Whether it holds no pointer.
    #[inline(always)]
    pub fn is_span_or_absent(self) -> bool {
        self.0 & SPAN != 0 || self.0 == 0
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        (self.0 >> START_SHIFT) as usize..((self.0 & END) >> END_SHIFT) as usize
    }

    /// Whether records of other fields lie inside the span. Go never writes that.
    #[inline]
    pub fn is_scattered(self) -> bool {
        self.0 & SCATTERED != 0
    }
}
