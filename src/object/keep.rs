//! Keeps the original bytes of what was read but not changed.
//!
//! Lists and dicts are Python's own, so nothing tells us of a change, and they are always written
//! anew. That would lose what Python values cannot show: text that is not UTF-8, unknown fields in
//! a Quantity, an odd order. So the original is read and written once more, and wherever that gives
//! the same bytes as the field does now, the original goes back.

use std::collections::{HashMap, VecDeque};

use k8sfast_schema::records::Records;
use k8sfast_schema::{Field, Shape};
use k8sfast_wire::{Buffer, Depth, Result};
use pyo3::Python;

use super::Reading;
use super::encode::Encoder;

/// `out[start..]` is the field as just written, and `original` as it was decoded.
#[cold]
pub fn unchanged_records(
    py: Python<'_>,
    out: &mut Buffer<'_>,
    start: usize,
    field: &'static Field,
    original: &[u8],
) -> Result<()> {
    let rewritten = |span: &[u8]| {
        let value = Reading::detached(py).field(field, span)?;
        Buffer::collect(span.len(), |out| Encoder::default().field(out, field, &value, Depth::TOP))
    };
    let mut by_record = Vec::new();
    if field.shape != Shape::Single {
        for record in records(original) {
            by_record.push((rewritten(record)?, record));
        }
    }
    let unchanged = match field.shape {
        Shape::List => by_record.iter().flat_map(|(again, _)| again).eq(&out[start..]),
        _ => rewritten(original)? == out[start..],
    };
    if unchanged {
        out.truncate(start);
        out.put(original);
    } else if by_record.iter().any(|(again, record)| again != record) {
        let mut originals = HashMap::<_, VecDeque<_>>::new();
        for (again, record) in by_record {
            originals.entry(again).or_default().push_back(record);
        }
        let written = out[start..].to_vec();
        out.truncate(start);
        for record in records(&written) {
            out.put(originals.get_mut(record).and_then(VecDeque::pop_front).unwrap_or(record));
        }
    }
    Ok(())
}

fn records(span: &[u8]) -> impl Iterator<Item = &[u8]> {
    Records::new(span).map(|record| &span[record.start..record.end])
}
