//! Tsuro's `Tile`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use super::plain_data::wrong_type;
use crate::bindings::args::{self, Any, Document, Size, argument, pixels, plain_arguments};
use crate::bindings::errors::rules_error;
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::picture;
use crate::render::image;
use crate::render::tsuro::{sheet_svg, tile_svg};
use crate::tsuro::{Port, Tile};

/// A Tsuro tile in one rotation. It has four paths, and each path is a pair of ports.
///
/// The ports are numbered 0 to 7, clockwise from the top left. `==` is true only for the same
/// rotation. Use `same_tile` to ignore the rotation.
///
/// >>> from tilerules.tsuro import Tile
/// >>> tile = Tile([(0, 5), (1, 3), (2, 6), (4, 7)])
/// >>> tile == tile.rotate(), tile.same_tile(tile.rotate())
/// (False, True)
#[pyclass(name = "Tile", module = "tilerules.tsuro", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyTile(pub Tile);

impl<'py> IntoPyObject<'py> for Tile {
    type Target = PyTile;
    type Output = Bound<'py, PyTile>;
    type Error = PyErr;

    /// Each face has one shared object, so returning a pile allocates no tiles.
    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static FACES: PyOnceLock<Vec<Py<PyTile>>> = PyOnceLock::new();
        let faces = FACES.get_or_try_init(py, || {
            Self::faces().map(|face| Py::new(py, PyTile(face))).collect()
        })?;
        Ok(faces[self.index()].bind(py).clone())
    }
}

#[inline]
pub fn tile(value: &Any<'_>, what: &str) -> PyResult<Tile> {
    Ok(value.cast_exact::<PyTile>().map_err(|_| wrong_type(what, "a Tsuro Tile", value))?.get().0)
}

argument!(Tile, |value| tile(value, "tile"));

plain_arguments! {
    Pile(Vec<Tile>) = |value| tiles(value, "pile", "each tile of the pile")?;
}

pub fn tiles(value: &Any<'_>, what: &str, each_item: &str) -> PyResult<Vec<Tile>> {
    args::each(value, what, |item| tile(item, each_item))
}

fn quarter_turns(value: &Any<'_>) -> PyResult<i64> {
    args::index(value, "turns")?.rem(4)?.extract()
}

#[pymethods]
impl PyTile {
    #[new]
    fn new(paths: &Any<'_>) -> PyResult<Self> {
        if paths.is_instance_of::<PyString>() {
            return Err(wrong_type("paths", "four pairs of ports (Tile.parse reads text)", paths));
        }
        let paths = args::each(paths, "paths", |path| {
            let ports =
                args::each(path, "a path", |port| Ok(Port::new(args::int(port, "a port")?)?))?;
            match ports[..] {
                [a, b] => Ok((a, b)),
                _ => Err(rules_error(format!("a path joins two ports, not {}", ports.len()))),
            }
        })?;
        Ok(Self(Tile::new(&paths)?))
    }

    /// Reads a tile in the assignment's notation.
    ///
    /// >>> from tilerules.tsuro import Tile
    /// >>> Tile.parse("((0 1) (2 3) (4 5) (6 7))")
    /// Tile(((0, 1), (2, 3), (4, 5), (6, 7)))
    #[staticmethod]
    fn parse(text: Document) -> PyResult<Tile> {
        Ok(text.0.parse()?)
    }

    /// The four paths, as a sorted tuple of sorted pairs of ports.
    #[getter]
    fn paths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.paths().map(|(a, b)| (a.index(), b.index())).collect::<Vec<_>>())
    }

    /// Whether some rotation of this tile is equal to `other`.
    ///
    /// >>> from tilerules.tsuro import TILES
    /// >>> TILES[5].same_tile(TILES[5].rotate()), TILES[5].same_tile(TILES[6])
    /// (True, False)
    fn same_tile(&self, other: Tile) -> bool {
        self.0.same_tile(other)
    }

    /// Returns the tile turned clockwise by `turns` quarter turns. Each quarter turn moves port p
    /// to port `(p + 2) % 8`.
    ///
    /// >>> from tilerules.tsuro import Tile
    /// >>> Tile([(0, 1), (2, 4), (3, 6), (5, 7)]).rotate()
    /// Tile(((0, 5), (1, 7), (2, 3), (4, 6)))
    #[pyo3(signature = (turns=1))]
    fn rotate(&self, #[pyo3(from_py_with = quarter_turns)] turns: i64) -> Tile {
        self.0.rotated(turns)
    }

    /// The rotations of this tile that look different, in clockwise order. This one is first.
    ///
    /// >>> from tilerules.tsuro import TILES
    /// >>> len(TILES[0].rotations()), len(TILES[5].rotations())
    /// (1, 4)
    fn rotations(&self) -> Vec<Tile> {
        self.0.rotations().to_vec()
    }

    /// A picture of the tile, `size` pixels wide. `ports=True` numbers its ports.
    ///
    /// >>> from tilerules.tsuro import TILES
    /// >>> TILES[5].to_svg(ports=True).save("tile.svg")
    #[pyo3(signature = (*, ports=false, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = args::ports)] ports: bool,
        size: Option<Size>,
    ) -> PyResult<Any<'py>> {
        picture(py, tile_svg(self.0, ports, pixels(size)))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        tile_svg(self.0, false, None)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Tile({})", self.paths(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, None, (self.paths(py)?,))
    }
}

/// The work of `tilerules.tsuro.tile_sheet`.
#[pyfunction]
pub fn tsuro_sheet<'py>(py: Python<'py>, size: Option<Size>) -> PyResult<Any<'py>> {
    picture(py, sheet_svg(pixels(size)))
}
