//! Objects inside others that name their own kind in JSON.

use k8sfast_schema::{Field, Message, Role};

/// The apiVersion that the server prints inside the elements of `field`, if any.
pub fn nested_api_version(parent: &Message, field: &Field) -> Option<&'static str> {
    if field.role != Role::NamesItsKind {
        return None;
    }
    Some(parent.kind.or(field.child().kind)?.api_version)
}
