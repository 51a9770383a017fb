//! Writes the static `Message` and `Field` tables as Rust source.

use crate::model::{Field, Message};
use crate::{quirks, structs};

#[path = "../src/action.rs"]
mod action;

pub fn generate(messages: &[Message]) -> String {
    let mut rows = String::new();
    let mut field_count = 0;
    for (id, message) in messages.iter().enumerate() {
        rows += &message_row(messages, id, field_count);
        field_count += message.fields.len();
    }
    format!(
        "/// How many messages there are.\npub const MESSAGE_COUNT: usize = {};\n\
         /// How many fields there are, in all messages.\n\
         pub const FIELD_COUNT: usize = {field_count};\n\
         /// Every message, sorted by module and name.\n\
         pub static MESSAGES: [Message; MESSAGE_COUNT] = [\n{rows}];\n",
        messages.len()
    )
}

fn message_row(all: &[Message], id: usize, first_field: usize) -> String {
    let message = &all[id];
    let Message { full_name, name, module, .. } = message;
    let attributes = attributes(all, id, &[]);
    // Sets of slots and of attributes are 64-bit masks, and a meta kind has one slot more.
    assert!(message.fields.len() < 64 && attributes.len() < 64, "{full_name} has too many fields");

    let actions = actions(message);
    let mut zero = Vec::new();
    let mut fields = String::new();
    for field in message.by_number() {
        let start = zero.len();
        zero.extend(zero_record(all, message, field));
        fields += &field_row(message, field, first_field, (start, zero.len()));
    }
    format!(
        "Message {{ id: {id}, full_name: {full_name:?}, name: {name:?}, module: {module:?}, \
         kind: {}, recursive: {}, is_quantity: {}, declared: &{:?}, attributes: &[{}], zero: &{zero:?}, \
         actions: &{actions:?}, short_actions: &{:?}, fill: fill::<structs::{}, {}>, fields: &[\n{fields}] }},\n",
        kind(message),
        reaches_cycle(all, id, &mut Vec::new()),
        message.form == "Quantity",
        message.fields.iter().map(|field| message.slot(field)).collect::<Vec<_>>(),
        attributes.join(", "),
        &actions[..action::SHORT_KEYS],
        structs::rust_name(message),
        message.fields.len(),
    )
}

fn field_row(
    message: &Message,
    field: &Field,
    first_field: usize,
    (zero_start, zero_end): (usize, usize),
) -> String {
    let Field { attribute, json, number, shape, value, .. } = field;
    assert!(field.key() < 1 << 14, "{}.{json} needs a key of over two bytes", message.full_name);
    let is_time = matches!(*value, "Time" | "MicroTime");
    assert!(is_time || !field.options.flag("omitzero"), "{json}: omitzero is known for times only");
    let flags = ["pointer", "omitempty", "omitzero", "inline"]
        .map(|flag| format!("{flag}: {}", field.options.flag(flag)));
    let slot = message.slot(field);
    format!(
        "Field {{ id: {}, attribute: {attribute:?}, json: {json:?}, number: {number}, key: {}, \
         slot: {slot}, shape: Shape::{shape}, \
         value: Type::{value}, role: Role::{}, child: {}, zero_start: {zero_start}, \
         zero_end: {zero_end}, dropped: {}, {} }},\n",
        first_field + slot,
        field.key(),
        quirks::role(message, field),
        field.child.unwrap_or(usize::from(u16::MAX)),
        field.dropped(),
        flags.join(", "),
    )
}

fn kind(message: &Message) -> String {
    let options = &message.options;
    if !options.flag("kind") {
        return "None".into();
    }
    let any_version = options.flag("any_version");
    let items = message.fields.iter().find(|field| field.json == "items" && field.shape == "List");
    let is_list =
        k8sfast_text::is_list(&message.api_version, &message.name, items.is_some(), false);
    format!(
        "Some(&Kind {{ api_version: {:?}, any_version: {any_version}, plural: {:?}, \
         namespaced: {}, first_release: {:?}, last_release: {:?}, items: {:?}, \
         named_in_json: {} }})",
        if any_version { "v1" } else { &message.api_version },
        options.text("plural"),
        options.flag("namespaced"),
        options.text("first_release").unwrap_or_default(),
        options.text("last_release").unwrap_or_default(),
        items.filter(|_| is_list).map(|field| message.slot(field)),
        message.full_name != quirks::UNNAMED_KIND,
    )
}

fn inlined(field: &Field) -> Option<usize> {
    let child = field.child.filter(|_| field.options.flag("inline"))?;
    assert!(!field.options.flag("pointer"), "{} is an inline pointer", field.json);
    Some(child)
}

fn attributes(all: &[Message], id: usize, through: &[usize]) -> Vec<String> {
    let message = &all[id];
    let flatten = |field: &Field| {
        let slot = message.slot(field);
        match inlined(field) {
            Some(child) => attributes(all, child, &[through, &[slot]].concat()),
            None => {
                vec![format!(
                    "Attribute {{ through: &{through:?}, owner: {id}, slot: {slot}, json_len: {} }}",
                    field.json.len()
                )]
            }
        }
    };
    message.fields.iter().flat_map(flatten).collect()
}

fn actions(message: &Message) -> Vec<u16> {
    let last_key = message.fields.iter().map(Field::key).max();
    let mut row =
        vec![action::OTHER; last_key.map_or(0, |key| key as usize + 1).max(action::SHORT_KEYS)];
    for field in &message.fields {
        row[field.key() as usize] = match (field.shape, field.value, field.child) {
            ("Map", _, None) => action::TEXT_ENTRY,
            ("Map", "Quantity", _) => action::QUANTITY_ENTRY,
            ("Map", ..) | (_, "Double", _) => action::OTHER,
            (_, "String", _) if message.form == "Quantity" => action::QUANTITY_TEXT,
            (_, "String" | "Bytes", _) => action::TEXT,
            (.., Some(child)) => action::FIRST_CHILD + u16::try_from(child).expect("few messages"),
            _ => action::VARINT,
        };
    }
    row
}

/// What Go writes for the field when it holds its zero value.
fn zero_record(all: &[Message], message: &Message, field: &Field) -> Vec<u8> {
    if field.shape != "Single" || field.options.flag("pointer") || field.dropped() {
        return Vec::new();
    }
    let delimited = |payload: Vec<u8>| [varint(payload.len()), payload].concat();
    let rest = match (field.value, field.child) {
        ("Bytes" | "StringList", _) => return Vec::new(),
        ("Double", _) => vec![0; 8],
        ("String", _) if message.form == "Quantity" => delimited(b"0".to_vec()),
        ("Time" | "MicroTime", _) | (_, None) => vec![0],
        (_, Some(child)) => {
            let fields = all[child].by_number().into_iter();
            delimited(fields.flat_map(|field| zero_record(all, &all[child], field)).collect())
        }
    };
    [varint(field.key() as usize), rest].concat()
}

fn varint(mut value: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

fn reaches_cycle(all: &[Message], id: usize, ancestors: &mut Vec<usize>) -> bool {
    if ancestors.contains(&id) {
        return true;
    }
    ancestors.push(id);
    let mut children = all[id].fields.iter().filter_map(|field| field.child);
    let found = children.any(|child| reaches_cycle(all, child, ancestors));
    ancestors.pop();
    found
}
