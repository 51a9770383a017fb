//! Makes top-level objects of whole inputs.

use k8sfast_json::Reader;
use k8sfast_json::document::{self, Document};
use k8sfast_json::parse::{Author, Parsed, parse};
use k8sfast_schema::{Message, Type};
use k8sfast_wire::envelope::MAGIC;
use k8sfast_wire::{Depth, LARGE, Result};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyType};

use super::store::Source;
use super::store::{Content, Origin};
use super::{Class, Instance, Reading, Unknown};
use crate::dicts::{DictInput, DictSink};
use crate::errors::WrapException;
use crate::py::{Object, bytes, exit, text};

/// About how many times as long as protobuf a byte of JSON takes to open.
const JSON_COST: usize = 16;

/// The size of protobuf that would take as long to open.
#[inline]
pub fn cost(input: &[u8]) -> usize {
    if input.starts_with(MAGIC) { input.len() } else { input.len().saturating_mul(JSON_COST) }
}

/// Runs `work` on that much input, letting other threads run meanwhile if it is large.
#[inline(always)]
pub fn sized<T: Send>(py: Python<'_>, cost: usize, work: impl FnOnce() -> T + Send) -> T {
    if cost < LARGE {
        return work();
    }
    exit::protect_thread();
    py.detach(work)
}

/// The object in an envelope or a JSON text. `depth` counts the `v1` Lists around it.
#[inline]
pub fn input<'py>(
    input: &Bound<'py, PyBytes>,
    expected: Option<&'static Message>,
    author: Author,
    depth: Depth,
) -> Result<Object<'py>> {
    let data = input.as_bytes();
    sized(input.py(), cost(data), || document::open(data, expected, author))
        .and_then(|document| opened(input, document, author, depth))
        .map_err(|error| error.located(data, 0))
}

/// The object of a document that was opened from `input`.
#[inline]
pub fn opened<'py>(
    input: &Bound<'py, PyBytes>,
    document: Document<'_>,
    author: Author,
    depth: Depth,
) -> Result<Object<'py>> {
    let py = input.py();
    match document {
        Document::Protobuf { message, envelope } => {
            let range = envelope.object.start as u32..envelope.object.end as u32;
            let source = Some(Source::new(input.clone(), message, false));
            let instance = Class::of(py, message)
                .and_then(|it| Instance::new(py, it, Origin::Enveloped, source, range));
            complete(instance.wrap_exception()?, Some(envelope.api_version), author, depth)
        }
        Document::UnknownProtobuf(_) => {
            Ok(Bound::new(py, Unknown::from_checked(input)).wrap_exception()?.into_any())
        }
        Document::Json(parsed) => from_parsed(py, &parsed, author, depth),
        Document::UnknownJson(json) => {
            unstructured(Reader::transcribe_all(json, &mut DictSink::new(py, json), &[])?, author)
        }
    }
}

/// The object of a bare message that has been checked.
#[inline]
pub fn checked<'py>(
    input: Bound<'py, PyBytes>,
    message: &'static Message,
    api_version: Option<&[u8]>,
    has_json_only: bool,
) -> Result<Object<'py>> {
    complete(whole(input, message, has_json_only)?, api_version, Author::Server, Depth::TOP)
}

/// The object of a dict. Without a message it is the one that the dict's kind names.
pub fn dict<'py>(
    dict: &Object<'py>,
    message: Option<&'static Message>,
    author: Author,
) -> Result<Object<'py>> {
    let py = dict.py();
    let named = || document::find_kind(&mut DictInput::new(dict), None, |_| Ok(()));
    match message.map_or_else(named, |message| Ok(Some(message)))? {
        Some(message) => from_parsed(
            py,
            &parse(&mut DictInput::new(dict), message, author, 1024)?,
            author,
            Depth::TOP,
        ),
        None => unstructured(crate::dicts::copy(dict)?, author),
    }
}

fn from_parsed<'py>(
    py: Python<'py>,
    parsed: &Parsed,
    author: Author,
    depth: Depth,
) -> Result<Object<'py>> {
    let instance = whole(
        bytes::new(py, &parsed.bytes).wrap_exception()?,
        parsed.message,
        parsed.has_json_only,
    )?;
    // A person who leaves it out means the default. A server that does means none.
    let unnamed = (author == Author::Server).then_some(&b""[..]);
    complete(instance, parsed.api_version.as_deref().or(unnamed), author, depth)
}

#[inline]
fn whole<'py>(
    input: Bound<'py, PyBytes>,
    message: &'static Message,
    has_json_only: bool,
) -> Result<Instance<'py>> {
    let (py, range) = (input.py(), 0..input.as_bytes().len() as u32);
    let source = Some(Source::new(input, message, has_json_only));
    Class::of(py, message)
        .and_then(|it| Instance::new(py, it, Origin::Decoded, source, range))
        .wrap_exception()
}

#[inline]
fn complete<'py>(
    instance: Instance<'py>,
    api_version: Option<&[u8]>,
    author: Author,
    depth: Depth,
) -> Result<Object<'py>> {
    if let (Some(slot), Some(own)) = (instance.class().api_version_slot(), api_version) {
        instance.assign(slot, text::new(instance.py(), own).wrap_exception()?, false);
    }
    if let Some(items) = instance.message().items().filter(|items| items.value == Type::Object)
        && let Content::Wire(slot) = instance.content(items.slot.into())
    {
        // The items of a `v1` List are opened now, so that no later read can fail.
        let original = instance.original();
        let mut reading = Reading::of(&instance, &original);
        (reading.author, reading.depth) = (author, depth);
        let opened = reading
            .field(items, &original.bytes()[slot.range()])
            .map_err(|it| it.in_attribute(items))?;
        // Encoding opens kept items once more, so keeping them at every level would be exponential.
        if depth.is_top() {
            instance.remember(items.slot.into(), opened);
        }
    }
    Ok(instance.into_any())
}

fn unstructured_class(py: Python<'_>) -> Result<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "k8sfast._unstructured", "Unstructured").wrap_exception()
}

pub fn is_unstructured(object: &Object<'_>) -> Result<bool> {
    object.is_instance(unstructured_class(object.py())?).wrap_exception()
}

/// `content` is plain JSON data that nobody else has.
fn unstructured(content: Object<'_>, author: Author) -> Result<Object<'_>> {
    let class = unstructured_class(content.py())?;
    let author = match author {
        Author::Server => "server",
        Author::Person => "person",
        Author::Lenient => "lenient",
    };
    class.call_method1("_adopt", (content, author)).wrap_exception()
}

/// The items of a `v1` List. Other messages have none.
pub fn list_documents<'py>(instance: &Instance<'py>) -> PyResult<Vec<Object<'py>>> {
    match instance.message().items().filter(|items| items.value == Type::Object) {
        Some(items) => super::read::field(instance, items)?.try_iter()?.collect(),
        None => Ok(Vec::new()),
    }
}
