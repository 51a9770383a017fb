//! `k8sfast.Unknown`.

use k8sfast_wire::envelope::{self, Envelope};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::errors::{decode_error, encode_error};
use crate::py::{Object, bytes, catch_out_of_memory, text};

/// An envelope of a kind that the schema lacks. It encodes unchanged.
#[pyclass(frozen, module = "k8sfast")]
pub struct Unknown {
    envelope: Py<PyBytes>,
}

impl Unknown {
    pub fn from_checked(envelope: &Bound<'_, PyBytes>) -> Self {
        Self { envelope: envelope.clone().unbind() }
    }

    pub fn envelope<'a>(&'a self, py: Python<'_>) -> &'a [u8] {
        self.envelope.as_bytes(py)
    }

    /// The apiVersion, the kind and the object's bytes.
    fn parts(&self, py: Python<'_>) -> PyResult<[&[u8]; 3]> {
        let input = self.envelope(py);
        let envelope = Envelope::read(input).map_err(decode_error)?;
        Ok([envelope.api_version, envelope.kind, &input[envelope.object]])
    }
}

#[pymethods]
impl Unknown {
    #[new]
    fn new(api_version: &str, kind: &str, raw: &Object<'_>) -> PyResult<Self> {
        let (py, raw) = (raw.py(), bytes::frozen(raw)?);
        let raw = raw.as_bytes();
        let written = catch_out_of_memory(|| {
            bytes::build(py, raw.len(), |out| {
                envelope::write(out, api_version.as_bytes(), kind.as_bytes(), raw.len(), |out| {
                    out.put(raw);
                    Ok(())
                })
            })
        });
        Ok(Self::from_checked(&written.map_err(encode_error)??))
    }

    #[getter]
    fn api_version<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(text::new(py, self.parts(py)?[0])?)
    }

    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(text::new(py, self.parts(py)?[1])?)
    }

    /// The object's bytes, without the envelope.
    #[getter]
    fn raw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes::new(py, self.parts(py)?[2])
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.parts(py)? == other.parts(py)?)
    }

    /// The bytes may be secret, so only their size shows.
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (api_version, kind, size) =
            (self.api_version(py)?, self.kind(py)?, self.parts(py)?[2].len());
        Ok(format!("Unknown(api_version={api_version:?}, kind={kind:?}, raw=<{size} bytes>)"))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Object<'py>, (Py<PyBytes>,))> {
        Ok((slf.get_type().getattr("_restore")?, (slf.get().envelope.clone_ref(slf.py()),)))
    }

    /// Pickles name this method.
    #[classmethod]
    fn _restore(_: &Bound<'_, PyType>, envelope: &Bound<'_, PyBytes>) -> PyResult<Self> {
        Envelope::read(envelope.as_bytes()).map_err(decode_error)?;
        Ok(Self::from_checked(envelope))
    }
}
