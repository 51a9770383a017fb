//! Go's layout of a message: fields by ascending number, and a zero value for each plain field that
//! is not set. Whatever is written as Go would write it goes through [`message`].

use k8sfast_schema::records::Records;
use k8sfast_schema::{Field, Message, Shape, Type};

use crate::view::{entries, payloads, single, whole_records};
use crate::{Buffer, Depth, Result, View, unknown};

/// Has `write` write each of the fields whose slots are `set`, in ascending order. What lies between
/// them is a stretch of the zero value's bytes.
#[inline(always)]
pub fn message<'b>(
    out: &mut Buffer<'b>,
    message: &'static Message,
    set: impl Iterator<Item = usize>,
    mut write: impl FnMut(&mut Buffer<'b>, usize, &'static Field) -> Result<()>,
) -> Result<()> {
    let (fields, zero, mut copied) = (message.fields, message.zero, 0);
    for slot in set {
        // A meta kind's last slot is no field.
        let Some(field) = fields.get(slot) else { break };
        if usize::from(field.zero_start) > copied {
            out.put(&zero[copied..field.zero_start.into()]);
        }
        copied = field.zero_end.into();
        write(out, slot, field)?;
    }
    out.put(&zero[copied..]);
    Ok(())
}

/// One entry of a map, whose value `write` writes under the key that it is given. Go writes entries
/// by ascending key.
#[inline(always)]
pub fn entry<'b>(
    out: &mut Buffer<'b>,
    field: &Field,
    key: &[u8],
    write: impl FnOnce(&mut Buffer<'b>, u16) -> Result<()>,
) -> Result<()> {
    out.nested(field.key, 0, |out| {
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
    let (view, start) = (View::new(of, sparse), out.len());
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
            entry(out, field, name, |out, key| value(out, key, payload))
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
    let (view, start) = (View::new(union, sparse), out.len());
    for field in union.fields.iter().filter(|field| view.has(field)) {
        complete_field(out, field, view.span(field), depth)?;
    }
    add_unknown(out, start, union, sparse);
    Ok(())
}
