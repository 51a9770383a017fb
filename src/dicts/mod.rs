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
    parse_noting_numbers(py, json).map(|(value, _)| value)
}

/// As [`parse`], and whether the text has a number that the data may print otherwise.
pub fn parse_noting_numbers<'py>(py: Python<'py>, json: &[u8]) -> Result<(Object<'py>, bool)> {
    let mut sink = DictSink::new(py, json);
    let value = collector::paused(py, || Reader::transcribe_all(json, &mut sink, &[]))?;
    Ok((value, sink.may_respell))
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
