//! The regions of a map that are still in play, each with how it may go on.
//!
//! A tile changes only the squares near it. So the border is read once for a turn, and only those
//! squares again for each placement.

use arrayvec::ArrayVec;

use super::border::{Border, Gap, Prospect, Relation, gaps_beside};
use super::odds::Odds;
use crate::bits::ones;
use crate::carcassonne::map::grid::{CellId, TileId};
use crate::carcassonne::map::regions::{PartId, Partition, RegionId, Tally};
use crate::carcassonne::{Map, RegionKind, Side};

/// An index into [`Survey::sites`].
pub(super) type SiteId = usize;

/// A bit for each of the first 128 cities of a survey.
pub(super) type Cities = u128;

const NONE: u32 = u32::MAX;

/// A region that touches an empty square, borders a city or a field, or holds a figure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub region: RegionId,
    pub kind: RegionKind,
    pub prospect: Prospect,
    /// Those that a field borders. A city has its own bit.
    pub cities: Cities,
    /// What it would pay if the game ended now.
    pub now: f32,
    /// What it would pay with a tile on each square that it needs. Not kept for fields.
    pub full: f32,
    /// A guess at what it will pay.
    pub hoped: f32,
    /// Whether it held a figure before the turn, or lies on the new tile. Only such a region can
    /// hold one after the turn.
    may_be_held: bool,
    last_cell: CellId,
    last_link: u32,
}

/// A site's relation to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: SiteId,
    pub cell: CellId,
    pub relation: Relation,
    /// The same site's link before this one.
    earlier: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// By cell.
    gaps: Vec<Option<Gap>>,
    /// What `gaps` held before the turn, on each cell that the new tile has changed.
    replaced: Vec<(CellId, Option<Gap>)>,
    /// By cell: whether it is among those.
    is_changed: Vec<bool>,
    /// The border before the turn, and the changed part of it now.
    before: Border,
    changed: Border,
    /// Before the turn: each field with each city that it borders, and where figures stood.
    walls: Vec<[PartId; 2]>,
    held: Vec<PartId>,
    /// By region.
    site_of: Vec<u32>,
    /// The city behind each bit of [`Cities`].
    cities: Vec<SiteId>,
    /// Each is followed by its reverse.
    links: Vec<Link>,
    /// The empty squares round cloisters and gardens.
    surroundings: Vec<(CellId, SiteId)>,
    pub sites: Vec<Site>,
    points_per_city: f32,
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
    /// `odds` must be for the tiles after the current one.
    pub fn begin_turn(&mut self, map: &Map, odds: &mut Odds) {
        let (partition, cells) = (map.partition(), map.grid().cell_count() + Side::ALL.len());
        self.replaced.clear();
        self.gaps.clear();
        self.gaps.resize(cells, None);
        self.is_changed.clear();
        self.is_changed.resize(cells, false);
        for cell in map.border_cells() {
            self.gaps[cell as usize] = Some(Gap::read(map, odds, cell));
        }
        self.changed.clear();
        self.before.clear();
        map.border_cells().for_each(|cell| self.before.add(map, odds, &mut self.gaps, cell));
        self.walls.clear();
        (0..map.tile_count() as TileId)
            .for_each(|tile| walls_on(partition, tile, |wall| self.walls.push(wall)));
        let regions = |wall: &[PartId; 2]| wall.map(|part| partition.region_of(part));
        self.walls.sort_by_key(regions);
        self.walls.dedup_by_key(|wall| regions(wall));
        self.held.clear();
        self.held.extend(map.pieces().iter().map(|piece| piece.part));
        // The figures come in no set order, and sums of floats depend on theirs.
        self.held.sort_unstable();
        self.points_per_city = map.points_per_city() as f32;
    }

    /// Surveys the map once this turn's tile lies on a cell.
    pub fn after_laying(&mut self, map: &Map, odds: &mut Odds, laid: CellId) {
        self.read_changed_gaps(map, odds, laid);
        self.gather(map, odds, Some(map.tile_count() as TileId - 1));
    }

    /// Surveys the map as the turn began. No placement may have been surveyed since.
    pub fn before_laying(&mut self, map: &Map, odds: &Odds) {
        self.gather(map, odds, None);
    }

    fn gather(&mut self, map: &Map, odds: &Odds, new_tile: Option<TileId>) {
        let partition = map.partition();
        self.sites.clear();
        self.cities.clear();
        self.links.clear();
        self.site_of.clear();
        self.site_of.resize(partition.numbers_used(), NONE);
        let parts =
            |tile| (0..partition.tile(tile).parts().len()).map(move |part| PartId::new(tile, part));
        let (held, walls) = (std::mem::take(&mut self.held), std::mem::take(&mut self.walls));
        for part in held.iter().copied().chain(new_tile.into_iter().flat_map(parts)) {
            let site = self.enter(partition, part);
            self.sites[site].may_be_held = true;
        }
        let mut add_wall = |wall: [PartId; 2]| {
            let (field, city) = (self.enter(partition, wall[0]), self.enter(partition, wall[1]));
            self.sites[field].cities |= self.sites[city].cities;
        };
        walls.iter().copied().for_each(&mut add_wall);
        if let Some(tile) = new_tile {
            walls_on(partition, tile, add_wall);
        }
        (self.held, self.walls) = (held, walls);
        let (before, changed) =
            (std::mem::take(&mut self.before), std::mem::take(&mut self.changed));
        self.add_border(partition, &before, false);
        self.add_border(partition, &changed, true);
        (self.before, self.changed) = (before, changed);
        self.add_cloisters(map, odds);
        self.forecast(map);
    }

    /// The tile changes the patterns of the squares beside it, and so the dangers beside those.
    fn read_changed_gaps(&mut self, map: &Map, odds: &mut Odds, laid: CellId) {
        let Self { gaps, replaced, is_changed, changed, .. } = self;
        for (cell, gap) in replaced.drain(..) {
            (gaps[cell as usize], is_changed[cell as usize]) = (gap, false);
        }
        let beside = Side::ALL.map(|side| map.grid().link(laid, side));
        let empty = || beside.into_iter().filter(|&cell| map.grid().laid(cell).is_none());
        replaced.push((laid, gaps[laid as usize].take()));
        for cell in empty() {
            replaced.push((cell, gaps[cell as usize].replace(Gap::read(map, odds, cell))));
        }
        for (_, cell, &gap) in empty().flat_map(|cell| gaps_beside(map, gaps, cell)) {
            if replaced.iter().all(|earlier| earlier.0 != cell) {
                replaced.push((cell, Some(gap)));
            }
        }
        changed.clear();
        for &(cell, _) in &*replaced {
            is_changed[cell as usize] = true;
            changed.add(map, odds, gaps, cell);
        }
    }

    /// The site of a part's region, which is made if there is none yet.
    #[inline(always)]
    fn enter(&mut self, partition: &Partition, part: PartId) -> SiteId {
        let region = partition.region_of(part);
        if self.site_of[region as usize] == NONE {
            self.add_site(region, partition.tally(region).kind);
        }
        self.site_of[region as usize] as SiteId
    }

    #[inline(never)]
    fn add_site(&mut self, region: RegionId, kind: RegionKind) {
        let mut cities = 0;
        if kind == RegionKind::City && self.cities.len() < Cities::BITS as usize {
            cities = 1 << self.cities.len();
            self.cities.push(self.sites.len());
        }
        self.site_of[region as usize] = self.sites.len() as u32;
        self.sites.push(Site {
            region,
            kind,
            prospect: Prospect::CLOSED,
            cities,
            now: 0.0,
            full: 0.0,
            hoped: 0.0,
            may_be_held: false,
            last_cell: NONE,
            last_link: NONE,
        });
    }

    /// Adds what a border says of the changed squares, or of the others.
    fn add_border(&mut self, partition: &Partition, border: &Border, of_changed: bool) {
        for edge in &border.edges {
            if self.is_changed[edge.cell as usize] == of_changed {
                let site = self.enter(partition, edge.part);
                let site = &mut self.sites[site];
                // The tile may have joined two regions that touch the same square.
                if std::mem::replace(&mut site.last_cell, edge.cell) != edge.cell {
                    site.prospect.add(&edge.prospect);
                }
            }
        }
        for contact in &border.contacts {
            if self.is_changed[contact.cell as usize] == of_changed {
                let [a, b] = contact.parts;
                let sites = [self.enter(partition, a), self.enter(partition, b)];
                self.link(sites, contact.cell, contact.relation);
            }
        }
    }

    #[inline(always)]
    fn link(&mut self, [a, b]: [SiteId; 2], cell: CellId, relation: Relation) {
        if a != b && (self.sites[a].may_be_held || self.sites[b].may_be_held) {
            for (from, to) in [(a, b), (b, a)] {
                let index = self.links.len() as u32;
                let earlier = std::mem::replace(&mut self.sites[from].last_link, index);
                self.links.push(Link { to, cell, relation, earlier });
            }
        }
    }

    fn add_cloisters(&mut self, map: &Map, odds: &Odds) {
        let (grid, partition) = (map.grid(), map.partition());
        self.surroundings.clear();
        for site in 0..self.sites.len() {
            if !self.sites[site].kind.is_central() {
                continue;
            }
            let center = grid.cell_of(partition.tally(self.sites[site].region).first.tile());
            let mut around = ArrayVec::<CellId, 8>::new();
            for side in Side::ALL {
                let next = grid.link(center, side);
                around.push(next);
                match grid.find(grid.square(next).beyond(side.clockwise())) {
                    Some(corner) => around.push(corner),
                    // No tile touches this corner, so any tile will fit it.
                    None => self.sites[site].prospect.squares += 1.0,
                }
            }
            for cell in around {
                let Some(gap) = self.gaps[cell as usize] else { continue };
                let chances = odds.of(gap.pattern);
                self.sites[site].prospect.add(&Prospect::of_square(chances, gap.danger));
                for (end, part) in chances.ends.iter().zip(gap.parts) {
                    if end.kind != RegionKind::Field {
                        let other = self.enter(partition, part);
                        self.link([site, other], cell, Relation::SameGap);
                    }
                }
                for index in 0..self.surroundings.len() {
                    if self.surroundings[index].0 == cell {
                        self.link([site, self.surroundings[index].1], cell, Relation::SameGap);
                    }
                }
                self.surroundings.push((cell, site));
            }
        }
    }

    fn forecast(&mut self, map: &Map) {
        for site in self.sites.iter_mut().filter(|site| site.kind != RegionKind::Field) {
            let (tally, Prospect { squares, close, fit, .. }) =
                (map.partition().tally(site.region), site.prospect);
            let completed = Tally { tiles: tally.tiles + squares as u32, open: 0, ..*tally };
            site.now = map.points_of(tally) as f32;
            site.full = map.points_of(&completed) as f32;
            site.hoped = site.now + (site.full - site.now) * (close + fit) / 2.0;
        }
        for index in 0..self.sites.len() {
            if self.sites[index].kind == RegionKind::Field {
                (self.sites[index].now, self.sites[index].hoped) =
                    self.yield_of(self.sites[index].cities);
            }
        }
    }

    /// What some cities pay a farmer now, and a guess at what they will pay.
    #[inline]
    pub fn yield_of(&self, cities: Cities) -> (f32, f32) {
        let (mut complete, mut hoped) = (0.0, 0.0);
        self.for_each_city(cities, |city| match self.sites[city].prospect {
            Prospect { squares: 0.0, .. } => complete += 1.0,
            Prospect { close, .. } => hoped += close / 2.0,
        });
        (complete * self.points_per_city, (complete + hoped) * self.points_per_city)
    }

    #[inline(always)]
    pub fn for_each_city(&self, mut cities: Cities, mut visit: impl FnMut(SiteId)) {
        while cities != 0 {
            visit(self.cities[cities.trailing_zeros() as usize]);
            cities &= cities - 1;
        }
    }

    /// The empty squares beside the map, by cell.
    #[inline]
    pub fn gaps(&self) -> &[Option<Gap>] {
        &self.gaps
    }

    #[inline]
    pub fn cloisters_round(&self, cell: CellId) -> impl Iterator<Item = SiteId> {
        self.surroundings.iter().filter(move |own| own.0 == cell).map(|own| own.1)
    }

    /// The region must touch an empty square, or be one that may hold a figure after the turn.
    #[inline]
    pub fn site_of(&self, region: RegionId) -> SiteId {
        self.site_of[region as usize] as SiteId
    }

    /// The pairs of regions that one tile could join, with its square and its chance.
    pub fn joins(&self) -> impl Iterator<Item = ([RegionId; 2], CellId, f32)> {
        self.links.as_chunks().0.iter().filter_map(|[there, back]| match there.relation {
            Relation::Join { ever, .. } => {
                Some(([back, there].map(|link| self.sites[link.to].region), there.cell, ever))
            }
            _ => None,
        })
    }

    /// A site's links. Two regions that cannot hold figures after the turn have none.
    #[inline]
    pub fn links_of(&self, site: SiteId) -> impl Iterator<Item = &Link> {
        let link = |index: u32| self.links.get(index as usize);
        std::iter::successors(link(self.sites[site].last_link), move |own| link(own.earlier))
    }
}
