//! The assignment's two functions.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::board::{BoardRef, PyBoard};
use super::player::{Eliminated, PlayerRef, Players};
use super::tile::Pile;
use crate::bindings::args::Any;
use crate::bindings::plain::record;
use crate::tsuro::{self, Table, Tile};

/// Whether the player may place this tile, in this rotation. The tile is still in their hand.
///
/// The tile must be a rotation of a tile in the hand. It may take the player's own pawn off the
/// board only if every other move does that too.
///
/// >>> from tilerules.tsuro import TILES, Board, Player, legal_play
/// >>> board = Board(pawns={"red": (2, 0, 0)})
/// >>> player = Player("red", [TILES[0], TILES[34]])
/// >>> legal_play(player, board, TILES[34]), legal_play(player, board, TILES[0])
/// (True, False)
#[pyfunction]
pub fn legal_play(player: PlayerRef<'_>, board: BoardRef<'_>, tile: Tile) -> PyResult<bool> {
    Ok(tsuro::legal_play(player.0, board.0, tile)?)
}

/// Every tile and rotation that `legal_play` accepts. Rotations that look the same are listed once.
///
/// >>> from tilerules.tsuro import TILES, Board, Player, legal_plays
/// >>> board = Board(pawns={"red": (2, 0, 0)})
/// >>> legal_plays(Player("red", [TILES[0], TILES[34]]), board) == TILES[34].rotations()
/// True
#[pyfunction]
pub fn legal_plays(player: PlayerRef<'_>, board: BoardRef<'_>) -> PyResult<Vec<Tile>> {
    Ok(tsuro::legal_plays(player.0, board.0)?)
}

/// Plays one turn of Tsuro: places `tile`, moves the pawns, and draws new tiles.
///
/// The tile must already be out of the hand of `players[0]`. This function does not check that the
/// move is legal; `legal_play` does.
///
/// Returns the named tuple `(pile, players, eliminated, board, winners)`. `winners` is False until
/// the game is over. The arguments do not change.
///
/// >>> from tilerules.tsuro import TILES, Board, Player, play_a_turn
/// >>> board = Board(pawns={"red": (2, 0, 0), "blue": (5, 5, 4)})
/// >>> players = [Player("red", TILES[1:3]), Player("blue", TILES[3:6])]
/// >>> result = play_a_turn(TILES[6:34], players, [], board, TILES[34])
/// >>> result.board.pawns["red"], result.player_colors, result.winners
/// ((2, 1, 0), ['blue', 'red'], False)
#[pyfunction]
pub fn play_a_turn<'py>(
    py: Python<'py>,
    pile: Pile,
    players: Players,
    eliminated: Eliminated,
    board: BoardRef<'_>,
    tile: Tile,
) -> PyResult<Any<'py>> {
    let mut table = Table {
        pile: pile.0.into(),
        players: players.0,
        eliminated: eliminated.0,
        board: board.0.clone(),
    };
    let winners = match tsuro::play_a_turn(&mut table, tile)? {
        Some(winners) => winners.to_vec().into_bound_py_any(py)?,
        None => false.into_bound_py_any(py)?,
    };
    let Table { pile, players, eliminated, board } = table;
    record(
        py,
        |package| &package.turn_result,
        (PyList::new(py, pile)?, players, eliminated, PyBoard(board), winners),
    )
}
