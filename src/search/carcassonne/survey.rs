//! What the empty squares round a map hold for each of its regions.
//!
//! A tile changes only its own square and the four beside it. So the border is read once for a turn,
//! and only those squares again for each placement.

use arrayvec::ArrayVec;

use super::odds::{Odds, Pattern};
use crate::bits::ones;
use crate::carcassonne::map::grid::{CellId, TileId};
use crate::carcassonne::map::regions::{PartId, Partition, RegionId};
use crate::carcassonne::{Map, RegionKind, Side, Terrain};

/// A part of a tile that faces an empty square.
#[derive(Clone, Copy, Debug)]
struct Edge {
    part: PartId,
    cell: CellId,
    /// The chances on that square, as in [`Prospect`].
    close: f32,
    fit: f32,
    close_next: f32,
}

/// Two parts, or their regions, that one tile could join.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact<End = RegionId> {
    pub ends: [End; 2],
    pub cell: CellId,
    /// That a given player will draw such a tile.
    pub chance: f32,
}

/// Some of the empty squares beside a map.
#[derive(Clone, Debug, Default)]
struct Border {
    /// Of roads and cities.
    edges: Vec<Edge>,
    field_edges: Vec<(PartId, CellId)>,
    contacts: Vec<Contact<PartId>>,
}

impl Border {
    fn read(&mut self, map: &Map, odds: &mut Odds, cells: impl Iterator<Item = CellId>) {
        self.edges.clear();
        self.field_edges.clear();
        self.contacts.clear();
        cells.for_each(|cell| self.add(map, odds, cell));
    }

    fn add(&mut self, map: &Map, odds: &mut Odds, cell: CellId) {
        let pattern = Pattern::of(map.grid(), cell);
        let chances = odds.chances(pattern);
        let mut seen = ArrayVec::<(RegionId, PartId, u8, RegionKind), 12>::new();
        for side in Side::ALL {
            let Some(laid) = map.grid().beyond(cell, side) else { continue };
            let thirds: &[(usize, RegionKind)] = match laid.tile.edge(side.opposite()) {
                Terrain::Grass => &[(1, RegionKind::Field)],
                Terrain::City => &[(1, RegionKind::City)],
                Terrain::River => &[(0, RegionKind::Field), (2, RegionKind::Field)],
                Terrain::Road => {
                    &[(0, RegionKind::Field), (1, RegionKind::Road), (2, RegionKind::Field)]
                }
            };
            let earlier_sides = seen.len();
            for &(third, kind) in thirds {
                let part = PartId::new(laid.id, laid.tile.rim(side.opposite())[2 - third].into());
                let (region, place) =
                    (map.partition().region_of(part), (side.index() * 3 + third) as u8);
                if seen.iter().any(|earlier| earlier.0 == region) {
                    continue;
                }
                for &(_, other, its_place, _) in
                    seen[..earlier_sides].iter().filter(|one| one.3 == kind)
                {
                    let chance = odds.join(pattern, (its_place, place));
                    if chance > 0.0 {
                        self.contacts.push(Contact { ends: [part, other], cell, chance });
                    }
                }
                seen.push((region, part, place, kind));
                if kind == RegionKind::Field {
                    self.field_edges.push((part, cell));
                } else {
                    let (close, close_next) =
                        (chances.close[side.index()], chances.close_next[side.index()]);
                    self.edges.push(Edge { part, cell, close, fit: chances.fit, close_next });
                }
            }
        }
    }
}

/// What the empty squares beside a region hold for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    /// The product, over those squares, of the chances that a given player draws a tile that leaves
    /// it no new open end there.
    pub close: f32,
    /// The same for any tile that fits.
    pub fit: f32,
    /// The least of those chances of a tile that fits.
    pub tightest: f32,
    /// That the very next tile closes it on the last of those squares.
    pub close_next: f32,
    /// The sum of the chances that it is joined to each other region.
    pub exposure: f32,
    pub squares: u32,
}

const CLOSED: Prospect =
    Prospect { close: 1.0, fit: 1.0, tightest: 1.0, close_next: 0.0, exposure: 0.0, squares: 0 };

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// Before the turn.
    border: Border,
    /// Beside the tile that was laid.
    changed: Border,
    /// By cell: whether `border` no longer holds there.
    is_stale: Vec<bool>,
    /// By region.
    pub prospects: Vec<Prospect>,
    pub contacts: Vec<Contact>,
    /// The incomplete roads and cities.
    pub open: Vec<RegionId>,
    /// Each field with each city that it borders, by a part of each, before the turn.
    walls_before: Vec<[PartId; 2]>,
    /// The same by regions, after it. A pair may come more than once.
    pub walls: Vec<[RegionId; 2]>,
}

/// Each field's part on a tile, with each city's part that it borders there.
#[inline]
fn walls_on(partition: &Partition, tile: TileId, mut visit: impl FnMut([PartId; 2])) {
    for (index, part) in partition.tile(tile).parts().iter().enumerate() {
        ones(part.cities)
            .for_each(|city| visit([PartId::new(tile, index), PartId::new(tile, city)]));
    }
}

impl Survey {
    /// `odds` must be without the current tile already.
    pub fn begin_turn(&mut self, map: &Map, odds: &mut Odds) {
        self.border.read(map, odds, map.border_cells());
        let (partition, Self { walls_before, walls, .. }) = (map.partition(), &mut *self);
        walls_before.clear();
        walls.clear();
        for tile in 0..map.tile_count() as TileId {
            walls_on(partition, tile, |[field, city]| {
                let regions = [partition.region_of(field), partition.region_of(city)];
                if !walls.contains(&regions) {
                    walls.push(regions);
                    walls_before.push([field, city]);
                }
            });
        }
        self.is_stale.clear();
        self.is_stale.resize(map.grid().cell_count() + Side::ALL.len(), false);
    }

    /// Surveys the map once this turn's tile lies on a cell.
    pub fn after_laying(&mut self, map: &Map, odds: &mut Odds, laid: CellId) {
        let (grid, partition) = (map.grid(), map.partition());
        let Self { border, changed, is_stale, prospects, contacts, open, walls_before, walls } =
            self;
        let regions = |[a, b]: [PartId; 2]| [partition.region_of(a), partition.region_of(b)];
        walls.clear();
        walls.extend(walls_before.iter().copied().map(regions));
        walls_on(partition, map.tile_count() as TileId - 1, |wall| walls.push(regions(wall)));
        let beside = Side::ALL.map(|side| grid.link(laid, side));
        changed.read(map, odds, beside.into_iter().filter(|&cell| grid.laid(cell).is_none()));
        prospects.clear();
        prospects.resize(partition.numbers_used(), CLOSED);
        contacts.clear();
        open.clear();
        for (border, is_old) in [(&*border, true), (&*changed, false)] {
            is_stale[laid as usize] = is_old;
            beside.iter().for_each(|&cell| is_stale[cell as usize] = is_old);
            let holds = |cell: CellId| !is_stale[cell as usize];
            for edge in border.edges.iter().filter(|edge| holds(edge.cell)) {
                let region = partition.region_of(edge.part);
                let prospect = &mut prospects[region as usize];
                if prospect.squares == 0 {
                    open.push(region);
                }
                prospect.squares += 1;
                prospect.close *= edge.close;
                prospect.fit *= edge.fit;
                prospect.tightest =
                    if edge.fit < prospect.tightest { edge.fit } else { prospect.tightest };
                prospect.close_next = edge.close_next;
            }
            for &(part, _) in border.field_edges.iter().filter(|edge| holds(edge.1)) {
                prospects[partition.region_of(part) as usize].squares += 1;
            }
            for &Contact { ends, cell, chance } in
                border.contacts.iter().filter(|one| holds(one.cell))
            {
                let ends = regions(ends);
                if ends[0] != ends[1] {
                    ends.iter().for_each(|&region| prospects[region as usize].exposure += chance);
                    contacts.push(Contact { ends, cell, chance });
                }
            }
        }
    }
}
