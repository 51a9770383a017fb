//! What the builder makes: tables that are not linked to each other yet.

use crate::{Field, Message};

/// A message whose references to other tables are still indices.
pub struct Row {
    /// It has no fields and no attributes yet.
    pub message: Message,
    /// By ascending number. They have no children yet.
    pub fields: Vec<(Field, Option<Child>)>,
    pub attributes: Vec<AttributeRow>,
}

#[derive(Clone, Copy)]
pub enum Child {
    /// The index of its row.
    Own(usize),
    Outside(&'static Message),
}

pub struct AttributeRow {
    pub through: &'static [u16],
    /// The index of the row that has the field.
    pub owner: usize,
    pub slot: u16,
}
