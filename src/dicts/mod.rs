//! Python's dicts and lists as a source and a destination of JSON.

mod input;
mod sink;
mod templates;

use k8sfast_json::Reader;
use k8sfast_wire::{Depth, Result};
use pyo3::Python;

use crate::py::{Object, collector};
pub use input::{DictInput, decimal_text};
pub use sink::DictSink;

/// The plain data of a JSON text.
pub fn parse<'py>(py: Python<'py>, json: &[u8]) -> Result<Object<'py>> {
    collector::paused(py, || Reader::transcribe_all(json, &mut DictSink::new(py, json), &[]))
}

/// A deep copy in plain JSON types.
pub fn copy<'py>(value: &Object<'py>) -> Result<Object<'py>> {
    k8sfast_json::transcribe(
        &mut DictInput::new(value),
        &mut DictSink::new(value.py(), &[]),
        &[],
        Depth::TOP,
    )
}
