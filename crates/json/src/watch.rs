//! One event of a JSON watch.

use k8sfast_wire::{Error, Result};

use crate::{Input, Reader, Token};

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
