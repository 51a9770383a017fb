//! Writes a message's fields from their Python values.

use std::borrow::Cow;

use k8sfast_schema::{Field, Shape, Type};
use k8sfast_wire::check::check_own;
use k8sfast_wire::{Buffer, Depth, Result, Step, canonical, check_size};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use smallvec::SmallVec;

use super::{list_item, quick, unchanged};
use crate::errors::wrong_type;
use crate::object::Instance;
use crate::object::assign::map_key;
use crate::object::convert::{Exact, convert, exact, exact_text};
use crate::object::store::{Content, Origin, bits};
use crate::py::Object;
use crate::py::dict::Items;

/// Growing the output copies it, so a long list reserves room by the size of its first elements.
const SAMPLE: usize = 64;
const MOST_RESERVED: usize = 256 << 20;

#[inline(always)]
pub fn live_fields(instance: &Instance<'_>) -> u64 {
    instance.live() & ((1 << instance.message().fields.len()) - 1)
}

#[derive(Default)]
pub struct Encoder {
    has_json_only: bool,
}

impl Encoder {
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
        if (message.recursive || message.is_quantity) && instance.live() != 0 {
            check_own(message, &out[start..])?;
        }
        Ok(self.has_json_only)
    }

    fn message(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        depth: Depth,
    ) -> Result<()> {
        let (message, live) = (instance.message(), live_fields(instance));
        if instance.origin() != Origin::Built {
            let original = instance.original();
            self.has_json_only |= original.source().is_some_and(|source| source.has_json_only());
            if live == 0 {
                out.put(original.bytes());
                return Ok(());
            }
            return self.edited(out, instance, live, (original.bytes(), true), depth);
        }
        if quick::message(out, instance) {
            return Ok(());
        }
        // What lies between the fields that are set is a stretch of the zero value's bytes.
        let (zero, mut copied) = (message.zero(), 0);
        for slot in bits(live) {
            let field = &message.fields[slot];
            out.put(&zero[copied..field.zero_start.into()]);
            copied = field.zero_end.into();
            self.slot(out, instance, field, None, depth)?;
        }
        out.put(&zero[copied..]);
        Ok(())
    }

    /// Writes a live field. `original` is its span, unless the object was built.
    #[inline(always)]
    pub fn slot(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        field: &'static Field,
        original: Option<&[u8]>,
        depth: Depth,
    ) -> Result<()> {
        match instance.content(field.slot.into()) {
            Content::Assigned(value) => self.field(out, field, &value, depth),
            Content::Read(value) => {
                let zero = instance.message().zero_record(field);
                self.read_field(out, field, &value, original.unwrap_or(zero), depth)
            }
            // It was recycled while Python code ran.
            Content::Wire(_) => {
                out.put(original.unwrap_or_default());
                Ok(())
            }
        }
        .map_err(|error| error.in_attribute(field))
    }

    /// Writes a field that was read, and may or may not have been changed since.
    #[inline(never)]
    fn read_field(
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
        unchanged::restore_records(value.py(), out, start, field, original)
    }

    #[inline(always)]
    pub fn field(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        value: &Object<'_>,
        depth: Depth,
    ) -> Result<()> {
        match field.shape {
            Shape::Single if value.is_none() && (field.pointer || field.dropped) => Ok(()),
            Shape::Single => self.value(out, field.key, field, value, depth),
            _ if quick::texts(out, field, value) => Ok(()),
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
                value
                    .cast::<pyo3::types::PyTuple>()
                    .map_err(|_| wrong_type("list", value))?
                    .to_list(),
            ),
        };
        let (start, mut previous) = (out.len(), 0);
        for (index, element) in list.iter().enumerate() {
            if index == SAMPLE {
                let likely = ((out.len() - start) / SAMPLE * 9 / 8).saturating_mul(list.len());
                out.spare(likely.min(MOST_RESERVED) * 3 / 4, likely.min(MOST_RESERVED));
            }
            let before = out.len();
            match Instance::cast(&element)
                .filter(|it| field.value == Type::Message && field.holds(it.message()))
            {
                Some(child) => self.child(out, field.key, child, previous, depth),
                None => self.value(out, field.key, field, &element, depth),
            }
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
        let items: SmallVec<[_; 8]> = Items::new(dict.clone()).collect();
        let mut entries = SmallVec::<[_; 8]>::with_capacity(items.len());
        for (key, value) in &items {
            entries.push((map_key(key)?, value));
        }
        entries.sort_unstable_by_key(|&(key, _)| key);
        for &(key, value) in &entries {
            out.nested(field.key, 0, |out| {
                out.delimited(0x0a, key);
                self.value(out, 0x12, field, value, depth)
            })
            .map_err(|error| error.within(Step::key(key)))?;
        }
        Ok(())
    }

    /// Writes one record.
    #[inline(always)]
    fn value(
        &mut self,
        out: &mut Buffer<'_>,
        key: u16,
        field: &'static Field,
        value: &Object<'_>,
        depth: Depth,
    ) -> Result<()> {
        if field.value == Type::String
            && let Some(text) = exact_text(value)
        {
            out.delimited(key, text);
            return Ok(());
        }
        if field.value == Type::Message
            && let Some(child) = Instance::cast_to(value, field.child())
        {
            return self.child(out, key, child, 0, depth);
        }
        self.other_value(out, key, field, value, depth)
    }

    /// `guess` is the likely size of a child that has no bytes to tell by.
    #[inline(always)]
    fn child(
        &mut self,
        out: &mut Buffer<'_>,
        key: u16,
        child: &Instance<'_>,
        guess: usize,
        depth: Depth,
    ) -> Result<()> {
        let depth = depth.descend()?;
        let guess = if child.origin() == Origin::Built { guess } else { child.original_size() };
        out.nested(key, guess, |out| self.message(out, child, depth))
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
            Some(Exact::Message(child)) => self.child(out, key, child, 0, depth),
            Some(Exact::Scalar(scalar)) => out.value(key, field, scalar),
            Some(Exact::Wrapped(slot)) => {
                let depth = depth.descend()?;
                out.wrapper(key, field, slot, |out, inner| self.field(out, inner, value, depth))
            }
            Some(Exact::Document) => out.nested(key, 0x80, |out| {
                out.nested(0x0a, 0x80, |out| list_item(out, value, depth.descend_list()?))
            }),
            None => self.other_value(out, key, field, &convert(field, value)?, depth),
        }
    }
}
