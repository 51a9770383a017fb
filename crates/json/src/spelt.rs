//! The values of custom resources that are kept as they were spelt, and what they mean.

use k8sfast_schema::{Field, Type};
use k8sfast_text::time;
use k8sfast_wire::{Buffer, Instant, Value};

use crate::scalar::base64;

/// The time in a `date-time` string. Unlike Go's own types, the server takes `t` and `z` there.
pub fn instant(text: &[u8]) -> Option<Instant> {
    let (seconds, nanos) = time::parse(text).or_else(|| time::parse(&text.to_ascii_uppercase()))?;
    Some(Instant { seconds, micros: nanos / 1000 })
}

/// The bytes of a checked `byte` string.
pub fn bytes(text: &[u8]) -> Vec<u8> {
    base64(text).unwrap_or_default()
}

/// Writes a time or bytes in the usual spelling, if the field is of such a type. Says whether it is.
#[inline]
pub fn write(out: &mut Buffer<'_>, key: u16, field: &Field, value: Value<'_>) -> bool {
    match (field.value, value) {
        (Type::DateTime, Value::Time(Instant { seconds, micros })) => {
            out.delimited(
                key,
                time::format(seconds, Some(micros).filter(|&it| it != 0)).as_bytes(),
            );
        }
        (Type::Base64, Value::Bytes(bytes)) => {
            out.delimited(key, base64_simd::STANDARD.encode_to_string(bytes).as_bytes());
        }
        _ => return false,
    }
    true
}
