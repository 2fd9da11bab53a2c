//! `TileSet`.

use std::iter::repeat_n;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyInt};

use super::tile::{GivenTile, counts};
use crate::bindings::args::{self, Any, Document, Size, pixels};
use crate::bindings::errors::wrong_type;
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::picture;
use crate::carcassonne::{Rotation, Tile, TileSet};
use crate::render::carcassonne::box_svg;
use crate::render::image;
use crate::words::counted;

/// All the tiles of a game, read from the text of a tile file.
///
/// To play with them, use `Rules(tiles=...)`. Raises FormatError at the first mistake.
///
/// >>> from tilerules.carcassonne import TileSet
/// >>> TileSet("use base \n Z 2 city N, road S")
/// <TileSet: 74 tiles of 25 kinds>
#[pyclass(name = "TileSet", module = "tilerules.carcassonne", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyTileSet(pub Arc<TileSet>);

fn read_name(name: &Any<'_>) -> PyResult<String> {
    if name.is_exact_instance_of::<PyInt>() {
        return Ok(args::int(name, "a name")?.to_string());
    }
    name.extract().map_err(|_| wrong_type("a tile's name", "an int or a str", name))
}

#[pymethods]
impl PyTileSet {
    #[new]
    fn new(text: Document) -> PyResult<Self> {
        Ok(Self(TileSet::from_text(&text.0)?.into()))
    }

    /// A copy of the tile set that also has a course's own names, given as
    /// `{name or number: tile}`.
    ///
    /// With `anticlockwise=True`, a rotation that is given with a name turns anticlockwise. None
    /// keeps the present direction.
    ///
    /// >>> from tilerules.carcassonne import TileSet
    /// >>> TileSet("use base").with_names({19: "E"}).tile(19)
    /// CarcassonneTile('E', rotation=0)
    #[pyo3(signature = (names, *, anticlockwise=None))]
    fn with_names(&self, names: &Any<'_>, anticlockwise: Option<&Any<'_>>) -> PyResult<Self> {
        let anticlockwise =
            anticlockwise.map_or(Ok(self.0.is_anticlockwise()), args::anticlockwise)?;
        let given = args::entries(names, "names", |name, tile| {
            if tile.is_instance_of::<PyInt>() {
                return Err(wrong_type("each value of names, as in {13: \"L\"},", "a tile", tile));
            }
            Ok((read_name(name)?, tile.extract::<GivenTile>()?))
        })?;
        let names =
            given.iter().map(|(name, tile)| Ok((name.clone(), tile.within(Some(&self.0))?)));
        let named = self.0.with_names(&names.collect::<PyResult<Vec<_>>>()?, anticlockwise);
        let typed = given.iter().filter_map(|(_, tile)| tile.typed());
        Ok(Self(named.map_err(|error| error.as_typed(typed, &self.0))?.into()))
    }

    /// The tile with this id or name, turned `rotation` times in the tile set's direction.
    ///
    /// >>> from tilerules.carcassonne import TileSet
    /// >>> TileSet("use base").tile("D", 1)
    /// CarcassonneTile('D', rotation=1)
    #[pyo3(signature = (name, rotation=0))]
    fn tile(
        &self,
        name: GivenTile,
        #[pyo3(from_py_with = args::rotation)] rotation: i64,
    ) -> PyResult<Tile> {
        Ok(name.within(Some(&self.0))?.rotated(name.clockwise(Rotation::new(rotation)?, &self.0)))
    }

    /// How many copies there are of each kind, as `{id: count}`. This includes the start tile.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        counts(py, self.0.counts().flat_map(|(kind, count)| repeat_n(kind, count)), &self.0)
    }

    /// The tile that a map begins with.
    #[getter]
    fn start(&self) -> Tile {
        self.0.start()
    }

    /// A course's own names, as `{name: tile}`. A name that is a number is given as a str.
    #[getter]
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.names().into_py_dict(py)
    }

    /// Whether a rotation that is given with a name turns anticlockwise.
    #[getter]
    fn anticlockwise(&self) -> bool {
        self.0.is_anticlockwise()
    }

    /// The text of a tile file for this tile set.
    ///
    /// >>> from tilerules.carcassonne import TileSet
    /// >>> tiles = TileSet("use base \n remove C")
    /// >>> TileSet(tiles.to_text()) == tiles
    /// True
    fn to_text(&self) -> String {
        self.0.to_string()
    }

    /// A picture of every kind of tile with its id, count and names. Each is `size` pixels wide.
    ///
    /// >>> from tilerules.carcassonne import TileSet
    /// >>> TileSet("use base").to_svg().save("tiles.svg")
    #[pyo3(signature = (*, size=None))]
    fn to_svg<'py>(&self, py: Python<'py>, size: Option<Size>) -> PyResult<Any<'py>> {
        picture(py, box_svg(&self.0, pixels(size)))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        box_svg(&self.0, None)
    }

    fn __len__(&self) -> usize {
        self.0.counts().map(|(_, count)| count).sum()
    }

    pub fn __repr__(&self) -> String {
        let (tiles, kinds) =
            (counted(self.__len__(), "tile"), counted(self.0.counts().count(), "kind"));
        format!("<TileSet: {tiles} of {kinds}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, None, (self.to_text(),))
    }
}
