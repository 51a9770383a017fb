//! Which objects are lists of other objects.

/// What an object's outline says. `has_items` and `has_name` are about `items` and `metadata.name`.
///
/// A custom kind can be called `AllowList` and have items, but then it has a name too, and its
/// group has a dot.
pub fn is_list(api_version: &str, kind: &str, has_items: bool, has_name: bool) -> bool {
    let is_custom_resource = has_name && api_version.contains('.');
    kind.ends_with("List") && (has_items || kind == "List") && !is_custom_resource
}
