//! Making the package's plain Python values: named tuples, pictures and replays.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use super::args::Any;

/// A named tuple of `tilerules._records`.
pub struct Record {
    name: &'static str,
    class: PyOnceLock<Py<PyType>>,
}

impl Record {
    pub const fn new(name: &'static str) -> Self {
        Self { name, class: PyOnceLock::new() }
    }

    pub fn make<'py>(
        &self,
        py: Python<'py>,
        fields: impl IntoPyObject<'py, Target = PyTuple>,
    ) -> PyResult<Any<'py>> {
        // Calling `tuple.__new__` skips the class's own constructor, which is slow Python.
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let new = NEW.get_or_try_init(py, || {
            py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind)
        })?;
        new.bind(py).call1((self.class.import(py, "tilerules._records", self.name)?, fields))
    }
}

pub fn picture(py: Python<'_>, svg: String) -> PyResult<Any<'_>> {
    py.import("tilerules._display")?.call_method1("Picture", (svg,))
}

pub fn replay<'py>(py: Python<'py>, replay: &crate::render::Replay) -> PyResult<Any<'py>> {
    py.import("tilerules._display")?.call_method1("Replay", (replay.page(), replay.fragment()))
}

/// What `__reduce__` returns: a callable and its arguments.
pub type Reduced<'py> = (Any<'py>, Bound<'py, PyTuple>);

/// Pickles a value as a call of its class, or of one of the class's methods.
pub fn reduce<'py, Class: pyo3::PyTypeInfo>(
    py: Python<'py>,
    method: Option<&str>,
    arguments: impl IntoPyObject<'py, Target = PyTuple, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Reduced<'py>> {
    let class = py.get_type::<Class>().into_any();
    Ok((
        method.map_or(Ok(class.clone()), |method| class.getattr(method))?,
        arguments.into_pyobject(py)?,
    ))
}
