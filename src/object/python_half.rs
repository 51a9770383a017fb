//! The way to the parts of the package that are written in Python, on top of this module.
//!
//! The package hands over a function that gives them by name, so the core imports nothing of it,
//! and programs that meet no custom resource never load them.

use k8sfast_wire::Result;
use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::WrapException;
use crate::py::Object;

static LOADER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

pub static UNSTRUCTURED: Part = Part::named("Unstructured");
/// Unpickles a message of a custom resource.
pub static RESTORE_CUSTOM: Part = Part::named("restore");

#[pyfunction]
pub fn set_loader(loader: Object<'_>) {
    let _ = LOADER.set(loader.py(), loader.unbind());
}

pub struct Part {
    name: &'static str,
    loaded: PyOnceLock<Py<PyAny>>,
}

impl Part {
    const fn named(name: &'static str) -> Self {
        Self { name, loaded: PyOnceLock::new() }
    }

    pub fn get<'py>(&'static self, py: Python<'py>) -> Result<&'py Object<'py>> {
        if let Some(loaded) = self.loaded.get(py) {
            return Ok(loaded.bind(py));
        }
        // No lock is held while it imports, which can run any code.
        let loader = LOADER.get(py).ok_or_else(|| PyImportError::new_err("import k8sfast first"));
        let loaded = loader.and_then(|loader| loader.call1(py, (self.name,))).wrap_exception()?;
        Ok(self.loaded.get_or_init(py, || loaded).bind(py))
    }
}
