//! Opens one whole object, in either format, and finds its message.

use k8sfast_schema::{Message, by_kind};
use k8sfast_wire::check::check;
use k8sfast_wire::envelope::{Envelope, MAGIC};
use k8sfast_wire::{Error, Result, Step, check_size};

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
    if input.starts_with(MAGIC) {
        return open_envelope(input, expected);
    }
    let text = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
    match text.trim_ascii_start() {
        [b'{', ..] => open_json(text, expected, author),
        [b'[', ..] => Err(Error::new("the input is a JSON array, not an object")),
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
    // A person's file in another encoding is a mistake to report, not to paper over.
    let repaired = if author == Author::Server { repair(text) } else { text.into() };
    let skip = |reader: &mut Reader<'_>| reader.skip().map(drop);
    let Some(message) = find_kind(&mut Reader::new(&repaired), expected, skip)? else {
        return Ok(Document::UnknownJson(text));
    };
    let mut reader = Reader::new(&repaired);
    let parsed = parse(&mut reader, message, author, text.len() + text.len() / 2)?;
    reader.finish()?;
    Ok(Document::Json(parsed))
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
