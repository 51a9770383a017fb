//! A stack buffer for short formatted values.

/// Room for the longest time, `-292277022657-01-27T08:29:52.000000Z`.
const CAPACITY: usize = 39;

/// A formatted time or duration: valid UTF-8 that needs no escaping in JSON.
#[derive(Clone, Copy)]
pub struct Text {
    bytes: [u8; CAPACITY],
    len: u8,
}

impl Text {
    /// The text.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }

    #[inline]
    pub(crate) fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let start = usize::from(self.len);
        self.bytes[start..start + bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len() as u8;
    }

    /// Appends the last `width` decimal digits of `value`, padded with zeros.
    #[inline]
    pub(crate) fn push_padded(&mut self, mut value: u64, width: usize) {
        let start = usize::from(self.len);
        for digit in self.bytes[start..start + width].iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
        self.len += width as u8;
    }

    pub(crate) fn push_number(&mut self, value: u64) {
        self.push_padded(value, value.checked_ilog10().unwrap_or(0) as usize + 1);
    }
}
