//! `CarcassonneTile`.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString, PyType};

use super::convert::side_number;
use crate::bindings::args::{self, Any, Size, argument, pixels};
use crate::bindings::errors::wrong_type;
use crate::bindings::package::package;
use crate::bindings::pickles::{Reduced, reduce, unpickle};
use crate::bindings::plain::picture;
use crate::carcassonne::{
    Error, Mark, RegionKind, Rotation, Rules, Side, Terrain, Tile, TileSet, tile_called,
};
use crate::render::carcassonne::{sheet_svg, tile_svg, tile_text};
use crate::render::image;
use crate::words::Number;

/// A Carcassonne tile in one rotation.
///
/// `letter` is a letter from "A" to "X", a course name such as "tile13", or an expansion's id such
/// as "IK". A letter or id may end in a rotation, as in "D1". `rotation` turns the tile by that
/// many more quarter turns clockwise. A tile never changes. Two tiles are equal when they look the
/// same.
///
/// >>> from tilerules.carcassonne import CarcassonneTile, E, tile01
/// >>> tile = CarcassonneTile("D", rotation=1)
/// >>> tile.get_edge(E), tile == tile01.rotate()
/// ('city', True)
#[pyclass(name = "CarcassonneTile", module = "tilerules.carcassonne", frozen, eq, hash)]
pub struct PyTile(Tile);

impl PartialEq for PyTile {
    fn eq(&self, other: &Self) -> bool {
        self.0.looks_like(other.0)
    }
}

impl Hash for PyTile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.description().hash(state);
    }
}

impl<'py> IntoPyObject<'py> for Tile {
    type Target = PyTile;
    type Output = Bound<'py, PyTile>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, PyTile(self))
    }
}

/// A tile as a caller gives it. What a name means depends on the box.
pub enum GivenTile {
    Tile(Tile),
    Name(String),
    /// An id that we gave out. It means our kind, even where a course uses it as a name.
    Id(String),
    Number(i64),
}

argument!(GivenTile, |value| {
    if let Ok(tile) = value.cast_exact::<PyTile>() {
        Ok(Self::Tile(tile.get().0))
    } else if let Ok(name) = value.cast::<PyString>() {
        let is_id = !name.is_exact_instance_of::<PyString>()
            && name.is_instance(package(value.py())?.tile_id.bind(value.py()))?;
        let name = name.to_string_lossy().into_owned();
        Ok(if is_id { Self::Id(name) } else { Self::Name(name) })
    } else if value.is_instance_of::<PyInt>() && !value.is_instance_of::<PyBool>() {
        Ok(Self::Number(args::int(value, "tile")?))
    } else {
        Err(wrong_type("tile", "a CarcassonneTile, a letter or a name such as \"tile13\"", value))
    }
});

/// A kind's id. Where a course's name hides it, it is marked so that it still reads as this kind.
pub fn id<'py>(py: Python<'py>, kind: Tile, tiles: &TileSet) -> PyResult<Any<'py>> {
    let id = PyString::new(py, kind.id()).into_any();
    if tiles.hides(kind) { package(py)?.tile_id.bind(py).call1((id,)) } else { Ok(id) }
}

pub fn ids<'py>(py: Python<'py>, kinds: &[Tile], tiles: &TileSet) -> PyResult<Vec<Any<'py>>> {
    kinds.iter().map(|&kind| id(py, kind, tiles)).collect()
}

/// `{id: count}`, in the order of the ids.
pub fn counts<'py>(
    py: Python<'py>,
    kinds: impl IntoIterator<Item = Tile>,
    tiles: &TileSet,
) -> PyResult<Bound<'py, PyDict>> {
    let (mut kinds, counts) = (Vec::from_iter(kinds), PyDict::new(py));
    kinds.sort_unstable();
    for alike in kinds.chunk_by(|a, b| a == b) {
        counts.set_item(id(py, alike[0], tiles)?, alike.len())?;
    }
    Ok(counts)
}

impl GivenTile {
    /// `own` is the box, unless that is a built-in one.
    #[inline]
    pub fn within(&self, own: Option<&TileSet>) -> Result<Tile, Error> {
        match (self, own) {
            (&Self::Tile(tile), _) => Ok(tile),
            (Self::Name(name), None) => Tile::from_name(name),
            (Self::Name(name), Some(tiles)) => tiles.tile(name),
            (Self::Id(id), _) => Self::Name(format!("{id}:0")).within(own),
            (&Self::Number(number), None) => Err(Error::TileByNumber(Number(number).to_string())),
            (&Self::Number(number), Some(tiles)) => tiles.tile(&number.to_string()),
        }
    }

    #[inline]
    pub fn under(&self, rules: &Rules) -> Result<Tile, Error> {
        match self {
            Self::Name(name) => rules.tile(name),
            Self::Id(id) => rules.tile(&format!("{id}:0")),
            _ => self.within(rules.options().tiles.as_deref()),
        }
    }

    /// The name or number that the caller gave, if any.
    pub fn typed(&self) -> Option<String> {
        match self {
            Self::Tile(_) => None,
            Self::Name(name) | Self::Id(name) => Some(name.clone()),
            Self::Number(number) => Some(number.to_string()),
        }
    }

    /// "tile07 at rotation 2", in the caller's words.
    #[cold]
    pub fn at_rotation(&self, rotation: Rotation) -> String {
        match (self.typed(), rotation.turns()) {
            (Some(name), turns) => format!("{} at rotation {turns}", tile_called(&name)),
            // A CarcassonneTile may be turned already, so "rotation 0" could mislead.
            (None, 0) => "this tile".to_owned(),
            (None, turns) => format!("this tile, turned by rotation={turns},"),
        }
    }

    /// The clockwise equal of a rotation that goes with this tile, and the other way round. A
    /// course's direction holds for names.
    pub fn clockwise(&self, rotation: Rotation, tiles: &TileSet) -> Rotation {
        if matches!(self, Self::Tile(_)) { rotation } else { tiles.clockwise(rotation) }
    }
}

#[pymethods]
#[allow(non_snake_case, reason = "the course names the arguments")]
impl PyTile {
    #[new]
    #[pyo3(signature = (letter, rotation=0))]
    fn new(
        letter: GivenTile,
        #[pyo3(from_py_with = args::rotation)] rotation: i64,
    ) -> PyResult<Self> {
        Ok(Self(letter.within(None)?.rotated(Rotation::new(rotation)?)))
    }

    /// The id of this kind of tile: "A" to "X" in the base game.
    #[getter]
    fn letter(&self) -> &'static str {
        self.0.id()
    }

    /// The smallest number of clockwise quarter turns that turns its kind into this tile.
    #[getter]
    fn rotation(&self) -> u8 {
        self.0.rotation().turns()
    }

    /// How many copies of this kind the game has, including the start tile.
    #[getter]
    fn count(&self) -> usize {
        self.0.count_in_box()
    }

    /// What a side shows: "grass", "grass+road", "city" or "river".
    ///
    /// >>> from tilerules.carcassonne import E, N, S, tile01
    /// >>> tile01.get_edge(N), tile01.get_edge(E), tile01.get_edge(S)
    /// ('city', 'grass+road', 'grass')
    fn get_edge(&self, side: Side) -> &'static str {
        self.0.edge(side).name()
    }

    /// Whether a road crosses this side.
    ///
    /// >>> from tilerules.carcassonne import E, N, tile01
    /// >>> tile01.edge_has_road(N), tile01.edge_has_road(E)
    /// (False, True)
    fn edge_has_road(&self, side: Side) -> bool {
        self.0.edge(side) == Terrain::Road
    }

    /// Whether this side is part of a city.
    ///
    /// >>> from tilerules.carcassonne import E, N, tile01
    /// >>> tile01.edge_has_city(N), tile01.edge_has_city(E)
    /// (True, False)
    fn edge_has_city(&self, side: Side) -> bool {
        self.0.edge(side) == Terrain::City
    }

    /// Whether a river crosses this side.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneTile, N
    /// >>> CarcassonneTile("RD").edge_has_river(N)
    /// True
    fn edge_has_river(&self, side: Side) -> bool {
        self.0.edge(side) == Terrain::River
    }

    /// Whether three or more roads meet on this tile.
    ///
    /// >>> from tilerules.carcassonne import tile01, tile03
    /// >>> tile01.has_crossroads(), tile03.has_crossroads()
    /// (False, True)
    fn has_crossroads(&self) -> bool {
        self.0.has_crossroads()
    }

    /// Whether the tile has a cloister in its centre.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneTile
    /// >>> CarcassonneTile("B").has_cloister()
    /// True
    fn has_cloister(&self) -> bool {
        self.0.has(RegionKind::Cloister)
    }

    /// Whether a city on this tile has a pennant (a shield).
    ///
    /// >>> from tilerules.carcassonne import CarcassonneTile
    /// >>> CarcassonneTile("C").has_pennant()
    /// True
    fn has_pennant(&self) -> bool {
        self.0.has_mark(Mark::Pennant)
    }

    /// Whether the tile has a garden.
    fn has_garden(&self) -> bool {
        self.0.has(RegionKind::Garden)
    }

    /// Whether a road on this tile has an inn.
    fn has_inn(&self) -> bool {
        self.0.has_mark(Mark::Inn)
    }

    /// Whether a city on this tile has a cathedral.
    fn has_cathedral(&self) -> bool {
        self.0.has_mark(Mark::Cathedral)
    }

    /// What the tile shows in this rotation, in the words of a tile file.
    ///
    /// >>> from tilerules.carcassonne import tile01
    /// >>> tile01.rotate().description
    /// 'city E, road NS'
    #[getter]
    fn description(&self) -> String {
        self.0.description().to_string()
    }

    /// The side where the road from `from_side` leaves the tile, or -1 if the road ends on this
    /// tile. Raises RulesError if `from_side` has no road.
    ///
    /// >>> from tilerules.carcassonne import E, W, tile01, tile03
    /// >>> tile01.road_get_connection(W) == E
    /// True
    /// >>> tile03.road_get_connection(W)  # a crossroads
    /// -1
    fn road_get_connection(&self, from_side: Side) -> PyResult<i64> {
        Ok(side_number(self.0.road_connection(from_side)?))
    }

    /// Whether one city on this tile joins the two sides. A side is always connected to itself.
    ///
    /// >>> from tilerules.carcassonne import E, W, tile07, tile08
    /// >>> tile08.city_connects(E, W), tile07.city_connects(E, W)
    /// (True, False)
    fn city_connects(&self, sideA: Side, sideB: Side) -> bool {
        self.0.city_connects(sideA, sideB)
    }

    /// Returns a new tile, turned a quarter turn clockwise. This tile does not change.
    ///
    /// >>> from tilerules.carcassonne import E, N, tile01
    /// >>> tile01.get_edge(N), tile01.rotate().get_edge(E)
    /// ('city', 'city')
    fn rotate(&self) -> Tile {
        self.0.rotated(Rotation::QUARTER)
    }

    /// A picture of the tile, `size` pixels wide. `spots=True` labels each place for a meeple.
    ///
    /// >>> from tilerules.carcassonne import tile01
    /// >>> tile01.to_svg(spots=True).save("tile01.svg")
    #[pyo3(signature = (*, spots=false, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = args::spots)] spots: bool,
        size: Option<Size>,
    ) -> PyResult<Any<'py>> {
        picture(py, tile_svg(self.0, spots, pixels(size)))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        tile_svg(self.0, false, None)
    }

    /// The tile as three lines of text.
    ///
    /// >>> from tilerules.carcassonne import tile01
    /// >>> tile01.to_text().splitlines()
    /// ['.####.', '--D0--', '......']
    fn to_text(&self) -> String {
        tile_text(self.0)
    }

    fn __repr__(&self) -> String {
        if self.0.is_built_in() {
            return format!("CarcassonneTile('{}', rotation={})", self.letter(), self.rotation());
        }
        format!("<CarcassonneTile {:?}: {}>", self.0, self.description())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        if self.0.is_built_in() {
            return reduce::<Self>(py, None, (self.letter(), self.rotation()));
        }
        reduce::<Self>(py, Some("_restore"), ((2, self.0.definition(), self.rotation()),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Tile> {
        let [_, definition, rotation] = unpickle(state)?;
        Ok(Tile::define(args::text(&definition, "a definition")?)?.rotated(rotation.extract()?))
    }
}

/// The work of `tilerules.carcassonne.tile_sheet`.
#[pyfunction]
pub fn carcassonne_sheet(
    py: Python<'_>,
    #[pyo3(from_py_with = args::course)] course: bool,
    size: Option<Size>,
) -> PyResult<Any<'_>> {
    picture(py, sheet_svg(course, pixels(size)))
}
