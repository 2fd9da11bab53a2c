//! Which figure stands on which part.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::regions::PartId;
use crate::carcassonne::Figure;

/// The map tells players apart by number alone.
pub type PlayerId = u32;

/// A figure on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Piece {
    pub player: PlayerId,
    pub figure: Figure,
    pub part: PartId,
}

/// A part holds at most one piece.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pieces {
    by_part: HashMap<PartId, Piece, FixedState>,
    /// The figures of which a player has only one.
    singles: HashMap<(PlayerId, Figure), PartId, FixedState>,
}

impl Pieces {
    pub fn reserve(&mut self, total: usize) {
        self.by_part.reserve(total.saturating_sub(self.len()));
    }

    pub fn len(&self) -> usize {
        self.by_part.len()
    }

    /// In no set order.
    pub fn iter(&self) -> impl Iterator<Item = Piece> {
        self.by_part.values().copied()
    }

    #[inline]
    pub fn on(&self, part: PartId) -> Option<Piece> {
        self.by_part.get(&part).copied()
    }

    /// Where a player's big meeple, abbot, builder or pig stands.
    #[inline]
    pub fn place_of(&self, player: PlayerId, figure: Figure) -> Option<PartId> {
        self.singles.get(&(player, figure)).copied()
    }

    #[inline]
    pub fn insert(&mut self, piece: Piece) {
        self.by_part.insert(piece.part, piece);
        if piece.figure != Figure::Meeple {
            self.singles.insert((piece.player, piece.figure), piece.part);
        }
    }

    #[inline]
    pub fn remove(&mut self, piece: Piece) {
        self.by_part.remove(&piece.part);
        if piece.figure != Figure::Meeple {
            self.singles.remove(&(piece.player, piece.figure));
        }
    }
}
