//! A game at one moment, with players known by seat number alone, so that it is cheap to run.

use arrayvec::ArrayVec;

use super::legality::{Verdict, judge, legal_faces};
use super::{Error, Player, Table, Tile};

pub(crate) type Seat = u8;

/// Every pawn in play has a trail to the edge, and the mover has a tile until the game is over.
#[derive(Debug)]
pub struct SeatedGame {
    pub(crate) table: Table<Seat>,
    /// How many players went out in the last turn.
    pub(super) went_out: usize,
}

impl Clone for SeatedGame {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), went_out: self.went_out }
    }

    /// Keeps its own lists, so that a search allocates nothing for a move.
    fn clone_from(&mut self, other: &Self) {
        self.table.pile.clone_from(&other.table.pile);
        self.table.players.clone_from(&other.table.players);
        self.table.eliminated.clone_from(&other.table.eliminated);
        self.table.board.copy_from(&other.table.board);
        self.went_out = other.went_out;
    }
}

/// The rules refuse a path that loops, and a pawn that is not in play. A game has neither.
#[inline(always)]
pub(super) fn sound<T>(answer: Result<T, Error>) -> T {
    answer.unwrap_or_else(|_| unreachable!("a game's pawns have a trail to the edge"))
}

impl SeatedGame {
    pub(super) fn new(table: Table<Seat>) -> Self {
        Self { table, went_out: 0 }
    }

    pub fn seat_count(&self) -> usize {
        self.table.players.len() + self.table.eliminated.len()
    }

    #[inline]
    pub(super) fn winners(&self) -> Option<&[Player<Seat>]> {
        self.table.winners(self.went_out)
    }

    /// The winners' seats; none until the game is over.
    pub fn winning_seats(&self) -> impl Iterator<Item = usize> {
        self.winners().into_iter().flatten().map(|player| player.color.into())
    }

    #[inline]
    pub(crate) fn mover(&self) -> Option<&Player<Seat>> {
        self.table.players.first().filter(|_| self.winners().is_none())
    }

    /// `None` once the game is over.
    #[inline]
    pub fn to_move(&self) -> Option<usize> {
        self.mover().map(|mover| mover.color.into())
    }

    /// The game must not be over.
    #[inline(always)]
    pub(super) fn judge(&self, tile: Tile) -> Verdict {
        sound(judge(&self.table.players[0], &self.table.board, tile))
    }

    /// The mover's distinct legal faces, tile by tile and then clockwise.
    pub fn legal_moves(&self) -> Vec<Tile> {
        self.legal_faces().to_vec()
    }

    #[inline]
    pub(crate) fn legal_faces(&self) -> ArrayVec<Tile, 12> {
        let legal = |mover| sound(legal_faces(mover, &self.table.board));
        self.mover().map_or_else(ArrayVec::new, legal)
    }

    /// Plays a tile that the mover holds.
    #[inline(always)]
    pub(crate) fn play_unchecked(&mut self, tile: Tile) {
        let mover = &mut self.table.players[0];
        if let Some(index) = mover.find(tile) {
            (index + 1..mover.hand.len()).for_each(|later| mover.hand.swap(later - 1, later));
            mover.hand.pop();
        }
        self.went_out = sound(self.table.advance(tile));
    }
}
