//! One event of a JSON watch.

use k8sfast_wire::{Error, Result};

use crate::{Input, Reader, Token};

/// As [`watch_event`], if the event starts as a server writes it. What it gives as the object has not
/// been looked at, and is that only if it turns out to be one JSON value.
pub fn usual_watch_event(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = text.strip_prefix(br#"{"type":""#)?.strip_suffix(b"}")?;
    let (event_type, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'"')?);
    let object = rest.strip_prefix(br#"","object":"#)?;
    object.starts_with(b"{").then_some((event_type, object))
}

/// The type and the object's text in `{"type":...,"object":...}`.
pub fn watch_event(text: &[u8]) -> Result<(Vec<u8>, &[u8])> {
    let incomplete = || Error::new("a JSON watch event needs a type and an object");
    let mut reader = Reader::new(text);
    if !matches!(reader.token()?, Token::Object) {
        return Err(incomplete());
    }
    let (mut event_type, mut object, mut cursor) = (None, None, reader.enter());
    while let Some(key) = reader.next_key(&mut cursor)? {
        if &*key == b"type" {
            let Token::Text(name) = reader.token()? else { return Err(incomplete()) };
            event_type = Some(name.to_vec());
        } else {
            let value = reader.skip()?;
            object = if &*key == b"object" { Some(value) } else { object };
        }
    }
    event_type.zip(object).ok_or_else(incomplete)
}
