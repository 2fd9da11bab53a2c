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
        let mut cells = self.border;
        for side in Side::ALL {
            let forbidden = self.forbidding(tile, side);
            (0..LANES).for_each(|lane| cells[lane] &= !forbidden[lane]);
        }
        cells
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
        forbids[terrain as usize][lane] &= !bit;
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
    pub fn pick(
        &self,
        faces: &[Tile],
        pick: impl FnOnce(usize) -> usize,
    ) -> Option<(CellId, Tile)> {
        let (mut before, mut total) = ([usize::MAX; 4], 0);
        for (before, &face) in before.iter_mut().zip(faces) {
            *before = total;
            self.blocks.iter().for_each(|block| total += count(block.fitting(face)));
        }
        if total == 0 {
            return None;
        }
        let rank = pick(total);
        let turns = before[1..].iter().filter(|&&before| before <= rank).count();
        let (face, mut rank) = (*faces.get(turns)?, rank - before[turns]);
        for (index, block) in self.blocks.iter().enumerate() {
            let cells = block.fitting(face);
            if index + 1 < self.blocks.len() && rank >= count(cells) {
                rank -= count(cells);
                continue;
            }
            let (lane, rank) = match cells {
                [_, 0] => (0, rank),
                [low, _] => {
                    rank.checked_sub(low.count_ones() as usize).map_or((0, rank), |rank| (1, rank))
                }
            };
            return Some((cell_at(index * LANES + lane, nth_one(cells[lane], rank)), face));
        }
        None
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

/// How many bits are set. Most processors count a word's in one step, but a wheel cannot rely on
/// that, and this way both lanes are counted at once.
#[inline(always)]
fn count(mut cells: Cells) -> usize {
    const PAIRS: u64 = u64::MAX / 3;
    const FOURS: u64 = u64::MAX / 5;
    const EIGHTS: u64 = u64::MAX / 17;
    for word in &mut cells {
        *word -= *word >> 1 & PAIRS;
        *word = (*word & FOURS) + (*word >> 2 & FOURS);
    }
    let by_four = cells[0] + cells[1];
    (((by_four & EIGHTS) + (by_four >> 4 & EIGHTS)).wrapping_mul(u64::MAX / 255) >> 56) as usize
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
    fn both_lanes_are_counted() {
        assert_eq!([[0, 0], [5, 1 << 63], [u64::MAX; 2]].map(count), [0, 3, 128]);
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
