//! Which tiles fit on which empty squares.
//!
//! Each cell is one bit. There is a bit set for the border, and one for each side and terrain
//! that holds the cells where a neighbour forbids it. So a face is tried on 64 cells at once.

use crate::bits::ones;
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::{Side, Terrain, Tile};

const BLOCK: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    border: u64,
    forbids: [[u64; 4]; 4],
}

impl Block {
    #[inline]
    fn forbidding(&self, tile: Tile, side: Side) -> u64 {
        self.forbids[side.index()][tile.edge(side) as usize]
    }

    #[inline]
    fn fitting(&self, tile: Tile) -> u64 {
        Side::ALL.iter().fold(self.border, |cells, &side| cells & !self.forbidding(tile, side))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    blocks: Vec<Block>,
}

#[inline]
fn locate(cell: CellId) -> (usize, u64) {
    (cell as usize / BLOCK, 1 << (cell as usize % BLOCK))
}

impl Frontier {
    /// Records that `side` of an empty cell now touches `terrain`.
    #[inline]
    pub fn touch(&mut self, cell: CellId, side: Side, terrain: Terrain) {
        let (index, bit) = locate(cell);
        if index >= self.blocks.len() {
            self.blocks.resize(index + 1, Block::default());
        }
        let block = &mut self.blocks[index];
        block.border |= bit;
        let forbids = &mut block.forbids[side.index()];
        for cells in forbids.iter_mut() {
            *cells |= bit;
        }
        forbids[terrain as usize] &= !bit;
    }

    #[inline]
    pub fn fill(&mut self, cell: CellId) {
        let (index, bit) = locate(cell);
        if let Some(block) = self.blocks.get_mut(index) {
            block.border &= !bit;
        }
    }

    /// The first side on which `tile` differs from a neighbour of a border cell.
    #[inline]
    pub fn clash(&self, cell: CellId, tile: Tile) -> Option<Side> {
        let (index, bit) = locate(cell);
        Side::ALL.into_iter().find(|&side| self.blocks[index].forbidding(tile, side) & bit != 0)
    }

    /// The cells where `tile` fits as it lies, as words of 64 cells.
    #[inline]
    pub fn fitting_words(&self, tile: Tile) -> impl Iterator<Item = u64> {
        self.blocks.iter().map(move |block| block.fitting(tile))
    }

    pub fn fitting(&self, tile: Tile) -> impl Iterator<Item = CellId> {
        cells(self.fitting_words(tile))
    }

    pub fn border(&self) -> impl Iterator<Item = CellId> {
        cells(self.blocks.iter().map(|block| block.border))
    }
}

fn cells(words: impl Iterator<Item = u64>) -> impl Iterator<Item = CellId> {
    words.enumerate().flat_map(|(index, word)| ones(word).map(move |bit| cell_at(index, bit)))
}

/// The cell that a bit of a word stands for.
#[inline]
pub(crate) fn cell_at(word: usize, bit: usize) -> CellId {
    (word * BLOCK + bit) as CellId
}
