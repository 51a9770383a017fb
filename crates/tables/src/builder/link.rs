//! Turns rows into tables while a program runs. The build script prints them instead.

use super::rows::{Child, Row};
use crate::{Attribute, Field, Message};

/// Each row must come after its children, and number its fields from 1 without a gap.
pub fn link(rows: Vec<Row>) -> Result<Vec<&'static Message>, String> {
    let mut linked: Vec<&'static Message> = Vec::with_capacity(rows.len());
    for Row { message, fields, attributes } in rows {
        let fault = |what: &str| format!("{}: {what}", message.name);
        let with_child = |(field, child): (Field, _)| match child {
            _ if field.number != u32::from(field.slot) + 1 => Err(fault("a number is left out")),
            None => Ok(field),
            Some(Child::Outside(child)) => Ok(Field { child: Some(child), ..field }),
            Some(Child::Own(index)) => match linked.get(index) {
                Some(&child) => Ok(Field { child: Some(child), ..field }),
                None => Err(fault("it comes before one of its children")),
            },
        };
        let fields = &*fields.into_iter().map(with_child).collect::<Result<Vec<_>, _>>()?.leak();
        let attributes = attributes.iter().map(|row| {
            let owners_fields = linked.get(row.owner).map_or(fields, |owner| owner.fields);
            let field = &owners_fields[usize::from(row.slot)];
            Attribute::new(row.through, field.json, field)
        });
        let attributes = attributes.collect::<Vec<_>>().leak();
        linked.push(Box::leak(Box::new(Message { fields, attributes, ..message })));
    }
    Ok(linked)
}
