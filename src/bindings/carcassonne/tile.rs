//! `CarcassonneTile`.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use super::convert::{side, side_number};
use crate::bindings::args::{self, Any};
use crate::bindings::errors::wrong_type;
use crate::bindings::plain::{Reduced, picture, reduce};
use crate::carcassonne::{Error, Mark, RegionKind, Rotation, Terrain, Tile};
use crate::render::carcassonne::{sheet_svg, tile_svg, tile_text};
use crate::words::Number;

/// A tile in one rotation: a letter from "A" to "X", or a name such as "tile13", turned
/// clockwise `rotation` times. Tiles are immutable, and equal when they show the same face.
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

/// A tile, a letter or a course name.
#[inline]
pub fn tile(value: &Any<'_>) -> PyResult<Tile> {
    if let Ok(tile) = value.cast_exact::<PyTile>() {
        Ok(tile.get().0)
    } else if let Ok(name) = value.cast::<PyString>() {
        Ok(Tile::from_name(&name.to_string_lossy())?)
    } else if value.is_instance_of::<PyInt>() {
        Err(Error::TileByNumber(Number(args::int(value, "tile")?).to_string()).into())
    } else {
        Err(wrong_type("tile", "a CarcassonneTile, a letter or a name such as \"tile13\"", value))
    }
}

#[pymethods]
#[allow(non_snake_case, reason = "the course names the arguments")]
impl PyTile {
    #[new]
    #[pyo3(signature = (letter, rotation=0))]
    fn new(
        letter: &Any<'_>,
        #[pyo3(from_py_with = args::rotation)] rotation: i64,
    ) -> PyResult<Self> {
        Ok(Self(tile(letter)?.rotated(Rotation::new(rotation)?)))
    }

    /// The kind of tile, "A" to "X".
    #[getter]
    fn letter(&self) -> &'static str {
        self.0.id()
    }

    /// The lowest number of clockwise quarter turns that shows this face.
    #[getter]
    fn rotation(&self) -> u8 {
        self.0.rotation().turns()
    }

    /// How many of this kind the box holds, the start tile included.
    #[getter]
    fn count(&self) -> usize {
        self.0.count_in_box()
    }

    /// What a side shows: "grass", "grass+road" or "city".
    fn get_edge(&self, side: &Any<'_>) -> PyResult<&'static str> {
        Ok(self.0.edge(self::side(side)?).name())
    }

    /// Whether a road crosses this side.
    fn edge_has_road(&self, side: &Any<'_>) -> PyResult<bool> {
        Ok(self.0.edge(self::side(side)?) == Terrain::Road)
    }

    /// Whether this side is city.
    fn edge_has_city(&self, side: &Any<'_>) -> PyResult<bool> {
        Ok(self.0.edge(self::side(side)?) == Terrain::City)
    }

    /// Whether three or more roads meet here.
    fn has_crossroads(&self) -> bool {
        self.0.has_crossroads()
    }

    /// Whether a cloister stands in the centre.
    fn has_cloister(&self) -> bool {
        self.0.has(RegionKind::Cloister)
    }

    /// Whether its city has a pennant.
    fn has_pennant(&self) -> bool {
        self.0.has_mark(Mark::Pennant)
    }

    /// The road's other side, or -1 where it ends on this tile. No road there is a RulesError.
    fn road_get_connection(&self, from_side: &Any<'_>) -> PyResult<i64> {
        Ok(side_number(self.0.road_connection(side(from_side)?)?))
    }

    /// Whether the sides are the same side, or one city on this tile.
    fn city_connects(&self, sideA: &Any<'_>, sideB: &Any<'_>) -> PyResult<bool> {
        Ok(self.0.city_connects(side(sideA)?, side(sideB)?))
    }

    /// A new tile, a quarter turn clockwise from this one.
    fn rotate(&self) -> Tile {
        self.0.rotated(Rotation::QUARTER)
    }

    /// A picture of the tile, `size` pixels wide. `spots=True` names each place for a meeple.
    #[pyo3(signature = (*, spots=false, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = args::spots)] spots: bool,
        size: Option<&Any<'_>>,
    ) -> PyResult<Any<'py>> {
        picture(py, tile_svg(self.0, spots, args::size(size)?))
    }

    fn _repr_svg_(&self) -> String {
        tile_svg(self.0, false, None)
    }

    /// The tile as three lines of text.
    fn to_text(&self) -> String {
        tile_text(self.0)
    }

    fn __repr__(&self) -> String {
        format!("CarcassonneTile('{}', rotation={})", self.letter(), self.rotation())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, None, (self.letter(), self.rotation()))
    }
}

/// The work of `tilerules.carcassonne.tile_sheet`.
#[pyfunction]
pub fn carcassonne_sheet<'py>(course: &Any<'py>, size: Option<&Any<'_>>) -> PyResult<Any<'py>> {
    picture(course.py(), sheet_svg(args::course(course)?, args::size(size)?))
}
