//! `Region`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFrozenSet, PyList, PyType};

use super::convert::{Placed, goods_dict, spot_list};
use super::names::Names;
use super::region_pickles;
use crate::bindings::args::Any;
use crate::bindings::errors::rules_error;
use crate::bindings::pickles::{Reduced, reduce};
use crate::carcassonne::{Borders, Region};
use crate::words::clipped;

/// A whole road, city, cloister, garden or field, across all its tiles.
///
/// A map's `regions` and `region_at` return these. A region does not change when its map changes
/// later. `str(region)` describes it in words.
///
/// >>> from tilerules.carcassonne import CarcassonneMap
/// >>> city = CarcassonneMap().region_at(0, 0, "top")
/// >>> city.kind, city.complete, city.points
/// ('city', False, 1)
#[pyclass(name = "Region", module = "tilerules.carcassonne", frozen)]
pub struct PyRegion {
    inner: Arc<Region>,
    names: Names,
    /// The sets are made once, since `in` is often asked of them in a loop.
    tiles: PyOnceLock<Py<PyFrozenSet>>,
    open_edges: PyOnceLock<Py<PyFrozenSet>>,
}

impl PyRegion {
    pub fn new(py: Python<'_>, inner: Arc<Region>, names: &Names) -> Self {
        Self {
            inner,
            names: names.share(py),
            tiles: PyOnceLock::new(),
            open_edges: PyOnceLock::new(),
        }
    }

    pub fn all(py: Python<'_>, regions: Vec<Arc<Region>>, names: &Names) -> Vec<Self> {
        regions.into_iter().map(|region| Self::new(py, region, names)).collect()
    }

    /// The region with its players numbered by other names, to which they are added.
    pub fn among(&self, py: Python<'_>, names: &Names) -> PyResult<Region> {
        names.adopt(py, &self.inner, &self.names)
    }

    fn borders(&self) -> PyResult<&Borders> {
        let advice = "ask the map for the region again";
        let unknown = || {
            rules_error(format!(
                "this region comes from an old pickle (version 1), which did not store that: {advice}"
            ))
        };
        self.inner.borders.as_ref().ok_or_else(unknown)
    }
}

#[pymethods]
impl PyRegion {
    /// "road", "city", "cloister", "garden" or "field".
    #[getter]
    fn kind(&self) -> &'static str {
        self.inner.kind.name()
    }

    /// The `(x, y)` of each of its tiles. For a cloister, this includes the tiles around it.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let squares = self.inner.squares.iter().map(|square| (square.x, square.y));
        let make = || PyFrozenSet::new(py, squares).map(Bound::unbind);
        Ok(self.tiles.get_or_try_init(py, make)?.bind(py).clone())
    }

    /// One `(x, y, edge, number)` for each of its parts, sorted.
    #[getter]
    fn spots(&self) -> Vec<Placed> {
        spot_list(&self.inner.spots)
    }

    /// The `(x, y, side)` of each edge where it is still open, because no matching tile is there.
    #[getter]
    fn open_edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let edges = self.borders()?.open_edges.iter().map(|&(at, side)| (at.x, at.y, side.index()));
        let make = || PyFrozenSet::new(py, edges).map(Bound::unbind);
        Ok(self.open_edges.get_or_try_init(py, make)?.bind(py).clone())
    }

    /// For a field, the Region of each city that it touches, complete or not.
    #[getter]
    fn cities(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        Ok(Self::all(py, self.borders()?.cities.clone(), &self.names))
    }

    /// Whether it is complete. A field is never complete.
    #[getter]
    fn complete(&self) -> bool {
        self.inner.complete
    }

    /// How many pennants a city has.
    #[getter]
    fn pennants(&self) -> usize {
        self.inner.pennants
    }

    /// Whether a road has an inn.
    #[getter]
    fn has_inn(&self) -> bool {
        self.inner.has_inn
    }

    /// Whether a city has a cathedral.
    #[getter]
    fn has_cathedral(&self) -> bool {
        self.inner.has_cathedral
    }

    /// How many symbols of "wine", "grain" and "cloth" a city has.
    #[getter]
    fn goods<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        goods_dict(py, self.inner.goods)
    }

    /// Its meeples, sorted by square.
    #[getter]
    fn meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.names.meeples(py, &self.inner.meeples)
    }

    /// The points for each of its winners, without a pig's bonus. For an incomplete region, these
    /// are the points at the end of the game.
    #[getter]
    fn points(&self) -> u64 {
        self.inner.points
    }

    /// The players who have the most meeples in it, sorted.
    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.names.sorted(py, &self.inner.winners)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        self.inner.same_as(&other.inner, |player| self.names.id_in(py, &other.names, player))
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), &self.inner.spots)
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let winners = clipped(&self.winners(py)?.repr()?.to_string_lossy(), 80);
        Ok(format!("<Region: {}, winners {winners}>", self.inner))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(
            py,
            Some("_restore"),
            (region_pickles::state(py, &self.inner, &self.names)?,),
        )
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Self> {
        let names = Names::new(state.py());
        Ok(Self::new(state.py(), region_pickles::restore(state, &names)?.into(), &names))
    }
}
