//! A count that threads share without a lock, which `fork` could leave held.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;

#[pyclass(frozen, module = "k8sfast._core.official")]
pub struct Counter(AtomicU64);

#[pymethods]
impl Counter {
    #[new]
    fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    fn add(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    #[getter]
    fn value(&self) -> u64 {
        self.0.load(Relaxed)
    }
}
