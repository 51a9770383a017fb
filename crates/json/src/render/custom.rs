//! Prints a message of a custom resource as the server does: just the keys that were given, sorted.

use std::borrow::Cow;

use k8sfast_schema::{Field, Message, Role};
use k8sfast_wire::sparse::{self, Given};
use k8sfast_wire::view::sorted_entries;
use k8sfast_wire::{Depth, Error, Result, Room, Step, View, unknown};

use super::{Rules, json_only_key, json_only_member, nested_api_version};
use crate::scalar::repair;
use crate::{Key, Sink};

enum Member<'a> {
    Text(&'a [u8]),
    Field(&'static Field),
    Null,
    /// The JSON of a key that the schema preserves.
    Other(&'a [u8]),
    /// The `{"key":value}` of a key that the schema lacks.
    JsonOnly(&'a [u8]),
}

impl Rules {
    /// `message` is custom, or a built-in one without inline fields that a custom one holds.
    #[inline(never)]
    pub(super) fn custom_members<S: Sink>(
        &self,
        sink: &mut S,
        object: &mut S::Open,
        message: &'static Message,
        api_version: Option<&[u8]>,
        bytes: &[u8],
        depth: Depth,
    ) -> Result<()> {
        let mut room = Room::new();
        let view = View::new(message, bytes, &mut room);
        let mut members = self.given_members(message, api_version, &view)?;
        members.sort_by(|a, b| a.0.cmp(&b.0));
        for (at, (name, member)) in members.iter().enumerate() {
            let key = Key::Text(name);
            match (member, members.get(at + 1).filter(|next| next.0 == *name)) {
                (Member::JsonOnly(_), Some(_)) => Ok(()),
                (_, Some(_)) => Err(repeated(message, name)),
                (&Member::Field(field), _) => {
                    let (span, named) = (view.span(field), nested_api_version(message, field));
                    let value = |sink: &mut S| self.field(sink, field, named, span, depth);
                    sink.member(object, Key::Field(field), value)
                        .map_err(|it| it.in_attribute(field))
                }
                (Member::Text(text), _) => sink.member(object, key, |sink| sink.text(text)),
                (Member::Null, _) => sink.member(object, key, S::null),
                (Member::Other(json), _) => sink.member(object, key, |sink| sink.embedded(json)),
                (Member::JsonOnly(json), _) => json_only_member(sink, object, json),
            }?;
        }
        Ok(())
    }

    fn given_members<'a>(
        &self,
        message: &'static Message,
        api_version: Option<&'a [u8]>,
        view: &View<'a, '_>,
    ) -> Result<Vec<(Cow<'a, [u8]>, Member<'a>)>> {
        let mut members = Vec::with_capacity(16);
        if let Some(api_version) = api_version {
            members.push((b"apiVersion".into(), Member::Text(api_version)));
            members.push((b"kind".into(), Member::Text(message.name.as_bytes())));
        }
        for field in message.fields {
            let name = field.json.as_bytes().into();
            match (sparse::given(view, field), field.role) {
                (Given::No, _) => {}
                (_, Role::ManagedFields) if !self.managed_fields => {}
                (_, Role::OtherKeys) => {
                    for (key, json) in sorted_entries(field, view.span(field)) {
                        if message.fields.iter().any(|it| it != field && it.json.as_bytes() == key)
                        {
                            return Err(repeated(message, key));
                        }
                        members.push((key.into(), Member::Other(json)));
                    }
                }
                (Given::Null, _) => members.push((name, Member::Null)),
                (Given::Value | Given::Empty, _) => members.push((name, Member::Field(field))),
            }
        }
        if view.has_unknown() {
            self.met_unknown.set(!message.is_custom);
            for json in unknown::json_only(view.bytes()) {
                members.push((json_only_key(&repair(json))?.0.into(), Member::JsonOnly(json)));
            }
        }
        Ok(members)
    }
}

#[cold]
fn repeated(message: &Message, key: &[u8]) -> Error {
    let error = Error::new(format_args!("{} has an attribute for this key", message.name));
    let error = error.within(Step::key(key));
    message.other_keys().into_iter().fold(error, Error::in_attribute)
}
