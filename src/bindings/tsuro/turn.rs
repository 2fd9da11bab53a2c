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

/// Whether a player may place a tile, turned as it is. The tile is still in their hand.
///
/// It must be a rotation of a tile in the hand, and may take the player's own pawn off the board
/// only if every other move does too.
#[pyfunction]
pub fn legal_play(player: PlayerRef<'_>, board: BoardRef<'_>, tile: Tile) -> PyResult<bool> {
    Ok(tsuro::legal_play(player.0, board.0, tile)?)
}

/// Every tile and rotation that `legal_play` accepts. Rotations that look alike are listed once.
#[pyfunction]
pub fn legal_plays(player: PlayerRef<'_>, board: BoardRef<'_>) -> PyResult<Vec<Tile>> {
    Ok(tsuro::legal_plays(player.0, board.0)?)
}

/// Plays one turn of Tsuro: lays `tile`, moves the pawns, and deals. The tile has already left the
/// hand of `players[0]`, and is taken to be legal.
///
/// Returns the named tuple `(pile, players, eliminated, board, winners)`, where `winners` is
/// False until the game is over. The arguments are left unchanged.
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
