//! What prost's derived code calls in place of prost's own runtime.
//!
//! The derived `merge_field` picks the struct field for a number. prost's runtime would then parse
//! and allocate the value. This one only notes where the record lies.

#![allow(unsafe_code)]

use std::ops::Range;

pub use prost_derive::Message;

use crate::Slot;
use crate::records::Records;

pub trait Message {
    fn merge_field(
        &mut self,
        tag: u32,
        wire_type: encoding::wire_type::WireType,
        buf: &mut impl bytes::Buf,
        ctx: encoding::DecodeContext,
    ) -> Result<(), DecodeError>;

    // The derive writes these too. Encoding is driven by the tables, which know Go's rules.
    #[expect(dead_code)]
    fn encode_raw(&self, buf: &mut impl bytes::BufMut);
    #[expect(dead_code)]
    fn encoded_len(&self) -> usize;
    #[expect(dead_code)]
    fn clear(&mut self);
}

/// The number is not a field of the message.
pub struct DecodeError;

impl DecodeError {
    pub fn push(&mut self, _message: &str, _field: &str) {}
}

pub mod bytes {
    use super::{Range, Slot};

    /// The record being merged.
    pub trait Buf {
        fn range(&self) -> &Range<usize>;
    }

    impl Buf for Range<usize> {
        #[inline(always)]
        fn range(&self) -> &Range<usize> {
            self
        }
    }

    pub trait BufMut {
        fn put(&mut self, tag: u32, slot: Slot);
    }
}

pub mod encoding {
    use super::bytes::{Buf, BufMut};
    use super::{DecodeError, Slot};

    pub mod wire_type {
        /// The checking pass has seen to wire types already.
        pub struct WireType;
    }
    use wire_type::WireType;

    pub struct DecodeContext;

    #[inline(always)]
    pub fn skip_field(
        _: WireType,
        _tag: u32,
        _: &mut impl Buf,
        _: DecodeContext,
    ) -> Result<(), DecodeError> {
        Err(DecodeError)
    }

    pub mod message {
        use super::{Buf, BufMut, DecodeContext, DecodeError, Slot, WireType};

        #[inline(always)]
        pub fn merge(
            _: WireType,
            slot: &mut Slot,
            record: &mut impl Buf,
            _: DecodeContext,
        ) -> Result<(), DecodeError> {
            slot.add(record.range());
            Ok(())
        }

        pub fn encode(tag: u32, slot: &Slot, buf: &mut impl BufMut) {
            buf.put(tag, *slot);
        }

        pub fn encoded_len(_tag: u32, slot: &Slot) -> usize {
            slot.range().len()
        }
    }
}

/// Fills the struct `M`, which `slots` holds, from checked bytes. Says whether any record is
/// of an unknown field.
pub fn fill<M: Message, const FIELDS: usize>(slots: &mut [Slot], bytes: &[u8]) -> bool {
    const { assert!(size_of::<M>() == FIELDS * size_of::<Slot>()) };
    // SAFETY: only the generated tables name this function, each with a `repr(C)` struct of
    // `FIELDS` slots, which has the layout of that many slots in a row.
    let message = unsafe { &mut *slots[..FIELDS].as_mut_ptr().cast::<M>() };
    let mut unknown = false;
    for record in Records::new(bytes) {
        let (wire_type, context) = (encoding::wire_type::WireType, encoding::DecodeContext);
        let range = &mut (record.start..record.end);
        unknown |= message.merge_field(record.number(), wire_type, range, context).is_err();
    }
    unknown
}
