//! `k8sfast.Message`: the methods that every message class inherits.

use k8sfast_json::Sink;
use k8sfast_json::Writer;
use k8sfast_json::parse::Author;
use k8sfast_json::render::Renderer;
use k8sfast_wire::check::check;
use k8sfast_wire::{Buffer, Depth, LARGE, Result};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyTuple, PyType};

use super::convert::any_text;
use super::encode::{self, Wire};
use super::equal::equal;
use super::{Class, Instance, copy, open, read, repr};
use crate::dicts::DictSink;
use crate::errors::{
    assignment_error, catch_out_of_memory, decode_error, encode_error, wrong_type,
};
use crate::py::{Object, bytes};

/// The base of every message class.
#[pyclass(name = "Message", module = "k8sfast", subclass, frozen, immutable_type)]
pub struct Base;

#[inline]
pub fn instance<'a, 'py>(object: &'a Object<'py>) -> PyResult<&'a Instance<'py>> {
    Instance::cast(object).ok_or_else(|| assignment_error(wrong_type("a k8sfast message", object)))
}

#[pymethods]
impl Base {
    /// Decodes the bare message, which has no envelope.
    #[classmethod]
    #[pyo3(signature = (data, /))]
    fn from_bytes<'py>(class: &Bound<'py, PyType>, data: &Object<'py>) -> PyResult<Object<'py>> {
        let (message, input) = (Class::from_python(class)?.message, bytes::frozen(data)?);
        let data = input.as_bytes();
        open::sized(class.py(), data.len(), || check(message, data))
            .map_err(|error| k8sfast_wire::envelope::explain_bare(error, data).located(data, 0))
            .and_then(|()| {
                catch_out_of_memory(|| open::checked(input.clone(), message, None, false))
            })
            .map_err(decode_error)
    }

    /// Encodes the bare message, with no envelope.
    fn to_bytes<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyBytes>> {
        let instance = instance(slf)?;
        catch_out_of_memory(|| {
            bytes::build(slf.py(), encode::guess(instance), |out| encode::bare(out, instance))
        })
        .map_err(encode_error)?
    }

    /// Makes a message of a manifest-shaped dict. Unknown keys are refused if `strict`, else kept.
    #[classmethod]
    #[pyo3(signature = (manifest, /, *, strict = true))]
    fn from_dict<'py>(
        class: &Bound<'py, PyType>,
        manifest: &Object<'py>,
        strict: bool,
    ) -> PyResult<Object<'py>> {
        let message = Class::from_python(class)?.message;
        crate::codec::from_mapping(manifest, Some(message), Author::person(strict))
    }

    /// The object as the API server prints it, in plain dicts and lists.
    #[pyo3(signature = (*, managed_fields = true, unknown_fields = true))]
    fn to_dict<'py>(
        slf: &Bound<'py, Self>,
        managed_fields: bool,
        unknown_fields: bool,
    ) -> PyResult<Object<'py>> {
        let printable = Printable::of(slf)?;
        catch_out_of_memory(|| {
            printable
                .rendering(managed_fields, unknown_fields)?
                .into(DictSink::new(slf.py(), printable.wire.bytes()))
        })
        .map_err(encode_error)
    }

    /// The object as the API server prints it, as compact JSON.
    #[pyo3(signature = (*, managed_fields = true, unknown_fields = true))]
    fn to_json<'py>(
        slf: &Bound<'py, Self>,
        managed_fields: bool,
        unknown_fields: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, printable) = (slf.py(), Printable::of(slf)?);
        catch_out_of_memory(|| {
            let rendering = printable.rendering(managed_fields, unknown_fields)?;
            let guess = rendering.bytes.len() * 2;
            let write = |out: &mut Buffer<'_>| rendering.into(Writer::new(out));
            if guess < LARGE {
                return bytes::build(py, guess, write);
            }
            Ok(bytes::new(py, &py.detach(|| Buffer::collect(guess, write))?))
        })
        .map_err(encode_error)?
    }

    fn __eq__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, this) = (slf.py(), instance(slf)?);
        let Some(that) = Instance::cast_to(other, this.message()) else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        let equal =
            slf.is(other) || catch_out_of_memory(|| equal(this, that)).map_err(encode_error)?;
        Ok(PyBool::new(py, equal).to_owned().into_any())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        repr::repr(instance(slf)?).map_err(encode_error)
    }

    fn __copy__<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        copy::shallow(instance(slf)?).map(Instance::into_any).map_err(encode_error)
    }

    fn __deepcopy__<'py>(
        slf: &Bound<'py, Self>,
        memo: &Bound<'py, PyDict>,
    ) -> PyResult<Object<'py>> {
        copy::deep(instance(slf)?.as_any(), memo, Depth::TOP).map_err(encode_error)
    }

    /// A pickle is a call of `restore` with the message's proto name and bytes, and the apiVersion
    /// of a meta kind.
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        static RESTORE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (py, instance) = (slf.py(), instance(slf)?);
        let write = |out: &mut Buffer<'_>| encode::own(out, instance).map(drop);
        let data = catch_out_of_memory(|| bytes::build(py, encode::guess(instance), write))
            .map_err(encode_error)??;
        let name = slf.get_type().getattr(pyo3::intern!(py, "__proto_name__"))?;
        let arguments = match instance.class().api_version_slot() {
            Some(_) => PyTuple::new(py, [name, data.into_any(), read::api_version(instance)]),
            None => PyTuple::new(py, [name, data.into_any()]),
        };
        Ok((RESTORE.import(py, "k8sfast._core", "restore")?.clone(), arguments?))
    }
}

/// What JSON is made from.
struct Printable<'py> {
    message: &'static k8sfast_schema::Message,
    api_version: Option<Object<'py>>,
    wire: Wire,
}

/// The same as plain bytes, which need no interpreter.
#[derive(Clone, Copy)]
struct Rendering<'a> {
    message: &'static k8sfast_schema::Message,
    api_version: Option<&'a [u8]>,
    bytes: &'a [u8],
    managed_fields: bool,
    unknown_fields: bool,
}

impl<'py> Printable<'py> {
    fn of(object: &Object<'py>) -> PyResult<Self> {
        let instance = instance(object)?;
        let message = instance.message();
        let wire = catch_out_of_memory(|| Wire::of(instance)).map_err(encode_error)?;
        Ok(Self { message, api_version: message.kind.map(|_| read::api_version(instance)), wire })
    }

    fn rendering(&self, managed_fields: bool, unknown_fields: bool) -> Result<Rendering<'_>> {
        let api_version = self.api_version.as_ref().map(any_text).transpose()?;
        Ok(Rendering {
            message: self.message,
            api_version,
            bytes: self.wire.bytes(),
            managed_fields,
            unknown_fields,
        })
    }
}

impl Rendering<'_> {
    fn into<S: Sink>(self, sink: S) -> Result<S::Value> {
        let Self { managed_fields, unknown_fields, .. } = self;
        Renderer { sink, managed_fields, unknown_fields }.message(
            self.message,
            self.api_version,
            self.bytes,
        )
    }
}
