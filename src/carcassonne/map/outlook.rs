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
    /// The parts that touch a region with a figure.
    taken: PartSet,
    /// Each region of the neighbours that the tile touches, with one part that touches it.
    touched: ArrayVec<(RegionId, u8), 12>,
}

impl Outlook {
    #[inline]
    pub fn new(grid: &Grid, partition: &Partition, cell: CellId, tile: Tile) -> Self {
        let mut joined: [PartSet; MAX_PARTS] = std::array::from_fn(|part| 1 << part);
        let (mut taken, mut touched) = (0, ArrayVec::new());
        for_each_joint(grid, cell, tile, TileId::MAX, |part, theirs| {
            let region = partition.region_of(theirs);
            taken |= PartSet::from(partition.tally(region).pieces > 0) << part;
            match touched.iter().find(|&&(seen, _)| seen == region) {
                Some(&(_, earlier)) => {
                    let both = joined[usize::from(earlier)] | joined[part];
                    ones(both).for_each(|member| joined[member] = both);
                }
                None => touched.push((region, part as u8)),
            }
        });
        Self { cell, tile, joined, taken, touched }
    }

    /// The part that stands for all of this one's region on the tile.
    pub fn first_of(&self, part: usize) -> usize {
        self.joined[part].trailing_zeros() as usize
    }

    /// The first part of each region whose parts pass a test.
    #[inline]
    fn firsts(&self, test: impl Fn(PartSet) -> bool) -> PartSet {
        let groups = self.joined[..self.tile.parts().len()].iter().filter(|&&group| test(group));
        groups.fold(0, |firsts, group| firsts | group & group.wrapping_neg())
    }

    /// The first part of each region that holds no figure.
    #[inline]
    pub fn free(&self) -> PartSet {
        self.firsts(|group| group & self.taken == 0)
    }

    /// The first part of each region that holds a figure.
    #[inline]
    pub fn occupied(&self) -> PartSet {
        self.firsts(|group| group & self.taken != 0)
    }

    /// The neighbours' regions that a part is joined with.
    pub fn regions_of(&self, part: usize) -> impl Iterator<Item = RegionId> {
        let group = self.joined[part];
        self.touched.iter().filter(move |&&(_, own)| group >> own & 1 == 1).map(|entry| entry.0)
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
