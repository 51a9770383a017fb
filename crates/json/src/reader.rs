//! JSON text as an [`Input`], through jiter.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};
use k8sfast_wire::{Buffer, Depth, Error, Result};

use crate::scalar::repair;
use crate::{Input, Sink, Token, Writer, transcribe};

pub struct Reader<'j> {
    whole: &'j [u8],
    /// The end of the whole text, which `jiter` reads. What is taken without jiter is cut off it.
    text: &'j [u8],
    jiter: Jiter<'j>,
    /// The latest objects that were copied, which need no check if they come again. A list's items
    /// have the same few managed fields, and those are a third of it.
    copied: [&'j [u8]; 4],
}

impl<'j> Reader<'j> {
    pub fn new(text: &'j [u8]) -> Self {
        Self { whole: text, text, jiter: Jiter::new(text), copied: [&[]; 4] }
    }

    /// What has not been read.
    #[inline(always)]
    fn rest(&self) -> &'j [u8] {
        self.text.get(self.jiter.current_index()..).unwrap_or_default()
    }

    /// Goes on with `rest`, which is the end of [`Self::rest`].
    #[inline(always)]
    fn resume_at(&mut self, rest: &'j [u8]) {
        (self.text, self.jiter) = (rest, Jiter::new(rest));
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
        self.whole.len() - self.rest().len()
    }

    /// Where the current value starts.
    pub fn value_start(&mut self) -> Result<usize> {
        self.jiter.peek().map_err(syntax(self.text))?;
        Ok(self.position())
    }

    /// All that has been taken since a [`value_start`](Self::value_start).
    pub fn text_since(&self, start: usize) -> &'j [u8] {
        &self.whole[start..self.position()]
    }

    /// Takes the current value, unless it nests more than 200 deep.
    pub fn skip_shallow(&mut self) -> Result<()> {
        self.jiter.next_skip().map_err(syntax(self.text))
    }

    /// Takes the current value and gives its text.
    pub fn skip(&mut self) -> Result<&'j [u8]> {
        let peek = self.jiter.peek().map_err(syntax(self.text))?;
        let (start, before) = (self.position(), self.rest());
        match self.jiter.known_skip(peek) {
            Ok(()) => {}
            // jiter's own limit is lower than ours.
            Err(JiterError {
                error_type: JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded),
                ..
            }) => {
                self.resume_at(before);
                Buffer::collect(0, |out| transcribe(self, &mut Writer::new(out), &[], Depth::TOP))?;
            }
            Err(error) => return Err(syntax(self.text)(error)),
        }
        Ok(self.text_since(start))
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
        if let Some(after) = self.rest().strip_prefix(if *started { b"," } else { b"{" })
            && let Some((key, [b':', rest @ ..])) = plain_string(after)
        {
            *started = true;
            self.resume_at(rest);
            return Ok(Some(Cow::Borrowed(key)));
        }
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
        let rest = self.rest();
        let known = self.copied.iter().find(|it| !it.is_empty() && rest.starts_with(it));
        if let Some(&json) = known {
            self.resume_at(&rest[json.len()..]);
            out.put(json);
            return Ok(());
        }
        let (json, start) = (self.skip()?, out.len());
        put_compact(json, out);
        // Only an object is sure to end where it did before.
        if json.starts_with(b"{") && out.len() - start == json.len() {
            self.copied.rotate_right(1);
            self.copied[0] = json;
        }
        Ok(())
    }
}

/// The string at the start of `text` and what follows it, if it is short, printable ASCII and has no
/// escape. A server's keys are, and a call of jiter takes several times as long.
#[inline(always)]
fn plain_string(text: &[u8]) -> Option<(&[u8], &[u8])> {
    const ONES: u64 = u64::MAX / 0xff;
    let text = text.strip_prefix(b"\"")?;
    for at in (0..64).step_by(8) {
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        // The lowest bit that is set is in the first byte that is not plain.
        let special = (word | below(word, b' ') | equal(b'"') | equal(b'\\')) & (ONES << 7);
        if special != 0 {
            let (key, rest) = text.split_at(at + special.trailing_zeros() as usize / 8);
            return Some((key, rest.strip_prefix(b"\"")?));
        }
    }
    None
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
