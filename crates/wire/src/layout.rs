//! Go's layout of a message: fields by ascending number, and a zero value for each plain field that
//! is not set. Whatever is written as Go would write it goes through [`message`].

use std::ops::Range;

use k8sfast_schema::records::Records;
use k8sfast_schema::{Field, Message, Shape, Type};

use crate::view::{entries, payloads, single, whole_records};
use crate::{Buffer, Depth, Result, Room, View, unknown};

/// Has `write` write each of the fields whose slots are `set`, in ascending order. What lies between
/// them is a stretch of the zero value's bytes.
#[inline(always)]
pub fn message<'b, S: Copy + Into<usize>>(
    out: &mut Buffer<'b>,
    message: &'static Message,
    set: impl Iterator<Item = S>,
    mut write: impl FnMut(&mut Buffer<'b>, S, &'static Field) -> Result<()>,
) -> Result<()> {
    let (fields, mut copied) = (message.fields, 0);
    for slot in set {
        // A meta kind's last slot is no field.
        let Some(field) = fields.get(slot.into()) else { break };
        if field.zero_start != copied {
            zeros(out, message, copied.into()..field.zero_start.into());
        }
        copied = field.zero_end;
        write(out, slot, field)?;
    }
    if usize::from(copied) != message.zero.len() {
        zeros(out, message, copied.into()..message.zero.len());
    }
    Ok(())
}

#[inline(never)]
fn zeros(out: &mut Buffer<'_>, message: &Message, stretch: Range<usize>) {
    out.put(&message.zero[stretch]);
}

/// One entry of a map, whose value `write` writes under the key that it is given. Go writes entries
/// by ascending key. `guess` is the likely size of the value.
#[inline(always)]
pub fn entry<'b>(
    out: &mut Buffer<'b>,
    field: &Field,
    key: &[u8],
    guess: usize,
    write: impl FnOnce(&mut Buffer<'b>, u16) -> Result<()>,
) -> Result<()> {
    out.nested(field.key, guess, |out| {
        out.delimited(0x0a, key);
        write(out, 0x12)
    })
}

/// Writes the whole of a message whose `sparse` bytes hold only the fields that were given, in any
/// order, at any depth.
pub fn complete(
    out: &mut Buffer<'_>,
    message: &'static Message,
    sparse: &[u8],
    depth: Depth,
) -> Result<()> {
    complete_with(
        out,
        message,
        sparse,
        |_| false,
        |out, field, span| complete_field(out, field, span, depth),
    )
}

/// As [`complete`], but `write` writes each field, given its span. It is also called for the slots
/// that `also` picks.
#[inline(always)]
pub fn complete_with<'b>(
    out: &mut Buffer<'b>,
    of: &'static Message,
    sparse: &[u8],
    also: impl Fn(usize) -> bool,
    mut write: impl FnMut(&mut Buffer<'b>, &'static Field, &[u8]) -> Result<()>,
) -> Result<()> {
    let mut room = Room::new();
    let (view, start) = (View::new(of, sparse, &mut room), out.len());
    let set = (0..of.fields.len()).filter(|&at| also(at) || view.has(&of.fields[at]));
    message(out, of, set, |out, _, field| write(out, field, view.span(field)))?;
    if view.has_unknown() {
        add_unknown(out, start, of, sparse);
    }
    Ok(())
}

/// Puts the unknown records of `sparse` among those that were written from `start` on.
#[cold]
fn add_unknown(out: &mut Buffer<'_>, start: usize, message: &Message, sparse: &[u8]) {
    let mut has_protobuf = false;
    for record in unknown::records(message, sparse) {
        out.put(&sparse[record.start..record.end]);
        has_protobuf |= record.number() != 0;
    }
    if has_protobuf {
        let sorted = sorted(&out[start..]);
        out[start..].copy_from_slice(&sorted);
    }
}

/// A message's own records by ascending number, and then any JSON-only keys.
pub fn sorted(bytes: &[u8]) -> Vec<u8> {
    let mut records: Vec<_> = Records::new(bytes).collect();
    records.sort_by_key(|record| record.number().wrapping_sub(1));
    records.iter().flat_map(|record| &bytes[record.start..record.end]).copied().collect()
}

/// Writes the whole of a field that was given, from its span of sparse bytes.
#[inline]
pub fn complete_field(
    out: &mut Buffer<'_>,
    field: &'static Field,
    span: &[u8],
    depth: Depth,
) -> Result<()> {
    if !matches!(field.value, Type::Message | Type::SchemaOrBool | Type::SchemaOrList) {
        whole_records(field, span).for_each(|record| out.put(record));
        return Ok(());
    }
    let (child, depth) = (field.child(), depth.descend()?);
    let value = |out: &mut Buffer<'_>, key, payload: &[u8]| {
        let guess = payload.len() + child.zero.len() / 2;
        let write = if field.value == Type::Message { complete } else { complete_union };
        out.nested(key, guess, |out| write(out, child, payload, depth))
    };
    match field.shape {
        Shape::Single => value(out, field.key, &single(field, span)),
        Shape::List => payloads(field.number, span).try_for_each(|it| value(out, field.key, it)),
        Shape::Map => entries(field, span).try_for_each(|(name, payload)| {
            entry(out, field, name, payload.len(), |out, key| value(out, key, payload))
        }),
    }
}

/// A union has just the alternative that was given, and no zero value for the other.
fn complete_union(
    out: &mut Buffer<'_>,
    union: &'static Message,
    sparse: &[u8],
    depth: Depth,
) -> Result<()> {
    let mut room = Room::new();
    let (view, start) = (View::new(union, sparse, &mut room), out.len());
    for field in union.fields.iter().filter(|field| view.has(field)) {
        complete_field(out, field, view.span(field), depth)?;
    }
    add_unknown(out, start, union, sparse);
    Ok(())
}
