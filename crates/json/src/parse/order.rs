//! Puts the records of a JSON object's members in the order that Go writes them.

use std::ops::Range;

use k8sfast_schema::Message;
use k8sfast_wire::{Buffer, Result};

/// An attribute's index, and where its records lie in the output.
pub type Member = (usize, Range<usize>);
/// Stands for the index of a key that the schema lacks.
pub const JSON_ONLY: usize = usize::MAX;

/// Replaces the output from `start` on with the members in Go's order.
#[inline(never)]
pub fn rearrange(
    out: &mut Buffer<'_>,
    start: usize,
    message: &Message,
    members: &[Member],
) -> Result<()> {
    // For each attribute, which member has it, counted from one. Of duplicates the last wins.
    let mut places = [0_u32; 64];
    for (place, (index, _)) in (1..).zip(members).filter(|(_, it)| it.0 != JSON_ONLY) {
        places[*index] = place;
    }
    let unordered = out.len();
    arrange(out, message, Spans { members, places: &places })?;
    for (_, span) in members.iter().filter(|it| it.0 == JSON_ONLY) {
        out.put_within(span.clone());
    }
    out.remove(start..unordered);
    Ok(())
}

#[derive(Clone, Copy)]
struct Spans<'a> {
    members: &'a [Member],
    places: &'a [u32],
}

impl Spans<'_> {
    /// The attribute's records, if it has any.
    #[inline]
    fn get(self, attribute: usize) -> Option<Range<usize>> {
        let member = self.places[attribute].checked_sub(1)?;
        Some(self.members[member as usize].1.clone()).filter(|span| !span.is_empty())
    }
}

/// Appends the message's records by ascending number, with zero values for those that are missing.
fn arrange(out: &mut Buffer<'_>, message: &Message, spans: Spans<'_>) -> Result<()> {
    for field in message.fields {
        let first = usize::from(field.first_attribute);
        if field.inline {
            let own = Spans { places: &spans.places[first..], ..spans };
            if !field.dropped || (0..field.child().attributes.len()).any(|at| own.get(at).is_some())
            {
                out.nested(field.key, 0, |out| arrange(out, field.child(), own))?;
            }
        } else if let Some(span) = spans.get(first) {
            out.put_within(span);
        } else if field.zero_start != field.zero_end {
            out.put(message.zero_record(field));
        }
    }
    Ok(())
}
