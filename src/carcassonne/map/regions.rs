//! How the parts of tiles join into roads, cities, cloisters and fields.
//!
//! Every part carries the number of its region. When two regions meet, the parts of the smaller
//! are renumbered, so a look-up is one read and a part is renumbered at most log n times.

use arrayvec::ArrayVec;

use super::grid::{CellId, Grid, Laid, TileId};
use super::index::SPAN;
use super::index::wrapped;
use super::outlook::PartSet;
use crate::bits::ones;
use crate::carcassonne::tiles::MAX_PARTS;
use crate::carcassonne::{Mark, Marks, Part, RegionKind, Tile};

pub(crate) type RegionId = u32;

const NONE: u32 = u32::MAX;
const PART_BITS: u32 = 4;

/// One part of one tile on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PartId(u32);

impl PartId {
    #[inline]
    pub fn new(tile: TileId, part: usize) -> Self {
        Self(tile << PART_BITS | (part % (1 << PART_BITS)) as u32)
    }

    #[inline]
    pub fn tile(self) -> TileId {
        self.0 >> PART_BITS
    }

    #[inline]
    pub fn part(self) -> usize {
        self.0 as usize % (1 << PART_BITS)
    }

    /// Another part of the same tile.
    #[inline]
    pub fn sibling(self, part: usize) -> Self {
        Self::new(self.tile(), part)
    }
}

/// The running totals of a region.
#[derive(Clone, Copy, Debug)]
// A size of 32 bytes is quicker to index than one of 28.
#[repr(align(8))]
pub(crate) struct Tally {
    pub kind: RegionKind,
    pub marks: Marks,
    /// The tiles that score: each once, and for a cloister its neighbours. Not kept for fields.
    pub tiles: u32,
    pub pennants: u32,
    pub pieces: u32,
    /// Edges that join nothing; for a cloister, empty neighbours. Not kept for fields.
    pub open: u32,
    /// Zero once the region has merged into another.
    pub parts: u32,
    /// The head of the list of its parts, which is as long as `parts` says.
    pub first: PartId,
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
    occupied: PartSet,
}

/// All the parts of a map, divided into regions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Partition {
    tiles: Vec<TileParts>,
    tallies: Vec<Tally>,
    /// The completed regions that still hold figures.
    finished: Vec<RegionId>,
    /// A bit for each wrapped square that may be on or round a cloister or garden, by column.
    near_center: [u32; SPAN],
}

/// Calls `visit` with each part of `tile` on `cell` and the neighbour's part that it touches.
/// Tiles numbered `before` or later are left out.
#[inline(always)]
pub(super) fn for_each_joint(
    grid: &Grid,
    cell: CellId,
    tile: Tile,
    before: TileId,
    mut visit: impl FnMut(usize, PartId),
) {
    for side in grid.filled_sides(cell) {
        let Some(other) = grid.joined(cell, tile, side).filter(|other| other.id < before) else {
            continue;
        };
        let (own, theirs) = (tile.parts_along(side), other.tile.parts_along(side.opposite()));
        for (&own, &theirs) in own.iter().zip(theirs.iter().rev()) {
            visit(own.into(), PartId::new(other.id, theirs.into()));
        }
    }
}

impl Partition {
    pub fn reserve(&mut self, tiles: usize) {
        self.tiles.reserve(tiles);
        self.tallies.reserve(tiles * 5 / 2);
    }

    #[inline]
    pub fn region_of(&self, part: PartId) -> RegionId {
        self.tiles[part.tile() as usize].region[part.part()]
    }

    /// The region of each part of a tile.
    #[inline]
    pub fn regions_on(&self, id: TileId) -> &[RegionId] {
        &self.tiles[id as usize].region[..self.tile(id).parts().len()]
    }

    #[inline]
    pub fn tile(&self, id: TileId) -> Tile {
        self.tiles[id as usize].tile
    }

    #[inline]
    pub fn part(&self, part: PartId) -> &'static Part {
        &self.tile(part.tile()).parts()[part.part()]
    }

    #[inline]
    pub fn tally(&self, region: RegionId) -> &Tally {
        &self.tallies[region as usize]
    }

    /// All regions have a lower number than this.
    pub fn numbers_used(&self) -> usize {
        self.tallies.len()
    }

    pub fn all(&self) -> impl Iterator<Item = RegionId> {
        (0..self.tallies.len() as RegionId).filter(|&region| self.tally(region).parts > 0)
    }

    #[inline]
    pub fn parts(&self, region: RegionId) -> impl Iterator<Item = PartId> {
        let Tally { mut first, parts, .. } = *self.tally(region);
        (0..parts).map(move |_| {
            let next = self.tiles[first.tile() as usize].next[first.part()];
            std::mem::replace(&mut first, next)
        })
    }

    /// The parts of a region on which a figure stands.
    #[inline]
    pub fn occupied_parts(&self, region: RegionId) -> impl Iterator<Item = PartId> {
        let holds =
            |part: &PartId| self.tiles[part.tile() as usize].occupied >> part.part() & 1 == 1;
        self.parts(region).filter(holds).take(self.tally(region).pieces as usize)
    }

    /// The indexes of a tile's parts on which a figure stands.
    pub fn occupied_on(&self, id: TileId) -> impl Iterator<Item = usize> + use<> {
        ones(self.tiles[id as usize].occupied)
    }

    /// Joins the next tile, which the grid already holds, to the tiles before it.
    #[inline(always)]
    pub fn add(&mut self, grid: &Grid, cell: CellId, Laid { id, tile }: Laid) {
        debug_assert_eq!(id as usize, self.tiles.len());
        let (region, next) = ([NONE; MAX_PARTS], [PartId(NONE); MAX_PARTS]);
        self.tiles.push(TileParts { tile, region, next, occupied: 0 });
        for_each_joint(
            grid,
            cell,
            tile,
            id,
            #[inline(always)]
            |part, theirs| {
                let (own, mut region) = (PartId::new(id, part), self.region_of(theirs));
                match self.region_of(own) {
                    NONE => self.extend(region, own),
                    earlier if earlier != region => region = self.merge(earlier, region),
                    _ => {}
                }
                if self.tally(region).kind != RegionKind::Field {
                    self.close(region, 2);
                }
            },
        );
        let regions = &mut self.tiles[id as usize].region;
        for (index, (region, part)) in regions.iter_mut().zip(tile.parts()).enumerate() {
            if *region == NONE {
                *region = self.tallies.len() as RegionId;
                self.tallies.push(Tally {
                    kind: part.kind,
                    marks: part.marks,
                    tiles: 1,
                    pennants: part.marks.has(Mark::Pennant).into(),
                    pieces: 0,
                    open: part.gaps.into(),
                    parts: 1,
                    first: PartId::new(id, index),
                });
            }
        }
        let (column, row) = wrapped(grid.square(cell));
        if tile.center_part().is_some() {
            let rows = 0b111_u32.rotate_left(row as u32).rotate_right(1);
            (SPAN - 1..=SPAN + 1).for_each(|step| self.near_center[(column + step) % SPAN] |= rows);
        }
        if self.near_center[column] >> row & 1 == 1 {
            self.count_neighbours(grid, cell, Laid { id, tile });
        }
    }

    /// Counts a new tile for the cloisters and gardens round it, and those tiles for its own.
    fn count_neighbours(&mut self, grid: &Grid, cell: CellId, laid: Laid) {
        let mut neighbours = 0;
        grid.for_each_around(
            cell,
            #[inline(always)]
            |other| {
                if other.id < laid.id {
                    self.surround(other, 1);
                    neighbours += 1;
                }
            },
        );
        self.surround(laid, neighbours);
    }

    /// Takes out the last tile, which the grid still holds. `touched` has the regions that it
    /// joined as they were before, and their figures must stand again.
    ///
    /// A merge leaves each old list as it was for the length of its old count, so a region that was
    /// renumbered can be found again.
    pub fn remove_last(
        &mut self,
        grid: &Grid,
        touched: impl Iterator<Item = (RegionId, Tally)>,
        numbers_used: usize,
    ) {
        self.tiles.pop();
        grid.for_each_around(grid.cell_of(self.tiles.len() as TileId), |other| {
            if let Some(region) = self.center_of(other) {
                let tally = &mut self.tallies[region as usize];
                (tally.tiles, tally.open) = (tally.tiles - 1, tally.open + 1);
            }
        });
        for (region, tally) in touched {
            self.tallies[region as usize] = tally;
            if self.region_of(tally.first) != region {
                let mut part = tally.first;
                for _ in 0..tally.parts {
                    let tile = &mut self.tiles[part.tile() as usize];
                    tile.region[part.part()] = region;
                    part = tile.next[part.part()];
                }
            }
        }
        self.tallies.truncate(numbers_used);
        self.finished.clear();
    }

    /// Puts a part that has no region yet at the head of one.
    #[inline(always)]
    fn extend(&mut self, region: RegionId, own: PartId) {
        let (tile, tally) =
            (&mut self.tiles[own.tile() as usize], &mut self.tallies[region as usize]);
        if tally.kind != RegionKind::Field {
            let part = &tile.tile.parts()[own.part()];
            tally.tiles += u32::from(ones(part.siblings).all(|other| tile.region[other] != region));
            tally.open += u32::from(part.gaps);
            tally.marks |= part.marks;
            tally.pennants += u32::from(part.marks.has(Mark::Pennant));
        }
        (tile.region[own.part()], tile.next[own.part()]) = (region, tally.first);
        tally.first = own;
        tally.parts += 1;
    }

    /// Moves a part to a region. Its tile counts there unless a sibling came first.
    #[inline(always)]
    fn renumber(&mut self, part: PartId, region: RegionId) {
        let tile = &mut self.tiles[part.tile() as usize];
        let siblings = tile.tile.parts()[part.part()].siblings;
        let is_new_tile = ones(siblings).all(|other| tile.region[other] != region);
        self.tallies[region as usize].tiles += u32::from(is_new_tile);
        tile.region[part.part()] = region;
    }

    /// Puts the smaller region's list, as it is, before the larger one's.
    fn merge(&mut self, a: RegionId, b: RegionId) -> RegionId {
        let (small, large) =
            if self.tally(a).parts < self.tally(b).parts { (a, b) } else { (b, a) };
        let old = *self.tally(small);
        self.tallies[small as usize].parts = 0;
        let (mut part, mut last) = (old.first, old.first);
        for _ in 0..old.parts {
            self.renumber(part, large);
            (last, part) = (part, self.tiles[part.tile() as usize].next[part.part()]);
        }
        let tally = &mut self.tallies[large as usize];
        self.tiles[last.tile() as usize].next[last.part()] = tally.first;
        tally.first = old.first;
        tally.parts += old.parts;
        tally.open += old.open;
        tally.marks |= old.marks;
        tally.pennants += old.pennants;
        tally.pieces += old.pieces;
        large
    }

    /// Gives a tile's cloister or garden, if it has one, more neighbours.
    #[inline(always)]
    fn surround(&mut self, laid: Laid, more: u32) {
        if let Some(region) = self.center_of(laid) {
            self.tallies[region as usize].tiles += more;
            self.close(region, more);
        }
    }

    /// The region of a tile's cloister or garden.
    #[inline]
    pub fn center_of(&self, Laid { id, tile }: Laid) -> Option<RegionId> {
        tile.center_part().map(|part| self.region_of(PartId::new(id, part)))
    }

    #[inline]
    fn close(&mut self, region: RegionId, gaps: u32) {
        let tally = &mut self.tallies[region as usize];
        tally.open -= gaps;
        if tally.open == 0 && tally.pieces > 0 {
            self.finished.push(region);
        }
    }

    #[inline]
    pub fn add_piece(&mut self, part: PartId) {
        let region = self.region_of(part);
        self.tiles[part.tile() as usize].occupied |= 1 << part.part();
        let tally = &mut self.tallies[region as usize];
        tally.pieces += 1;
        if tally.is_complete() && tally.pieces == 1 {
            self.finished.push(region);
        }
    }

    /// The region is incomplete, or was taken by [`pop_finished`](Self::pop_finished).
    #[inline]
    pub fn remove_piece(&mut self, part: PartId) {
        let region = self.region_of(part);
        self.tiles[part.tile() as usize].occupied &= !(1 << part.part());
        self.tallies[region as usize].pieces -= 1;
    }

    #[inline]
    pub fn has_finished(&self) -> bool {
        !self.finished.is_empty()
    }

    /// Takes a completed region that holds figures. The caller removes them.
    pub fn pop_finished(&mut self) -> Option<RegionId> {
        self.finished.pop()
    }

    /// The completed regions on a tile, and the completed cloisters and gardens round it.
    pub fn completed_by(&self, grid: &Grid, id: TileId) -> ArrayVec<RegionId, { MAX_PARTS + 8 }> {
        let mut completed = ArrayVec::new();
        let mut note = |region| {
            if self.tally(region).is_complete() && !completed.contains(&region) {
                completed.push(region);
            }
        };
        self.regions_on(id).iter().copied().for_each(&mut note);
        grid.for_each_around(grid.cell_of(id), |other| {
            self.center_of(other).into_iter().for_each(&mut note)
        });
        completed
    }

    /// The fields that border a city, some more than once.
    pub fn fields_beside(&self, city: RegionId) -> impl Iterator<Item = RegionId> {
        self.parts(city).flat_map(|own| {
            let parts = self.tile(own.tile()).parts().iter().zip(self.regions_on(own.tile()));
            parts
                .filter(move |(part, _)| part.cities >> own.part() & 1 == 1)
                .map(|(_, &field)| field)
        })
    }

    /// The cities that a field borders and that pass a test, each once.
    pub fn cities_beside(&self, field: RegionId, test: impl Fn(&Tally) -> bool) -> Vec<RegionId> {
        let mut cities = Vec::new();
        for part in self.parts(field) {
            for city in ones(self.part(part).cities).map(|city| self.region_of(part.sibling(city)))
            {
                if test(self.tally(city)) {
                    cities.push(city);
                }
            }
        }
        cities.sort_unstable();
        cities.dedup();
        cities
    }
}
