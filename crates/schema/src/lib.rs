//! Every Kubernetes message as a prost struct, with the tables that describe it.
//!
//! The structs are shallow: each field is one [`Slot`] that says where the field's records lie in
//! the input. `docs/architecture.md` says why.

pub mod action;
mod lookup;
pub mod records;
mod runtime;
mod slot;
mod tables;

#[allow(clippy::all, dead_code)]
mod structs {
    include!(concat!(env!("OUT_DIR"), "/structs.rs"));
}

pub use lookup::{by_full_name, by_kind, in_module};
pub use slot::Slot;
pub use tables::{
    Attribute, FIELD_COUNT, Field, Kind, MESSAGE_COUNT, MESSAGES, Message, Role, Shape, Type,
};
