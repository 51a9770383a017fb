//! `k8sfast._core`: the Python binding.

mod arrow;
mod catalog;
mod codec;
mod custom;
mod dicts;
mod errors;
mod formats;
mod object;
mod py;
mod streams;
mod yaml;

use pyo3::prelude::*;

#[pymodule(gil_used = false)]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    py::interpreter::claim(module.py())?;
    object::check_collector(module.py())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<object::Base>()?;
    module.add_class::<object::Unknown>()?;
    errors::register(module)?;
    arrow::register(module)?;
    catalog::register(module)?;
    formats::register(module)?;
    codec::register(module)?;
    custom::register(module)?;
    streams::register(module)?;
    yaml::register(module)
}
