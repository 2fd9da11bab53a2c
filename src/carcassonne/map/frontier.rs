//! Which tiles fit on which empty squares.
//!
//! Each cell is one bit. There is a bit set for the border, and one for each side and terrain
//! that holds the cells where a neighbour forbids it. So a face is tried on 64 cells at once.

use arrayvec::ArrayVec;

use super::grid::CellId;
use crate::bits::{nth_one, ones};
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
pub(super) struct Frontier {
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
        let block = match self.blocks.get_mut(index) {
            Some(block) => block,
            None => self.grow_to(index),
        };
        block.border |= bit;
        let forbids = &mut block.forbids[side.index()];
        for cells in forbids.iter_mut() {
            *cells |= bit;
        }
        forbids[terrain as usize] &= !bit;
    }

    #[cold]
    fn grow_to(&mut self, index: usize) -> &mut Block {
        self.blocks.resize(index + 1, Block::default());
        &mut self.blocks[index]
    }

    #[inline]
    pub fn fill(&mut self, cell: CellId) {
        let (index, bit) = locate(cell);
        if let Some(block) = self.blocks.get_mut(index) {
            block.border &= !bit;
        }
    }

    /// The reverse of [`touch`](Self::touch).
    pub fn untouch(&mut self, cell: CellId, side: Side) {
        let (index, bit) = locate(cell);
        let block = &mut self.blocks[index];
        block.forbids[side.index()].iter_mut().for_each(|cells| *cells &= !bit);
        // Any neighbour forbids at least one of two terrains.
        if block.forbids.iter().all(|forbids| (forbids[0] | forbids[1]) & bit == 0) {
            block.border &= !bit;
        }
    }

    /// The reverse of [`fill`](Self::fill), for a cell that was on the border.
    pub fn unfill(&mut self, cell: CellId) {
        let (index, bit) = locate(cell);
        self.blocks[index].border |= bit;
    }

    /// The first side on which `tile` differs from a neighbour of a border cell.
    #[inline]
    pub fn clash(&self, cell: CellId, tile: Tile) -> Option<Side> {
        let (index, bit) = locate(cell);
        Side::ALL.into_iter().find(|&side| self.blocks[index].forbidding(tile, side) & bit != 0)
    }

    /// The cells where `tile` fits as it lies, as words of 64 cells.
    #[inline]
    fn fitting_words(&self, tile: Tile) -> impl Iterator<Item = u64> {
        self.blocks.iter().map(move |block| block.fitting(tile))
    }

    #[inline]
    pub fn has_room_for(&self, tile: Tile) -> bool {
        self.fitting_words(tile).any(|word| word != 0)
    }

    /// One of the cells and faces that fit, counted by face and then by cell. `pick` is told how
    /// many there are.
    #[inline(always)]
    pub fn pick(
        &self,
        faces: &[Tile],
        pick: impl FnOnce(usize) -> usize,
    ) -> Option<(CellId, Tile)> {
        // A game has a few blocks, so their words can be kept from the count for the choice.
        let (mut words, mut total) = (ArrayVec::<(u64, usize, Tile, usize), 32>::new(), 0);
        for &face in faces {
            for (index, word) in self.fitting_words(face).enumerate().filter(|&(_, word)| word != 0)
            {
                if words.try_push((word, index, face, total)).is_err() {
                    return self.pick_among_many(faces, pick);
                }
                total += word.count_ones() as usize;
            }
        }
        let rank = pick(total);
        let &(word, index, face, before) = words.iter().rfind(|entry| entry.3 <= rank)?;
        Some((cell_at(index, nth_one(word, rank - before)), face))
    }

    #[cold]
    fn pick_among_many(
        &self,
        faces: &[Tile],
        pick: impl FnOnce(usize) -> usize,
    ) -> Option<(CellId, Tile)> {
        let all =
            || faces.iter().flat_map(|&face| self.fitting(face).map(move |cell| (cell, face)));
        all().nth(pick(all().count()))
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
fn cell_at(word: usize, bit: usize) -> CellId {
    (word * BLOCK + bit) as CellId
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tile(name: &str) -> Tile {
        Tile::from_name(name).unwrap()
    }

    /// Cell 3 has a city to its north, and cell 70 a road to its east.
    fn two_cells() -> Frontier {
        let mut frontier = Frontier::default();
        frontier.touch(3, Side::North, Terrain::City);
        frontier.touch(70, Side::East, Terrain::Road);
        frontier
    }

    #[test]
    fn a_face_fits_where_no_neighbour_forbids_it() {
        let mut frontier = two_cells();
        assert_eq!(frontier.fitting(tile("D")).collect::<Vec<_>>(), [3, 70]);
        assert_eq!(frontier.clash(70, tile("E")), Some(Side::East));
        frontier.fill(3);
        assert!(!frontier.has_room_for(tile("E")));
    }

    #[test]
    fn picks_count_alike_on_a_large_map() {
        let mut frontier = Frontier::default();
        (0..20).for_each(|block| frontier.touch(block * 64, Side::North, Terrain::Grass));
        assert_eq!(
            frontier.pick(tile("E").faces(), |count| count - 21),
            Some((19 * 64, tile("E2")))
        );
    }

    #[test]
    fn picks_count_by_face_and_then_by_cell() {
        let picks = (0..4).map(|rank| two_cells().pick(tile("D").faces(), |_| rank.min(2)));
        let expected = [(3, "D0"), (70, "D0"), (70, "D2"), (70, "D2")];
        assert!(picks.eq(expected.map(|(cell, name)| Some((cell, tile(name))))));
    }
}
