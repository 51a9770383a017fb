//! Chooses how a message is written, and writes one that was built.

use k8sfast_schema::{Field, Message, Type};
use k8sfast_wire::check::check_own;
use k8sfast_wire::{Buffer, Depth, Result, check_size, layout};

use super::scalars::short_text;
use super::unset::is_blank;
use crate::object::store::{Content, How, Instance};
use crate::py::Object;

/// The slots of the fields that hold a Python object. A meta kind's last slot is no field.
#[inline(always)]
pub fn live_fields(instance: &Instance<'_>) -> impl Iterator<Item = usize> {
    instance.live().filter(|&slot| slot < instance.message().fields.len())
}

#[inline(always)]
pub fn has_live_fields(instance: &Instance<'_>) -> bool {
    live_fields(instance).next().is_some()
}

/// Which of an object's fields are written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Extent {
    /// All that Go would write.
    #[default]
    Whole,
    /// Sparse bytes of those that were given, be it by a server. Custom resources are written so.
    Given,
    /// As `Given`, but a message that was decoded is an error.
    OnlySet,
}

impl Extent {
    /// The one that loses nothing of such a message.
    #[inline]
    pub fn of(message: &Message) -> Self {
        if message.is_custom { Self::Given } else { Self::Whole }
    }
}

#[derive(Default)]
pub struct Encoder {
    pub(super) extent: Extent,
    pub(super) has_json_only: bool,
}

impl Encoder {
    pub fn new(extent: Extent) -> Self {
        Self { extent, has_json_only: false }
    }

    /// Writes the bare message, JSON-only keys included, and says whether there may be any.
    #[inline]
    pub fn top(
        mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        depth: Depth,
    ) -> Result<bool> {
        let start = out.len();
        self.message(out, instance, depth)?;
        check_size(out.len())?;
        // Bytes that are copied are not walked, and an edit may have put them too deep. The
        // Quantity class takes its text as any other string.
        let message = instance.message();
        if (message.recursive || message.is_quantity) && instance.has_live() {
            check_own(message, &out[start..])?;
        }
        Ok(self.has_json_only)
    }

    #[inline(never)]
    pub(super) fn message(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        depth: Depth,
    ) -> Result<()> {
        let Some(live) = instance.constructed().filter(|_| self.extent == Extent::Whole) else {
            return self.message_with_bytes(out, instance, depth);
        };
        instance.prefetch();
        layout::message(out, instance.message(), live, |out, slot, field| {
            // Most fields are short strings, and those need no reference of their own.
            let is_written = field.value == Type::String
                && slot
                    .lend(|value, how| how == How::Assigned && short_text(out, field.key, value));
            if !is_written {
                match slot.get() {
                    (value, How::Assigned) => {
                        self.field(out, field, &value, depth)
                            .map_err(|it| it.in_attribute(field))?;
                    }
                    _ => self.sparse_field(out, instance, field, &[], depth)?,
                }
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn message_with_bytes(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        depth: Depth,
    ) -> Result<()> {
        let original = instance.original();
        let bytes = original.bytes();
        self.has_json_only |= original.source().is_some_and(|source| source.has_json_only());
        if self.extent != Extent::Whole {
            self.set_fields(out, instance, &original, depth)
        } else if instance.origin().is_sparse() {
            self.completed(out, instance, bytes, depth)
        } else if !has_live_fields(instance) {
            out.put(bytes);
            Ok(())
        } else {
            self.edited(out, instance, &original, depth)
        }
    }

    #[inline(never)]
    fn completed(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        sparse: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let is_live =
            |slot: usize| instance.with_slots(|slots| !slots[slot].get().is_span_or_absent());
        let has_live = instance.has_live();
        layout::complete_with(
            out,
            instance.message(),
            sparse,
            |slot| has_live && is_live(slot),
            |out, field, span| self.sparse_field(out, instance, field, span, depth),
        )
    }

    /// Writes the whole of a sparse object's field, which is live or has a `span`.
    #[inline(never)]
    fn sparse_field(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        field: &'static Field,
        span: &[u8],
        depth: Depth,
    ) -> Result<()> {
        match instance.content(field.slot.into()) {
            Content::Live(value, How::Assigned) => self.field(out, field, &value, depth),
            Content::Live(value, How::Read) => {
                self.unassigned(out, instance, field, &value, span, depth)
            }
            Content::Live(value, How::Reset | How::Null) => {
                self.unassigned(out, instance, field, &value, &[], depth)
            }
            Content::Wire(_) => layout::complete_field(out, field, span, depth),
        }
        .map_err(|error| error.in_attribute(field))
    }

    /// Writes a sparse object's field that was read or reset, and may have been changed since.
    #[inline(never)]
    fn unassigned(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        field: &'static Field,
        value: &Object<'_>,
        span: &[u8],
        depth: Depth,
    ) -> Result<()> {
        if span.is_empty() && field.dropped && is_blank(field, value) {
            Ok(())
        } else if field.value == Type::Message {
            self.field(out, field, value, depth)
        } else if span.is_empty() {
            self.read_field(out, field, value, instance.message().zero_record(field), depth)
        } else {
            let whole = |out: &mut Buffer<'_>| layout::complete_field(out, field, span, depth);
            self.read_field(out, field, value, &Buffer::collect(span.len(), whole)?, depth)
        }
    }
}
