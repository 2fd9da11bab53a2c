//! `Board`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMappingProxy};

use super::player::{self, color};
use super::tile::tile;
use crate::bindings::args::{self, Any};
use crate::bindings::errors::wrong_type;
use crate::bindings::plain::{Reduced, picture, reduce};
use crate::render::tsuro::{board_svg, board_text};
use crate::tsuro::{Board, Color, Position, Square};

/// The 6x6 board: `tiles` is `{(x, y): Tile}` and `pawns` is `{color: (x, y, port)}`.
///
/// x is the column from the left and y the row from the top. A pawn in play is on a port of the
/// empty square that it faces.
#[pyclass(name = "Board", module = "tilerules.tsuro", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);

#[inline]
pub fn board<'a>(value: &'a Any<'_>) -> PyResult<&'a Board> {
    Ok(&value.cast_exact::<PyBoard>().map_err(|_| wrong_type("board", "a Board", value))?.get().0)
}

fn position(x: &Any<'_>, y: &Any<'_>, port: &Any<'_>) -> PyResult<Position> {
    Ok(Position::new(args::int(x, "x")?, args::int(y, "y")?, args::int(port, "port")?)?)
}

pub fn square(value: &Any<'_>) -> PyResult<Square> {
    let [x, y] = args::unpack(value, "a square", "(x, y)")?;
    Ok(Square::new(args::int(&x, "x")?, args::int(&y, "y")?)?)
}

pub fn pawns(value: &Any<'_>, what: &str) -> PyResult<Vec<(Color, Position)>> {
    args::entries(value, what, |name, place| {
        let [x, y, port] = args::unpack(place, "a pawn's position", "(x, y, port)")?;
        Ok((color(name)?, position(&x, &y, &port)?))
    })
}

impl PyBoard {
    fn tile_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tiles().map(|(square, tile)| ((square.x(), square.y()), tile)).into_py_dict(py)
    }

    fn pawn_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.pawns().iter().map(|(color, at)| (color.name(), at.numbers())).into_py_dict(py)
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (tiles=None, pawns=None))]
    fn new(tiles: Option<&Any<'_>>, pawns: Option<&Any<'_>>) -> PyResult<Self> {
        let laid =
            |at: &Any<'_>, face: &Any<'_>| Ok((square(at)?, tile(face, "each tile of a board")?));
        let tiles = tiles.map(|tiles| args::entries(tiles, "tiles", laid)).transpose()?;
        let pawns = pawns.map(|pawns| self::pawns(pawns, "pawns")).transpose()?;
        Ok(Self(Board::new(&tiles.unwrap_or_default(), pawns.unwrap_or_default())?))
    }

    /// A read-only `{(x, y): Tile}`.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.tile_dict(py)?.as_mapping()))
    }

    /// A read-only `{color: (x, y, port)}`. An eliminated pawn is on a filled square.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.pawn_dict(py)?.as_mapping()))
    }

    /// A new board with a pawn on a free start mark.
    fn with_pawn(
        &self,
        color: &Any<'_>,
        x: &Any<'_>,
        y: &Any<'_>,
        port: &Any<'_>,
    ) -> PyResult<Self> {
        Ok(Self(self.0.with_pawn(self::color(color)?, position(x, y, port)?)?))
    }

    /// A picture of the board, `size` pixels a tile, with the hands and dragon of any `players`.
    #[pyo3(signature = (players=None, *, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        players: Option<&Any<'_>>,
        size: Option<&Any<'_>>,
    ) -> PyResult<Any<'py>> {
        let players = players.map(|players| player::players(players, "players")).transpose()?;
        picture(py, board_svg(&self.0, &players.unwrap_or_default(), args::size(size)?))
    }

    fn _repr_svg_(&self) -> String {
        board_svg(&self.0, &[], None)
    }

    fn __str__(&self) -> String {
        board_text(&self.0)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Board({}, {})", self.tile_dict(py)?.repr()?, self.pawn_dict(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, None, (self.tile_dict(py)?, self.pawn_dict(py)?))
    }
}
