//! The short name of a type that every binding uses.

/// Any Python object.
pub type Object<'py> = pyo3::Bound<'py, pyo3::PyAny>;
