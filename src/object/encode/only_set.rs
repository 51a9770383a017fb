//! Writes just the fields of an object that were set, as sparse bytes.

use k8sfast_schema::{Field, Shape, Type};
use k8sfast_wire::view::{single, whole_records};
use k8sfast_wire::{Buffer, Cause, Depth, Error, Result, View, sparse, unknown};
use pyo3::prelude::*;

use super::fields::Encoder;
use crate::object::read::is_mutable;
use crate::object::store::{Content, How, Instance, Origin};
use crate::py::Object;

impl Encoder {
    pub fn only_set() -> Self {
        Self { only_set: true, ..Self::default() }
    }

    /// `given` is the object's own sparse bytes.
    #[inline(never)]
    pub(super) fn set_fields(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        given: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let message = instance.message();
        if instance.origin() != Origin::Built {
            return Err(no_record(message.name));
        }
        let view = View::new(message, given);
        for field in message.fields {
            let (span, start) = (view.span(field), out.len());
            let mut is_set = sparse::is_given(&view, field);
            match instance.content(field.slot.into()) {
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

    /// Whether nothing has been put into a value that was read from an absent field, or reset.
    #[cold]
    pub(super) fn is_blank(field: &'static Field, value: &Object<'_>, depth: Depth) -> bool {
        let write = |out: &mut Buffer<'_>| Self::only_set().field(out, field, value, depth);
        is_unset(field, value, How::Reset)
            || Buffer::collect(0, write).is_ok_and(|records| holds_nothing(field, &records))
    }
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
