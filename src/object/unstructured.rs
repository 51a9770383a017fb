//! The way to `k8sfast.Unstructured`, which is written in Python on top of this module.
//!
//! The package hands over a function that gives the class, so the core imports nothing of it, and
//! programs that meet no custom resource never load it.

use k8sfast_json::parse::Author;
use k8sfast_wire::Result;
use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::WrapException;
use crate::py::Object;

static LOADER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// `loader` gives the class of the objects whose kinds the schema lacks.
#[pyfunction]
pub fn set_unstructured_loader(loader: Object<'_>) {
    let _ = LOADER.set(loader.py(), loader.unbind());
}

fn class(py: Python<'_>) -> Result<&Object<'_>> {
    if let Some(class) = CLASS.get(py) {
        return Ok(class.bind(py));
    }
    // No lock is held while it imports, which can run any code.
    let loader = LOADER.get(py).ok_or_else(|| PyImportError::new_err("import k8sfast first"));
    let class = loader.and_then(|loader| loader.call0(py)).wrap_exception()?;
    Ok(CLASS.get_or_init(py, || class).bind(py))
}

pub fn is_instance(object: &Object<'_>) -> Result<bool> {
    object.is_instance(class(object.py())?).wrap_exception()
}

/// `content` is plain JSON data that nobody else has.
pub fn new(content: Object<'_>, author: Author) -> Result<Object<'_>> {
    let author = match author {
        Author::Server => "server",
        Author::Person => "person",
        Author::Lenient => "lenient",
    };
    class(content.py())?.call_method1("_adopt", (content, author)).wrap_exception()
}
