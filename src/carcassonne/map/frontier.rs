//! Which tiles fit on which empty squares.
//!
//! Each cell is one bit. There is a bit set for the border, and one for each side and terrain
//! that holds the cells where a neighbour forbids it. So a face is tried on 128 cells at once.

use super::grid::CellId;
use crate::bits::{nth_one, ones};
use crate::carcassonne::{Side, Terrain, Tile};

const WORD: usize = u64::BITS as usize;

/// As many words as every processor's vector instructions take at once.
const LANES: usize = 2;

type Cells = [u64; LANES];

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Block {
    border: Cells,
    forbids: [[Cells; 4]; 4],
}

impl Block {
    #[inline(always)]
    fn forbidding(&self, tile: Tile, side: Side) -> &Cells {
        &self.forbids[side.index()][tile.edge(side) as usize]
    }

    #[inline(always)]
    fn fitting(&self, tile: Tile) -> Cells {
        self.fitting_turned(tile, 0)
    }

    /// The cells that take a tile after some more quarter turns.
    #[inline(always)]
    fn fitting_turned(&self, tile: Tile, turns: usize) -> Cells {
        let mut cells = self.border;
        for side in Side::ALL {
            let forbidden = &self.forbids[(side.index() + turns) % 4][tile.edge(side) as usize];
            (0..LANES).for_each(|lane| cells[lane] &= !forbidden[lane]);
        }
        cells
    }

    /// For each number of quarter turns, even where two look alike, since that needs no branch.
    /// Only as a function of its own is this compiled to vector instructions.
    #[inline(never)]
    fn count_fitting(&self, tile: Tile) -> [Counted; 4] {
        std::array::from_fn(|turns| {
            let cells = self.fitting_turned(tile, turns);
            Counted { cells, counts: cells.map(|word| word.count_ones().into()) }
        })
    }
}

/// Some cells of a block, and how many each lane has.
#[derive(Clone, Copy)]
struct Counted {
    cells: Cells,
    counts: [u64; LANES],
}

impl Counted {
    #[inline(always)]
    fn total(&self) -> usize {
        self.counts.iter().sum::<u64>() as usize
    }

    /// The place in the block of cell number `rank`, which must be below the total.
    #[inline(always)]
    fn nth(&self, rank: usize) -> CellId {
        match rank.checked_sub(self.counts[0] as usize) {
            None => cell_at(0, nth_one(self.cells[0], rank)),
            Some(rest) => cell_at(1, nth_one(self.cells[1], rest)),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    blocks: Vec<Block>,
}

/// A cell's block, its lane there, and its bit in that word.
#[inline]
fn locate(cell: CellId) -> (usize, usize, u64) {
    let cell = cell as usize;
    (cell / (WORD * LANES), cell / WORD % LANES, 1 << (cell % WORD))
}

impl Frontier {
    /// Records that `side` of an empty cell now touches `terrain`.
    #[inline(always)]
    pub fn touch(&mut self, cell: CellId, side: Side, terrain: Terrain) {
        let (index, lane, bit) = locate(cell);
        let block = match self.blocks.get_mut(index) {
            Some(block) => block,
            None => self.grow_to(index),
        };
        block.border[lane] |= bit;
        let forbids = &mut block.forbids[side.index()];
        for cells in forbids.iter_mut() {
            cells[lane] |= bit;
        }
        forbids[terrain as usize][lane] ^= bit;
    }

    #[cold]
    fn grow_to(&mut self, index: usize) -> &mut Block {
        self.blocks.resize(index + 1, Block::default());
        &mut self.blocks[index]
    }

    #[inline]
    pub fn fill(&mut self, cell: CellId) {
        let (index, lane, bit) = locate(cell);
        if let Some(block) = self.blocks.get_mut(index) {
            block.border[lane] &= !bit;
        }
    }

    /// The reverse of [`touch`](Self::touch).
    pub fn untouch(&mut self, cell: CellId, side: Side) {
        let (index, lane, bit) = locate(cell);
        let block = &mut self.blocks[index];
        block.forbids[side.index()].iter_mut().for_each(|cells| cells[lane] &= !bit);
        // Any neighbour forbids at least one of two terrains.
        if block.forbids.iter().all(|forbids| (forbids[0][lane] | forbids[1][lane]) & bit == 0) {
            block.border[lane] &= !bit;
        }
    }

    /// The reverse of [`fill`](Self::fill), for a cell that was on the border.
    pub fn unfill(&mut self, cell: CellId) {
        let (index, lane, bit) = locate(cell);
        self.blocks[index].border[lane] |= bit;
    }

    /// The first side on which `tile` differs from a neighbour of a border cell.
    #[inline]
    pub fn clash(&self, cell: CellId, tile: Tile) -> Option<Side> {
        let (index, lane, bit) = locate(cell);
        Side::ALL
            .into_iter()
            .find(|&side| self.blocks[index].forbidding(tile, side)[lane] & bit != 0)
    }

    #[inline(always)]
    pub fn has_room_for(&self, tile: Tile) -> bool {
        self.blocks.iter().any(|block| block.fitting(tile) != [0; LANES])
    }

    /// One of the cells and faces that fit, counted by face and then by cell. If there are some,
    /// `pick` is told how many.
    #[inline(always)]
    pub fn pick(&self, tile: Tile, pick: impl FnOnce(usize) -> usize) -> Option<(CellId, Tile)> {
        // Most games have no block but the first.
        let (first, others) = self.blocks.split_first()?;
        let first = first.count_fitting(tile);
        let mut counts = first.each_ref().map(Counted::total);
        for more in others.iter().map(|block| block.count_fitting(tile)) {
            counts.iter_mut().zip(&more).for_each(|(count, more)| *count += more.total());
        }
        let ([a, b, c, d], faces) = (counts, tile.faces());
        let before = [0, a, a + b, a + b + c, a + b + c + d];
        let rank = pick(Some(before[faces.len()]).filter(|&total| total > 0)?);
        let turns = before[1..4].iter().filter(|&&before| before <= rank).count();
        let (face, rank) = (faces[turns], rank - before[turns]);
        if rank < first[turns].total() {
            return Some((first[turns].nth(rank), face));
        }
        Some((self.fitting(face).nth(rank)?, face))
    }

    pub fn fitting(&self, tile: Tile) -> impl Iterator<Item = CellId> {
        cells(self.blocks.iter().map(move |block| block.fitting(tile)))
    }

    /// Calls `visit` with each cell where some of the faces fit, and a bit for each of those.
    #[inline(always)]
    pub fn for_each_fitting(&self, faces: &[Tile], mut visit: impl FnMut(CellId, u8)) {
        for (index, block) in self.blocks.iter().enumerate() {
            let mut by_face = [[0; LANES]; 4];
            by_face.iter_mut().zip(faces).for_each(|(cells, &face)| *cells = block.fitting(face));
            for lane in 0..LANES {
                let words = by_face.map(|cells| cells[lane]);
                for bit in ones(words[0] | words[1] | words[2] | words[3]) {
                    let fitting =
                        (0..4).fold(0, |all, turns| all | (words[turns] >> bit & 1) << turns);
                    visit(cell_at(index * LANES + lane, bit), fitting as u8);
                }
            }
        }
    }

    pub fn border(&self) -> impl Iterator<Item = CellId> {
        cells(self.blocks.iter().map(|block| block.border))
    }
}

fn cells(blocks: impl Iterator<Item = Cells>) -> impl Iterator<Item = CellId> {
    let words = blocks.flatten().enumerate();
    words.flat_map(|(index, word)| ones(word).map(move |bit| cell_at(index, bit)))
}

/// The cell that a bit of a word stands for.
#[inline]
fn cell_at(word: usize, bit: usize) -> CellId {
    (word * WORD + bit) as CellId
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
        assert_eq!(frontier.pick(tile("E"), |count| count - 21), Some((19 * 64, tile("E2"))));
    }

    #[test]
    fn picks_count_by_face_and_then_by_cell() {
        let picks = (0..4).map(|rank| two_cells().pick(tile("D"), |_| rank.min(2)));
        let expected = [(3, "D0"), (70, "D0"), (70, "D2"), (70, "D2")];
        assert!(picks.eq(expected.map(|(cell, name)| Some((cell, tile(name))))));
    }
}
