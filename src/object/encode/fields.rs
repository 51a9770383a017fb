//! Writes a message's fields from their Python values.

use std::borrow::Cow;

use k8sfast_json::{Input, spelt};
use k8sfast_schema::{Field, Message, Shape, Type};
use k8sfast_wire::check::check_own;
use k8sfast_wire::{
    Buffer, Depth, Result, Step, canonical, check_size, layout, prefetch_neighbours,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use smallvec::SmallVec;

use super::only_set;
use crate::dicts::DictInput;
use crate::errors::wrong_type;
use crate::object::convert::{Exact, convert, exact, exact_text, map_key};
use crate::object::store::{Content, How, Instance};
use crate::py::dict::Items;
use crate::py::text::as_ascii;
use crate::py::{Object, list};

/// Growing the output copies it, so a long list reserves room by the size of its first elements.
const SAMPLE: usize = 64;
const MOST_RESERVED: usize = 256 << 20;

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
    fn message(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        depth: Depth,
    ) -> Result<()> {
        if self.extent != Extent::Whole
            || !instance.origin().is_sparse()
            || instance.original_size() != 0
        {
            return self.message_with_bytes(out, instance, depth);
        }
        // A constructor made it. Most of its fields are ASCII strings, so those go first.
        prefetch_neighbours(instance.as_any().as_ptr());
        layout::message(out, instance.message(), instance.live(), |out, slot, field| match instance
            .assigned(slot)
        {
            Some(ref value)
                if field.is_text()
                    && let Some(text) = as_ascii(value) =>
            {
                out.delimited(field.key, text);
                Ok(())
            }
            Some(value) => {
                self.field(out, field, &value, depth).map_err(|it| it.in_attribute(field))
            }
            None => self.sparse_field(out, instance, field, &[], depth),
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
            self.edited(out, instance, bytes, depth)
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
        if span.is_empty() && field.dropped && only_set::is_blank(field, value) {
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

    /// Writes a field that was read from `original`, and may or may not have been changed since.
    #[inline(always)]
    pub(super) fn read_field(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        value: &Object<'_>,
        original: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let start = out.len();
        self.field(out, field, value, depth)?;
        if canonical::is_canonical(field, original) || out[start..] == *original {
            return Ok(());
        }
        Self::restore_records(value.py(), out, start, field, original)
    }

    /// Writes a field's records.
    #[inline(always)]
    pub(super) fn field(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        value: &Object<'_>,
        depth: Depth,
    ) -> Result<()> {
        match field.shape {
            Shape::Single if value.is_none() && (field.pointer || field.dropped) => Ok(()),
            Shape::Single => self.value(out, field.key, field, value, 0, depth),
            Shape::List => self.list(out, field, value, depth),
            Shape::Map => self.map(out, field, value, depth),
        }
    }

    #[inline(never)]
    fn list(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        value: &Object<'_>,
        depth: Depth,
    ) -> Result<()> {
        let list = match value.cast::<PyList>() {
            Ok(list) => Cow::Borrowed(list),
            // A tuple that was put into a dict of lists.
            Err(_) => Cow::Owned(
                value.cast::<PyTuple>().map_err(|_| wrong_type("list", value))?.to_list(),
            ),
        };
        let mut elements = list::elements(&list).enumerate();
        if field.value == Type::String {
            // Lists of strings are many and short, and this loop is half as long as the next.
            return elements.try_for_each(|(index, element)| match as_ascii(&element) {
                Some(text) => {
                    out.delimited(field.key, text);
                    Ok(())
                }
                None => self
                    .other_value(out, field.key, field, &element, depth)
                    .map_err(|error| error.within(Step::Index(index))),
            });
        }
        let (start, mut previous) = (out.len(), 0);
        for (index, element) in elements {
            if index == SAMPLE {
                let likely = ((out.len() - start) / SAMPLE * 9 / 8).saturating_mul(list.len());
                out.reserve(likely.min(MOST_RESERVED) * 3 / 4, likely.min(MOST_RESERVED));
            }
            let before = out.len();
            self.value(out, field.key, field, &element, previous, depth)
                .map_err(|error| error.within(Step::Index(index)))?;
            previous = out.len() - before;
        }
        check_size(out.len())
    }

    #[inline(never)]
    fn map(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        value: &Object<'_>,
        depth: Depth,
    ) -> Result<()> {
        let dict = value.cast::<PyDict>().map_err(|_| wrong_type("dict", value))?;
        let mut items = SmallVec::<[_; 8]>::new();
        Items::new(dict.clone()).for_each(|item| items.push(item));
        let mut entries = SmallVec::<[_; 8]>::new();
        for (key, value) in &items {
            entries.push((map_key(key)?, value));
        }
        // Keys mostly differ in their first byte, which saves a call of `memcmp`.
        entries.sort_unstable_by(|(a, _), (b, _)| a.first().cmp(&b.first()).then_with(|| a.cmp(b)));
        for &(name, value) in &entries {
            layout::entry(out, field, name, |out, key| {
                self.value(out, key, field, value, 0, depth)
            })
            .map_err(|error| error.within(Step::key(name)))?;
        }
        Ok(())
    }

    /// Writes one record. `guess` is the likely size of a child that has no bytes to tell by.
    #[inline(always)]
    fn value(
        &mut self,
        out: &mut Buffer<'_>,
        key: u16,
        field: &'static Field,
        value: &Object<'_>,
        guess: usize,
        depth: Depth,
    ) -> Result<()> {
        if field.value == Type::String
            && let Some(text) = exact_text(value)
        {
            out.delimited(key, text);
            return Ok(());
        }
        if field.value == Type::Message
            && let Some(child) = Instance::cast(value).filter(|it| field.holds(it.message()))
        {
            let depth = depth.descend()?;
            let guess = if child.origin().is_sparse() { guess } else { child.original_size() };
            return out.nested(key, guess, |out| self.message(out, child, depth));
        }
        self.other_value(out, key, field, value, depth)
    }

    #[inline(never)]
    fn other_value(
        &mut self,
        out: &mut Buffer<'_>,
        key: u16,
        field: &'static Field,
        value: &Object<'_>,
        depth: Depth,
    ) -> Result<()> {
        match exact(field, value)? {
            Some(Exact::Message) => self.value(out, key, field, value, 0, depth),
            Some(Exact::StandIn(other)) => {
                out.nested(key, 0, |out| self.through_json(out, other, field.child()))
            }
            Some(Exact::Json) => out.nested(key, 0, |out| DictInput::new(value).copy(out)),
            Some(Exact::Scalar(scalar)) if spelt::write(out, key, field, scalar) => Ok(()),
            Some(Exact::Scalar(scalar)) => out.value(key, field, scalar),
            Some(Exact::Wrapped(slot)) => {
                let depth = depth.descend()?;
                out.wrapper(key, field, slot, |out, inner| self.field(out, inner, value, depth))
            }
            Some(Exact::Document) => out.nested(key, 0x80, |out| {
                out.nested(0x0a, 0x80, |out| self.list_item(out, value, depth.descend_list()?))
            }),
            None => self.other_value(out, key, field, &convert(field, value)?, depth),
        }
    }
}
