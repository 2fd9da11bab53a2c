//! `CarcassonneMap`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySet, PyType};

use super::convert::{self, SpotPair, edge_set, road_list, spot_pair, square, square_set};
use super::names::{self, Names};
use super::region::PyRegion;
use super::rules::{self, PyRules};
use super::{pickling, tile, view};
use crate::bindings::args::{self, Any};
use crate::bindings::errors::rules_error;
use crate::bindings::plain::{Reduced, picture, reduce};
use crate::carcassonne::{Map, Region, Tile};
use crate::render::carcassonne::{Highlight, Naming, View, map_svg, map_text};
use crate::words::counted;

/// Tiles and meeples, starting with tile01 at (0, 0). x grows east and y grows north.
///
/// A turn is `add_tile`, then `place_meeple` if wanted, then `score_completed` and
/// `recover_meeples` in either order. The map keeps no supply and no running score.
#[pyclass(name = "CarcassonneMap", module = "tilerules.carcassonne")]
pub struct PyMap {
    pub inner: Map,
    pub names: Names,
}

impl PyMap {
    fn named(&self, py: Python<'_>, regions: Vec<Region>) -> PyResult<Vec<PyRegion>> {
        regions.into_iter().map(|region| PyRegion::new(py, region, &self.names)).collect()
    }
}

#[pymethods]
#[allow(non_snake_case, reason = "the course names the arguments")]
impl PyMap {
    #[new]
    #[pyo3(signature = (rules=None))]
    fn new(py: Python<'_>, rules: Option<&Any<'_>>) -> PyResult<Self> {
        Ok(Self { inner: Map::new(rules::rules(rules)?), names: Names::numbered(py, 0)? })
    }

    /// The rules that it scores by.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.inner.rules())
    }

    /// The tile on a square, or None.
    fn get(&self, x: &Any<'_>, y: &Any<'_>) -> PyResult<Option<Tile>> {
        Ok(self.inner.get(square(x, y)?))
    }

    /// A new set of the `(x, y)` of every tile.
    fn get_all_coords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        square_set(py, self.inner.tiles().map(|(square, _)| square))
    }

    /// A new set of the empty squares that share a side with a tile.
    fn find_map_border<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        square_set(py, self.inner.border())
    }

    /// Adds a tile if it fits, and says whether it did.
    ///
    /// `tryOnly=True` only asks. `confirm=False` checks nothing: it places apart from the rest,
    /// against a wrong edge, or over a tile without a meeple.
    #[pyo3(signature = (x, y, tile, confirm=true, tryOnly=false))]
    fn add(
        &mut self,
        x: &Any<'_>,
        y: &Any<'_>,
        tile: &Any<'_>,
        #[pyo3(from_py_with = args::confirm)] confirm: bool,
        #[pyo3(from_py_with = args::try_only)] tryOnly: bool,
    ) -> PyResult<bool> {
        let (square, tile) = (square(x, y)?, tile::tile(tile)?);
        match (confirm, tryOnly) {
            (true, false) => Ok(self.inner.add(tile, square).is_ok()),
            (true, true) => Ok(self.inner.fits(tile, square)),
            (false, false) => Ok(self.inner.force(tile, square).map(|()| true)?),
            (false, true) => Err(rules_error(
                "confirm=False with tryOnly=True would neither check nor place the tile",
            )),
        }
    }

    /// `(x, y, from_side, to_side)` for each tile entered after leaving (x, y) by `side`, until
    /// an empty square, the road's end (`to_side` -1) or a full loop.
    fn trace_road_one_direction<'py>(
        &self,
        x: &Any<'py>,
        y: &Any<'_>,
        side: &Any<'_>,
    ) -> PyResult<Bound<'py, PyList>> {
        road_list(x.py(), self.inner.trace_road_one_direction(square(x, y)?, convert::side(side)?)?)
    }

    /// The whole road in the direction of `side`: the part behind, this tile, the part ahead.
    fn trace_road<'py>(
        &self,
        x: &Any<'py>,
        y: &Any<'_>,
        side: &Any<'_>,
    ) -> PyResult<Bound<'py, PyList>> {
        road_list(x.py(), self.inner.trace_road(square(x, y)?, convert::side(side)?)?)
    }

    /// Whether the city is complete, and the set of its `(x, y, side)` edges.
    fn trace_city<'py>(
        &self,
        x: &Any<'py>,
        y: &Any<'_>,
        side: &Any<'_>,
    ) -> PyResult<(bool, Bound<'py, PySet>)> {
        let city = self.inner.trace_city(square(x, y)?, convert::side(side)?)?;
        Ok((city.complete, edge_set(x.py(), &city.edges)?))
    }

    /// Adds a tile, a letter or a name such as "tile13", turned further by `rotation`.
    /// Raises IllegalMoveError if it does not fit.
    fn add_tile(
        &mut self,
        tile: &Any<'_>,
        rotation: &Any<'_>,
        x: &Any<'_>,
        y: &Any<'_>,
    ) -> PyResult<()> {
        let tile = tile::tile(tile)?.rotated(convert::rotation(rotation)?);
        Ok(self.inner.add(tile, square(x, y)?)?)
    }

    /// A sorted list of `(rotation, x, y)` for `add_tile`, each distinct face once per square.
    fn legal_placements(&self, tile: &Any<'_>) -> PyResult<Vec<(u8, i64, i64)>> {
        let placements = self.inner.legal_placements(tile::tile(tile)?).into_iter();
        Ok(placements.map(|at| (at.rotation.turns(), at.square.x, at.square.y)).collect())
    }

    /// Puts a meeple on the just-placed tile, or raises IllegalMoveError.
    ///
    /// `edge` is "top", "right", "bottom", "left" or "center", after rotation. A road edge needs
    /// `number`: 0, 1 or 2 going clockwise, where 1 is the road.
    #[pyo3(signature = (player, edge, number=None))]
    fn place_meeple(
        &mut self,
        player: &Any<'_>,
        edge: &Any<'_>,
        number: Option<&Any<'_>>,
    ) -> PyResult<()> {
        let (player, spot) = (names::player(player)?, convert::try_spot(edge, number)?);
        self.inner.check_meeple_allowed()?;
        let spot = spot?;
        self.inner.check_meeple(spot)?;
        Ok(self.inner.place_meeple(self.names.id(&player)?, spot)?)
    }

    /// One `(edge, number)` for each free region of the just-placed tile.
    fn legal_meeple_spots(&self) -> Vec<SpotPair> {
        self.inner.legal_meeple_spots().into_iter().map(spot_pair).collect()
    }

    /// `{player: points}` for the regions that the just-placed tile completed.
    fn score_completed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.names.scores(py, self.inner.score_completed())
    }

    /// Takes the meeples off all completed regions, and returns them sorted by square.
    fn recover_meeples<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.names.meeples(py, &self.inner.recover_meeples())
    }

    /// `{player: points}` for fields and incomplete regions, as if the game were over.
    fn score_final<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.names.scores(py, self.inner.score_final())
    }

    /// The meeples on the map, sorted by square.
    fn meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.names.meeples(py, &self.inner.meeples())
    }

    /// Every road, city, cloister and field.
    fn regions(&self, py: Python<'_>) -> PyResult<Vec<PyRegion>> {
        self.named(py, self.inner.regions())
    }

    /// The regions that the just-placed tile completed; the same after their meeples are recovered.
    fn completed_regions(&self, py: Python<'_>) -> PyResult<Vec<PyRegion>> {
        self.named(py, self.inner.completed_regions())
    }

    /// The region at a spot of any tile, named as for `place_meeple`.
    #[pyo3(signature = (x, y, edge, number=None))]
    fn region_at(
        &self,
        x: &Any<'_>,
        y: &Any<'_>,
        edge: &Any<'_>,
        number: Option<&Any<'_>>,
    ) -> PyResult<PyRegion> {
        PyRegion::new(
            x.py(),
            self.inner.region_at(square(x, y)?, convert::spot(edge, number)?)?,
            &self.names,
        )
    }

    /// A picture of the map, `size` pixels a tile.
    ///
    /// `highlight` is the result of a trace, a Region, or a list of regions, placements, moves or
    /// squares. `placements` is a tile whose legal placements are marked. `spots=True` names the
    /// legal meeple spots. `window` is `(x_min, y_min, x_max, y_max)`.
    #[pyo3(signature = (highlight=None, *, placements=None, spots=false, window=None, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        highlight: Option<&Any<'_>>,
        placements: Option<&Any<'_>>,
        #[pyo3(from_py_with = args::spots)] spots: bool,
        window: Option<&Any<'_>>,
        size: Option<&Any<'_>>,
    ) -> PyResult<Any<'py>> {
        let mut names = self.names.copy(py)?;
        let mut view = view::view(highlight, window, size, &mut names)?;
        view.placements = placements.map(tile::tile).transpose()?;
        if spots {
            view.highlights
                .push(Highlight::Spots(self.inner.last_square(), self.inner.legal_meeple_spots()));
        }
        picture(py, map_svg(&self.inner, &names.roster(py), &view))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> String {
        map_svg(&self.inner, &self.names.roster(py), &View::default())
    }

    /// The text diagram, with the course's tile numbers in place of letters.
    fn _course_diagram(&self, py: Python<'_>) -> String {
        map_text(&self.inner, &self.names.roster(py), Naming::Course)
    }

    fn __str__(&self, py: Python<'_>) -> String {
        map_text(&self.inner, &self.names.roster(py), Naming::Letters)
    }

    fn __repr__(&self) -> String {
        let (tiles, meeples) = (self.inner.tile_count(), self.inner.meeple_count());
        format!("<CarcassonneMap: {}, {}>", counted(tiles, "tile"), counted(meeples, "meeple"))
    }

    fn __len__(&self) -> usize {
        self.inner.tile_count()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let theirs = self.names.ids_in(py, &other.names)?;
        Ok(self.inner.same_as(&other.inner, |own, other| theirs[own as usize] == other))
    }

    /// An independent copy, with the turn under way.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self { inner: self.inner.clone(), names: self.names.copy(py)? })
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Any<'_>) -> PyResult<Self> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, Some("_restore"), (pickling::map_state(py, self)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Self> {
        pickling::restore_map(state)
    }
}
