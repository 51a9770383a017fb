//! Reads the facts that the tables need out of the descriptors and their options.

use std::collections::HashMap;

use prost_reflect::{DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MessageDescriptor};

use crate::quirks;

pub struct Message {
    pub full_name: String,
    pub name: String,
    pub module: String,
    pub api_version: String,
    /// The `Type` of a field that holds this message.
    pub form: &'static str,
    pub options: Options,
    /// In declaration order.
    pub fields: Vec<Field>,
}

pub struct Field {
    pub attribute: String,
    pub json: String,
    pub number: u32,
    pub shape: &'static str,
    pub value: &'static str,
    pub child: Option<usize>,
    pub options: Options,
}

impl Message {
    pub fn by_number(&self) -> Vec<&Field> {
        let mut fields: Vec<_> = self.fields.iter().collect();
        fields.sort_by_key(|field| field.number);
        fields
    }

    /// The field's position in the struct.
    pub fn slot(&self, field: &Field) -> usize {
        self.fields.iter().filter(|other| other.number < field.number).count()
    }
}

impl Field {
    pub fn key(&self) -> u32 {
        let wire_type = match (self.shape, self.value) {
            ("Map", _) => 2,
            (_, "Bool" | "Int32" | "Int64") => 0,
            (_, "Double") => 1,
            _ => 2,
        };
        self.number << 3 | wire_type
    }

    pub fn dropped(&self) -> bool {
        self.options.text("dropped_after").is_some()
    }
}

pub struct Options(HashMap<String, prost_reflect::Value>);

impl Options {
    fn new(options: &DynamicMessage) -> Self {
        let set = options.extensions();
        Self(set.map(|(option, value)| (option.name().to_owned(), value.clone())).collect())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.0.get(name).and_then(prost_reflect::Value::as_bool) == Some(true)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).and_then(prost_reflect::Value::as_str)
    }
}

/// Every Kubernetes message, sorted by module and name.
pub fn read(pool: &DescriptorPool) -> Vec<Message> {
    let mut descriptors: Vec<_> = pool
        .all_messages()
        .filter(|message| message.full_name().starts_with("k8s.") && !message.is_map_entry())
        .collect();
    descriptors.sort_by_cached_key(|it| (file_option(it, "module"), it.name().to_owned()));
    let ids = descriptors.iter().enumerate().map(|(id, it)| (it.full_name(), id)).collect();
    descriptors.iter().map(|descriptor| message(descriptor, &ids)).collect()
}

fn file_option(message: &MessageDescriptor, name: &str) -> String {
    Options::new(&message.parent_file().options()).text(name).unwrap_or_default().to_owned()
}

fn message(descriptor: &MessageDescriptor, ids: &HashMap<&str, usize>) -> Message {
    let declared = descriptor.descriptor_proto().field.iter();
    Message {
        full_name: descriptor.full_name().to_owned(),
        name: descriptor.name().to_owned(),
        module: file_option(descriptor, "module"),
        api_version: file_option(descriptor, "api_version"),
        form: form(descriptor),
        options: Options::new(&descriptor.options()),
        fields: declared
            .filter_map(|proto| descriptor.get_field_by_name(proto.name()))
            .map(|descriptor| field(&descriptor, ids))
            .collect(),
    }
}

fn form(message: &MessageDescriptor) -> &'static str {
    let options = Options::new(&message.options());
    let number = options.0.get("form").and_then(prost_reflect::Value::as_enum_number);
    let forms = message.parent_pool().get_enum_by_name("k8sfast.Form").expect("options.proto");
    match forms.get_value(number.unwrap_or(0)).expect("a known form").name() {
        "OBJECT" => "Message",
        "TIME" => "Time",
        "MICRO_TIME" => "MicroTime",
        "DURATION" => "Duration",
        "QUANTITY" => "Quantity",
        "INT_OR_STRING" => "IntOrString",
        "RAW" => "Raw",
        "FIELDS_V1" => "FieldsV1",
        "STRING_LIST" => "StringList",
        "SCHEMA_OR_BOOL" => "SchemaOrBool",
        "SCHEMA_OR_ARRAY" | "SCHEMA_OR_STRING_ARRAY" => "SchemaOrList",
        // No field has this type, so `Type` lacks it and a first use stops the build.
        "GROUP_VERSION" => "GroupVersion",
        other => panic!("unsupported form {other}"),
    }
}

fn field(descriptor: &FieldDescriptor, ids: &HashMap<&str, usize>) -> Field {
    let (shape, kind) = match descriptor.kind() {
        Kind::Message(entry) if descriptor.is_map() => {
            ("Map", entry.map_entry_value_field().kind())
        }
        kind if descriptor.is_list() => ("List", kind),
        kind => ("Single", kind),
    };
    let value = match &kind {
        _ if descriptor.full_name() == quirks::LIST_OF_OBJECTS => "Object",
        Kind::String => "String",
        Kind::Bytes => "Bytes",
        Kind::Message(child) => form(child),
        Kind::Bool if shape != "Map" => "Bool",
        Kind::Int32 if shape != "Map" => "Int32",
        Kind::Int64 if shape != "Map" => "Int64",
        Kind::Double if shape == "Single" => "Double",
        other => panic!("{}: unsupported type {other:?}", descriptor.full_name()),
    };
    let options = Options::new(&descriptor.options());
    let name = |option| options.text(option).unwrap_or(descriptor.name()).to_owned();
    Field {
        attribute: name("attribute"),
        json: name("json"),
        number: descriptor.number(),
        shape,
        value,
        child: kind.as_message().map(|child| ids[child.full_name()]),
        options,
    }
}
