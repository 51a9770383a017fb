//! Finds the API version that a field was written for, when this one lacks it.

use k8sfast_schema::{Field, Kind, MESSAGES, Message, in_module};

/// A phrase that names another version of `message` with a field called `name`, if there is one.
/// `spelling` gives a field's name in the form that `name` is in.
#[cold]
pub fn in_other_version(
    message: &Message,
    name: &str,
    spelling: fn(&Field) -> &'static str,
) -> Option<String> {
    let kinds = |module| in_module(module).iter().filter(|it| it.kind.is_some());
    // Kinds have moved between groups, but unrelated groups also reuse names such as Subject.
    let is_related = |other: &Message| {
        kinds(other.module).any(|kind| kinds(message.module).any(|own| own.name == kind.name))
    };
    let release = |kind: &Kind| kind.last_release.rsplit('.').next()?.parse::<u32>().ok();
    let newest_and_most_stable = MESSAGES
        .iter()
        .filter(|other| other.name == message.name && *other != message)
        .filter(|other| other.attributes.iter().any(|it| spelling(it.field()) == name))
        .filter(|other| is_related(other))
        .filter_map(|other| other.kind.or_else(|| kinds(other.module).next()?.kind))
        .max_by_key(|kind| (release(kind), std::cmp::Reverse(kind.api_version.len())))?;
    Some(format!("the field belongs to {}", newest_and_most_stable.api_version))
}
