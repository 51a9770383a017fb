//! JSON text as an [`Input`], through jiter.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};
use k8sfast_wire::{Buffer, Depth, Error, Result};

use crate::scalar::repair;
use crate::{Input, Sink, Token, Writer, transcribe};

pub struct Reader<'j> {
    jiter: Jiter<'j>,
    text: &'j [u8],
}

impl<'j> Reader<'j> {
    pub fn new(text: &'j [u8]) -> Self {
        Self { jiter: Jiter::new(text), text }
    }

    /// Passes a whole text to `sink`, as [`transcribe`] does.
    pub fn transcribe_all<S: Sink>(
        text: &[u8],
        sink: &mut S,
        without: &[&str],
    ) -> Result<S::Value> {
        let text = repair(text);
        let mut reader = Reader::new(&text);
        let value = transcribe(&mut reader, sink, without, Depth::TOP)?;
        reader.finish().map(|()| value)
    }

    /// Checks that nothing but white space is left.
    pub fn finish(&mut self) -> Result<()> {
        self.jiter.finish().map_err(syntax(self.text))
    }

    /// How many bytes of the text have been read.
    pub fn position(&self) -> usize {
        self.jiter.current_index().min(self.text.len())
    }

    /// Where the current value starts.
    pub fn value_start(&mut self) -> Result<usize> {
        self.jiter.peek().map_err(syntax(self.text))?;
        Ok(self.jiter.current_index())
    }

    /// All that has been taken since a [`value_start`](Self::value_start).
    pub fn text_since(&self, start: usize) -> &'j [u8] {
        self.jiter.slice_to_current(start)
    }

    /// Takes the current value, unless it nests more than 200 deep.
    pub fn skip_shallow(&mut self) -> Result<()> {
        self.jiter.next_skip().map_err(syntax(self.text))
    }

    /// Takes the current value and gives its text.
    pub fn skip(&mut self) -> Result<&'j [u8]> {
        let peek = self.jiter.peek().map_err(syntax(self.text))?;
        let (start, before) = (self.jiter.current_index(), self.jiter.clone());
        match self.jiter.known_skip(peek) {
            Ok(()) => {}
            // jiter's own limit is lower than ours.
            Err(JiterError {
                error_type: JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded),
                ..
            }) => {
                self.jiter = before;
                Buffer::collect(0, |out| transcribe(self, &mut Writer::new(out), &[], Depth::TOP))?;
            }
            Err(error) => return Err(syntax(self.text)(error)),
        }
        Ok(self.jiter.slice_to_current(start))
    }
}

#[inline(always)]
fn syntax(text: &[u8]) -> impl Fn(JiterError) -> Error {
    #[cold]
    #[inline(never)]
    fn described(text: &[u8], error: &JiterError) -> Error {
        Error::new(format_args!("invalid JSON: {}", error.error_type))
            .at(&text[error.index.min(text.len())..])
    }
    move |error| described(text, &error)
}

impl<'j> Input for Reader<'j> {
    /// Whether the first member or element has been read.
    type Cursor = bool;
    type Key = Cow<'j, [u8]>;

    #[inline(always)]
    fn take_null(&mut self) -> Result<bool> {
        let is_null = self.jiter.peek().map_err(syntax(self.text))? == Peek::Null;
        if is_null {
            self.jiter.known_null().map_err(syntax(self.text))?;
        }
        Ok(is_null)
    }

    #[inline(always)]
    fn token(&mut self) -> Result<Token<'_>> {
        let jiter = &mut self.jiter;
        match jiter.peek().map_err(syntax(self.text))? {
            Peek::String => jiter.known_str().map(|text| Token::Text(text.as_bytes())),
            Peek::Object => Ok(Token::Object),
            Peek::Array => Ok(Token::Array),
            Peek::Null => jiter.known_null().map(|()| Token::Null),
            peek @ (Peek::True | Peek::False) => jiter.known_bool(peek).map(Token::Bool),
            peek => jiter.known_number_bytes(peek).map(Token::Number),
        }
        .map_err(syntax(self.text))
    }

    #[inline(always)]
    fn enter(&mut self) -> bool {
        false
    }

    #[inline(always)]
    fn next_key(&mut self, started: &mut bool) -> Result<Option<Self::Key>> {
        let jiter = &mut self.jiter;
        let key =
            if std::mem::replace(started, true) { jiter.next_key() } else { jiter.known_object() };
        // A key without escapes lies in the text itself, and needs no copy.
        Ok(key.map_err(syntax(self.text))?.map(|key| {
            let start = key.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
            match self.text.get(start..).and_then(|rest| rest.get(..key.len())) {
                Some(key) => Cow::Borrowed(key),
                None => Cow::Owned(key.into()),
            }
        }))
    }

    #[inline(always)]
    fn next_element(&mut self, started: &mut bool) -> Result<bool> {
        let jiter = &mut self.jiter;
        let next =
            if std::mem::replace(started, true) { jiter.array_step() } else { jiter.known_array() };
        Ok(next.map_err(syntax(self.text))?.is_some())
    }

    /// Keeps the text's own escapes and numbers, as Go does.
    fn copy(&mut self, out: &mut Buffer<'_>) -> Result<()> {
        put_compact(self.skip()?, out);
        Ok(())
    }
}

/// Writes valid JSON without its white space.
pub(crate) fn put_compact(json: &[u8], out: &mut Buffer<'_>) {
    if !json.iter().fold(false, |spaced, &byte| spaced | (byte <= b' ')) {
        return out.put(json);
    }
    let (mut in_string, mut escaped) = (false, false);
    for &byte in json {
        if in_string || byte > b' ' {
            out.push(byte);
        }
        in_string ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
    }
}
