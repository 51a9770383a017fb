//! What is known of a field.

use std::sync::atomic::AtomicU8;

use crate::{Memo, Message};

pub struct Field {
    pub attribute: &'static str,
    pub json: &'static str,
    pub number: u32,
    /// The number and wire type that Go writes.
    pub key: u16,
    pub slot: u16,
    pub shape: Shape,
    /// The type of the value, or of each element or map value.
    pub value: Type,
    pub role: Role,
    /// The message of a value whose type [`is_message`](Type::is_message).
    pub child: Option<&'static Message>,
    /// Where its record lies in its message's `zero`. Empty if Go writes none.
    pub zero_start: u16,
    pub zero_end: u16,
    /// Whether it reads as `None` when it is absent.
    pub pointer: bool,
    pub omitempty: bool,
    pub omitzero: bool,
    pub inline: bool,
    /// Kubernetes has removed it, so it is written only where it was received or set.
    pub dropped: bool,
    /// Whether `null` is a value of its own, which JSON keeps apart from absence.
    pub nullable: bool,
    /// Whether its message is custom.
    pub is_custom: bool,
    pub memo: Memo,
    /// A count for the table's user to keep, such as that of misses in a cache. It starts as zero.
    pub tally: AtomicU8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    List,
    /// Keys are always strings.
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    String,
    Bytes,
    Bool,
    Int32,
    Int64,
    Double,
    // Custom resources keep the spelling of these, so each is text on the wire.
    /// An RFC 3339 time.
    DateTime,
    Base64,
    /// A JSON number.
    Number,
    /// A JSON integer or string.
    IntOrText,
    /// A JSON object of any content.
    JsonObject,
    /// Any JSON value.
    Json,
    // The rest are messages on the wire.
    Time,
    MicroTime,
    Duration,
    Quantity,
    IntOrString,
    /// Embedded JSON or other bytes.
    Raw,
    /// As `Raw`, but empty bytes are left out.
    FieldsV1,
    // The rest read as values that can be changed in place.
    /// An ordinary message.
    Message,
    /// A message that stands for its one field: a list or map inside another, or an element that can
    /// be null.
    Wrapper,
    SchemaOrBool,
    /// A schema, or a list of schemas or of strings.
    SchemaOrList,
    /// Raw bytes that hold a whole object: an item of a `v1` List.
    Object,
}

/// Special treatment that a few fields get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    ManagedFields,
    Annotations,
    /// The server's JSON has kind and apiVersion in each element.
    NamesItsKind,
    /// Not for display.
    Secret,
    /// A map whose entries JSON shows as members of the message. It is the last field.
    OtherKeys,
}

impl Field {
    /// The message of a value whose type [`is_message`](Type::is_message).
    #[inline(always)]
    pub fn child(&self) -> &'static Message {
        self.child.expect("the type is a message")
    }

    /// Whether that is the field's child.
    #[inline(always)]
    pub fn holds(&self, message: &Message) -> bool {
        self.child.is_some_and(|child| child == message)
    }

    /// The number that raw bytes have in the message around them. In `runtime.Unknown`, the one such
    /// message with several fields, they follow the type.
    #[inline(always)]
    pub fn raw_number(&self) -> u16 {
        if self.value == Type::Raw && self.child().fields.len() > 1 { 2 } else { 1 }
    }

    /// Whether it is one string, as most fields are.
    #[inline(always)]
    pub fn is_text(&self) -> bool {
        self.value == Type::String && self.shape == Shape::Single
    }
}

impl PartialEq for Field {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Type {
    /// Whether it is a message on the wire.
    #[inline]
    pub fn is_message(self) -> bool {
        self as u8 >= Self::Time as u8
    }

    #[inline]
    pub fn is_varint(self) -> bool {
        matches!(self, Self::Bool | Self::Int32 | Self::Int64)
    }

    /// Whether Go prints some value of it as null, which then reads as `None`.
    #[inline]
    pub fn has_null(self) -> bool {
        use Type::{FieldsV1, MicroTime, Object, Raw, SchemaOrList, Time};
        matches!(self, Time | MicroTime | Raw | FieldsV1 | SchemaOrList | Object)
    }

    /// Whether it is JSON that no schema describes.
    #[inline]
    pub fn is_untyped(self) -> bool {
        matches!(self, Self::JsonObject | Self::Json)
    }
}
