//! Sparse bytes: a message with records for just the fields that were given, in any order.
//!
//! They read as the whole message does, since an absent field is its zero value, and
//! [`layout`](crate::layout) makes Go's bytes of them. They are what JSON is parsed to, and how an
//! object knows which of its fields were set.

use k8sfast_schema::records::{self, Record, Records};
use k8sfast_schema::{Field, Shape};

use crate::{Buffer, View};

/// An empty list or map has no records, so a record with this key says that one was given. It is a
/// varint of field 0, which protobuf forbids, and holds the field's number.
pub(crate) const EMPTY_KEY: u16 = 0x00;

/// Notes that a list or map was given with nothing in it.
pub fn mark_empty(out: &mut Buffer<'_>, field: &Field) {
    out.header(EMPTY_KEY, field.number.into());
}

#[inline]
pub(crate) fn is_mark(record: &Record) -> bool {
    record.key == EMPTY_KEY.into()
}

/// Whether the field has records, or was given empty.
#[inline]
pub fn is_given(view: &View<'_>, field: &Field) -> bool {
    let names_field = |mark: Record| {
        records::varint(view.bytes(), mark.payload).is_ok_and(|it| it.0 == field.number.into())
    };
    view.has(field)
        || (view.has_unknown()
            && field.shape != Shape::Single
            && Records::new(view.bytes()).filter(is_mark).any(names_field))
}
