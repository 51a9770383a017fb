//! `k8sfast._core.cache`: an informer's store as a Python class.

mod indexes;
mod scope;
mod store;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<store::Store>()?;
    module.add_class::<store::Feed>()
}
