//! Reads one line of a JSON watch, which the official client gives both as a model and as a dict.

use std::borrow::Cow;

use k8sfast_json::parse::{Author, Parsed, parse};
use k8sfast_json::{Input, Key, Reader, Sink, Token, transcribe};
use k8sfast_schema::Message;
use k8sfast_wire::{Buffer, Depth, Error, Result};
use pyo3::Python;

use crate::dicts::DictSink;
use crate::py::Object;

/// The event's type, and its object's apiVersion and kind, which are empty if it has none.
pub fn head(line: &[u8]) -> Result<(String, String, String)> {
    let (event_type, mut reader) = open(line)?;
    let (mut api_version, mut kind, mut cursor) = (String::new(), String::new(), reader.enter());
    while (api_version.is_empty() || kind.is_empty())
        && let Some(key) = reader.next_key(&mut cursor)?
    {
        match &*key {
            b"apiVersion" => api_version = text(&mut reader)?,
            b"kind" => kind = text(&mut reader)?,
            _ => _ = reader.skip()?,
        }
    }
    Ok((event_type, api_version, kind))
}

/// The event's object, as a message and as `json.loads` gives it.
pub fn object<'py>(
    py: Python<'py>,
    message: &'static Message,
    line: &[u8],
) -> Result<(Parsed, Object<'py>)> {
    let data = Data { sink: DictSink::new(py, line), open: Vec::with_capacity(16), whole: None };
    let mut tee = Tee { reader: open(line)?.1, data, is_at_array: false };
    // This author keeps both unknown keys and the difference between `[]` and null.
    let parsed = parse(&mut tee, message, Author::Lenient, line.len())?;
    if tee.reader.next_key(&mut true)?.is_some() {
        return Err(unusual());
    }
    tee.reader.finish()?;
    Ok((parsed, tee.data.whole.ok_or_else(unusual)?))
}

/// Reads `{"type":...,"object":`, and gives the type and a reader that stands before the object.
fn open(line: &[u8]) -> Result<(String, Reader<'_>)> {
    let mut reader = Reader::new(line);
    let mut cursor = reader.enter();
    if matches!(reader.token()?, Token::Object)
        && reader.next_key(&mut cursor)?.as_deref() == Some(b"type")
        && let event_type = text(&mut reader)?
        && reader.next_key(&mut cursor)?.as_deref() == Some(b"object")
        && matches!(reader.token()?, Token::Object)
    {
        return Ok((event_type, reader));
    }
    Err(unusual())
}

fn text(reader: &mut Reader<'_>) -> Result<String> {
    match reader.token()? {
        Token::Text(text) => Ok(String::from_utf8_lossy(text).into()),
        _ => Err(unusual()),
    }
}

fn unusual() -> Error {
    Error::new("the line is not a watch event as a server writes it")
}

/// An input that also makes plain data of all that is taken from it, so the text is read only once.
struct Tee<'j, 'py> {
    reader: Reader<'j>,
    data: Data<'j, 'py>,
    /// Whether the last token named an array.
    is_at_array: bool,
}

struct Data<'j, 'py> {
    sink: DictSink<'j, 'py>,
    /// Each object and array under way, and for an object the key whose value comes next.
    open: Vec<(usize, Option<Cow<'j, [u8]>>)>,
    whole: Option<Object<'py>>,
}

impl<'j, 'py> Data<'j, 'py> {
    /// Adds a value to whatever is under way.
    #[inline(always)]
    fn add(
        &mut self,
        value: impl FnOnce(&mut DictSink<'j, 'py>) -> Result<Object<'py>>,
    ) -> Result<()> {
        let value = value(&mut self.sink)?;
        match self.open.last_mut() {
            Some((object, Some(key))) => self.sink.member(object, Key::Text(key), |_| Ok(value)),
            Some((array, None)) => self.sink.element(array, |_| Ok(value)),
            None => {
                self.whole = Some(value);
                Ok(())
            }
        }
    }

    fn close(&mut self) -> Result<usize> {
        Ok(self.open.pop().ok_or_else(unusual)?.0)
    }
}

impl<'j> Input for Tee<'j, '_> {
    type Cursor = bool;
    type Key = Cow<'j, [u8]>;

    #[inline]
    fn take_null(&mut self) -> Result<bool> {
        let is_null = self.reader.take_null()?;
        if is_null {
            self.data.add(Sink::null)?;
        }
        Ok(is_null)
    }

    #[inline]
    fn token(&mut self) -> Result<Token<'_>> {
        let token = self.reader.token()?;
        match token {
            Token::Null => self.data.add(Sink::null)?,
            Token::Bool(flag) => self.data.add(|sink| sink.bool(flag))?,
            Token::Number(text) => self.data.add(|sink| sink.number(text))?,
            Token::Text(text) => self.data.add(|sink| sink.text(text))?,
            Token::Object | Token::Array => self.is_at_array = matches!(token, Token::Array),
        }
        Ok(token)
    }

    #[inline]
    fn enter(&mut self) -> bool {
        let Data { sink, open, .. } = &mut self.data;
        open.push((if self.is_at_array { sink.start_array() } else { sink.start_object() }, None));
        self.reader.enter()
    }

    #[inline]
    fn next_key(&mut self, cursor: &mut bool) -> Result<Option<Self::Key>> {
        let key = self.reader.next_key(cursor)?;
        if key.is_none() {
            let object = self.data.close()?;
            self.data.add(|sink| sink.end_object(object))?;
        } else if let Some((_, next)) = self.data.open.last_mut() {
            next.clone_from(&key);
        }
        Ok(key)
    }

    #[inline]
    fn next_element(&mut self, cursor: &mut bool) -> Result<bool> {
        let has_next = self.reader.next_element(cursor)?;
        if !has_next {
            let array = self.data.close()?;
            self.data.add(|sink| sink.end_array(array))?;
        }
        Ok(has_next)
    }

    /// White space stays, as these bytes are only ever parsed again.
    fn copy(&mut self, out: &mut Buffer<'_>) -> Result<()> {
        let start = self.reader.value_start()?;
        self.data.add(|sink| transcribe(&mut self.reader, sink, &[], Depth::TOP))?;
        out.put(self.reader.text_since(start));
        Ok(())
    }
}
