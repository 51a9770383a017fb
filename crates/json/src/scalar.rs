//! Go's habits with JSON's strings and numbers.

use std::borrow::Cow;

use k8sfast_wire::{Error, Result};

/// The text, with U+FFFD for each byte that is not UTF-8. Python and Rust would replace a whole
/// broken sequence with one.
pub fn replace_invalid(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Cow::Owned(text)
}

/// A float as Go's `encoding/json` prints it: whole numbers have no fraction.
pub fn float_text(value: f64) -> Result<String> {
    match value.abs() {
        size if !size.is_finite() => Err(Error::new(format_args!("JSON has no form for {value}"))),
        1e21.. => Ok(format!("{value:e}").replace('e', "e+")),
        size if size < 1e-6 && size != 0.0 => Ok(format!("{value:e}")),
        _ => Ok(value.to_string()),
    }
}
