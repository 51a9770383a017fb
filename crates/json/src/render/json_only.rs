//! Prints the keys that the schema lacks, each of which the bytes hold as a `{"key":value}` text.

use k8sfast_wire::{Depth, Error, Result, Step};

use crate::scalar::repair;
use crate::{Input, Key, Reader, Sink, Token, transcribe};

#[cold]
pub(super) fn json_only_member<S: Sink>(
    sink: &mut S,
    object: &mut S::Open,
    json: &[u8],
) -> Result<()> {
    // The value was only skipped on the way in, which does not look at its UTF-8.
    let json = repair(json);
    let (key, mut reader) = json_only_key(&json)?;
    sink.member(object, Key::Text(&key), |sink| transcribe(&mut reader, sink, &[], Depth::TOP))
        .map_err(|error| error.within(Step::member(&key)))
}

/// The key of a `{"key":value}` text, and a reader that stands before the value.
pub fn json_only_key(json: &[u8]) -> Result<(Vec<u8>, Reader<'_>)> {
    let mut reader = Reader::new(json);
    let is_object = matches!(reader.token()?, Token::Object);
    let key = if is_object { reader.next_key(&mut false)? } else { None };
    Ok((key.ok_or_else(|| Error::new("a JSON-only key is damaged"))?.into_owned(), reader))
}
