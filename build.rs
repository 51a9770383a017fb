//! Makes flags such as `Py_GIL_DISABLED` available to `cfg`.

fn main() {
    pyo3_build_config::use_pyo3_cfgs();
}
