//! Where a river tile may go, besides matching its neighbours' edges.

use super::grid::{CellId, Grid};
use crate::bits::ones;
use crate::carcassonne::{Error, Side, Square, Tile};

/// The other side of a tile's river, unless it begins or ends there.
fn other_end(tile: Tile, side: Side) -> Option<Side> {
    ones(tile.river() & !(1 << side.index())).next().map(|index| Side::ALL[index])
}

/// The two squares beside the one that `exit` faces, and the three beyond those.
fn clearance(square: Square, exit: Side) -> [Square; 5] {
    let (right, left) = (exit.clockwise(), exit.clockwise().opposite());
    let (near, far) = (square.beyond(exit), square.beyond(exit).beyond(exit));
    [near.beyond(left), near.beyond(right), far, far.beyond(left), far.beyond(right)]
}

/// `tile` has a river, and its edges match on `cell`.
pub(super) fn check(grid: &Grid, cell: CellId, tile: Tile, is_strict: bool) -> Result<(), Error> {
    let square = grid.square(cell);
    let mut verdict = Err(Error::RiverNotContinued { tile, square });
    for entry in ones(tile.river()).map(|index| Side::ALL[index]) {
        let Some(upstream) = grid.beyond(cell, entry) else { continue };
        verdict = Ok(());
        let Some(exit) = other_end(tile, entry) else { continue };
        if other_end(upstream.tile, entry.opposite()) == Some(exit) {
            return Err(Error::RiverTurnsBack { tile, square });
        }
        let is_filled = |&at: &Square| grid.find(at).is_some_and(|at| grid.laid(at).is_some());
        if is_strict && let Some(filled) = clearance(square, exit).into_iter().find(is_filled) {
            return Err(Error::RiverTooNear { tile, square, filled });
        }
    }
    verdict
}
