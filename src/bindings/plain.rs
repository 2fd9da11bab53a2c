//! Making the package's plain Python values: named tuples, pictures and replays.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use super::args::Any;
use super::package::{Package, package};

/// An instance of one of the package's named tuples.
pub fn record<'py>(
    py: Python<'py>,
    class: impl FnOnce(&Package) -> &Py<PyType>,
    fields: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Any<'py>> {
    // Calling `tuple.__new__` skips the class's own constructor, which is slow Python.
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let new =
        NEW.get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?;
    new.bind(py).call1((class(package(py)?), fields))
}

pub fn picture(py: Python<'_>, svg: String) -> PyResult<Any<'_>> {
    package(py)?.picture.bind(py).call1((svg,))
}

pub fn replay<'py>(py: Python<'py>, replay: &crate::render::Replay) -> PyResult<Any<'py>> {
    package(py)?.replay.bind(py).call1((replay.page(), replay.fragment()))
}
