//! Fields that behave in ways that no Go declaration shows.

use crate::model::{Field, Message};

/// Its raw items are whole objects, which we decode.
pub const LIST_OF_OBJECTS: &str = "k8s.io.api.core.v1.List.items";

/// The one kind whose JSON has no kind or apiVersion.
pub const UNNAMED_KIND: &str = "k8s.io.apimachinery.pkg.apis.meta.v1.WatchEvent";

/// Class name, JSON key and `Role`, in every version that has the field.
const ROLES: &[(&str, &str, &str)] = &[
    ("ObjectMeta", "managedFields", "ManagedFields"),
    ("ObjectMeta", "annotations", "Annotations"),
    ("StatefulSetSpec", "volumeClaimTemplates", "NamesItsKind"),
    ("PartialObjectMetadataList", "items", "NamesItsKind"),
    ("Secret", "data", "Secret"),
    ("Secret", "stringData", "Secret"),
    ("TokenRequestStatus", "token", "Secret"),
    ("TokenReviewSpec", "token", "Secret"),
    ("Unknown", "Raw", "Secret"),
];

fn names(role: &(&str, &str, &str), message: &Message, field: &Field) -> bool {
    role.0 == message.name && role.1.eq_ignore_ascii_case(&field.json)
}

pub fn role(message: &Message, field: &Field) -> &'static str {
    let found = ROLES.iter().find(|role| names(role, message, field));
    found.map_or("Ordinary", |role| role.2)
}

/// A quirk that matches nothing is stale, and stops the build.
pub fn assert_all_apply(messages: &[Message]) {
    for role in ROLES {
        let applies = |it: &Message| it.fields.iter().any(|field| names(role, it, field));
        assert!(messages.iter().any(applies), "no field matches {role:?}");
    }
    assert!(messages.iter().any(|message| message.full_name == UNNAMED_KIND));
    assert!(messages.iter().flat_map(|it| &it.fields).any(|field| field.value == "Object"));
}
