//! `Board`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMappingProxy};

use super::plain_data::{is_plain, wrong_type};
use super::player::{PlayerRef, Players};
use super::tile::tile;
use crate::bindings::args::{self, Any, Size, X, Y, argument, pixels, plain_arguments};
use crate::bindings::errors::rules_error;
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::picture;
use crate::render::tsuro::{board_svg, board_text, cropped_board_text, panel};
use crate::render::{Panel, image};
use crate::tsuro::{
    Board, Color, Position, Square, StartVerdict, Tile, Verdict, fatal_faces, judge,
};
use crate::words::quoted;

pub fn check_viewer<'a>(
    viewer: Option<&Color>,
    colors: impl IntoIterator<Item = &'a Color>,
) -> PyResult<()> {
    match viewer {
        Some(viewer) if colors.into_iter().all(|color| color != viewer) => {
            Err(rules_error(format!("viewer: no player has the colour {}", quoted(viewer.name()))))
        }
        _ => Ok(()),
    }
}

/// The 6x6 Tsuro board. `tiles` is `{(x, y): Tile}`, and `pawns` is `{color: (x, y, port)}`.
///
/// x is the column, counted from the left, and y is the row, counted from the top. A pawn in play
/// stands on a port of the empty square where its next tile will go. A board never changes.
///
/// >>> from tilerules.tsuro import Board
/// >>> board = Board(pawns={"red": (0, 0, 0), "blue": (5, 5, 4)})
/// >>> board.pawns["red"], len(board.tiles)
/// ((0, 0, 0), 0)
#[pyclass(name = "Board", module = "tilerules.tsuro", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);

/// A Board as an argument, without a copy.
pub struct BoardRef<'a>(pub &'a Board);

impl<'a> FromPyObject<'a, '_> for BoardRef<'a> {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'a, '_, PyAny>) -> PyResult<Self> {
        let board = value.cast_exact::<PyBoard>();
        Ok(Self(&board.map_err(|_| wrong_type("board", "a Board", &value))?.get().0))
    }
}

argument!(Square, |value| {
    let [x, y] = args::unpack(value, "a square", "(x, y)")?;
    Ok(Self::new(args::int(&x, "x")?, args::int(&y, "y")?)?)
});

argument!(Position, |value| {
    let [x, y, port] = args::unpack(value, "a pawn's position", "(x, y, port)")?;
    Ok(Self::new(args::int(&x, "x")?, args::int(&y, "y")?, args::int(&port, "port")?)?)
});

plain_arguments! {
    PortNumber(i64) = |value| args::int(value, "port")?;
    Tiles(Vec<(Square, Tile)>) = |value| tiles(value)?;
    Pawns(Vec<(Color, Position)>) = |value| pawns(value, "pawns")?;
    Starts(Vec<(Color, Position)>) = |value| pawns(value, "starts")?;
}

fn tiles(value: &Any<'_>) -> PyResult<Vec<(Square, Tile)>> {
    if is_plain(value) {
        return Err(wrong_type("tiles", "a dict", value));
    }
    args::entries(value, "tiles", |square, face| {
        Ok((square.extract()?, tile(face, "each tile of a board")?))
    })
}

fn pawns(value: &Any<'_>, what: &str) -> PyResult<Vec<(Color, Position)>> {
    args::entries(value, what, |color, place| Ok((color.extract()?, place.extract()?)))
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
    fn new(tiles: Option<Tiles>, pawns: Option<Pawns>) -> PyResult<Self> {
        let (tiles, pawns) =
            (tiles.map_or(Vec::new(), |all| all.0), pawns.map_or(Vec::new(), |all| all.0));
        Ok(Self(Board::new(&tiles, pawns)?))
    }

    /// The tiles on the board, as a read-only `{(x, y): Tile}`.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.tile_dict(py)?.as_mapping()))
    }

    /// Where the pawns stand, as a read-only `{color: (x, y, port)}`. An eliminated pawn is on a
    /// square that has a tile.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.pawn_dict(py)?.as_mapping()))
    }

    /// Returns a new board with one more pawn. The pawn must go on a free start mark.
    ///
    /// >>> from tilerules.tsuro import Board
    /// >>> Board().with_pawn("red", 0, 0, 7)
    /// Board({}, {'red': (0, 0, 7)})
    fn with_pawn(&self, color: Color, x: X, y: Y, port: PortNumber) -> PyResult<Self> {
        Ok(Self(self.0.with_pawn(color, Position::new(x.0, y.0, port.0)?)?))
    }

    /// The `(x, y, port)` of each place on the edge of the board where a new pawn may start.
    ///
    /// >>> from tilerules.tsuro import Board
    /// >>> Board().free_start_marks()[:3]
    /// [(0, 0, 0), (0, 0, 1), (1, 0, 0)]
    fn free_start_marks(&self) -> Vec<(u8, u8, u8)> {
        self.0.free_start_marks().into_iter().map(Position::numbers).collect()
    }

    /// Whether a pawn may start at `(x, y, port)`: "free", "taken" or "not on the edge".
    fn _judge_start(&self, at: Position) -> &'static str {
        match self.0.judge_start(at) {
            StartVerdict::Free => "free",
            StartVerdict::Covered | StartVerdict::Taken => "taken",
            StartVerdict::NotOnEdge => "not on the edge",
        }
    }

    /// Why `legal_play` accepts a tile, "safe" or a "forced" loss, or why it refuses it, an
    /// "avoidable" loss or "not in hand".
    fn _judge(&self, player: PlayerRef<'_>, tile: Tile) -> PyResult<&'static str> {
        Ok(match judge(player.0, &self.0, tile)? {
            Verdict::Safe => "safe",
            Verdict::ForcedLoss => "forced",
            Verdict::AvoidableLoss => "avoidable",
            Verdict::NotInHand => "not in hand",
        })
    }

    /// The distinct faces in the player's hand that would eliminate the player.
    fn _fatal_faces(&self, player: PlayerRef<'_>) -> PyResult<Vec<Tile>> {
        Ok(fatal_faces(player.0, &self.0)?)
    }

    /// The board after the player lays a tile, whether or not that is legal.
    fn _with_tile(&self, player: PlayerRef<'_>, tile: Tile) -> PyResult<Self> {
        Ok(Self(self.0.with_tile(&player.0.color, tile)?))
    }

    /// The colours that go out if the player lays a tile, whether or not that is legal.
    fn _eliminated_by(&self, player: PlayerRef<'_>, tile: Tile) -> PyResult<Vec<&str>> {
        Ok(self.0.eliminated_by(&player.0.color, tile)?.into_iter().map(Color::name).collect())
    }

    /// The colours whose pawns are in play, in the order of `pawns`.
    fn _colors_in_play(&self) -> Vec<&str> {
        self.0.colors_in_play().map(Color::name).collect()
    }

    /// What `print` shows, without the rows above and below all that is on the board.
    fn _cropped_text(&self) -> String {
        cropped_board_text(&self.0)
    }

    /// A picture of the board, with `size` pixels for each tile.
    ///
    /// It also shows the hands of `players`, and who has the dragon. If `viewer` is a player's
    /// colour, the other players' tiles are face down.
    ///
    /// >>> from tilerules.tsuro import TILES, Board, Player
    /// >>> Board(pawns={"red": (0, 0, 0)}).to_svg([Player("red", TILES[:3])]).save("board.svg")
    #[pyo3(signature = (players=None, *, viewer=None, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        players: Option<Players>,
        viewer: Option<Color>,
        size: Option<Size>,
    ) -> PyResult<Any<'py>> {
        let players = players.map_or(Vec::new(), |all| all.0);
        let owners = self.0.pawns().iter().map(|(color, _)| color);
        check_viewer(viewer.as_ref(), owners.chain(players.iter().map(|player| &player.color)))?;
        picture(py, board_svg(&self.0, &players, viewer.as_ref(), pixels(size)))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        board_svg(&self.0, &[], None, None)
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

/// For a widget: this board with the mover's square to click, the status, the standings, and the
/// turns after the first `since`.
#[pyfunction]
pub fn tsuro_panel(game: &super::PyGame, board: &PyBoard, since: u16) -> Panel {
    panel(&game.0.read(), &board.0, since.into())
}
