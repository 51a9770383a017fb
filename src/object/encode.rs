//! From objects to bytes. Only fields that hold a Python object are written anew.

use std::borrow::Cow;

use k8sfast_json::render::json_only_key;
use k8sfast_schema::records::Records;
use k8sfast_schema::{Field, Message, Shape, Type};
use k8sfast_wire::check::check_own;
use k8sfast_wire::envelope::{self, Envelope};
use k8sfast_wire::{Buffer, Depth, Error, Result, Step, View, canonical, check_size, unknown};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use smallvec::SmallVec;

use super::assign::map_key;
use super::convert::{Exact, any_text, convert, exact, exact_text};
use super::instance::{Content, Origin, Original};
use super::memory::bits;
use super::{Instance, Unknown, keep, quick, read};
use crate::errors::{Carry, wrong_type, wrong_type_hint};
use crate::py::dict::Items;
use crate::py::{Object, bytes, call};

/// Growing the output copies it, so a long list reserves room by the size of its first elements.
const SAMPLE: usize = 64;
const MOST_RESERVED: usize = 256 << 20;

/// An object's checked bytes, edits included. They may hold JSON-only keys.
pub struct Wire {
    original: Original,
    edited: Option<Vec<u8>>,
}

impl Wire {
    #[inline]
    pub fn of(instance: &Instance<'_>) -> Result<Self> {
        let edited = (instance.origin() == Origin::Built || live_fields(instance) != 0)
            .then(|| Buffer::collect(guess(instance), |out| own(out, instance).map(drop)));
        Ok(Self { original: instance.original(), edited: edited.transpose()? })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.edited.as_deref().unwrap_or_else(|| self.original.bytes())
    }
}

/// A generous estimate of an object's encoded size.
#[inline]
pub fn guess(instance: &Instance<'_>) -> usize {
    let size = instance.original_size();
    size + if live_fields(instance) == 0 { 0 } else { size / 8 } + 512
}

/// Writes the bare message, JSON-only keys included, and says whether there may be any.
#[inline]
pub fn own(out: &mut Buffer<'_>, instance: &Instance<'_>) -> Result<bool> {
    Encoder::default().top(out, instance, Depth::TOP)
}

/// Writes the bare message as valid protobuf.
#[inline]
pub fn bare(out: &mut Buffer<'_>, instance: &Instance<'_>) -> Result<()> {
    let start = out.len();
    if own(out, instance)?
        && let Some(path) = json_only_keys(instance.message(), &out[start..])?.into_iter().next()
    {
        let error =
            Error::new("the schema lacks this JSON key, so protobuf cannot carry it; use to_json");
        return Err(path.into_iter().rev().fold(error, Error::within));
    }
    Ok(())
}

/// Writes a top-level object in its envelope.
#[inline]
pub fn enveloped(out: &mut Buffer<'_>, object: &Object<'_>) -> Result<()> {
    match Instance::cast(object) {
        Some(instance) => in_envelope(out, instance, |out| bare(out, instance)),
        None => other_document(out, object),
    }
}

#[cold]
fn other_document(out: &mut Buffer<'_>, object: &Object<'_>) -> Result<()> {
    if let Ok(unknown) = object.cast::<Unknown>() {
        out.put(unknown.get().envelope(object.py()));
        return Ok(());
    }
    if super::open::is_unstructured(object)? {
        return Err(Error::new("an Unstructured object has no protobuf form; use to_json"));
    }
    let expected = "a k8sfast object";
    Err(if object.is_instance_of::<PyDict>() {
        wrong_type_hint(expected, object, "use k8sfast.from_dict first")
    } else if object.is_instance_of::<PyList>() {
        wrong_type_hint(expected, object, "use k8sfast.encode_many")
    } else {
        wrong_type(expected, object)
    })
}

#[inline]
fn in_envelope(
    out: &mut Buffer<'_>,
    instance: &Instance<'_>,
    body: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<()> {
    let message = instance.message();
    let Some(kind) = message.kind else {
        let name = message.name;
        return Err(Error::new(format_args!("{name} is not a top-level kind; use to_bytes")));
    };
    let own_version = kind.any_version.then(|| read::api_version(instance));
    let api_version = own_version.as_ref().map_or(Ok(kind.api_version.as_bytes()), any_text)?;
    let original = instance.original();
    if instance.origin() == Origin::Enveloped {
        let envelope = Envelope::read(original.whole())?;
        if !kind.any_version || envelope.api_version == api_version {
            return envelope.rewrite(original.whole(), out, body);
        }
    }
    let size = if instance.origin() == Origin::Built {
        built_size(instance)
    } else {
        original.bytes().len()
    };
    envelope::write(out, api_version, message.name.as_bytes(), size, body)
}

/// A rough size of a new object, to get the width of its length right.
fn built_size(instance: &Instance<'_>) -> usize {
    const TYPICAL: usize = 512;
    match instance.message().items().map(|items| instance.content(items.slot.into())) {
        Some(Content::Read(items) | Content::Assigned(items)) => {
            TYPICAL * items.len().unwrap_or(0).min(1 << 20)
        }
        _ => TYPICAL,
    }
}

/// The JSON path of each key that the schema lacks.
pub fn json_only_keys(message: &'static Message, bytes: &[u8]) -> Result<Vec<Vec<Step>>> {
    let mut paths = Vec::new();
    unknown::find(message, bytes, |field| field.json, &mut |path, number, payload| {
        if number == 0
            && let Ok((key, _)) = json_only_key(payload)
        {
            paths.push([path, &[Step::member(&key)]].concat());
        }
    })?;
    Ok(paths)
}

#[inline(always)]
fn live_fields(instance: &Instance<'_>) -> u64 {
    instance.live() & ((1 << instance.message().fields.len()) - 1)
}

#[derive(Default)]
pub(super) struct Encoder {
    has_json_only: bool,
}

impl Encoder {
    #[inline]
    fn top(mut self, out: &mut Buffer<'_>, instance: &Instance<'_>, depth: Depth) -> Result<bool> {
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
            return self.edited(out, instance, live, original.bytes(), depth);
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

    /// Copies `bytes`, but for the live fields.
    #[inline(never)]
    fn edited(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        live: u64,
        bytes: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let message = instance.message();
        let Some(places) = places(message, live, bytes) else {
            return self.disordered(out, instance, live, bytes, depth);
        };
        let mut copied = 0;
        for (slot, place) in bits(live).zip(places) {
            let place = place.0 as usize..place.1 as usize;
            out.put(&bytes[copied..place.start]);
            copied = place.end;
            self.slot(out, instance, &message.fields[slot], Some(&bytes[place]), depth)?;
        }
        out.put(&bytes[copied..]);
        Ok(())
    }

    /// As `edited`, for fields that are out of order or interleaved. An edit sorts them.
    #[cold]
    fn disordered(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        live: u64,
        bytes: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let mut records: Vec<_> = Records::new(bytes).collect();
        records.sort_by_key(|record| record.number());
        let sorted: Vec<u8> =
            records.iter().flat_map(|it| &bytes[it.start..it.end]).copied().collect();
        let start = out.len();
        self.edited(out, instance, live, &sorted, depth)?;
        if out[start..] == sorted {
            out[start..].copy_from_slice(bytes);
        }
        Ok(())
    }

    /// Writes a live field. `original` is its span, unless the object was built.
    #[inline(always)]
    fn slot(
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
        keep::unchanged_records(value.py(), out, start, field, original)
    }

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
        let start = out.len();
        for (index, element) in list.iter().enumerate() {
            if index == SAMPLE {
                let likely = ((out.len() - start) / SAMPLE * 9 / 8).saturating_mul(list.len());
                out.spare(likely.min(MOST_RESERVED) * 3 / 4, likely.min(MOST_RESERVED));
            }
            self.value(out, field.key, field, &element, depth)
                .map_err(|error| error.within(Step::Index(index)))?;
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
            return self.child(out, key, child, depth);
        }
        self.other_value(out, key, field, value, depth)
    }

    #[inline(always)]
    fn child(
        &mut self,
        out: &mut Buffer<'_>,
        key: u16,
        child: &Instance<'_>,
        depth: Depth,
    ) -> Result<()> {
        let depth = depth.descend()?;
        out.nested(key, child.original_size(), |out| self.message(out, child, depth))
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
            Some(Exact::Message(child)) => self.child(out, key, child, depth),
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

/// Where each live field's records start and end, or would be inserted. `None` if they do not stand
/// in order, each in one piece.
#[inline(never)]
fn places(message: &Message, live: u64, bytes: &[u8]) -> Option<SmallVec<[(u32, u32); 8]>> {
    let view = View::new(message, bytes);
    let (mut places, mut end) = (SmallVec::new(), 0);
    for index in bits(live) {
        let slot = view.slot(&message.fields[index]);
        let mut place = slot.range();
        if place.is_empty() {
            let mut earlier =
                message.fields[..index].iter().rev().map(|field| view.slot(field).range().end);
            let at = earlier.find(|&end| end != 0).unwrap_or(0).max(end);
            place = at..at;
        }
        if slot.is_scattered() || place.start < end {
            return None;
        }
        end = place.end;
        places.push((place.start as u32, place.end as u32));
    }
    Some(places)
}

/// An item of a `v1` List is written as protobuf where that can hold it, and else as JSON.
#[cold]
fn list_item(out: &mut Buffer<'_>, item: &Object<'_>, depth: Depth) -> Result<()> {
    let start = out.len();
    if let Some(instance) = Instance::cast(item) {
        let mut fits = true;
        in_envelope(out, instance, |out| {
            let start = out.len();
            fits = !Encoder::default().top(out, instance, depth)?
                || json_only_keys(instance.message(), &out[start..])?.is_empty();
            Ok(())
        })?;
        if fits {
            return Ok(());
        }
    } else if item.is_instance_of::<Unknown>() {
        return other_document(out, item);
    }
    out.truncate(start);
    let json = call::method(item, "to_json", &[]).and_then(|json| bytes::frozen(&json)).carry()?;
    out.put(json.as_bytes());
    Ok(())
}
