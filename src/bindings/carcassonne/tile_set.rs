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

/// A box of tiles, read from the text of a tile file, such as "use base\nZ 2 city N, road S".
/// Raises FormatError at the first fault. `Rules(tiles=...)` plays with it.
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

    /// The same box with a course's own identifiers, `{name or number: tile}`. With
    /// `anticlockwise`, the rotation that goes with a name turns that way; None keeps the direction.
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

    /// The tile with this id or name, turned `rotation` times in the box's direction.
    #[pyo3(signature = (name, rotation=0))]
    fn tile(
        &self,
        name: GivenTile,
        #[pyo3(from_py_with = args::rotation)] rotation: i64,
    ) -> PyResult<Tile> {
        Ok(name.within(Some(&self.0))?.rotated(name.clockwise(Rotation::new(rotation)?, &self.0)))
    }

    /// `{id: count}`, the start tile included.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        counts(py, self.0.counts().flat_map(|(kind, count)| repeat_n(kind, count)), &self.0)
    }

    /// The tile that a map begins with.
    #[getter]
    fn start(&self) -> Tile {
        self.0.start()
    }

    /// A course's own identifiers, as `{name: tile}`. A number is given as its digits.
    #[getter]
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.names().into_py_dict(py)
    }

    /// Whether the rotation that goes with a name turns anticlockwise.
    #[getter]
    fn anticlockwise(&self) -> bool {
        self.0.is_anticlockwise()
    }

    /// A tile file that gives this box.
    fn to_text(&self) -> String {
        self.0.to_string()
    }

    /// A picture of every kind with its id, count and names, `size` pixels a tile.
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
