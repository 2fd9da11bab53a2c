//! `CarcassonneMap`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySet, PyType};

use super::convert::{
    EdgeName, SpotPair, Third, edge_set, road_list, spot, spot_pair, square, square_set,
};
use super::names::{Names, Player};
use super::region::PyRegion;
use super::rules::PyRules;
use super::tile::GivenTile;
use super::{awards, map_pickles, view};
use crate::bindings::args::{self, Any, Document, Size, X, Y};
use crate::bindings::errors::rules_error;
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::picture;
use crate::bindings::shared::Shared;
use crate::carcassonne::{Award, Edge, Figure, Map, PlayerId, Rotation, Rules, Side, Square, Tile};
use crate::render::carcassonne::{Highlight, Naming, View, Window, map_svg, map_text};
use crate::render::image;
use crate::words::counted;

/// The most tiles, and the most meeples, that `from_position` takes.
const MAX_IN_POSITION: usize = 10_000_000;

/// A Carcassonne map: the tiles on the table, and the meeples on them. A new one has tile01 at (0,
/// 0). x grows east and y grows north.
///
/// A turn is `add_tile`, then `place_meeple` if wanted, then `score_completed` and
/// `recover_meeples` in either order. The map keeps no supply and no running score.
#[pyclass(name = "CarcassonneMap", module = "tilerules.carcassonne", frozen)]
pub struct PyMap {
    pub map: Shared<Map>,
    pub names: Names,
}

impl PyMap {
    pub fn named(map: Map, names: Names) -> Self {
        Self { map: Shared::new(map), names }
    }

    fn award_records<'py>(&self, py: Python<'py>, awards: Vec<Award>) -> PyResult<Vec<Any<'py>>> {
        let awards: Vec<_> = awards.into_iter().map(|award| (None, award)).collect();
        awards::records(py, &awards, &self.names, &self.names)
    }
}

/// `place_meeple("left", 1)` reads as a player called "left" on side 1, but hardly means that.
fn check_player_is_given(player: &Any<'_>, edge: &Any<'_>) -> PyResult<()> {
    let is_an_edge = player.extract::<&str>().is_ok_and(|name| Edge::from_name(name).is_ok());
    match edge.extract::<i64>() {
        Ok(number @ 0..=2) if is_an_edge => Err(rules_error(format!(
            "the player comes first, as in place_meeple(\"red\", {0}, {number}). If a player is called {0}, give the edge by its name",
            player.repr()?
        ))),
        _ => Ok(()),
    }
}

#[pymethods]
#[allow(non_snake_case, reason = "the course names the arguments")]
impl PyMap {
    #[new]
    #[pyo3(signature = (rules=None))]
    fn new(py: Python<'_>, rules: Option<Rules>) -> Self {
        Self::named(Map::new(rules.unwrap_or_default()), Names::new(py))
    }

    /// A table as it lies: `{(x, y): tile}`, and `(player, x, y, edge, number)` for each meeple,
    /// with its figure as an optional sixth. Order does not matter, and no start tile is needed.
    ///
    /// Until a tile is added, `score_completed` counts every completed region with meeples in it.
    #[staticmethod]
    #[pyo3(signature = (tiles, meeples=None, rules=None), text_signature = "(tiles, meeples=(), rules=None)")]
    fn from_position(
        tiles: &Any<'_>,
        meeples: Option<&Any<'_>>,
        rules: Option<Rules>,
    ) -> PyResult<Self> {
        let (rules, names) = (rules.unwrap_or_default(), Names::new(tiles.py()));
        let tiles = args::entries_within(tiles, "tiles", MAX_IN_POSITION, |square, tile| {
            Ok((square.extract::<Square>()?, tile.extract::<GivenTile>()?.under(&rules)?))
        })?;
        let meeples =
            meeples.map_or(Ok(Vec::new()), |all| names.read_meeples(all, MAX_IN_POSITION))?;
        Ok(Self::named(Map::from_position(rules, tiles, &meeples)?, names))
    }

    /// Reads rows of tiles such as "D0 U1", with "." for an empty square, and lines such as
    /// "meeple red (0, 0) top". Raises FormatError, which gives the line and column.
    #[staticmethod]
    #[pyo3(signature = (text, rules=None))]
    fn from_notation(py: Python<'_>, text: Document, rules: Option<Rules>) -> PyResult<Self> {
        let (map, names) = Map::from_notation(&text.0, rules)?;
        Ok(Self::named(map, Names::of(py, &names)?))
    }

    /// A short text from which `from_notation` makes an equal map.
    fn to_notation(&self, py: Python<'_>) -> PyResult<String> {
        let map = self.map.read();
        Ok(map.to_notation(&self.names.plain(py)?)?)
    }

    /// The rules that it scores by.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.map.read().rules().clone())
    }

    /// The tile on a square, or None.
    fn get(&self, x: X, y: Y) -> Option<Tile> {
        self.map.read().get(square(x, y))
    }

    /// A new set of the `(x, y)` of every tile.
    fn get_all_coords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        square_set(py, self.map.read().tiles().map(|(square, _)| square))
    }

    /// A new set of the empty squares that share a side with a tile.
    fn find_map_border<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        square_set(py, self.map.read().border())
    }

    /// Adds a tile if it fits, and says whether it did.
    ///
    /// `tryOnly=True` only asks. `confirm=False` checks nothing: it places apart from the rest,
    /// against a wrong edge, or over a tile without a meeple.
    #[pyo3(signature = (x, y, tile, confirm=true, tryOnly=false))]
    fn add(
        &self,
        x: X,
        y: Y,
        tile: GivenTile,
        #[pyo3(from_py_with = args::confirm)] confirm: bool,
        #[pyo3(from_py_with = args::try_only)] tryOnly: bool,
    ) -> PyResult<bool> {
        let mut map = self.map.write();
        let (square, tile) = (square(x, y), tile.under(map.rules())?);
        match (confirm, tryOnly) {
            (true, false) => Ok(map.add(tile, square).is_ok()),
            (true, true) => Ok(map.fits(tile, square)),
            (false, false) => Ok(map.force(tile, square).map(|()| true)?),
            (false, true) => Err(rules_error(
                "confirm=False with tryOnly=True would neither check nor place the tile",
            )),
        }
    }

    /// Follows the road that leaves (x, y) by `side`, and returns a list of its steps.
    ///
    /// A step is `(x, y, from_side, to_side)` for each tile that the road enters. It stops at an
    /// empty square, at the road's end (`to_side` is -1), or after a full loop.
    fn trace_road_one_direction<'py>(
        &self,
        py: Python<'py>,
        x: X,
        y: Y,
        side: Side,
    ) -> PyResult<Bound<'py, PyList>> {
        road_list(py, self.map.read().trace_road_one_direction(square(x, y), side)?)
    }

    /// The steps of the whole road, in the direction of `side`: the part behind this tile, the tile
    /// itself, and the part ahead.
    fn trace_road<'py>(
        &self,
        py: Python<'py>,
        x: X,
        y: Y,
        side: Side,
    ) -> PyResult<Bound<'py, PyList>> {
        road_list(py, self.map.read().trace_road(square(x, y), side)?)
    }

    /// Finds the city at a side of a tile. Returns whether it is complete, and the set of its `(x,
    /// y, side)` edges.
    fn trace_city<'py>(
        &self,
        py: Python<'py>,
        x: X,
        y: Y,
        side: Side,
    ) -> PyResult<(bool, Bound<'py, PySet>)> {
        let city = self.map.read().trace_city(square(x, y), side)?;
        Ok((city.complete, edge_set(py, &city.edges)?))
    }

    /// Adds a tile, a letter or a name such as "tile13", turned further by `rotation`.
    /// Raises IllegalMoveError if it does not fit.
    fn add_tile(&self, tile: GivenTile, rotation: Rotation, x: X, y: Y) -> PyResult<()> {
        let mut map = self.map.write();
        let turned =
            tile.under(map.rules())?.rotated(tile.clockwise(rotation, map.rules().tiles()));
        Ok(map
            .add(turned, square(x, y))
            .map_err(|error| error.called(tile.at_rotation(rotation)))?)
    }

    /// Every way to lay a tile, as a sorted list of `(rotation, x, y)` for `add_tile`. Rotations
    /// that look alike are listed once.
    fn legal_placements(&self, tile: GivenTile) -> PyResult<Vec<(u8, i64, i64)>> {
        let map = self.map.read();
        let (kind, tiles) = (tile.under(map.rules())?, map.rules().tiles());
        let turns = |rotation| tile.clockwise(rotation, tiles).turns() % kind.faces().len() as u8;
        let placements = map.legal_placements(kind).into_iter();
        let mut plain: Vec<_> =
            placements.map(|at| (turns(at.rotation), at.square.x, at.square.y)).collect();
        plain.sort();
        Ok(plain)
    }

    /// Puts a meeple on the just-placed tile, or raises IllegalMoveError.
    ///
    /// `edge` is "top", "right", "bottom", "left", "center" or "inner", after rotation. A road or
    /// river edge needs `number`: 0, 1 or 2 going clockwise, where 1 is the road. With expansions,
    /// `figure` may be "big", "abbot", "builder" or "pig".
    #[pyo3(
        signature = (player, edge, number=None, *, figure=Figure::Meeple),
        text_signature = "($self, player, edge, number=None, *, figure='meeple')"
    )]
    fn place_meeple(
        &self,
        py: Python<'_>,
        player: Player,
        edge: &Any<'_>,
        number: Option<Third>,
        figure: Figure,
    ) -> PyResult<()> {
        let (name, id) = (player.0.bind(py), self.names.peek(player.0.bind(py))?);
        if number.is_none() {
            check_player_is_given(name, edge)?;
        }
        let edge = edge.extract()?;
        self.map.read().check_meeple_allowed()?;
        let spot = spot(edge, number)?;
        // A refused call must not even leave a name behind.
        self.map.read().check_meeple(id, spot, figure)?;
        let id = self.names.id(name)?;
        Ok(self.map.write().place_meeple(id, spot, figure)?)
    }

    /// Where a figure may go on the tile just laid: one `(edge, number)` for each region. A builder
    /// or a pig needs its `player`.
    #[pyo3(
        signature = (player=None, *, figure=Figure::Meeple),
        text_signature = "($self, player=None, *, figure='meeple')"
    )]
    fn legal_meeple_spots(
        &self,
        py: Python<'_>,
        player: Option<Player>,
        figure: Figure,
    ) -> PyResult<Vec<SpotPair>> {
        let id = match player {
            Some(player) => self.names.peek(player.0.bind(py))?,
            None if figure.is_follower() => PlayerId::MAX,
            None => {
                return Err(rules_error(format!(
                    "give the player too: where a {} may go depends on its player",
                    figure.noun()
                )));
            }
        };
        Ok(self.map.read().legal_meeple_spots(id, figure).into_iter().map(spot_pair).collect())
    }

    /// Takes a player's abbot off the map instead of placing a meeple, and returns him. His points
    /// are among those of `score_completed`.
    fn recall_abbot<'py>(&self, py: Python<'py>, player: Player) -> PyResult<Any<'py>> {
        let id = self.names.peek(player.0.bind(py))?;
        let abbot = self.map.write().recall_abbot(id)?;
        self.names.meeple(py, &abbot)
    }

    /// The points for the regions that the tile just laid has completed, as `{player: points}`.
    fn score_completed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.names.scores(py, self.map.read().score_completed())
    }

    /// Takes the meeples off all completed regions, and returns them sorted by square.
    fn recover_meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let recovered = self.map.write().recover_meeples();
        self.names.meeples(py, &recovered)
    }

    /// The points for fields and unfinished regions if the game ended now, as `{player: points}`.
    fn score_final<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.names.scores(py, self.map.read().score_final())
    }

    /// The reasons for `score_completed`, as Award records.
    fn completed_awards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.award_records(py, self.map.read().turn_awards())
    }

    /// The reasons for `score_final`, as Award records.
    fn final_awards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.award_records(py, self.map.read().final_awards())
    }

    /// The meeples on the map, sorted by square.
    fn meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.names.meeples(py, &self.map.read().meeples())
    }

    /// Every road, city, cloister, garden and field.
    fn regions(&self, py: Python<'_>) -> Vec<PyRegion> {
        PyRegion::all(py, self.map.read().regions(), &self.names)
    }

    /// The regions that the just-placed tile completed; the same after their meeples are recovered.
    fn completed_regions(&self, py: Python<'_>) -> Vec<PyRegion> {
        PyRegion::all(py, self.map.read().completed_regions(), &self.names)
    }

    /// The region at a spot of any tile, named as for `place_meeple`.
    #[pyo3(signature = (x, y, edge, number=None))]
    fn region_at(
        &self,
        py: Python<'_>,
        x: X,
        y: Y,
        edge: EdgeName,
        number: Option<Third>,
    ) -> PyResult<PyRegion> {
        let region = self.map.read().region_at(square(x, y), spot(edge, number)?)?;
        Ok(PyRegion::new(py, region, &self.names))
    }

    /// A picture of the map, `size` pixels a tile.
    ///
    /// `highlight` is the result of a trace, or one or more regions, moves, meeples, placements or
    /// squares. `placements` is a tile whose legal placements are marked, or whose moves those are.
    /// `spots=True` names the legal meeple spots. `window` is `(x_min, y_min, x_max, y_max)`.
    #[pyo3(signature = (highlight=None, *, placements=None, spots=false, window=None, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        highlight: Option<&Any<'_>>,
        #[pyo3(from_py_with = view::tile_to_place)] placements: Option<GivenTile>,
        #[pyo3(from_py_with = args::spots)] spots: bool,
        window: Option<Window>,
        size: Option<Size>,
    ) -> PyResult<Any<'py>> {
        // Reading a highlight can run the caller's code, which may change the map.
        let strangers = Names::new(py);
        let mut view = view::view(highlight, window, size, &strangers)?;
        let map = self.map.read();
        let names = self.names.copy(py)?;
        view::adopt(py, &mut view, &strangers, &names)?;
        view.check(&map).map_err(rules_error)?;
        view.placements = placements.map(|tile| tile.under(map.rules())).transpose()?;
        let last = map.last_square().filter(|_| spots);
        let open = |square| {
            Highlight::Spots(square, map.legal_meeple_spots(PlayerId::MAX, Figure::Meeple))
        };
        view.highlights.extend(last.map(open));
        picture(py, map_svg(&map, &names.roster(py), &view))
    }

    fn _repr_html_(&self, py: Python<'_>) -> String {
        image(&self._repr_svg_(py))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> String {
        map_svg(&self.map.read(), &self.names.roster(py), &View::default())
    }

    /// The text diagram, with the course's tile numbers in place of letters.
    fn _course_diagram(&self, py: Python<'_>) -> String {
        map_text(&self.map.read(), &self.names.roster(py), Naming::Course)
    }

    fn __str__(&self, py: Python<'_>) -> String {
        map_text(&self.map.read(), &self.names.roster(py), Naming::Letters)
    }

    fn __repr__(&self) -> String {
        let map = self.map.read();
        let (tiles, meeples) = (map.tile_count(), map.meeple_count());
        format!("<CarcassonneMap: {}, {}>", counted(tiles, "tile"), counted(meeples, "meeple"))
    }

    fn __len__(&self) -> usize {
        self.map.read().tile_count()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        self.map
            .copy()
            .same_as(&other.map.read(), |player| self.names.id_in(py, &other.names, player))
    }

    /// An independent copy, with the turn under way.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self::named(self.map.copy(), self.names.copy(py)?))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Any<'_>) -> PyResult<Self> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let snapshot = self.map.read().snapshot();
        reduce::<Self>(py, Some("_restore"), (map_pickles::state(py, snapshot, &self.names)?,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Self> {
        let names = Names::new(state.py());
        Ok(Self::named(map_pickles::restore(state, &names)?, names))
    }
}
