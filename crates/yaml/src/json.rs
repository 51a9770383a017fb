//! JSON text: reading it into a tree, splitting concatenated values, and indenting.

use std::borrow::Cow;
use std::rc::Rc;

use jiter::{Jiter, JiterError, Peek};
use serde_json::value::RawValue;

use crate::MAX_DEPTH;
use crate::error::{Error, Result};
use crate::tree::{Map, Node, duplicate_key};

/// A file's text. Like kubectl, the library honours a byte order mark for UTF-8 and UTF-16.
pub(crate) fn file_text(data: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, damaged) = encoding_rs::UTF_8.decode(data);
    if damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let cause = format!("not valid {} text; save the file as UTF-8", encoding.name());
        return Err(Error::new(cause).at_line(before.matches('\n').count() + 1));
    }
    Ok(text)
}

/// The JSON values that follow one another in `text`, up to and including the first error.
pub(crate) fn values(text: &str) -> impl Iterator<Item = serde_json::Result<&str>> {
    serde_json::Deserializer::from_str(text).into_iter().map(|value| value.map(RawValue::get))
}

/// Calls `each` with every value in a file of concatenated JSON.
pub fn split_json(data: &[u8], mut each: impl FnMut(&str)) -> Result<()> {
    for value in values(&file_text(data)?) {
        each(value.map_err(|error| Error::new(format!("invalid JSON: {error}")))?);
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Duplicates {
    Refuse,
    KeepLast,
}

/// Reads one JSON value that starts on `first_line` of its file.
pub(crate) fn parse(json: &[u8], first_line: usize, duplicates: Duplicates) -> Result<Node> {
    let mut reader = Reader { jiter: Jiter::new(json), duplicates };
    reader.whole().map_err(|error| {
        error.at_line(first_line + reader.jiter.current_position().line.saturating_sub(1))
    })
}

impl From<JiterError> for Error {
    fn from(error: JiterError) -> Self {
        Self::new(format!("invalid JSON: {}", error.error_type))
    }
}

struct Reader<'a> {
    jiter: Jiter<'a>,
    duplicates: Duplicates,
}

impl Reader<'_> {
    fn whole(&mut self) -> Result<Node> {
        let peek = self.jiter.peek()?;
        let node = self.node(peek, 0)?;
        self.jiter.finish()?;
        Ok(node)
    }

    fn node(&mut self, peek: Peek, depth: usize) -> Result<Node> {
        match peek {
            Peek::Null => Ok(self.jiter.known_null().map(|()| Node::Null)?),
            Peek::True | Peek::False => Ok(Node::Bool(self.jiter.known_bool(peek)?)),
            Peek::String => Ok(Node::Text(self.jiter.known_str()?.into())),
            Peek::Array | Peek::Object if depth >= MAX_DEPTH => Err(Error::too_deep()),
            Peek::Array => self.list(depth + 1),
            Peek::Object => self.map(depth + 1),
            _ => {
                let text = String::from_utf8_lossy(self.jiter.known_number_bytes(peek)?);
                let float = |_| Node::number(text.parse().unwrap_or(f64::NAN));
                text.parse().map(Node::Int).or_else(float)
            }
        }
    }

    fn list(&mut self, depth: usize) -> Result<Node> {
        let mut items = Vec::new();
        let mut next = self.jiter.known_array()?;
        while let Some(peek) = next {
            items.push(self.node(peek, depth).map_err(|error| error.under_index(items.len()))?);
            next = self.jiter.array_step()?;
        }
        Ok(Node::List(items.into()))
    }

    fn map(&mut self, depth: usize) -> Result<Node> {
        let mut map = Map::new();
        let mut next = self.jiter.known_object()?.map(Rc::<str>::from);
        while let Some(key) = next {
            if self.duplicates == Duplicates::Refuse && map.contains_key(&key) {
                return Err(duplicate_key(&key));
            }
            let peek = self.jiter.peek()?;
            let value = self.node(peek, depth).map_err(|error| error.under_key(&key))?;
            map.insert(key, value);
            next = self.jiter.next_key()?.map(Rc::from);
        }
        Ok(Node::Map(map.into()))
    }
}

/// Compact JSON laid out as by kubectl, four spaces a level, with `level` levels around it.
pub fn indent_json(json: &[u8], mut level: usize) -> Vec<u8> {
    let mut out = Vec::with_capacity(json.len() * 3);
    let new_line = |out: &mut Vec<u8>, level: usize| {
        out.push(b'\n');
        out.resize(out.len() + 4 * level.min(MAX_DEPTH), b' ');
    };
    let mut bytes = json.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if matches!(byte, b'}' | b']') {
            level = level.saturating_sub(1);
            new_line(&mut out, level);
        }
        out.push(byte);
        match byte {
            b'"' => {
                while let Some(byte) = bytes.next() {
                    out.push(byte);
                    match byte {
                        b'\\' => out.extend(bytes.next()),
                        b'"' => break,
                        _ => {}
                    }
                }
            }
            b'{' | b'[' if matches!(bytes.peek(), Some(b'}' | b']')) => out.extend(bytes.next()),
            b'{' | b'[' => {
                level = level.saturating_add(1);
                new_line(&mut out, level);
            }
            b',' => new_line(&mut out, level),
            b':' => out.push(b' '),
            _ => {}
        }
    }
    out
}
