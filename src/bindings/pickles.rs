//! What the classes' pickles have in common.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::args::{self, Any};
use super::errors::rules_error;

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

/// The version with which a pickled state begins. Stored pickles must open in every later release,
/// so a layout changes only with its version.
pub fn pickle_version(state: &Any<'_>) -> PyResult<i64> {
    match state.get_item(0).and_then(|version| args::int(&version, "the version")) {
        Ok(version @ (1..=3)) => Ok(version),
        Ok(other) => Err(rules_error(format!(
            "this release reads pickles of versions 1 to 3, not {other}; upgrade tilerules"
        ))),
        Err(_) => Err(rules_error("the pickled state has no version")),
    }
}

/// The items of a pickled state, its version first.
pub fn unpickle<'py, const COUNT: usize>(state: &Any<'py>) -> PyResult<[Any<'py>; COUNT]> {
    pickle_version(state)?;
    args::unpack(state, "the pickled state", "a tuple of this version's length")
}
