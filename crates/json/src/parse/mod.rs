//! From JSON to the bytes that Go writes for the same object.

mod order;
mod value;

use k8sfast_schema::{Attribute, Field, Message, Shape, Type};
use k8sfast_text::nearest;
use k8sfast_wire::check::check_own;
use k8sfast_wire::unknown::JSON_ONLY_KEY;
use k8sfast_wire::{Buffer, Depth, Error, Result, Step, check_size, in_other_version};

use crate::render::nested_api_version;
use crate::{Input, Token, Writer, unknown_protobuf};
use order::{JSON_ONLY, Member, rearrange};
use value::{base64, mismatch, scalar};

/// Where the JSON comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// A server, perhaps a newer one: unknown keys are kept.
    Server,
    /// An unknown key is a mistake, `30.0` is an integer, and a blank map value is left out.
    Person,
    /// As `Person`, but unknown keys are kept.
    Lenient,
}

impl Author {
    /// A person, with or without the refusal of unknown keys.
    pub fn person(strict: bool) -> Self {
        if strict { Self::Person } else { Self::Lenient }
    }
}

pub struct Parsed {
    pub message: &'static Message,
    pub bytes: Vec<u8>,
    /// The top object's own apiVersion.
    pub api_version: Option<Vec<u8>>,
    pub has_json_only: bool,
}

/// Takes the current value as a `message`. `guess` is the likely size of the result.
pub fn parse(
    input: &mut impl Input,
    message: &'static Message,
    author: Author,
    guess: usize,
) -> Result<Parsed> {
    let mut parser = Parser {
        input,
        author,
        api_version: None,
        has_json_only: false,
        members: Vec::with_capacity(40),
    };
    let bytes = Buffer::collect(guess, |out| {
        parser.expect_object()?;
        parser.message(out, message, Place::Top, Depth::TOP)
    })?;
    check_size(bytes.len())?;
    if message.is_quantity {
        check_own(message, &bytes)?;
    }
    Ok(Parsed {
        message,
        bytes,
        api_version: parser.api_version,
        has_json_only: parser.has_json_only,
    })
}

struct Parser<'i, I> {
    input: &'i mut I,
    author: Author,
    api_version: Option<Vec<u8>>,
    has_json_only: bool,
    /// The members so far of every open message.
    members: Vec<Member>,
}

#[derive(Clone, Copy)]
enum Place {
    Top,
    /// With an apiVersion that the message may name here, beside its own.
    Nested(Option<&'static str>),
}

impl<I: Input> Parser<'_, I> {
    #[inline]
    fn expect_object(&mut self) -> Result<()> {
        match self.input.token()? {
            Token::Object => Ok(()),
            other => Err(mismatch("an object", other)),
        }
    }

    /// Writes each member's records as they come, with the zero values between them. If they do
    /// not come in Go's order, it puts them in order at the end.
    fn message(
        &mut self,
        out: &mut Buffer<'_>,
        message: &'static Message,
        place: Place,
        depth: Depth,
    ) -> Result<()> {
        let (start, first_member) = (out.len(), self.members.len());
        let (mut next, mut unknown_fields) = (0, None);
        // The next slot in order, and how much of the zero value has been written.
        let mut in_order = Some((0, 0));
        let mut cursor = self.input.enter();
        while let Some(key) = self.input.next_key(&mut cursor)? {
            let key = key.as_ref();
            let within = |error: Error| error.within(Step::member(key));
            let Some(index) = find_attribute(message, key, next) else {
                if key == unknown_protobuf::KEY.as_bytes() {
                    unknown_fields = self.unknown_fields().map_err(within)?;
                    continue;
                }
                let from = out.len();
                self.other_member(out, message, key, place).map_err(within)?;
                if out.len() > from {
                    self.members.push((JSON_ONLY, from..out.len()));
                    in_order = None;
                }
                continue;
            };
            next = index + 1;
            let attribute = &message.attributes[index];
            let field = attribute.field();
            in_order =
                in_order.filter(|&(slot, _)| slot <= field.slot && attribute.through.is_empty());
            if let Some((_, copied)) = in_order {
                out.put(&message.padded_zero[copied..field.zero_start.into()]);
            }
            let from = out.len();
            let place = Place::Nested(nested_api_version(message, field));
            let depth = attribute.through.iter().try_fold(depth, |depth, _| depth.descend());
            depth.and_then(|depth| self.field(out, field, place, depth)).map_err(within)?;
            self.members.push((index, from..out.len()));
            let copied = if out.len() == from { field.zero_start } else { field.zero_end };
            in_order = in_order.and(Some((field.slot + 1, copied.into())));
        }
        match in_order {
            Some((_, copied)) => out.put(&message.zero()[copied..]),
            None => rearrange(out, start, message, &self.members[first_member..])?,
        }
        self.members.truncate(first_member);
        let Some(carried) = unknown_fields else { return Ok(()) };
        unknown_protobuf::restore(out, start, message, &carried)
            .map_err(|error| error.within(Step::Name(unknown_protobuf::KEY.into())))
    }

    /// Takes the value of `_unknownProtobuf`.
    #[cold]
    fn unknown_fields(&mut self) -> Result<Option<Vec<u8>>> {
        match self.input.token()? {
            Token::Text(text) => base64(text).map(Some).ok_or_else(|| Error::new("invalid base64")),
            Token::Null => Ok(None),
            other => Err(mismatch("a base64 string", other)),
        }
    }

    #[inline(never)]
    fn other_member(
        &mut self,
        out: &mut Buffer<'_>,
        message: &'static Message,
        key: &[u8],
        place: Place,
    ) -> Result<()> {
        if message.kind.is_some() && matches!(key, b"kind" | b"apiVersion") {
            self.type_meta(message, key == b"kind", place)
        } else {
            self.unknown(out, message, key)
        }
    }

    fn type_meta(&mut self, message: &'static Message, is_kind: bool, place: Place) -> Result<()> {
        let text = match self.input.token()? {
            Token::Text(text) => text,
            Token::Null => return Ok(()),
            other => return Err(mismatch("a string", other)),
        };
        let matches = match place {
            _ if is_kind => text == message.name.as_bytes(),
            Place::Nested(Some(also)) if also.as_bytes() == text => true,
            _ => message.travels_under(text),
        };
        if !matches && !text.is_empty() {
            let own =
                message.kind.filter(|_| !is_kind).map_or(message.name, |kind| kind.api_version);
            return Err(Error::new(format_args!("expected {own:?}, got {}", Error::quote(text))));
        }
        if !is_kind && matches!(place, Place::Top) {
            self.api_version = Some(text.to_vec());
        }
        Ok(())
    }

    #[cold]
    fn unknown(&mut self, out: &mut Buffer<'_>, message: &Message, key: &[u8]) -> Result<()> {
        if self.author == Author::Person {
            return Err(unknown_key(message, &String::from_utf8_lossy(key)));
        }
        self.has_json_only = true;
        out.nested(JSON_ONLY_KEY, 0, |out| {
            out.push(b'{');
            Writer::new(out).string(key);
            out.push(b':');
            self.input.copy(out)?;
            out.push(b'}');
            Ok(())
        })
    }

    /// Writes the field's records, or none for null.
    #[inline(always)]
    fn field(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        place: Place,
        depth: Depth,
    ) -> Result<()> {
        if field.value == Type::String && field.shape == Shape::Single {
            // By far the most common field, so it skips the general dispatch.
            return match self.input.token()? {
                Token::Text(text) => {
                    out.delimited(field.key, text);
                    Ok(())
                }
                Token::Null => Ok(()),
                other => scalar(out, field.key, field, other, self.author),
            };
        }
        if self.input.take_null()? {
            return Ok(());
        }
        match field.shape {
            Shape::Single => self.value(out, field.key, field, place, depth),
            Shape::List => self.list(out, field, place, depth),
            Shape::Map => self.map(out, field, depth),
        }
    }

    fn list(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        place: Place,
        depth: Depth,
    ) -> Result<()> {
        match self.input.token()? {
            Token::Array => {}
            other => return Err(mismatch("a list", other)),
        }
        let (mut cursor, mut index) = (self.input.enter(), 0);
        while self.input.next_element(&mut cursor)? {
            self.value(out, field.key, field, place, depth)
                .map_err(|error| error.within(Step::Index(index)))?;
            index += 1;
        }
        Ok(())
    }

    fn map(&mut self, out: &mut Buffer<'_>, field: &'static Field, depth: Depth) -> Result<()> {
        self.expect_object()?;
        let (start, mut cursor) = (out.len(), self.input.enter());
        let (mut previous, mut sorted) = (None::<I::Key>, true);
        while let Some(key) = self.input.next_key(&mut cursor)? {
            self.entry(out, field, key.as_ref(), depth)
                .map_err(|error| error.within(Step::key(key.as_ref())))?;
            sorted &= previous.is_none_or(|previous| previous.as_ref() < key.as_ref());
            previous = Some(key);
        }
        if !sorted {
            out.sort_entries(start);
        }
        Ok(())
    }

    #[inline(always)]
    fn entry(
        &mut self,
        out: &mut Buffer<'_>,
        field: &'static Field,
        key: &[u8],
        depth: Depth,
    ) -> Result<()> {
        // `kubectl apply` removes a blank value, where Go would read it as zero.
        if self.author != Author::Server && self.input.take_null()? {
            return Ok(());
        }
        out.nested(field.key, 0, |out| {
            out.delimited(0x0a, key);
            // Go leaves out nil bytes.
            if field.value == Type::Bytes && self.input.take_null()? {
                return Ok(());
            }
            self.value(out, 0x12, field, Place::Nested(None), depth)
        })
    }

    /// Writes one record. Null is the zero value.
    fn value(
        &mut self,
        out: &mut Buffer<'_>,
        key: u16,
        field: &'static Field,
        place: Place,
        depth: Depth,
    ) -> Result<()> {
        let depth = if field.value.is_message() { depth.descend()? } else { depth };
        if matches!(field.value, Type::Raw | Type::FieldsV1 | Type::Object) {
            if self.input.take_null()? {
                out.header(key, 0);
                return Ok(());
            }
            return out.nested(key, 0x80, |out| out.nested(0x0a, 0x80, |out| self.input.copy(out)));
        }
        let inner = match (field.value, self.input.token()?) {
            (Type::String, Token::Text(text)) => {
                out.delimited(key, text);
                return Ok(());
            }
            (Type::Message, Token::Object) => {
                return out.nested(key, 0, |out| self.message(out, field.child(), place, depth));
            }
            (Type::StringList, Token::Array) | (Type::SchemaOrList, Token::Object) => 0,
            (Type::SchemaOrList, Token::Array) | (Type::SchemaOrBool, Token::Object) => 1,
            (_, token) => return scalar(out, key, field, token, self.author),
        };
        out.wrapper(key, field, inner, |out, inner| self.field(out, inner, place, depth))
    }
}

fn unknown_key(message: &Message, key: &str) -> Error {
    let names = message.attributes.iter().map(|attribute| attribute.field().json);
    let names = names.chain(message.kind.into_iter().flat_map(|_| ["apiVersion", "kind"]));
    let hint = in_other_version(message, key, |field| field.json)
        .or_else(|| nearest(key, names).map(|name| format!("did you mean {name:?}?")))
        .map_or_else(String::new, |hint| format!("; {hint}"));
    Error::new(format_args!("unknown key in {}{hint}", message.name))
}

/// Keys mostly come in order, so the search starts at `next` and wraps around.
#[inline(always)]
fn find_attribute(message: &Message, key: &[u8], next: usize) -> Option<usize> {
    let matches =
        |it: &Attribute| usize::from(it.json_len) == key.len() && it.field().json.as_bytes() == key;
    let (earlier, later) = message.attributes.split_at(next);
    later.iter().position(matches).map(|at| next + at).or_else(|| earlier.iter().position(matches))
}
