//! Regions written out in full, as the reasons behind a score.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::majority::majority;
use crate::bits::ones;
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::map::regions::{PartId, RegionId};
use crate::carcassonne::{
    Error, Goods, Map, Mark, Meeple, PlayerId, RegionKind, Side, Spot, Square,
};
use crate::words::counted;

/// A road, city, cloister, garden or field at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub kind: RegionKind,
    /// Its squares, sorted. A cloister's or garden's include its filled neighbours.
    pub squares: Vec<Square>,
    /// One spot for each of its parts, sorted.
    pub spots: Vec<(Square, Spot)>,
    pub complete: bool,
    pub pennants: usize,
    pub has_inn: bool,
    pub has_cathedral: bool,
    pub goods: Goods,
    /// For a field, how many completed cities it borders.
    pub completed_cities: usize,
    pub meeples: Vec<Meeple>,
    /// What it pays each winner, without a pig: in full if it is complete, else at the end.
    pub points: u64,
    pub winners: Vec<PlayerId>,
    /// `None` for a region out of a pickle of version 1, which does not hold them.
    pub borders: Option<Borders>,
}

/// What lies round a region.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Borders {
    /// The sides where it meets the rim of a tile and joins nothing, sorted.
    pub open_edges: Vec<(Square, Side)>,
    /// For a field, the cities that it borders, complete or not.
    pub cities: Vec<Arc<Region>>,
}

impl Region {
    /// The region by itself, with other numbers for its players.
    pub fn renumbered(&self, mut number: impl FnMut(PlayerId) -> PlayerId) -> Self {
        let mut region = Self { borders: None, ..self.clone() };
        let owners = region.meeples.iter_mut().map(|meeple| &mut meeple.player);
        owners.chain(&mut region.winners).for_each(|player| *player = number(*player));
        region.winners.sort_unstable();
        region
    }

    /// Whether all but their borders is the same. `in_other` gives the other region's number for
    /// a player of this one.
    pub fn same_as(&self, other: &Self, in_other: impl FnMut(PlayerId) -> PlayerId) -> bool {
        self.spots == other.spots && self.renumbered(in_other) == other.renumbered(|same| same)
    }
}

/// Writes out each region once, however many fields or awards share it.
pub(super) struct Reporter<'a> {
    map: &'a Map,
    /// Figures that count as if they still stood on the map.
    gone: HashMap<RegionId, Vec<Piece>>,
    written: HashMap<RegionId, Arc<Region>>,
}

impl<'a> Reporter<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, gone: HashMap::new(), written: HashMap::new() }
    }

    /// With the figures that scored this turn where they stood.
    pub fn of_turn(map: &'a Map) -> Self {
        let mut reporter = Self::new(map);
        for piece in map.lifted().iter().copied().chain(map.recalled()) {
            reporter.gone.entry(map.partition().region_of(piece.part)).or_default().push(piece);
        }
        reporter
    }

    pub fn region(&mut self, region: RegionId) -> Arc<Region> {
        if let Some(written) = self.written.get(&region) {
            return written.clone();
        }
        let written = Arc::new(self.write(region));
        self.written.insert(region, written.clone());
        written
    }

    /// Sorted by their first spots.
    fn regions(&mut self, regions: impl IntoIterator<Item = RegionId>) -> Vec<Arc<Region>> {
        let mut regions: Vec<_> = regions.into_iter().map(|region| self.region(region)).collect();
        regions.sort_unstable_by_key(|region| region.spots[0]);
        regions
    }

    fn write(&mut self, region: RegionId) -> Region {
        let (map, partition) = (self.map, self.map.partition());
        let tally = partition.tally(region);
        let mut spots: Vec<_> = partition.parts(region).map(|part| map.locate(part)).collect();
        spots.sort_unstable();
        let mut squares: Vec<Square> = spots.iter().map(|&(square, _)| square).collect();
        if tally.kind.is_central() {
            let cell = map.grid().cell_of(tally.first.tile());
            map.grid().for_each_around(cell, |laid| squares.push(map.square_of(laid.id)));
            squares.sort_unstable();
        }
        squares.dedup();
        let mut pieces = self.gone.remove(&region).unwrap_or_default();
        pieces.extend(map.pieces_in(region));
        pieces.sort_unstable();
        let cities = self.regions(partition.cities_beside(region, |_| true));
        Region {
            kind: tally.kind,
            squares,
            spots,
            complete: tally.is_complete(),
            pennants: tally.pennants as usize,
            has_inn: tally.marks.has(Mark::Inn),
            has_cathedral: tally.marks.has(Mark::Cathedral),
            goods: map.goods_in(region),
            completed_cities: cities.iter().filter(|city| city.complete).count(),
            points: map.points(region),
            winners: majority(&pieces).collect(),
            meeples: map.meeples_of(pieces),
            borders: Some(Borders { open_edges: map.open_edges(region), cities }),
        }
    }
}

impl Map {
    /// Every region, sorted by its first spot.
    pub fn regions(&self) -> Vec<Arc<Region>> {
        Reporter::new(self).regions(self.partition().all())
    }

    /// The regions that the just-placed tile completed, with the meeples that scored there.
    pub fn completed_regions(&self) -> Vec<Arc<Region>> {
        Reporter::of_turn(self).regions(self.completed_now())
    }

    /// # Errors
    /// If the square is empty, or the spot names no region on its tile.
    pub fn region_at(&self, square: Square, spot: Spot) -> Result<Arc<Region>, Error> {
        Ok(Reporter::new(self).region(self.partition().region_of(self.part_at(square, spot)?)))
    }

    pub(crate) fn part_at(&self, square: Square, spot: Spot) -> Result<PartId, Error> {
        let (_, laid) = self.find(square)?;
        Ok(PartId::new(laid.id, laid.tile.part_at(spot)?))
    }

    pub(crate) fn open_edges(&self, region: RegionId) -> Vec<(Square, Side)> {
        let (grid, partition) = (self.grid(), self.partition());
        let mut edges = Vec::new();
        for part in partition.parts(region) {
            let (cell, tile) = (grid.cell_of(part.tile()), partition.tile(part.tile()));
            let sides = ones(partition.part(part).places).map(|place| Side::ALL[place / 3]);
            let open = sides.filter(|&side| grid.joined(cell, tile, side).is_none());
            edges.extend(open.map(|side| (grid.square(cell), side)));
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}

impl Region {
    /// "complete city of 3 tiles and 1 pennant".
    pub fn description(&self) -> String {
        let (state, kind) =
            (if self.complete { "complete" } else { "incomplete" }, self.kind.name());
        let size = self.squares.len();
        let mut words = match self.kind {
            RegionKind::Field => {
                format!("field beside {}", counted(self.completed_cities, "completed city"))
            }
            RegionKind::Cloister | RegionKind::Garden => {
                format!("{state} {kind} with {}", counted(size.saturating_sub(1), "neighbour"))
            }
            _ => format!("{state} {kind} of {}", counted(size, "tile")),
        };
        if self.pennants > 0 {
            words += &format!(" and {}", counted(self.pennants, "pennant"));
        }
        words.extend(self.has_inn.then_some(" with an inn"));
        words.extend(self.has_cathedral.then_some(" with a cathedral"));
        words
    }
}

/// "complete city of 3 tiles and 1 pennant: 8 points".
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.description(), counted(self.points as usize, "point"))
    }
}
