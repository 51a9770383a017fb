//! Opens one whole object, in either format, and finds its message.

use std::borrow::Cow;

use k8sfast_schema::{Message, by_kind};
use k8sfast_wire::check::check;
use k8sfast_wire::envelope::Envelope;
use k8sfast_wire::format::{Format, without_bom};
use k8sfast_wire::view::payloads;
use k8sfast_wire::{Error, LARGE, Result, Step, check_size};

use crate::parse::{Author, Parsed, parse};
use crate::scalar::repair;
use crate::{Input, Reader, Token};

pub enum Document<'a> {
    /// The object's bytes have been checked.
    Protobuf {
        message: &'static Message,
        envelope: Envelope<'a>,
    },
    /// An envelope of a kind that the schema lacks.
    UnknownProtobuf(Envelope<'a>),
    Json(Parsed),
    /// JSON of a kind that the schema lacks. It has not been checked.
    UnknownJson(&'a [u8]),
}

/// With an `expected` message another kind is an error, and the input need not name one.
#[inline]
pub fn open<'a>(
    input: &'a [u8],
    expected: Option<&'static Message>,
    author: Author,
) -> Result<Document<'a>> {
    check_size(input.len())?;
    open_either(input, expected, author).map_err(|error| match expected {
        Some(_) => with_failure(error, input),
        None => error,
    })
}

/// A server answers with a Status when it fails, and that says more than that the kind is wrong.
#[cold]
fn with_failure(error: Error, input: &[u8]) -> Error {
    let (status, bytes) =
        match (input.len() < LARGE).then(|| open_either(input, None, Author::Server)) {
            Some(Ok(Document::Protobuf { message, envelope })) => {
                (message, input[envelope.object].to_vec())
            }
            Some(Ok(Document::Json(parsed))) => (parsed.message, parsed.bytes),
            _ => return error,
        };
    let field =
        status.fields.iter().find(|field| status.name == "Status" && field.json == "message");
    match field.and_then(|field| payloads(field.number, &bytes).last()) {
        None | Some([]) => error,
        Some(message) => Error::new(format_args!("{error}, which says {}", Error::quote(message))),
    }
}

#[inline]
fn open_either<'a>(
    input: &'a [u8],
    expected: Option<&'static Message>,
    author: Author,
) -> Result<Document<'a>> {
    match Format::of(input) {
        Format::Json | Format::JsonWatch => open_json(without_bom(input), expected, author),
        // This names any other format in its error.
        _ => open_envelope(input, expected),
    }
}

#[inline]
pub fn open_envelope<'a>(
    input: &'a [u8],
    expected: Option<&'static Message>,
) -> Result<Document<'a>> {
    let envelope = Envelope::read(input)?;
    let Some(message) = resolve(envelope.api_version, envelope.kind, expected)? else {
        return Ok(Document::UnknownProtobuf(envelope));
    };
    check(message, &input[envelope.object.clone()])?;
    Ok(Document::Protobuf { message, envelope })
}

fn open_json<'a>(
    text: &'a [u8],
    expected: Option<&'static Message>,
    author: Author,
) -> Result<Document<'a>> {
    let parsed = |text| {
        let skip = |reader: &mut Reader<'_>| reader.skip().map(drop);
        let Some(message) = find_kind(&mut Reader::new(text), expected, skip)? else {
            return Ok(None);
        };
        let mut reader = Reader::new(text);
        let parsed = parse(&mut reader, message, author, text.len() + text.len() / 2)?;
        reader.finish().map(|()| Some(parsed))
    };
    let mut result = parsed(text);
    // A person's file in another encoding is a mistake to report, not to paper over.
    let repaired = (result.is_err() && author == Author::Server).then(|| repair(text));
    if let Some(Cow::Owned(repaired)) = &repaired {
        result = parsed(repaired);
    }
    Ok(result?.map_or(Document::UnknownJson(text), Document::Json))
}

/// The message that a JSON object's kind and apiVersion name. `skip` passes over other members.
pub fn find_kind<I: Input>(
    input: &mut I,
    expected: Option<&'static Message>,
    skip: impl Fn(&mut I) -> Result<()>,
) -> Result<Option<&'static Message>> {
    if !matches!(input.token()?, Token::Object) {
        return Err(Error::new("expected an object with apiVersion and kind"));
    }
    let (mut names, mut cursor) = ([None, None], input.enter());
    while names.contains(&None)
        && let Some(key) = input.next_key(&mut cursor)?
    {
        let within = |error: Error| error.within(Step::member(key.as_ref()));
        let name = match key.as_ref() {
            b"apiVersion" => &mut names[0],
            b"kind" => &mut names[1],
            _ => {
                skip(input).map_err(within)?;
                continue;
            }
        };
        *name = match input.token()? {
            Token::Text(text) => Some(text.to_vec()),
            Token::Null => None,
            _ => return Err(within(Error::new("expected a string"))),
        };
    }
    let [api_version, kind] = names.map(Option::unwrap_or_default);
    resolve(&api_version, &kind, expected)
}

/// `None` for a kind that the schema lacks.
#[inline]
fn resolve(
    api_version: &[u8],
    kind: &[u8],
    expected: Option<&'static Message>,
) -> Result<Option<&'static Message>> {
    let Some(expected) = expected else {
        return match by_kind(api_version, kind) {
            None if kind.is_empty() => Err(Error::new("the object has no kind")),
            None if api_version.is_empty() => Err(Error::new("the object has no apiVersion")),
            found => Ok(found),
        };
    };
    let right_kind = kind.is_empty() || kind == expected.name.as_bytes();
    if right_kind && (api_version.is_empty() || expected.travels_under(api_version)) {
        return Ok(Some(expected));
    }
    Err(Error::new(format_args!(
        "expected {} in {}, got {} in {}",
        expected.name,
        expected.kind.map_or(expected.module, |kind| kind.api_version),
        Error::quote(kind),
        Error::quote(api_version),
    )))
}
