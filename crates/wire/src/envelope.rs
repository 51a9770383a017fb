//! The envelope: `k8s\0`, then a message that names the kind and holds the object's bytes.

use std::ops::Range;

use k8sfast_schema::records::{self, DELIMITED, Record};

use crate::{Buffer, Error, Result, varint_width};

pub const MAGIC: &[u8] = b"k8s\0";
/// The empty contentEncoding and contentType that Go writes after the object.
const TRAILER: &[u8] = b"\x1a\x00\x22\x00";
pub(crate) const TYPE_META: u32 = 1;
pub(crate) const RAW: u32 = 2;
const RAW_KEY: u16 = 0x12;

#[derive(Default)]
pub struct Envelope<'a> {
    pub api_version: &'a [u8],
    pub kind: &'a [u8],
    /// Where the object's bytes lie in the input.
    pub object: Range<usize>,
    /// Where the record that holds them starts.
    record_start: usize,
}

impl<'a> Envelope<'a> {
    /// Reads an envelope, but not the object in it.
    #[inline]
    pub fn read(input: &'a [u8]) -> Result<Self> {
        if !input.starts_with(MAGIC) {
            return Err(not_an_envelope(input));
        }
        if input.len() == MAGIC.len() {
            return Err(Error::new("the input is truncated: nothing follows the k8s magic"));
        }
        let end = input.len();
        let mut envelope = Self { object: end..end, record_start: end, ..Self::default() };
        let mut at = MAGIC.len();
        while at < end {
            let record = strings_record(input, at, 4)?;
            match record.number() {
                TYPE_META => envelope.read_type_meta(&input[record.payload..record.end])?,
                RAW => (envelope.record_start, envelope.object) = (at, record.payload..record.end),
                _ => {}
            }
            at = record.end;
        }
        Ok(envelope)
    }

    #[inline]
    pub(crate) fn read_type_meta(&mut self, bytes: &'a [u8]) -> Result<()> {
        let mut at = 0;
        while at < bytes.len() {
            let record = strings_record(bytes, at, 2)?;
            match record.number() {
                1 => self.api_version = &bytes[record.payload..record.end],
                2 => self.kind = &bytes[record.payload..record.end],
                _ => {}
            }
            at = record.end;
        }
        Ok(())
    }

    /// Writes `input`, whose envelope this is, with another object in it.
    #[inline]
    pub fn rewrite(
        &self,
        input: &[u8],
        out: &mut Buffer<'_>,
        object: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
    ) -> Result<()> {
        let start = out.len() + self.record_start;
        out.put(&input[..self.record_start]);
        out.nested(RAW_KEY, self.object.len(), |out| object(out))?;
        // The record's header may have been over-long, or the record absent.
        let original = &input[self.record_start..self.object.end];
        let size = self.object.len();
        let written = 1 + varint_width(size) + size;
        let same_size = out.len() - start == written;
        if original.len() != written && same_size && out.ends_with(&input[self.object.clone()]) {
            out.truncate(start);
            out.put(original);
        }
        out.put(&input[self.object.end..]);
        Ok(())
    }
}

/// A record of a message whose fields 1 to `last` are all delimited.
#[inline(always)]
fn strings_record(bytes: &[u8], at: usize, last: u32) -> Result<Record> {
    if let Some(&[key, length @ ..0x80]) = bytes.get(at..at + 2)
        && matches!(key, 0x0a | 0x12 | 0x1a | 0x22)
        && at + 2 + usize::from(length) <= bytes.len()
    {
        let end = at + 2 + usize::from(length);
        return Ok(Record { key: key.into(), start: at, payload: at + 2, end });
    }
    let record =
        records::record(bytes, at).map_err(|damage| cut_off(bytes, at).unwrap_or(damage.into()));
    record
        .and_then(|record| check_key(&record, last).map(|()| record))
        .map_err(|e| e.at(&bytes[at..]))
}

/// Says how much of a delimited record is missing.
#[cold]
fn cut_off(bytes: &[u8], at: usize) -> Option<Error> {
    let (key, at) = records::varint(bytes, at).ok()?;
    let (length, start) = records::varint(bytes, at).ok().filter(|_| key as u8 & 7 == DELIMITED)?;
    let present = bytes.len() - start;
    Some(Error::new(format_args!(
        "the data is truncated: the envelope announces {length} bytes and has {present}"
    )))
}

pub(crate) fn check_key(record: &Record, last: u32) -> Result<()> {
    let number = record.number();
    if number.cast_signed() <= 0 || (number <= last && record.wire_type() != DELIMITED) {
        return Err(Error::new("the envelope has a damaged field"));
    }
    Ok(())
}

/// Writes an envelope as Go does. `guess` is the likely size of the object.
#[inline]
pub fn write(
    out: &mut Buffer<'_>,
    api_version: &[u8],
    kind: &[u8],
    guess: usize,
    object: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<()> {
    out.put(MAGIC);
    out.nested(0x0a, 0, |out| {
        out.delimited(0x0a, api_version);
        out.delimited(0x12, kind);
        Ok(())
    })?;
    out.nested(RAW_KEY, guess, |out| object(out))?;
    out.put(TRAILER);
    Ok(())
}

/// What the input is, if it is something that people mistake for Kubernetes' protobuf.
#[cold]
pub fn recognize(input: &[u8]) -> Option<String> {
    let head = &input[..input.len().min(200)];
    let is_text =
        |bytes: &[u8]| bytes.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace());
    Some(match head.trim_ascii_start() {
        _ if input.is_empty() => "the input is empty".into(),
        [] => "the input is empty but for white space".into(),
        [0x1f, 0x8b, ..] => "the input is gzip: decompress it first".into(),
        [0xd9, 0xd9, 0xf7, ..] => "the input is CBOR, which is not supported".into(),
        [b'k', b'8', b's', b':', b'e', b'n', b'c', b':', rest @ ..] => {
            let provider = Error::quote(rest.split(|&byte| byte == b':').next()?);
            format!("the input is an encrypted etcd value (provider {provider}): decrypt it first")
        }
        _ if MAGIC.starts_with(input) => "the input is truncated within the k8s magic".into(),
        [b'{' | b'[', ..] if is_text(head) => "the input is JSON, not protobuf".into(),
        [b'<', ..] if is_text(head) => {
            format!("the input is an HTML or XML page: {}", first_line(head))
        }
        _ if is_text(head) && head.windows(11).any(|key| key == b"apiVersion:") => {
            "the input is YAML text; use k8sfast.load_manifests".into()
        }
        _ if is_text(head) => format!("the input is plain text: {}", first_line(head)),
        _ => return None,
    })
}

/// Enough to recognize an error page by, and too little to leak a manifest.
fn first_line(text: &[u8]) -> String {
    Error::quote(text.trim_ascii().split(|&byte| byte == b'\n').next().unwrap_or_default())
}

#[cold]
pub(crate) fn not_an_envelope(input: &[u8]) -> Error {
    Error::new(recognize(input).unwrap_or_else(|| {
        "the input does not start with the k8s magic; for a bare message use the class's \
         from_bytes, and for a watch stream WatchDecoder"
            .into()
    }))
}

/// For input that failed as a bare message, names what it is instead, if that can be told.
#[cold]
pub fn explain_bare(error: Error, input: &[u8]) -> Error {
    if input.starts_with(MAGIC) {
        return Error::new("the input has an envelope; use k8sfast.decode");
    }
    // A bare message starts with a key that reads as white space, and can look like text.
    let unmistakable = matches!(input, [b'{' | b'<', ..] | [0x1f, 0x8b, ..] | [b'k', b'8', ..]);
    recognize(input).filter(|_| unmistakable).map_or(error, Error::new)
}
