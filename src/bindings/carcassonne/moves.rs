//! `Move`.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use super::convert::{self, SpotPair, spot_pair};
use crate::bindings::args::{self, Any};
use crate::bindings::errors::wrong_type;
use crate::bindings::plain::Reduced;
use crate::carcassonne::Move;

/// Where the current tile goes, and `meeple`, an `(edge, number)` pair or None.
#[pyclass(name = "Move", module = "tilerules.carcassonne", frozen)]
pub struct PyMove {
    pub inner: Move,
    /// `(x, y)` as given, where they may not fit in 64 bits.
    far: Option<Py<PyTuple>>,
}

impl From<Move> for PyMove {
    fn from(inner: Move) -> Self {
        Self { inner, far: None }
    }
}

pub fn chosen(value: &Any<'_>) -> PyResult<Move> {
    Ok(value.cast::<PyMove>().map_err(|_| wrong_type("move", "a Move", value))?.get().inner)
}

impl PyMove {
    fn square<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match &self.far {
            Some(given) => Ok(given.bind(py).clone()),
            None => (self.inner.square.x, self.inner.square.y).into_pyobject(py),
        }
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.rotation(), self.x(py)?, self.y(py)?, self.meeple()).into_pyobject(py)
    }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (rotation, x, y, meeple=None))]
    fn new(
        rotation: &Any<'_>,
        x: &Any<'_>,
        y: &Any<'_>,
        meeple: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let (rotation, square) = (convert::rotation(rotation)?, convert::square(x, y)?);
        let spot = |meeple| {
            let [edge, number] = args::unpack(meeple, "meeple", "(edge, number)")?;
            convert::spot(&edge, Some(&number))
        };
        let inner = Move { rotation, square, meeple: meeple.map(spot).transpose()? };
        if [square.x, square.y].iter().all(|number| ![i64::MIN, i64::MAX].contains(number)) {
            return Ok(inner.into());
        }
        let given = PyTuple::new(x.py(), [args::index(x, "x")?, args::index(y, "y")?])?;
        Ok(Self { inner, far: Some(given.unbind()) })
    }

    /// Quarter turns clockwise, 0 to 3.
    #[getter]
    fn rotation(&self) -> u8 {
        self.inner.rotation.turns()
    }

    /// The square's column, growing east.
    #[getter]
    fn x<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.square(py)?.get_item(0)
    }

    /// The square's row, growing north.
    #[getter]
    fn y<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.square(py)?.get_item(1)
    }

    /// `(edge, number)` with the edge's lower-case name, or None.
    #[getter]
    fn meeple(&self) -> Option<SpotPair> {
        self.inner.meeple.map(spot_pair)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.fields(py)?.try_iter()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.inner == other.inner
            && (self.far.is_none() || self.square(py)?.eq(other.square(py)?)?))
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), self.inner)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let shown = self.fields(py)?.get_slice(0, if self.inner.meeple.is_some() { 4 } else { 3 });
        Ok(format!("Move{}", shown.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Ok((py.get_type::<Self>().into_any(), self.fields(py)?))
    }
}
