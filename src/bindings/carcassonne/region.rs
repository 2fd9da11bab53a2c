//! `Region`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFrozenSet, PyType};

use super::convert::spot_pair;
use super::names::Names;
use super::pickling;
use crate::bindings::args::Any;
use crate::bindings::plain::{Reduced, reduce};
use crate::carcassonne::Region;

/// A road, city, cloister or field as it was when asked for: the reason behind a score.
/// `str` says it in words.
#[pyclass(name = "Region", module = "tilerules.carcassonne", frozen)]
pub struct PyRegion {
    pub inner: Region,
    pub names: Names,
    /// Made once, since `square in region.tiles` is often asked in a loop.
    tiles: PyOnceLock<Py<PyFrozenSet>>,
}

/// The region with its players renumbered from one set of names to another.
pub fn renumbered(
    py: Python<'_>,
    mut region: Region,
    from: &Names,
    to: &mut Names,
) -> PyResult<Region> {
    for player in
        region.meeples.iter_mut().map(|meeple| &mut meeple.player).chain(&mut region.winners)
    {
        *player = to.id(from.name(py, *player))?;
    }
    Ok(region)
}

impl PyRegion {
    pub fn new(py: Python<'_>, region: Region, of_map: &Names) -> PyResult<Self> {
        let mut names = Names::numbered(py, 0)?;
        Ok(Self::named(renumbered(py, region, of_map, &mut names)?, names))
    }

    /// A region whose players are already numbered by `names`.
    pub fn named(inner: Region, names: Names) -> Self {
        Self { inner, names, tiles: PyOnceLock::new() }
    }

    fn winner_names(&self, py: Python<'_>) -> PyResult<String> {
        Ok(crate::words::clipped(&self.winners(py)?.repr()?.to_string_lossy(), 80))
    }
}

#[pymethods]
impl PyRegion {
    /// "road", "city", "cloister" or "field".
    #[getter]
    fn kind(&self) -> &'static str {
        self.inner.kind.name()
    }

    /// The `(x, y)` of each of its tiles. A cloister's include its filled neighbours.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let squares = self.inner.squares.iter().map(|square| (square.x, square.y));
        let make = || PyFrozenSet::new(py, squares).map(Bound::unbind);
        Ok(self.tiles.get_or_try_init(py, make)?.bind(py).clone())
    }

    /// One `(x, y, edge, number)` for each of its parts, sorted.
    #[getter]
    pub fn spots(&self) -> Vec<(i64, i64, &'static str, Option<u8>)> {
        let spots = self.inner.spots.iter().map(|&(square, spot)| (square, spot_pair(spot)));
        spots.map(|(square, (edge, number))| (square.x, square.y, edge, number)).collect()
    }

    /// Whether it is finished. A field never is.
    #[getter]
    fn complete(&self) -> bool {
        self.inner.complete
    }

    /// How many pennants a city has.
    #[getter]
    fn pennants(&self) -> usize {
        self.inner.pennants
    }

    /// Its meeples, sorted by square.
    #[getter]
    fn meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.names.meeples(py, &self.inner.meeples)
    }

    /// What it pays each winner: in full if it is complete, else at the end of the game.
    #[getter]
    fn points(&self) -> u64 {
        self.inner.points
    }

    /// The players with the most meeples in it, sorted.
    #[getter]
    pub fn winners<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.names.sorted(py, &self.inner.winners)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        pickling::region_state(py, self)?.eq(pickling::region_state(py, other)?)
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), &self.inner.spots)
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Region: {}, winners {}>", self.inner, self.winner_names(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, Some("_restore"), (pickling::region_state(py, self)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Self> {
        pickling::restore_region(state)
    }
}
