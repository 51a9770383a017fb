//! Writes a decoded message: its own bytes, with the live fields spliced in.

use std::cell::Cell;
use std::ops::Range;

use k8sfast_schema::Slot;
use k8sfast_schema::records::Records;
use k8sfast_wire::{Buffer, Depth, Result, Room, View, layout};
use smallvec::SmallVec;

use super::message::{Encoder, live_fields};
use crate::object::store::{Content, How, Instance, Original};

impl Encoder {
    /// Copies the object's `original` bytes, but for the live fields.
    #[inline(never)]
    pub(super) fn edited(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        original: &Original,
        depth: Depth,
    ) -> Result<()> {
        let bytes = original.bytes();
        match places_between(instance, original).or_else(|| places(instance, bytes)) {
            Some(places) => self.spliced(out, instance, bytes, &places, depth),
            None => self.disordered(out, instance, bytes, depth),
        }
    }

    #[inline(always)]
    fn spliced(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        bytes: &[u8],
        places: &Places,
        depth: Depth,
    ) -> Result<()> {
        let mut copied = 0;
        for &Place { slot, start, end, is_plain } in places {
            let slot = slot as usize;
            let (field, place) = (&instance.message().fields[slot], start as usize..end as usize);
            out.put(&bytes[copied..place.start]);
            copied = place.end;
            match instance.content(slot) {
                Content::Live(value, How::Read) if !is_plain => {
                    self.read_field(out, field, &value, &bytes[place], depth)
                }
                Content::Live(value, _) => self.field(out, field, &value, depth),
                Content::Wire(_) => unreachable!("a live slot stays live"),
            }
            .map_err(|error| error.in_attribute(field))?;
        }
        out.put(&bytes[copied..]);
        Ok(())
    }

    /// As `edited`, for fields that are out of order or interleaved. An edit sorts them.
    #[cold]
    fn disordered(
        &mut self,
        out: &mut Buffer<'_>,
        instance: &Instance<'_>,
        bytes: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let sorted = layout::sorted(bytes);
        let start = out.len();
        let places = places(instance, &sorted).expect("the records are in order");
        self.spliced(out, instance, &sorted, &places, depth)?;
        if out[start..] == sorted {
            out[start..].copy_from_slice(bytes);
        }
        Ok(())
    }
}

/// Where a live field's records start and end, or would be inserted.
struct Place {
    slot: u32,
    start: u32,
    end: u32,
    /// Whether they are known to come back the same from being read and written again.
    is_plain: bool,
}

impl Place {
    #[inline(always)]
    fn new(slot: usize, range: Range<usize>, is_plain: bool) -> Self {
        Self { slot: slot as u32, start: range.start as u32, end: range.end as u32, is_plain }
    }
}

type Places = SmallVec<[Place; 8]>;

/// As [`places`], without walking the whole message again. If it is as Go wrote it, the other
/// slots' spans follow each other, and the gaps between those are the live fields.
#[inline(always)]
fn places_between(instance: &Instance<'_>, original: &Original) -> Option<Places> {
    let (fields, bytes) = (instance.message().fields, original.bytes());
    let (mut places, mut at) = (Places::new(), 0);
    instance.with_slots(|slots| {
        for (index, (field, slot)) in fields.iter().zip(slots.iter().map(Cell::get)).enumerate() {
            if !slot.is_span_or_absent() {
                let rest = &bytes[at..];
                let plain = original.source().and_then(|source| source.plain_items(field, rest));
                let own = Records::new(rest).take_while(|it| it.number() == field.number);
                let end = at + plain.unwrap_or_else(|| own.last().map_or(0, |record| record.end));
                places.push(Place::new(index, at..end, plain.is_some()));
                at = end;
            } else if slot != Slot::ABSENT {
                if slot.range().start != at || slot.is_scattered() {
                    return None;
                }
                at = slot.range().end;
            }
        }
        (at == bytes.len()).then_some(())
    })?;
    Some(places)
}

/// `None` if the live fields' records do not stand in order, each in one piece.
#[inline(never)]
fn places(instance: &Instance<'_>, bytes: &[u8]) -> Option<Places> {
    let message = instance.message();
    let mut room = Room::new();
    let view = View::new(message, bytes, &mut room);
    let (mut places, mut end) = (SmallVec::new(), 0);
    for index in live_fields(instance) {
        let slot = view.slot(&message.fields[index]);
        let mut place = slot.range();
        if place.is_empty() {
            let mut earlier =
                message.fields[..index].iter().rev().map(|field| view.slot(field).range().end);
            let at = earlier.find(|&end| end != 0).unwrap_or(0).max(end);
            place = at..at;
        }
        if slot.is_scattered() || place.start < end {
            return None;
        }
        end = place.end;
        places.push(Place::new(index, place, false));
    }
    Some(places)
}
