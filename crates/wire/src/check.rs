//! The checking pass: one walk over a whole input that accepts what Go's decoders accept.
//!
//! It allocates nothing and does not look inside strings.

use k8sfast_schema::records::{self, DELIMITED, Damage, Record, Records};
use k8sfast_schema::{Field, MESSAGES, Message, Shape, action};
use k8sfast_text::quantity;

use crate::unknown::JSON_ONLY_KEY;
use crate::view::{any_entry, usual_entry};
use crate::{Depth, Error, Result, Step, Value, check_size, parallel};

/// Threads take the top-level records that start within one such stretch at a time.
const STRETCH: usize = 256 * 1024;

/// Checks a whole message. An error's place is an address: see [`Error::located`].
#[inline]
pub fn check(message: &'static Message, bytes: &[u8]) -> Result<()> {
    if bytes.len() < parallel::LARGE {
        return check_nested(message, bytes, Depth::TOP);
    }
    check_size(bytes.len())?;
    let threads = parallel::threads_for(bytes.len());
    // A failure is found again from the start, so that the first one is reported, with its index.
    if threads > 1 && message.items().is_some() && passes_in_parallel(message, bytes, threads) {
        return Ok(());
    }
    check_nested(message, bytes, Depth::TOP)
}

/// Checks, on this thread, a message that stands `depth` below the top.
#[inline]
pub fn check_nested(message: &'static Message, bytes: &[u8], depth: Depth) -> Result<()> {
    walk::<false>(message, bytes, depth)
}

/// As [`check`], for bytes of our own making, which may hold JSON-only keys.
pub fn check_own(message: &'static Message, bytes: &[u8]) -> Result<()> {
    check_size(bytes.len())?;
    walk::<true>(message, bytes, Depth::TOP)
}

fn passes_in_parallel(message: &'static Message, bytes: &[u8], threads: usize) -> bool {
    let results = parallel::share(threads, |ticket| {
        let mut at = 0;
        let mut advance = |to: usize| {
            while at < to.min(bytes.len()) {
                at = records::record(bytes, at).ok()?.end;
            }
            Some(at)
        };
        loop {
            let from = ticket() * STRETCH;
            if from >= bytes.len() {
                return Some(());
            }
            let stretch = advance(from)?..advance(from + STRETCH)?;
            check_nested(message, &bytes[stretch], Depth::TOP).ok()?;
        }
    });
    results.iter().all(Option::is_some)
}

fn walk<const OWN: bool>(message: &'static Message, bytes: &[u8], depth: Depth) -> Result<()> {
    let mut at = 0;
    while at < bytes.len() {
        at = match usual::<OWN>(message, bytes, at, depth) {
            Ok(Some(end)) => Ok(end),
            Ok(None) => unusual::<OWN>(message, bytes, at, depth),
            Err(error) => Err(error),
        }
        .map_err(|error| in_record(error, message, bytes, at))?;
    }
    Ok(())
}

/// Checks a record such as Go writes, and gives its end. `None` leaves it to [`unusual`].
#[inline(always)]
fn usual<const OWN: bool>(
    message: &'static Message,
    bytes: &[u8],
    at: usize,
    depth: Depth,
) -> Result<Option<usize>> {
    let Some((action, value, start)) = header(message, bytes, at) else {
        return Ok(None);
    };
    if action == action::VARINT {
        return Ok(Some(start));
    }
    let end = start + value;
    let Some(payload) = bytes.get(start..end) else {
        return Ok(None);
    };
    let good = match action {
        action::TEXT => true,
        action::FIRST_CHILD.. => {
            let depth = depth.descend()?;
            if !payload.is_empty() {
                walk::<OWN>(&MESSAGES[usize::from(action - action::FIRST_CHILD)], payload, depth)?;
            }
            true
        }
        action::TEXT_ENTRY => usual_entry(payload).is_some(),
        action::QUANTITY_ENTRY => match usual_entry(payload) {
            Some((_, &[0x0a, length @ ..0x80, ref text @ ..])) => {
                text.len() == usize::from(length) && quantity::is_valid(text)
            }
            _ => false,
        },
        action::QUANTITY_TEXT => quantity::is_valid(payload),
        _ => false,
    };
    Ok(good.then_some(end))
}

/// The record's action, the varint after its key (of which only 31 bits count), and the offset
/// after that varint.
#[inline(always)]
fn header(message: &Message, bytes: &[u8], at: usize) -> Option<(u16, usize, usize)> {
    let &[first, second] = bytes.get(at..at + 2)? else {
        return None;
    };
    if (first | second) < 0x80 {
        return Some((*message.actions.get(usize::from(first))?, second.into(), at + 2));
    }
    let (key, at) = match (first, second) {
        (..0x80, _) => (usize::from(first), at + 1),
        (_, ..0x80) => (usize::from(first & 0x7f) | usize::from(second) << 7, at + 2),
        _ => return None,
    };
    let (value, after) = records::varint(bytes, at).ok()?;
    Some((*message.actions.get(key)?, value.min(1 << 31) as usize, after))
}

/// Checks any record, and gives its end.
#[inline(never)]
fn unusual<const OWN: bool>(
    message: &'static Message,
    bytes: &[u8],
    at: usize,
    depth: Depth,
) -> Result<usize> {
    let record = records::record(bytes, at)?;
    let payload = &bytes[record.payload..record.end];
    match message.field(record.number()) {
        Some(field) => known::<OWN>(message, field, &record, payload, depth)?,
        None if OWN && record.key == JSON_ONLY_KEY.into() => {}
        None if record.number().cast_signed() <= 0 => {
            let number = record.number().cast_signed();
            return Err(Error::new(format_args!("{number} is not a valid field number")));
        }
        None => {}
    }
    Ok(record.end)
}

fn known<const OWN: bool>(
    message: &Message,
    field: &Field,
    record: &Record,
    payload: &[u8],
    depth: Depth,
) -> Result<()> {
    let (found, expected) = (record.wire_type(), field.key as u8 & 7);
    if found == DELIMITED && field.shape == Shape::List && field.value.is_varint() {
        let mut at = 0;
        while at < payload.len() {
            at = records::varint(payload, at)?.1;
        }
    } else if found != expected {
        return Err(Error::new(format_args!("wrong wire type {found}, expected {expected}")));
    } else if field.shape == Shape::Map {
        let mut result = Ok(());
        let (key, _) = any_entry(payload, |value| {
            if result.is_ok() {
                result = child::<OWN>(field, value, depth);
            }
        })?;
        result.map_err(|error| error.within(Step::key(key)))?;
    } else if message.actions[usize::from(field.key)] == action::QUANTITY_TEXT {
        Value::quantity(payload)?;
    } else {
        child::<OWN>(field, payload, depth)?;
    }
    Ok(())
}

fn child<const OWN: bool>(field: &Field, payload: &[u8], depth: Depth) -> Result<()> {
    if field.value.is_message() {
        walk::<OWN>(field.child(), payload, depth.descend()?)
    } else {
        Ok(())
    }
}

/// Adds the record's place and field to an error from within it.
#[cold]
fn in_record(error: Error, message: &Message, bytes: &[u8], at: usize) -> Error {
    let mut error = error.at(&bytes[at..]);
    let number = records::varint(bytes, at).map_or(0, |(key, _)| (key >> 3) as u32);
    let Some(field) = message.field(number) else {
        return error;
    };
    if message.actions[usize::from(field.key)] == action::QUANTITY_TEXT {
        return error;
    }
    if field.shape == Shape::List {
        let earlier = Records::new(&bytes[..at]).filter(|record| record.number() == number);
        error = error.within(Step::Index(earlier.count()));
    }
    error.in_attribute(field)
}

impl From<Damage> for Error {
    #[cold]
    fn from(damage: Damage) -> Self {
        Self::new(match damage {
            Damage::CutOff => "the data is truncated: a value runs past the end",
            Damage::LongVarint => "a varint is longer than 10 bytes",
            Damage::StrayEndGroup => "a group ends that never started",
            Damage::WireType => "invalid wire type",
        })
    }
}
