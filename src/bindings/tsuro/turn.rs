//! The assignment's two functions.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::board::{self, PyBoard};
use super::{player, tile};
use crate::bindings::args::Any;
use crate::bindings::plain::Record;
use crate::tsuro::{self, Table, Tile};

static RESULT: Record = Record::new("TurnResult");

/// Whether the player, who still holds the tile, may place it as it lies.
///
/// It must be a rotation of a tile in the hand, and may take the player's own pawn off the board
/// only if every other move does too.
#[pyfunction]
pub fn legal_play(player: &Any<'_>, board: &Any<'_>, tile: &Any<'_>) -> PyResult<bool> {
    Ok(tsuro::legal_play(
        player::player(player, "player")?,
        board::board(board)?,
        tile::tile(tile, "tile")?,
    )?)
}

/// The distinct faces that `legal_play` accepts.
#[pyfunction]
pub fn legal_plays(player: &Any<'_>, board: &Any<'_>) -> PyResult<Vec<Tile>> {
    Ok(tsuro::legal_plays(player::player(player, "player")?, board::board(board)?)?)
}

/// Plays `tile`, which has left the hand of `players[0]` and is taken to be legal.
///
/// Returns the named tuple `(pile, players, eliminated, board, winners)`, where `winners` is
/// False until the game is over. The arguments are left unchanged.
#[pyfunction]
pub fn play_a_turn<'py>(
    pile: &Any<'py>,
    players: &Any<'_>,
    eliminated: &Any<'_>,
    board: &Any<'_>,
    tile: &Any<'_>,
) -> PyResult<Any<'py>> {
    let py = pile.py();
    let mut table = Table {
        pile: tile::tiles(pile, "pile", "each tile of the pile")?.into(),
        players: player::players(players, "players")?,
        eliminated: player::players(eliminated, "eliminated")?,
        board: board::board(board)?.clone(),
    };
    let winners = match tsuro::play_a_turn(&mut table, tile::tile(tile, "tile")?)? {
        Some(winners) => winners.to_vec().into_bound_py_any(py)?,
        None => false.into_bound_py_any(py)?,
    };
    let Table { pile, players, eliminated, board } = table;
    RESULT.make(py, (PyList::new(py, pile)?, players, eliminated, PyBoard(board), winners))
}
