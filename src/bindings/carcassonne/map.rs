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

/// A Carcassonne map: the tiles on the table, and the meeples on them.
///
/// A new map has tile01 at `(0, 0)`. x grows to the east, and y grows to the north. To play a turn,
/// call `add_tile`, then `place_meeple` if you want to, then `score_completed` and
/// `recover_meeples` in either order. A map does not keep total scores or count each player's
/// meeples. A `Game` does.
///
/// >>> from tilerules.carcassonne import CarcassonneMap
/// >>> land = CarcassonneMap()
/// >>> land.add_tile("E", 2, 0, 1)
/// >>> land.place_meeple("red", "bottom")
/// >>> land.score_completed()
/// {'red': 4}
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

    /// Makes a map from all its tiles and meeples at once, in any order. It needs no start tile.
    ///
    /// `tiles` is `{(x, y): tile}`. Each meeple is `(player, x, y, edge)`, followed by a number and
    /// a figure's name where those are needed. Until you add a tile, `score_completed` counts every
    /// completed region that has meeples.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> tiles = {(0, 0): "D", (1, 0): "U1"}
    /// >>> CarcassonneMap.from_position(tiles, [("red", 1, 0, "left", 1)]).score_final()
    /// {'red': 2}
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

    /// Reads a map from text.
    ///
    /// The text has rows of tiles, with "." for an empty square, and a line for each meeple. Raises
    /// FormatError with the line and column of a mistake.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> CarcassonneMap.from_notation("D0 U1 \n meeple red (0, 0) top")
    /// <CarcassonneMap: 2 tiles, 1 meeple>
    #[staticmethod]
    #[pyo3(signature = (text, rules=None))]
    fn from_notation(py: Python<'_>, text: Document, rules: Option<Rules>) -> PyResult<Self> {
        let (map, names) = Map::from_notation(&text.0, rules)?;
        Ok(Self::named(map, Names::of(py, &names)?))
    }

    /// The map as a short text, which `from_notation` can read back.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> print(CarcassonneMap().to_notation(), end="")
    /// x: 0
    /// 0: D0
    /// last (0, 0)
    fn to_notation(&self, py: Python<'_>) -> PyResult<String> {
        let map = self.map.read();
        Ok(map.to_notation(&self.names.plain(py)?)?)
    }

    /// The rules that this map uses.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.map.read().rules().clone())
    }

    /// The tile on a square, or None if the square is empty.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.get(0, 0), land.get(1, 0)
    /// (CarcassonneTile('D', rotation=0), None)
    fn get(&self, x: X, y: Y) -> Option<Tile> {
        self.map.read().get(square(x, y))
    }

    /// A new set with the `(x, y)` of every tile.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> CarcassonneMap().get_all_coords()
    /// {(0, 0)}
    fn get_all_coords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        square_set(py, self.map.read().tiles().map(|(square, _)| square))
    }

    /// A new set with the `(x, y)` of every empty square that shares a side with a tile.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> sorted(CarcassonneMap().find_map_border())
    /// [(-1, 0), (0, -1), (0, 1), (1, 0)]
    fn find_map_border<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        square_set(py, self.map.read().border())
    }

    /// Adds the tile if it fits, and returns whether it fits.
    ///
    /// With `tryOnly=True`, the map does not change. With `confirm=False`, the tile is added
    /// without any check: it may touch no other tile, have a wrong edge, or replace a tile that has
    /// no meeple.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, tile06
    /// >>> land = CarcassonneMap()
    /// >>> land.add(1, 0, tile06), land.add(1, 0, tile06.rotate())
    /// (False, True)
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

    /// Follows the road that leaves the tile at `(x, y)` by `side`, and returns a list of steps.
    ///
    /// There is one step `(x, y, from_side, to_side)` for each tile that the road enters. The list
    /// stops before an empty square, at the end of the road (`to_side` is -1), or after a full
    /// loop.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, E, tile03
    /// >>> land = CarcassonneMap()
    /// >>> land.add(1, 0, tile03)  # a crossroads
    /// True
    /// >>> land.trace_road_one_direction(0, 0, E)
    /// [(1, 0, 3, -1)]
    fn trace_road_one_direction<'py>(
        &self,
        py: Python<'py>,
        x: X,
        y: Y,
        side: Side,
    ) -> PyResult<Bound<'py, PyList>> {
        road_list(py, self.map.read().trace_road_one_direction(square(x, y), side)?)
    }

    /// The steps of the whole road, in the direction of `side`: first the part behind this tile,
    /// then this tile, then the part ahead. A step is `(x, y, from_side, to_side)`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, W, tile03
    /// >>> land = CarcassonneMap()
    /// >>> land.add(1, 0, tile03)  # a crossroads
    /// True
    /// >>> land.trace_road(0, 0, W)
    /// [(1, 0, -1, 3), (0, 0, 1, 3)]
    fn trace_road<'py>(
        &self,
        py: Python<'py>,
        x: X,
        y: Y,
        side: Side,
    ) -> PyResult<Bound<'py, PyList>> {
        road_list(py, self.map.read().trace_road(square(x, y), side)?)
    }

    /// Finds the city on one side of a tile. Returns whether the city is complete, and the set of
    /// its edges. Each edge is `(x, y, side)`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, N
    /// >>> CarcassonneMap().trace_city(0, 0, N)
    /// (False, {(0, 0, 0)})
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

    /// Turns a tile by `rotation` quarter turns and adds it at `(x, y)`.
    ///
    /// `tile` is a CarcassonneTile, a letter, or a name such as "tile13". Raises IllegalMoveError
    /// if the tile does not fit.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("U", 1, 1, 0)
    /// >>> land.get(1, 0)
    /// CarcassonneTile('U', rotation=1)
    fn add_tile(&self, tile: GivenTile, rotation: Rotation, x: X, y: Y) -> PyResult<()> {
        let mut map = self.map.write();
        let turned =
            tile.under(map.rules())?.rotated(tile.clockwise(rotation, map.rules().tiles()));
        Ok(map
            .add(turned, square(x, y))
            .map_err(|error| error.called(tile.at_rotation(rotation)))?)
    }

    /// Every way to add the tile, as a sorted list of `(rotation, x, y)` for `add_tile`. Rotations
    /// that look the same are listed once.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> CarcassonneMap().legal_placements("U")
    /// [(1, -1, 0), (1, 0, -1), (1, 1, 0)]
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

    /// Puts a meeple on the tile that was just added, or raises IllegalMoveError.
    ///
    /// `edge` is "top", "right", "bottom", "left", "center" or "inner", as the tile lies on the
    /// map. An edge with a road or a river also needs `number`: 0, 1 or 2 going clockwise, where 1
    /// is the road and the others are fields. With expansions, `figure` may be "big", "abbot",
    /// "builder" or "pig".
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("U", 1, 1, 0)
    /// >>> land.place_meeple("red", "right", 1)
    /// >>> land.meeples()
    /// [Meeple(player='red', x=1, y=0, edge='right', number=1)]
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

    /// Where a figure may go on the tile that was just added, as one `(edge, number)` for each
    /// region. For a builder or a pig, also give its `player`. The list is empty once the turn
    /// allows no more figures.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("E", 2, 0, 1)
    /// >>> land.legal_meeple_spots()
    /// [('top', None), ('bottom', None)]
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

    /// Takes a player's abbot off the map and returns it. Call this instead of `place_meeple`.
    /// `score_completed` then includes the abbot's points.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, Rules
    /// >>> abbot = ("red", 0, 0, "center", None, "abbot")
    /// >>> land = CarcassonneMap.from_position({(0, 0): "B"}, [abbot], Rules(expansions=["abbot"]))
    /// >>> land.add_tile("B", 0, 1, 0)
    /// >>> land.recall_abbot("red").figure, land.score_completed()
    /// ('abbot', {'red': 2})
    fn recall_abbot<'py>(&self, py: Python<'py>, player: Player) -> PyResult<Any<'py>> {
        let id = self.names.peek(player.0.bind(py))?;
        let abbot = self.map.write().recall_abbot(id)?;
        self.names.meeple(py, &abbot)
    }

    /// The points for the regions that the last tile completed, as `{player: points}`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("E", 2, 0, 1)
    /// >>> land.place_meeple("red", "bottom")
    /// >>> land.score_completed()
    /// {'red': 4}
    fn score_completed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.names.scores(py, self.map.read().score_completed())
    }

    /// Takes the meeples off all completed regions, and returns them sorted by square.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("E", 2, 0, 1)
    /// >>> land.place_meeple("red", "bottom")
    /// >>> land.recover_meeples()
    /// [Meeple(player='red', x=0, y=1, edge='bottom', number=None)]
    fn recover_meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let recovered = self.map.write().recover_meeples();
        self.names.meeples(py, &recovered)
    }

    /// The points for fields and incomplete regions if the game ended now, as `{player: points}`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("U", 1, 1, 0)
    /// >>> land.place_meeple("red", "left", 1)
    /// >>> land.score_final()
    /// {'red': 2}
    fn score_final<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.names.scores(py, self.map.read().score_final())
    }

    /// The reasons for the points of `score_completed`, as a list of `Award`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap.from_notation("E2 \n D0 \n meeple red (0, 0) top")
    /// >>> [(award.player, award.points, award.reason) for award in land.completed_awards()]
    /// [('red', 4, 'complete city of 2 tiles')]
    fn completed_awards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.award_records(py, self.map.read().turn_awards())
    }

    /// The reasons for the points of `score_final`, as a list of `Award`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap.from_notation("D0 U1 \n meeple red (0, 0) left 1")
    /// >>> [(award.player, award.points, award.reason) for award in land.final_awards()]
    /// [('red', 2, 'incomplete road of 2 tiles')]
    fn final_awards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.award_records(py, self.map.read().final_awards())
    }

    /// The meeples on the map, sorted by square.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> CarcassonneMap.from_notation("D0 \n meeple red (0, 0) top").meeples()
    /// [Meeple(player='red', x=0, y=0, edge='top', number=None)]
    fn meeples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.names.meeples(py, &self.map.read().meeples())
    }

    /// A list of every road, city, cloister, garden and field on the map.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> [region.kind for region in CarcassonneMap().regions()]
    /// ['city', 'field', 'road', 'field']
    fn regions(&self, py: Python<'_>) -> Vec<PyRegion> {
        PyRegion::all(py, self.map.read().regions(), &self.names)
    }

    /// The regions that the last tile completed. `recover_meeples` does not change this list.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.add_tile("E", 2, 0, 1)
    /// >>> land.completed_regions()
    /// [<Region: complete city of 2 tiles: 4 points, winners []>]
    fn completed_regions(&self, py: Python<'_>) -> Vec<PyRegion> {
        PyRegion::all(py, self.map.read().completed_regions(), &self.names)
    }

    /// The region at one spot of any tile. `edge` and `number` are as for `place_meeple`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> print(CarcassonneMap().region_at(0, 0, "left", 1))
    /// incomplete road of 1 tile: 1 point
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

    /// A picture of the map, with `size` pixels for each tile.
    ///
    /// `highlight` marks the result of a trace, or one or more regions, moves, meeples, placements
    /// or squares of this map. `placements` is a tile: the picture marks where it fits, or shows it
    /// in the highlighted moves. `spots=True` labels the legal meeple spots. `window` is the part
    /// of the map to show, as `(x_min, y_min, x_max, y_max)`.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, E
    /// >>> land = CarcassonneMap()
    /// >>> land.to_svg(land.trace_road(0, 0, E)).save("road.svg")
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

    /// An independent copy, which also remembers the current turn.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap
    /// >>> land = CarcassonneMap()
    /// >>> land.copy().add_tile("U", 1, 1, 0)
    /// >>> len(land)
    /// 1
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
