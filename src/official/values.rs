//! One field's value, as the official client makes it of the server's JSON.

use k8sfast_json::render::presence::{self, Presence};
use k8sfast_json::render::{Options, Renderer};
use k8sfast_json::{nested_api_version, replace_invalid};
use k8sfast_schema::{Field, Message, Shape};
use k8sfast_wire::sparse::{self, Given};
use k8sfast_wire::view::{elements, single, sorted_entries};
use k8sfast_wire::{Room, Value, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat};
use smallvec::SmallVec;

use super::model::{Form, Model, Source};
use crate::dicts::DictSink;
use crate::errors::decode_error;
use crate::py::{Object, OrRaised, bytes, catch_out_of_memory, dict, list, text_cache, time};

/// What an instance is made from.
#[derive(Clone, Copy)]
pub struct Origin<'a, 'py> {
    pub model: &'static Model,
    /// It holds `bytes`.
    pub owner: &'a Bound<'py, PyBytes>,
    pub bytes: &'a [u8],
    /// Whether the bytes were made from JSON, and so have a record for each key that it had.
    pub is_sparse: bool,
    /// Its apiVersion, if its JSON has that and a kind.
    pub api_version: Option<&'static str>,
    /// Gives the `Configuration` of a model that has one.
    pub configuration: Option<&'a Object<'py>>,
}

/// Calls `then` with the message that the inline fields in `through` lead to.
#[inline]
pub fn through_inline<T>(
    message: &'static Message,
    view: &View<'_, '_>,
    through: &[u16],
    then: impl FnOnce(&'static Message, &View<'_, '_>) -> T,
) -> T {
    let [slot, rest @ ..] = through else { return then(message, view) };
    let inline = &message.fields[usize::from(*slot)];
    let payload = single(inline, view.span(inline));
    through_inline(
        inline.child(),
        &View::new(inline.child(), &payload, &mut Room::new()),
        rest,
        then,
    )
}

impl<'py> Origin<'_, 'py> {
    /// `view` is that of `self.bytes`.
    pub fn value(&self, view: &View<'_, '_>, source: Source) -> OrRaised<Object<'py>> {
        let message = self.model.message;
        match (source, self.api_version, self.configuration) {
            (Source::Field(attribute, form), ..) => {
                through_inline(message, view, attribute.through, |parent, view| {
                    let field = attribute.field();
                    match self.has_value(parent, view, field) {
                        true => self.field(parent, field, form, view.span(field)),
                        false => Ok(self.none()),
                    }
                })
            }
            (Source::Kind, Some(_), _) => self.text(message.name.as_bytes()),
            (Source::ApiVersion, Some(api_version), _) => self.text(api_version.as_bytes()),
            (Source::Configuration, _, Some(make)) => Ok(make.call0()?),
            _ => Ok(self.none()),
        }
    }

    #[inline]
    fn has_value(&self, parent: &Message, view: &View<'_, '_>, field: &Field) -> bool {
        if self.is_sparse {
            return matches!(sparse::given(view, field), Given::Value | Given::Empty);
        }
        // Go writes every single field that is not nil, so if one has no record, the server's
        // release may be too old to have it. Its JSON then has no key, not the zero value.
        (field.shape != Shape::Single || view.has(field))
            && presence::of(parent, field, view.span(field)) == Presence::Value
    }

    fn field(
        &self,
        parent: &Message,
        field: &'static Field,
        form: Form,
        span: &[u8],
    ) -> OrRaised<Object<'py>> {
        let py = self.owner.py();
        let one = |payload: &[u8]| match (form, Value::read(field, payload)) {
            (Form::Model(model), _) => {
                self.child(model, nested_api_version(parent, field), payload)
            }
            // The nearest `datetime` would be written back in its place.
            (_, Value::Time(instant)) if !time::is_in_range(instant) => {
                Err(PyValueError::new_err(format!(
                    "{}.{}: the time is outside the years 1 to 9999, which a datetime can hold",
                    parent.name, field.json
                ))
                .into())
            }
            (_, Value::Time(instant)) => Ok(time::datetime_in(self.model.zone.bind(py), instant)?),
            (_, Value::Double(number)) => Ok(PyFloat::new(py, number).into_any()),
            _ => Ok(self.none()),
        };
        match (form, field.shape) {
            _ if field.is_text() => self.text(&single(field, span)),
            (Form::Json, _) => self.json(field, span),
            (_, Shape::Single) => one(&single(field, span)),
            (_, Shape::List) => {
                let values: OrRaised<SmallVec<[_; 8]>> = elements(field, span).map(one).collect();
                list::of(py, values?.into_iter())
            }
            (_, Shape::Map) => {
                let values = dict::new(py)?;
                for (key, payload) in sorted_entries(field, span) {
                    dict::set(&values, &self.text(key)?, &one(payload)?)?;
                }
                Ok(values.into_any())
            }
        }
    }

    fn child(
        &self,
        model: &'static Model,
        api_version: Option<&'static str>,
        payload: &[u8],
    ) -> OrRaised<Object<'py>> {
        // A list's items get copies, so that one that is kept does not keep the whole reply.
        let is_shared = self.model.message.items().is_none()
            && self.bytes.as_ptr_range().contains(&payload.as_ptr());
        if is_shared {
            return Origin { model, api_version, bytes: payload, ..*self }.instance();
        }
        let owner = &bytes::new(self.owner.py(), payload)?;
        Origin { model, api_version, owner, bytes: owner.as_bytes(), ..*self }.instance()
    }

    fn json(&self, field: &'static Field, span: &[u8]) -> OrRaised<Object<'py>> {
        let options =
            Options { managed_fields: true, unknown_fields: false, only_set: self.is_sparse };
        let mut renderer = Renderer { sink: DictSink::new(self.owner.py(), span), options };
        let value = catch_out_of_memory(|| renderer.field(field, span));
        Ok(value.map_err(|error| decode_error(error.in_attribute(field)))?)
    }

    #[inline]
    fn text(&self, text: &[u8]) -> OrRaised<Object<'py>> {
        text_cache::short(self.owner.py(), text, self.bytes, replace_invalid)
    }

    #[inline]
    fn none(&self) -> Object<'py> {
        self.owner.py().None().into_bound(self.owner.py())
    }
}
