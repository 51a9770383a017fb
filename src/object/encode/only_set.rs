//! Writes just the fields of an object that were set, as sparse bytes.

use k8sfast_json::Writer;
use k8sfast_json::parse::Author;
use k8sfast_json::render::{Options, Renderer};
use k8sfast_schema::{Field, Shape, Type};
use k8sfast_wire::view::{single, whole_records};
use k8sfast_wire::{Buffer, Cause, Depth, Error, Result, View, sparse, unknown};
use pyo3::prelude::*;

use super::fields::Encoder;
use crate::object::convert::any_text;
use crate::object::read::{self, Reading, is_mutable};
use crate::object::store::{Content, How, Instance, Origin, Original};
use crate::py::Object;

impl Encoder {
    pub fn only_set() -> Self {
        Self { only_set: true, ..Self::default() }
    }

    #[inline(never)]
    pub(super) fn set_fields(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        original: &Original,
        depth: Depth,
    ) -> Result<()> {
        let (message, given) = (instance.message(), original.bytes());
        if instance.origin() != Origin::Built {
            return Err(no_record(message.name));
        }
        let view = View::new(message, given);
        for field in message.fields {
            let (span, start) = (view.span(field), out.len());
            let mut is_set = sparse::is_given(&view, field);
            let content = match instance.content(field.slot.into()) {
                // It is written as if it had been read, so that reading changes no pickle.
                Content::Wire(_) if is_mutable(field) && !span.is_empty() => {
                    let mut reading = Reading::of(instance, original);
                    reading.author = Author::Lenient;
                    Content::Live(reading.field(field, span)?, How::Read)
                }
                content => content,
            };
            match content {
                Content::Wire(_) => whole_records(field, span).for_each(|record| out.put(record)),
                Content::Live(value, how) if is_unset(field, &value, how) => continue,
                Content::Live(value, how) => {
                    is_set = how == How::Assigned || (how == How::Read && is_set);
                    if how == How::Read && field.value != Type::Message {
                        self.read_field(out, field, &value, span, depth)
                    } else {
                        self.field(out, field, &value, depth)
                    }
                    .map_err(|error| error.in_attribute(field))?;
                }
            }
            if !is_set && holds_nothing(field, &out[start..]) {
                out.truncate(start);
            } else if out.len() == start {
                sparse::mark_empty(out, field);
            }
        }
        unknown::records(message, given).for_each(|it| out.put(&given[it.start..it.end]));
        Ok(())
    }
}

/// Whether nothing has been put into a value that was read from an absent field, or reset.
#[cold]
pub fn is_blank(field: &Field, value: &Object<'_>) -> bool {
    let Some(child) = Instance::cast(value) else {
        return is_unset(field, value, How::Reset) || value.is_empty().is_ok_and(|empty| empty);
    };
    // Only plain fields give a child where there was none, and those never nest in themselves.
    child.message().fields.iter().all(|field| match child.content(field.slot.into()) {
        Content::Wire(_) => true,
        Content::Live(value, How::Assigned) => value.is_none(),
        Content::Live(value, _) => is_blank(field, &value),
    })
}

/// Writes an item of a `v1` List, as only JSON can say which of its fields were set.
pub fn as_json(out: &mut Buffer<'_>, item: &Instance<'_>, depth: Depth) -> Result<()> {
    let sparse = Buffer::collect(0, |out| Encoder::only_set().top(out, item, depth).map(drop))?;
    let options = Options { managed_fields: true, unknown_fields: true, only_set: true };
    let api_version = read::api_version(item);
    let mut renderer = Renderer { sink: Writer::new(out), options };
    renderer.message(item.message(), Some(any_text(&api_version)?), &sparse)
}

/// `None` unsets a field as it does in a constructor, and so does `del`.
fn is_unset(field: &Field, value: &Object<'_>, how: How) -> bool {
    value.is_none() || (how == How::Reset && !is_mutable(field))
}

/// Whether the records are those of an empty list or dict, or of a child with nothing set.
fn holds_nothing(field: &Field, records: &[u8]) -> bool {
    records.is_empty() || (field.shape == Shape::Single && single(field, records).is_empty())
}

#[cold]
fn no_record(name: &str) -> Error {
    Error::with_cause(
        Cause::NoRecordOfSetFields,
        format_args!(
            "this {name} was decoded, so it has no record of which fields were set. Build a new \
             {name} of just the fields that you mean, by keyword or with from_dict; to write back \
             an object that you read and edited, use replace"
        ),
    )
}
