//! Reads JSON lines, JSON lists and etcd's dumps as they arrive.

use k8sfast_json::document::{self, Expected};
use k8sfast_json::parse::Author;
use k8sfast_json::{Input, Reader, Token};
use k8sfast_schema::Message;
use k8sfast_wire::stream::{JsonReceiver, JsonSplitter, LongArray};
use k8sfast_wire::{Depth, Error, Result};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::failure::Failure;
use crate::errors::{WrapException, decode_error};
use crate::object::{Instance, open};
use crate::py::{Object, bytes};

/// Turns chunks of JSON into parts, each a name and a content. The stub lists them.
#[pyclass(module = "k8sfast._core")]
pub struct JsonReader {
    splitter: JsonSplitter,
    kinds: Vec<&'static Message>,
    /// The kind of the items that are being split off, if their list says.
    item_kind: Option<&'static Message>,
    /// The items that are being split off go out as texts, since what they are shows only later.
    defers: bool,
    failure: Failure,
}

#[pymethods]
impl JsonReader {
    #[new]
    #[pyo3(signature = (kinds = None))]
    fn new(kinds: Option<&Object<'_>>) -> PyResult<Self> {
        let (splitter, item_kind, defers, failure) = Default::default();
        Ok(Self { splitter, kinds: crate::custom::kinds(kinds)?, item_kind, defers, failure })
    }

    /// As `WatchDecoder.feed`.
    fn feed<'py>(&mut self, chunk: &Object<'py>) -> PyResult<Bound<'py, PyList>> {
        let (no_bytes, kinds) = (PyBytes::new(chunk.py(), b""), Expected::AnyWith(&self.kinds));
        self.failure.feed(chunk, |chunk, parts| {
            let (item_kind, defers, usual_line) = (&mut self.item_kind, &mut self.defers, None);
            self.splitter.feed(
                chunk,
                &mut Parts { parts, run: None, kinds, item_kind, defers, usual_line, no_bytes },
            )
        })
    }

    /// The part that one whole value makes. It leaves the stream as it is.
    fn whole<'py>(&self, py: Python<'py>, text: &[u8]) -> PyResult<Option<Object<'py>>> {
        let mut parts = Vec::new();
        let mut receiver = Parts {
            parts: &mut parts,
            run: None,
            kinds: Expected::AnyWith(&self.kinds),
            item_kind: &mut None,
            defers: &mut false,
            usual_line: None,
            no_bytes: PyBytes::new(py, b""),
        };
        receiver.whole(text).map_err(decode_error)?;
        Ok(parts.pop())
    }

    /// Raises the error that followed the last parts, if there was one.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.failure.check(py)
    }

    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.failure.check(py)?;
        self.splitter.finish().map_err(decode_error)
    }
}

struct Parts<'a, 'py> {
    parts: &'a mut Vec<Object<'py>>,
    /// The last part, if more can be added to it.
    run: Option<(&'static str, Bound<'py, PyList>)>,
    kinds: Expected<'a>,
    item_kind: &'a mut Option<&'static Message>,
    defers: &'a mut bool,
    /// How Go starts a line of the chunk's first kind. Lines that start so need no search for theirs.
    usual_line: Option<(String, &'static Message)>,
    /// Stands for the input, which an object made of JSON does not keep.
    no_bytes: Bound<'py, PyBytes>,
}

impl<'py> Parts<'_, 'py> {
    fn push(&mut self, name: &'static str, content: impl IntoPyObject<'py>) -> Result<()> {
        self.run = None;
        let part = (name, content).into_pyobject(self.no_bytes.py()).wrap_exception()?;
        self.parts.push(part.into_any());
        Ok(())
    }

    fn extend(&mut self, name: &'static str, element: Object<'py>) -> Result<()> {
        if let Some((_, run)) = self.run.as_ref().filter(|run| run.0 == name) {
            return run.append(element).wrap_exception();
        }
        let run = PyList::new(element.py(), [element]).wrap_exception()?;
        self.push(name, &run)?;
        self.run = Some((name, run));
        Ok(())
    }

    fn open(&self, text: &[u8], expected: Expected<'_>) -> Result<Object<'py>> {
        let read = || document::open(text, expected, Author::Server);
        let document = open::sized(self.no_bytes.py(), open::cost(text), read)?;
        open::opened(&self.no_bytes, document, Author::Server, Depth::TOP)
    }

    /// The message of the object that `text` starts, if it names its kind before `text` ends.
    fn named(&self, text: &[u8]) -> Result<Option<&'static Message>> {
        document::find_kind(&mut Reader::new(text), self.kinds, |reader| reader.skip().map(drop))
    }

    fn other(&mut self, text: &[u8], error: Error) -> Result<()> {
        let py = self.no_bytes.py();
        let error = decode_error(error.located(text, 0)).into_value(py);
        self.push("other", (bytes::new(py, text).wrap_exception()?, error))
    }
}

fn is_list(object: &Object<'_>) -> Result<bool> {
    match Instance::cast(object).map(|instance| instance.message()) {
        Some(message) => Ok(message.items().or(message.documents()).is_some()),
        None => object.hasattr("items").wrap_exception(),
    }
}

/// Whether one of the members of the unfinished object in `head` has this key.
fn has_key(head: &[u8], wanted: &str) -> bool {
    let (mut reader, mut cursor) = (Reader::new(head), false);
    let mut is_sound = matches!(reader.token(), Ok(Token::Object));
    while is_sound && let Ok(Some(key)) = reader.next_key(&mut cursor) {
        if *key == *wanted.as_bytes() {
            return true;
        }
        is_sound = reader.skip().is_ok();
    }
    false
}

impl JsonReceiver for Parts<'_, '_> {
    fn line(&mut self, text: &[u8]) -> Result<bool> {
        let known =
            self.usual_line.as_ref().filter(|(start, _)| text.starts_with(start.as_bytes()));
        let object = match self.open(text, known.map_or(self.kinds, |it| Expected::Only(it.1))) {
            Ok(object) if !is_list(&object)? => object,
            _ => return Ok(false),
        };
        if self.usual_line.is_none()
            && let Some(message) = Instance::cast(&object).map(|instance| instance.message())
            && let Some(kind) = message.kind
        {
            let start =
                format!(r#"{{"kind":"{}","apiVersion":"{}","#, message.name, kind.api_version);
            self.usual_line = Some((start, message));
        }
        self.extend("objects", object).map(|()| true)
    }

    fn whole(&mut self, text: &[u8]) -> Result<()> {
        match self.open(text, self.kinds) {
            Ok(list) if is_list(&list)? => self.push("list", list),
            Ok(object) => self.extend("objects", object),
            Err(error) => self.other(text, error),
        }
    }

    fn splits(&mut self, array: LongArray, head: &[u8], elements: Option<&[u8]>) -> Result<bool> {
        *self.defers = false;
        if array == LongArray::Kvs {
            return Ok(elements.is_some() && has_key(head, "header") && !has_key(head, "kind"));
        }
        let list = self.named(head).ok().flatten();
        *self.item_kind = list.and_then(Message::items).and_then(|items| items.child);
        *self.item_kind = self.item_kind.filter(|item| item.kind.is_some());
        // Where keys are sorted, the kind comes after the items, and it may be no list's at all.
        *self.defers = self.item_kind.is_none() && elements.is_some();
        if *self.defers {
            self.push("opening", bytes::new(self.no_bytes.py(), head).wrap_exception()?)?;
        }
        if self.item_kind.is_some()
            && has_key(head, "metadata")
            && let Ok(list) = self.open(&[head, b"]}"].concat(), self.kinds)
        {
            self.push("head", list)?;
        }
        Ok(self.item_kind.is_some() || *self.defers)
    }

    fn element(&mut self, array: LongArray, text: &[u8]) -> Result<()> {
        if array == LongArray::Kvs || *self.defers {
            let text = bytes::new(self.no_bytes.py(), text).wrap_exception()?;
            return self.extend(if *self.defers { "texts" } else { "entries" }, text.into_any());
        }
        // Go reads a null as an item with nothing set.
        let text = if text == b"null" { b"{}" } else { text };
        let item = self.open(text, self.item_kind.map_or(self.kinds, Expected::Only))?;
        self.extend("items", item)
    }

    fn takes_the_rest(&self) -> bool {
        *self.defers
    }

    fn emptied(&mut self, array: LongArray, text: &[u8]) -> Result<()> {
        if array == LongArray::Kvs {
            return self.whole(text);
        }
        if *self.defers {
            return self.push("outline", bytes::new(self.no_bytes.py(), text).wrap_exception()?);
        }
        match self.open(text, self.kinds)? {
            list if is_list(&list)? => self.push("list", list),
            _ => Err(Error::new("an object starts as a list, but ends as another kind")),
        }
    }
}
