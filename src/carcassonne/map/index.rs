//! Finding a square's cell.
//!
//! A small table, wrapped round in both directions, holds the first cell to come to each of its
//! places. That is every cell of a usual game. The others go to a hash table.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::grid::CellId;
use crate::carcassonne::Square;

pub(super) const SPAN: usize = u32::BITS as usize;
const FREE: u16 = u16::MAX;

/// A square's column and row in a table of 32 by 32 that wraps round.
#[inline]
pub(super) fn wrapped(square: Square) -> (usize, usize) {
    (square.x as usize % SPAN, square.y as usize % SPAN)
}

#[derive(Clone, Debug)]
pub(super) struct CellIndex {
    first: Box<[[u16; SPAN]; SPAN]>,
    others: HashTable<CellId>,
}

impl Default for CellIndex {
    fn default() -> Self {
        Self { first: Box::new([[FREE; SPAN]; SPAN]), others: HashTable::new() }
    }
}

fn hash(square: Square) -> u64 {
    FixedState::default().hash_one(square)
}

impl CellIndex {
    #[inline]
    pub fn find(&self, square: Square, square_of: impl Fn(CellId) -> Square) -> Option<CellId> {
        let (column, row) = wrapped(square);
        match self.first[column][row] {
            first if first != FREE && square_of(first.into()) == square => Some(first.into()),
            _ if self.others.is_empty() => None,
            _ => self.others.find(hash(square), |&cell| square_of(cell) == square).copied(),
        }
    }

    /// The cell that a square had. If none, it now has `unused`, which is higher than all the others.
    #[inline(always)]
    pub fn find_or_insert(
        &mut self,
        square: Square,
        unused: CellId,
        square_of: impl Fn(CellId) -> Square,
    ) -> Option<CellId> {
        let (column, row) = wrapped(square);
        let first = &mut self.first[column][row];
        if *first == FREE && unused < FREE.into() {
            *first = unused as u16;
            None
        } else if *first != FREE && square_of((*first).into()) == square {
            Some((*first).into())
        } else {
            Some(self.among_others(square, unused, square_of)).filter(|&cell| cell != unused)
        }
    }

    #[cold]
    fn among_others(
        &mut self,
        square: Square,
        unused: CellId,
        square_of: impl Fn(CellId) -> Square,
    ) -> CellId {
        let entry = self.others.entry(
            hash(square),
            |&cell| square_of(cell) == square,
            |&cell| hash(square_of(cell)),
        );
        *entry.or_insert(unused).get()
    }

    /// All newer cells must go too, before the index is used again.
    #[inline]
    pub fn remove_newest(&mut self, square: Square, cell: CellId) {
        let (column, row) = wrapped(square);
        if cell < FREE.into() && self.first[column][row] == cell as u16 {
            self.first[column][row] = FREE;
        } else if let Ok(entry) = self.others.find_entry(hash(square), |&own| own == cell) {
            entry.remove();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_that_share_a_place_keep_their_own_cells() {
        let squares = [Square::new(1, -1), Square::new(33, 31), Square::new(1 - (1 << 40), -1)];
        let (mut index, square_of) = (CellIndex::default(), |cell: CellId| squares[cell as usize]);
        for (cell, square) in (0..).zip(squares) {
            assert_eq!(index.find(square, square_of), None);
            assert_eq!(
                [cell, 9].map(|unused| index.find_or_insert(square, unused, square_of)),
                [None, Some(cell)]
            );
        }
        index.remove_newest(squares[2], 2);
        assert_eq!(squares.map(|square| index.find(square, square_of)), [Some(0), Some(1), None]);
    }
}
