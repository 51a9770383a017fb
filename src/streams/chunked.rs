//! HTTP's chunked encoding, for the blocking client.

use k8sfast_wire::stream;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::decode_error;
use crate::py::{bytes, catch_out_of_memory};

#[pyclass(module = "k8sfast._core")]
#[derive(Default)]
pub struct ChunkedBody(stream::ChunkedBody);

#[pymethods]
impl ChunkedBody {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The part of the body that `data` holds. Damage raises DecodeError.
    fn feed<'py>(&mut self, py: Python<'py>, data: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
        catch_out_of_memory(|| bytes::build(py, data.len(), |out| self.0.feed(data, out)))
            .map_err(decode_error)?
    }

    #[getter]
    fn has_ended(&self) -> bool {
        self.0.has_ended()
    }
}
