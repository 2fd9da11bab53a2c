//! Which regions a tile's parts would be in.
//!
//! The answers are the same before and after the tile is laid, so a game can refuse a move whole.

use arrayvec::ArrayVec;

use super::grid::{CellId, Grid, TileId};
use super::regions::{Partition, RegionId, for_each_joint};
use crate::bits::ones;
use crate::carcassonne::Tile;
use crate::carcassonne::tiles::MAX_PARTS;

/// A bit for each of some parts of one tile.
pub(crate) type PartSet = u16;

#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    pub cell: CellId,
    pub tile: Tile,
    /// For each part, the parts that are in the same region.
    joined: [PartSet; MAX_PARTS],
    /// The first part of each region.
    firsts: PartSet,
    /// The parts whose region has a figure.
    taken: PartSet,
    /// Each region of the neighbours that the tile touches, and for each one part that touches it.
    touched: ArrayVec<RegionId, 12>,
    touched_by: [u8; 12],
}

impl Outlook {
    #[inline(always)]
    pub fn new(grid: &Grid, partition: &Partition, cell: CellId, tile: Tile) -> Self {
        let joined = std::array::from_fn(|part| 1 << part);
        let (firsts, touched) = ((1 << tile.parts().len()) - 1, ArrayVec::new());
        let mut outlook =
            Self { cell, tile, joined, firsts, taken: 0, touched, touched_by: [0; 12] };
        for_each_joint(
            grid,
            cell,
            tile,
            TileId::MAX,
            #[inline(always)]
            |part, theirs| {
                let region = partition.region_of(theirs);
                if let Some(index) = outlook.touched.iter().position(|&seen| seen == region) {
                    outlook.join(outlook.touched_by[index].into(), part);
                } else {
                    outlook.touched_by[outlook.touched.len()] = part as u8;
                    outlook.touched.push(region);
                }
                if partition.tally(region).pieces > 0 {
                    outlook.taken |= outlook.joined[part];
                }
            },
        );
        outlook
    }

    /// Puts two parts in one region.
    fn join(&mut self, a: usize, b: usize) {
        let both = self.joined[a] | self.joined[b];
        ones(both).for_each(|member| self.joined[member] = both);
        self.firsts &= !(both & (both - 1));
        if both & self.taken != 0 {
            self.taken |= both;
        }
    }

    /// The part that stands for all of this one's region on the tile.
    pub fn first_of(&self, part: usize) -> usize {
        self.joined[part].trailing_zeros() as usize
    }

    /// The first part of each region that holds no figure.
    #[inline]
    pub fn free(&self) -> PartSet {
        self.firsts & !self.taken
    }

    /// The first part of each region that holds a figure.
    #[inline]
    pub fn occupied(&self) -> PartSet {
        self.firsts & self.taken
    }

    /// The neighbours' regions that the tile is joined with.
    pub fn touched(&self) -> &[RegionId] {
        &self.touched
    }

    /// The neighbours' regions that a part is joined with.
    pub fn regions_of(&self, part: usize) -> impl Iterator<Item = RegionId> {
        let group = self.joined[part];
        let touched = self.touched.iter().zip(self.touched_by);
        touched.filter(move |&(_, own)| group >> own & 1 == 1).map(|(&region, _)| region)
    }

    /// Whether a road or city is complete with the tile.
    pub fn completes(&self, grid: &Grid, partition: &Partition, part: usize) -> bool {
        let mut open: u32 = self.regions_of(part).map(|region| partition.tally(region).open).sum();
        if grid.laid(self.cell).is_some() {
            return open == 0 && self.regions_of(part).next().is_some();
        }
        let group = self.joined[part];
        open += ones(group).map(|member| u32::from(self.tile.parts()[member].gaps)).sum::<u32>();
        for_each_joint(grid, self.cell, self.tile, TileId::MAX, |own, _| {
            open -= 2 * u32::from(group >> own & 1);
        });
        open == 0
    }
}
