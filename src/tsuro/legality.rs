//! Which tiles a player may place.

use std::fmt::Display;

use arrayvec::ArrayVec;

use super::{Board, Error, Player, Position, Tile};

/// Why a tile may or may not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Safe,
    /// It eliminates the player, but so does every other move.
    ForcedLoss,
    /// It eliminates the player, and another move does not.
    AvoidableLoss,
    NotInHand,
}

/// The verdict on a tile as it lies, while the player still holds it.
///
/// # Errors
/// As for [`legal_play`].
#[inline(always)]
pub fn judge<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
    tile: Tile,
) -> Result<Verdict, Error> {
    let at = board.facing(&player.color)?;
    Ok(if player.find(tile).is_none() {
        Verdict::NotInHand
    } else if !board.eliminates(at, tile)? {
        Verdict::Safe
    } else if has_safe_move(player, board, at)? {
        Verdict::AvoidableLoss
    } else {
        Verdict::ForcedLoss
    })
}

/// Whether a tile takes the player's pawn, which is at `at`, off the board when another would not.
#[inline(always)]
pub(super) fn is_needless_loss<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
    at: Position,
    tile: Tile,
) -> Result<bool, Error> {
    Ok(board.eliminates(at, tile)? && has_safe_move(player, board, at)?)
}

/// A face that loops matters only if no other face settles the question.
fn has_safe_move<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
    at: Position,
) -> Result<bool, Error> {
    let mut answer = Ok(false);
    for &face in player.hand.iter().flat_map(|tile| tile.rotations()) {
        match board.eliminates(at, face) {
            Ok(false) => return Ok(true),
            Ok(true) => {}
            Err(error) => answer = Err(error),
        }
    }
    answer
}

/// Whether the player, who still holds the tile, may place it as it lies.
///
/// # Errors
/// If the player's pawn faces no empty square, or a path comes back to its own start.
#[inline(always)]
pub fn legal_play<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
    tile: Tile,
) -> Result<bool, Error> {
    Ok(matches!(judge(player, board, tile)?, Verdict::Safe | Verdict::ForcedLoss))
}

/// The distinct legal faces, tile by tile and then clockwise.
///
/// # Errors
/// As for [`legal_play`].
pub fn legal_plays<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
) -> Result<Vec<Tile>, Error> {
    Ok(legal_faces(player, board)?.to_vec())
}

/// The distinct faces in the hand that eliminate the player, tile by tile and then clockwise.
///
/// # Errors
/// As for [`legal_play`].
pub fn fatal_faces<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
) -> Result<Vec<Tile>, Error> {
    let (at, mut fatal) = (board.facing(&player.color)?, Vec::new());
    for &face in player.faces().as_slice() {
        if board.eliminates(at, face)? {
            fatal.push(face);
        }
    }
    Ok(fatal)
}

/// As [`legal_plays`]: the faces that are safe, or all if none is.
#[inline]
pub(super) fn legal_faces<C: Clone + Eq + Display>(
    player: &Player<C>,
    board: &Board<C>,
) -> Result<ArrayVec<Tile, 12>, Error> {
    let (at, faces, mut legal) = (board.facing(&player.color)?, player.faces(), ArrayVec::new());
    for &face in faces.as_slice() {
        if !board.eliminates(at, face)? {
            legal.push(face);
        }
    }
    if legal.is_empty() {
        legal.extend(faces.as_slice().iter().copied());
    }
    Ok(legal)
}
