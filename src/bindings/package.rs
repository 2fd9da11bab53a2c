//! The Python half of the package, which hands its classes and helpers over when it is imported.

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Package {
    pub rules_error: Py<PyType>,
    pub illegal_move_error: Py<PyType>,
    pub format_error: Py<PyType>,
    pub saved_move_error: Py<PyType>,
    pub award: Py<PyType>,
    pub carcassonne_turn: Py<PyType>,
    pub meeple: Py<PyType>,
    pub other_figure: Py<PyType>,
    pub tile_id: Py<PyType>,
    pub tsuro_turn: Py<PyType>,
    pub turn_result: Py<PyType>,
    pub picture: Py<PyAny>,
    pub replay: Py<PyAny>,
    /// Makes the callback for a run's progress.
    pub watcher: Py<PyAny>,
}

static PACKAGE: PyOnceLock<Package> = PyOnceLock::new();

/// Takes the package's classes and helpers. Only the first call counts.
#[pyfunction]
pub fn connect(py: Python<'_>, parts: Package) {
    PACKAGE.get_or_init(py, || parts);
}

pub fn package(py: Python<'_>) -> PyResult<&'static Package> {
    PACKAGE.get(py).ok_or_else(|| PyImportError::new_err("import tilerules before its extension"))
}
