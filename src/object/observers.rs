//! Tells the JSON views of an `Unstructured` of assignments to its typed metadata.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use super::Instance;
use crate::py::Object;

static OBSERVERS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();

/// A dict from the `id` of a message to a weak reference. The method `changed` of what that refers
/// to is called before and after each assignment to the message.
#[pyfunction]
pub fn observers(py: Python<'_>) -> Py<PyDict> {
    OBSERVERS.get_or_init(py, || PyDict::new(py).unbind()).clone_ref(py)
}

/// False for all but metadata, and for that too until the program has used a view.
#[inline(always)]
pub fn may_have_one(instance: &Instance<'_>) -> bool {
    OBSERVERS.get(instance.py()).is_some()
        && matches!(
            instance.message().name,
            "ObjectMeta" | "ListMeta" | "OwnerReference" | "ManagedFieldsEntry"
        )
}

#[cold]
pub fn around<T>(instance: &Instance<'_>, assign: impl FnOnce() -> T) -> PyResult<T> {
    let py = instance.py();
    let reference = observers(py).bind(py).get_item(instance.as_any().as_ptr().addr())?;
    let observer: Option<Object<'_>> = reference.map(|it| it.call0()).transpose()?;
    let Some(observer) = observer.filter(|it| !it.is_none()) else { return Ok(assign()) };
    observer.call_method0(intern!(py, "changed"))?;
    let result = assign();
    observer.call_method0(intern!(py, "changed")).map(|_| result)
}
