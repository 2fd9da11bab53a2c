//! How the parts of tiles join into roads, cities, cloisters and fields.
//!
//! Every part carries the number of its region. When two regions meet, the parts of the smaller
//! are renumbered, so a look-up is one read and a part is renumbered at most log n times.

use arrayvec::ArrayVec;

use crate::bits::ones;
use crate::carcassonne::map::grid::{CellId, Grid, Laid, TileId};
use crate::carcassonne::tiles::MAX_PARTS;
use crate::carcassonne::{Mark, RegionKind, Side, Terrain, Tile};

pub(crate) type RegionId = u32;

const NONE: u32 = u32::MAX;
const PART_BITS: u32 = 4;

/// One part of one tile on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PartId(u32);

impl PartId {
    #[inline]
    pub fn new(tile: TileId, part: usize) -> Self {
        Self(tile << PART_BITS | part as u32)
    }

    #[inline]
    pub fn tile(self) -> TileId {
        self.0 >> PART_BITS
    }

    #[inline]
    pub fn part(self) -> usize {
        self.0 as usize % (1 << PART_BITS)
    }
}

/// The running totals of a region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub kind: RegionKind,
    /// The tiles that score: each once, and for a cloister its neighbours. Not kept for fields.
    pub tiles: u32,
    pub pennants: u32,
    pub meeples: u32,
    /// Edges that join nothing; for a cloister, empty neighbours.
    open: u32,
    /// Zero once the region has merged into another.
    parts: u32,
    /// The head of the list of its parts.
    first: PartId,
}

impl Tally {
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.open == 0 && self.kind != RegionKind::Field
    }
}

#[derive(Clone, Copy, Debug)]
struct TileParts {
    tile: Tile,
    region: [RegionId; MAX_PARTS],
    next: [PartId; MAX_PARTS],
}

/// Where a meeple may go on a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Openings {
    /// For each part, a bit for each part of the tile that is in the same region.
    joined: [u16; MAX_PARTS],
    /// A bit for the first part of each region that has no meeple.
    pub free: u16,
}

impl Openings {
    /// The first part of the same region, if that region is free.
    pub fn claim(&self, part: usize) -> Option<usize> {
        ones(self.joined[part] & self.free).next()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    tiles: Vec<TileParts>,
    tallies: Vec<Tally>,
    /// The completed regions that still hold meeples.
    finished: Vec<RegionId>,
}

/// Calls `visit` with each part of `tile` on `cell` and the neighbour's part that it touches.
/// Tiles numbered `before` or later are left out.
#[inline(always)]
fn for_each_joint(
    grid: &Grid,
    cell: CellId,
    tile: Tile,
    before: TileId,
    mut visit: impl FnMut(usize, PartId),
) {
    for side in Side::ALL {
        let Some(other) = grid.joined(cell, tile, side).filter(|other| other.id < before) else {
            continue;
        };
        let own = tile.rim(side);
        let theirs = other.tile.rim(side.opposite());
        let thirds: &[usize] = match tile.edge(side) {
            Terrain::Road => &[0, 1, 2],
            Terrain::River => &[0, 2],
            _ => &[0],
        };
        for &third in thirds {
            visit(own[third].into(), PartId::new(other.id, theirs[2 - third].into()));
        }
    }
}

impl Regions {
    pub fn reserve(&mut self, tiles: usize) {
        self.tiles.reserve(tiles);
        self.tallies.reserve(tiles * 2);
    }

    #[inline]
    pub fn region_of(&self, part: PartId) -> RegionId {
        self.tiles[part.tile() as usize].region[part.part()]
    }

    #[inline]
    pub fn tile(&self, id: TileId) -> Tile {
        self.tiles[id as usize].tile
    }

    #[inline]
    pub fn tally(&self, region: RegionId) -> &Tally {
        &self.tallies[region as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = RegionId> {
        (0..self.tallies.len() as RegionId).filter(|&region| self.tally(region).parts > 0)
    }

    #[inline]
    pub fn parts(&self, region: RegionId) -> impl Iterator<Item = PartId> {
        std::iter::successors(Some(self.tally(region).first), |part| {
            Some(self.tiles[part.tile() as usize].next[part.part()]).filter(|next| next.0 != NONE)
        })
    }

    /// Joins the next tile, which the grid already holds, to the tiles before it.
    pub fn add(&mut self, grid: &Grid, cell: CellId, Laid { id, tile }: Laid) {
        debug_assert_eq!(id as usize, self.tiles.len());
        let (region, next) = ([NONE; MAX_PARTS], [PartId(NONE); MAX_PARTS]);
        self.tiles.push(TileParts { tile, region, next });
        for_each_joint(grid, cell, tile, id, |part, theirs| {
            self.join(PartId::new(id, part), theirs);
        });
        for (index, part) in tile.parts().iter().enumerate() {
            let own = PartId::new(id, index);
            if self.region_of(own) == NONE {
                self.tiles[id as usize].region[index] = self.tallies.len() as RegionId;
                self.tallies.push(Tally {
                    kind: part.kind,
                    tiles: 1,
                    pennants: part.marks.has(Mark::Pennant).into(),
                    meeples: 0,
                    open: part.gaps.into(),
                    parts: 1,
                    first: own,
                });
            }
        }
        for other in grid.around(cell).into_iter().flatten() {
            if other.tile.center_part().or(tile.center_part()).is_some() && other.id < id {
                self.surround(other);
                self.surround(Laid { id, tile });
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, own: PartId, theirs: PartId) {
        let mut region = self.region_of(theirs);
        let own_region = self.region_of(own);
        if own_region == NONE {
            let part = self.tile(own.tile()).parts()[own.part()];
            self.enlist(own, region);
            let tally = &mut self.tallies[region as usize];
            tally.open += u32::from(part.gaps);
            tally.pennants += u32::from(part.marks.has(Mark::Pennant));
        } else if own_region != region {
            region = self.merge(own_region, region);
        }
        if self.tally(region).kind != RegionKind::Field {
            self.close(region, 2);
        }
    }

    /// Puts a part on a region's list. Its tile counts unless a sibling is already there.
    #[inline(always)]
    fn enlist(&mut self, part: PartId, region: RegionId) {
        let tile = &mut self.tiles[part.tile() as usize];
        let tally = &mut self.tallies[region as usize];
        let siblings = tile.tile.parts()[part.part()].siblings;
        tally.tiles += u32::from(ones(siblings).all(|other| tile.region[other] != region));
        tally.parts += 1;
        tile.region[part.part()] = region;
        tile.next[part.part()] = std::mem::replace(&mut tally.first, part);
    }

    fn merge(&mut self, a: RegionId, b: RegionId) -> RegionId {
        let (small, large) =
            if self.tally(a).parts < self.tally(b).parts { (a, b) } else { (b, a) };
        let old = *self.tally(small);
        self.tallies[small as usize].parts = 0;
        let mut part = old.first;
        while part.0 != NONE {
            let next = self.tiles[part.tile() as usize].next[part.part()];
            self.enlist(part, large);
            part = next;
        }
        let tally = &mut self.tallies[large as usize];
        tally.open += old.open;
        tally.pennants += old.pennants;
        tally.meeples += old.meeples;
        large
    }

    /// Gives a tile's cloister, if it has one, one more neighbour.
    #[inline]
    fn surround(&mut self, laid: Laid) {
        if let Some(region) = self.cloister_of(laid) {
            self.tallies[region as usize].tiles += 1;
            self.close(region, 1);
        }
    }

    #[inline]
    fn cloister_of(&self, Laid { id, tile }: Laid) -> Option<RegionId> {
        tile.center_part().map(|part| self.region_of(PartId::new(id, part)))
    }

    #[inline]
    fn close(&mut self, region: RegionId, gaps: u32) {
        let tally = &mut self.tallies[region as usize];
        tally.open -= gaps;
        if tally.open == 0 && tally.meeples > 0 {
            self.finished.push(region);
        }
    }

    pub fn add_meeple(&mut self, part: PartId) {
        let region = self.region_of(part);
        let tally = &mut self.tallies[region as usize];
        tally.meeples += 1;
        if tally.is_complete() && tally.meeples == 1 {
            self.finished.push(region);
        }
    }

    #[inline]
    pub fn has_finished(&self) -> bool {
        !self.finished.is_empty()
    }

    /// Takes a completed region that holds meeples, and counts it as empty.
    pub fn pop_finished(&mut self) -> Option<RegionId> {
        let region = self.finished.pop()?;
        self.tallies[region as usize].meeples = 0;
        Some(region)
    }

    /// The completed regions on a tile, and the completed cloisters round it.
    pub fn completed_by(&self, grid: &Grid, id: TileId) -> ArrayVec<RegionId, { MAX_PARTS + 8 }> {
        let own = &self.tiles[id as usize].region[..self.tile(id).parts().len()];
        let cloisters =
            grid.around(grid.cell_of(id)).into_iter().filter_map(|other| self.cloister_of(other?));
        let mut completed = ArrayVec::new();
        own.iter().copied().chain(cloisters).for_each(|region| {
            if self.tally(region).is_complete() && !completed.contains(&region) {
                completed.push(region);
            }
        });
        completed
    }

    /// The completed cities that a field borders, each once.
    pub fn completed_cities_beside(&self, field: RegionId) -> Vec<RegionId> {
        let mut cities = Vec::new();
        for part in self.parts(field) {
            let tile = &self.tiles[part.tile() as usize];
            for city in ones(tile.tile.parts()[part.part()].cities) {
                if self.tally(tile.region[city]).is_complete() {
                    cities.push(tile.region[city]);
                }
            }
        }
        cities.sort_unstable();
        cities.dedup();
        cities
    }

    /// Where a meeple may go on `tile` at `cell`. The answer is the same before and after the
    /// tile is laid, so a game can refuse a move whole.
    pub fn openings(&self, grid: &Grid, cell: CellId, tile: Tile) -> Openings {
        let mut joined: [u16; MAX_PARTS] = std::array::from_fn(|part| 1 << part);
        let mut taken = 0;
        let mut touched = ArrayVec::<(RegionId, usize), 12>::new();
        for_each_joint(grid, cell, tile, TileId::MAX, |part, theirs| {
            let region = self.region_of(theirs);
            taken |= u16::from(self.tally(region).meeples > 0) << part;
            match touched.iter().find(|(seen, _)| *seen == region) {
                Some(&(_, earlier)) => {
                    let both = joined[earlier] | joined[part];
                    ones(both).for_each(|member| joined[member] = both);
                }
                None => touched.push((region, part)),
            }
        });
        let groups = joined[..tile.parts().len()].iter().filter(|&&group| group & taken == 0);
        let free = groups.fold(0, |free, group| free | 1 << group.trailing_zeros());
        Openings { joined, free }
    }
}
