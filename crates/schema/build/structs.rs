//! Has prost-build generate one shallow struct per message: every field is a `Slot`.

use std::io;

use heck::ToUpperCamelCase;
use prost_build::{Config, Module};
use prost_types::field_descriptor_proto::{Label, Type};
use prost_types::{DescriptorProto, FieldDescriptorProto, FileDescriptorProto};

use crate::model::Message;

fn proto_name(message: &Message) -> String {
    format!("{}_{}", message.module.replace('.', "_"), message.name)
}

/// The name that prost-build gives the message's struct.
pub fn rust_name(message: &Message) -> String {
    proto_name(message).to_upper_camel_case()
}

pub fn generate(messages: &[Message]) -> io::Result<String> {
    let slot = DescriptorProto { name: Some("Slot".into()), ..Default::default() };
    let file = FileDescriptorProto {
        name: Some("structs.proto".into()),
        message_type: messages.iter().map(shallow).chain([slot]).collect(),
        ..Default::default()
    };
    let modules = Config::new()
        .prost_path("crate::runtime")
        .extern_path(".Slot", "crate::Slot")
        .type_attribute(".", "#[repr(C)]")
        .skip_debug(["."])
        .generate(vec![(Module::from_parts(["structs"]), file)])?;
    Ok(modules.into_values().collect())
}

fn shallow(message: &Message) -> DescriptorProto {
    let fields = message.by_number().into_iter().map(|field| FieldDescriptorProto {
        name: Some(field.attribute.clone()),
        number: Some(field.number.cast_signed()),
        label: Some(Label::Required.into()),
        r#type: Some(Type::Message.into()),
        type_name: Some(".Slot".into()),
        ..Default::default()
    });
    DescriptorProto {
        name: Some(proto_name(message)),
        field: fields.collect(),
        ..Default::default()
    }
}
