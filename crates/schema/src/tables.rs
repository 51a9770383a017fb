//! What is known of each message and field. `build/tables.rs` writes the rows.

use crate::action::SHORT_KEYS;
use crate::runtime::fill;
use crate::{Slot, structs};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

pub struct Message {
    /// Its index in [`MESSAGES`].
    pub id: u16,
    pub full_name: &'static str,
    /// The class name, which is also the kind.
    pub name: &'static str,
    /// The module below `k8sfast.api`.
    pub module: &'static str,
    pub kind: Option<&'static Kind>,
    /// Whether it can nest without end.
    pub recursive: bool,
    /// Whether its one string must be a valid quantity.
    pub is_quantity: bool,
    /// By ascending number, which is the order of the struct's slots and of Go's bytes.
    pub fields: &'static [Field],
    /// The slots in Go's declaration order, which is the order of JSON's keys.
    pub declared: &'static [u8],
    /// The fields as JSON and Python show them: in declaration order, inline ones flattened.
    pub attributes: &'static [Attribute],
    /// What Go writes for the zero value.
    pub zero: &'static [u8],
    /// An [`action`](crate::action) for each key.
    pub actions: &'static [u16],
    /// The start of `actions`, which a key of one byte can index unchecked.
    pub short_actions: &'static [u16; SHORT_KEYS],
    /// Fills the message's struct, given as absent slots, from checked bytes. Says whether they
    /// hold unknown fields.
    pub fill: fn(&mut [Slot], &[u8]) -> bool,
}

/// The facts of a top-level object.
pub struct Kind {
    pub api_version: &'static str,
    /// A meta kind such as Status, which travels under any apiVersion.
    pub any_version: bool,
    pub plural: Option<&'static str>,
    pub namespaced: bool,
    pub first_release: &'static str,
    pub last_release: &'static str,
    /// The slot of a list's items.
    pub items: Option<u8>,
    /// Whether its JSON has a kind and an apiVersion.
    pub named_in_json: bool,
}

pub struct Field {
    /// Unique among all fields, and below [`FIELD_COUNT`].
    pub id: u16,
    pub attribute: &'static str,
    pub json: &'static str,
    pub number: u32,
    /// The number and wire type that Go writes.
    pub key: u16,
    pub slot: u8,
    pub shape: Shape,
    /// The type of the value, or of each element or map value.
    pub value: Type,
    pub role: Role,
    child: u16,
    /// Where its record lies in its message's `zero`. Empty if Go writes none.
    pub zero_start: u16,
    pub zero_end: u16,
    pub pointer: bool,
    pub omitempty: bool,
    pub omitzero: bool,
    pub inline: bool,
    /// Kubernetes has removed it, so it is written only where it was received or set.
    pub dropped: bool,
}

/// A field, reached through any inline fields.
pub struct Attribute {
    /// The slots of the inline fields on the way, outermost first.
    pub through: &'static [u8],
    /// The length of the field's JSON key, which rules most keys out.
    pub json_len: u8,
    owner: u16,
    slot: u8,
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
    /// An ordinary message.
    Message,
    /// A wrapper around repeated strings.
    StringList,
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
}

impl Message {
    /// The field with this number.
    #[inline]
    pub fn field(&self, number: u32) -> Option<&'static Field> {
        let slot = self.fields.binary_search_by_key(&number, |field| field.number).ok()?;
        Some(&self.fields[slot])
    }

    /// The items, if this is a list kind.
    #[inline]
    pub fn items(&self) -> Option<&'static Field> {
        Some(&self.fields[usize::from(self.kind?.items?)])
    }

    /// The items, if this is the `v1` List: whole documents that each name their kind.
    #[inline]
    pub fn documents(&self) -> Option<&'static Field> {
        self.items().filter(|items| items.value == Type::Object)
    }

    /// Whether this is a kind that may come with that apiVersion.
    #[inline]
    pub fn travels_under(&self, api_version: &[u8]) -> bool {
        self.kind.is_some_and(|it| it.any_version || it.api_version.as_bytes() == api_version)
    }

    /// What Go writes for one of its fields at the zero value.
    #[inline]
    pub fn zero_record(&self, field: &Field) -> &'static [u8] {
        &self.zero[field.zero_start.into()..field.zero_end.into()]
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Field {
    /// The message of a value whose type [`is_message`](Type::is_message).
    #[inline]
    pub fn child(&self) -> &'static Message {
        &MESSAGES[usize::from(self.child)]
    }

    /// Whether it is one string, as most fields are.
    #[inline(always)]
    pub fn is_text(&self) -> bool {
        self.value == Type::String && self.shape == Shape::Single
    }

    /// Whether that is the field's [`child`](Self::child).
    #[inline]
    pub fn holds(&self, message: &Message) -> bool {
        self.child == message.id
    }
}

impl Attribute {
    #[inline]
    pub fn field(&self) -> &'static Field {
        &MESSAGES[usize::from(self.owner)].fields[usize::from(self.slot)]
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
}
