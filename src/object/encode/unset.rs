//! Which Python values in a slot stand for a field that was not set.

use k8sfast_schema::Field;
use pyo3::prelude::*;

use crate::object::read::is_mutable;
use crate::object::store::{Content, How, Instance};
use crate::py::Object;

/// `None` unsets a field as it does in a constructor, and so does `del`.
pub fn is_unset(field: &Field, value: &Object<'_>, how: How) -> bool {
    value.is_none() || (how == How::Reset && !is_mutable(field))
}

/// Whether nothing has been put into a value that was read from an absent field, or reset.
#[cold]
pub fn is_blank(field: &Field, value: &Object<'_>) -> bool {
    let Some(child) = Instance::cast(value) else {
        return is_unset(field, value, How::Reset) || value.is_empty().is_ok_and(|empty| empty);
    };
    // Only plain fields give a child where there was none, and those never nest in themselves.
    child.message().fields.iter().all(|field| match child.content(field.slot.into()) {
        Content::Wire(_) => true,
        Content::Live(value, How::Assigned) => value.is_none(),
        Content::Live(value, _) => is_blank(field, &value),
    })
}
