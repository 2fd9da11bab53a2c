//! How likely a player is to get a tile that does something on an empty square.

use std::sync::Arc;

use crate::bits::ones;
use crate::carcassonne::map::grid::{CellId, Grid};
use crate::carcassonne::{Mark, RegionKind, Side, Terrain, Tile};

/// What the neighbours of an empty square show on each side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pattern([Option<Terrain>; 4]);

impl Pattern {
    const COUNT: usize = 5 * 5 * 5 * 5;

    #[inline]
    pub fn of(grid: &Grid, cell: CellId) -> Self {
        Self(Side::ALL.map(|side| Some(grid.beyond(cell, side)?.tile.edge(side.opposite()))))
    }

    #[inline]
    fn index(self) -> usize {
        let digit = |side: &Option<Terrain>| side.map_or(4, |terrain| terrain as usize);
        self.0.iter().fold(0, |index, side| index * 5 + digit(side))
    }

    #[inline]
    pub fn is_open(self, side: Side) -> bool {
        self.0[side.index()].is_none()
    }

    fn admits(self, face: Tile) -> bool {
        Side::ALL.into_iter().all(|side| self.0[side.index()].is_none_or(|t| t == face.edge(side)))
    }

    /// The roads, cities and fields that come up to the square, by side.
    fn ends(self) -> impl Iterator<Item = End> {
        Side::ALL.into_iter().flat_map(move |side| {
            let thirds: &[(usize, RegionKind)] = match self.0[side.index()] {
                None => &[],
                Some(Terrain::Grass) => &[(1, RegionKind::Field)],
                Some(Terrain::City) => &[(1, RegionKind::City)],
                Some(Terrain::River) => &[(0, RegionKind::Field), (2, RegionKind::Field)],
                Some(Terrain::Road) => {
                    &[(0, RegionKind::Field), (1, RegionKind::Road), (2, RegionKind::Field)]
                }
            };
            let (closing, reaching) = Default::default();
            thirds.iter().map(move |&(third, kind)| End { side, third, kind, closing, reaching })
        })
    }
}

/// A bit for each of the first 128 kinds of a deck. Further kinds are left out of the odds.
type Kinds = u128;

/// The chances of drawing a tile of some kinds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Draw {
    kinds: Kinds,
    /// That a given player gets one before the game ends.
    pub ever: f32,
    /// That the very next tile is one.
    pub next: f32,
}

/// A road, city or field that comes up to an empty square.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub side: Side,
    /// Which third of that side it touches.
    pub third: usize,
    pub kind: RegionKind,
    /// The tiles that fit, and lead it to no further empty square.
    pub closing: Draw,
    /// By side: the tiles that fit, and lead it on to that side.
    pub reaching: [Draw; 4],
}

/// The tiles that do each thing on a square with one pattern.
#[derive(Clone, Debug, Default)]
pub(super) struct Chances {
    pub fitting: Draw,
    /// By side, and then by terrain: the tiles that fit, and show that terrain there.
    pub showing: [[Draw; 4]; 4],
    pub ends: Vec<End>,
    /// Two of the ends, by index, and the tiles that join them.
    pub joins: Vec<([usize; 2], Draw)>,
    /// The count of the deck for which the numbers hold.
    count: u64,
}

impl Chances {
    fn new(pattern: Pattern, kinds: &[Tile]) -> Self {
        let mut own = Self { ends: pattern.ends().collect(), ..Self::default() };
        for (index, end) in own.ends.iter().enumerate() {
            let may_join = |&other: &usize| {
                own.ends[other].kind == end.kind && own.ends[other].side != end.side
            };
            own.joins.extend((0..index).filter(may_join).map(|to| ([index, to], Draw::default())));
        }
        for (index, kind) in kinds.iter().enumerate() {
            for &face in kind.faces().iter().filter(|&&face| pattern.admits(face)) {
                own.add(pattern, face, 1 << index);
            }
        }
        own.joins.retain(|(_, draw)| draw.kinds != 0);
        own
    }

    fn add(&mut self, pattern: Pattern, face: Tile, kind: Kinds) {
        let part = |end: &End| usize::from(face.rim(end.side)[end.third]);
        self.fitting.kinds |= kind;
        for side in Side::ALL {
            self.showing[side.index()][face.edge(side) as usize].kinds |= kind;
        }
        for end in &mut self.ends {
            let places = face.parts()[part(end)].places;
            let leads_on =
                |&side: &Side| pattern.is_open(side) && places >> (3 * side.index()) & 0b111 != 0;
            for side in Side::ALL.into_iter().filter(leads_on) {
                end.reaching[side.index()].kinds |= kind;
            }
            if !Side::ALL.iter().any(leads_on) {
                end.closing.kinds |= kind;
            }
        }
        for ([a, b], draw) in &mut self.joins {
            if part(&self.ends[*a]) == part(&self.ends[*b]) {
                draw.kinds |= kind;
            }
        }
    }

    fn recount(&mut self, deck: &Deck) {
        deck.weigh(&mut self.fitting);
        self.showing.as_flattened_mut().iter_mut().for_each(|draw| deck.weigh(draw));
        self.joins.iter_mut().for_each(|(_, draw)| deck.weigh(draw));
        for end in &mut self.ends {
            deck.weigh(&mut end.closing);
            end.reaching.iter_mut().for_each(|draw| deck.weigh(draw));
        }
        self.count = deck.count;
    }
}

/// The tiles that are left, counted so that any set of kinds is added up quickly.
#[derive(Clone, Debug)]
struct Deck {
    /// For each eight kinds, how many tiles each set of them has.
    sums: Vec<[u16; 256]>,
    one_tile: f32,
    /// The chance that a given player gets at least one of so many tiles.
    at_least_one: [f32; 32],
    /// How many times it has been counted.
    count: u64,
}

impl Deck {
    #[inline]
    fn tiles_of(&self, kinds: Kinds) -> usize {
        let bytes = self.sums.iter().zip(kinds.to_le_bytes());
        bytes.map(|(sums, set)| usize::from(sums[usize::from(set)])).sum()
    }

    #[inline]
    fn weigh(&self, draw: &mut Draw) {
        if draw.kinds != 0 {
            let tiles = self.tiles_of(draw.kinds);
            (draw.ever, draw.next) =
                (self.at_least_one[tiles.min(31)], tiles as f32 * self.one_tile);
        }
    }
}

/// How many of some notable tiles are left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Notable {
    pub cloisters: f32,
    pub cathedrals: f32,
    pub goods: [f32; 3],
    pub river: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Odds {
    /// Sorted by their keys.
    kinds: Arc<[Tile]>,
    deck: Deck,
    /// The kinds behind each number of [`Notable`], in its order.
    notable: [Kinds; 6],
    /// By pattern, worked out when first needed.
    chances: Vec<Option<Box<Chances>>>,
}

impl Odds {
    /// `tiles` has each kind that may be left later.
    pub fn new(tiles: &[Tile], players: usize) -> Self {
        let mut kinds = tiles.to_vec();
        kinds.sort_unstable_by_key(|kind| kind.key());
        kinds.dedup_by_key(|kind| kind.key());
        kinds.truncate(Kinds::BITS as usize);
        let (mut at_least_one, mut none) = ([0.0; 32], 1.0);
        for chance in &mut at_least_one {
            (*chance, none) = (1.0 - none, none * (1.0 - 1.0 / players as f32));
        }
        let those = |test: &dyn Fn(Tile) -> bool| {
            (0..).zip(&kinds).fold(0, |all, (index, &kind)| all | Kinds::from(test(kind)) << index)
        };
        let [cathedrals, wine, grain, cloth] =
            [Mark::Cathedral, Mark::Wine, Mark::Grain, Mark::Cloth]
                .map(|mark| those(&|kind| kind.has_mark(mark)));
        let cloisters = those(&|kind| kind.has(RegionKind::Cloister));
        let notable = [cloisters, cathedrals, wine, grain, cloth, those(&|kind| kind.river() != 0)];
        let sums = vec![[0; 256]; kinds.len().div_ceil(8)];
        let deck = Deck { sums, one_tile: 0.0, at_least_one, count: 0 };
        Self { kinds: kinds.into(), deck, notable, chances: vec![None; Pattern::COUNT] }
    }

    /// From now on the odds are for these tiles.
    pub fn count(&mut self, left: &[Tile]) {
        let mut counts = [0_u16; Kinds::BITS as usize];
        for tile in left {
            if let Ok(index) = self.kinds.binary_search_by_key(&tile.key(), |kind| kind.key()) {
                counts[index] = counts[index].saturating_add(1);
            }
        }
        for (sums, counts) in self.deck.sums.iter_mut().zip(counts.chunks(8)) {
            for bit in ones(u8::MAX) {
                let (without, with) = sums.split_at_mut(1 << bit);
                let sets = with.iter_mut().zip(without);
                sets.for_each(|(with, without)| *with = without.saturating_add(counts[bit]));
            }
        }
        self.deck.one_tile = 1.0 / left.len().max(1) as f32;
        self.deck.count += 1;
    }

    pub fn notable(&self) -> Notable {
        let [cloisters, cathedrals, goods @ .., river] =
            self.notable.map(|kinds| self.deck.tiles_of(kinds) as f32);
        Notable { cloisters, cathedrals, goods, river }
    }

    /// The chances on a square with this pattern.
    #[inline]
    pub fn work_out(&mut self, pattern: Pattern) -> &Chances {
        let new = || Box::new(Chances::new(pattern, &self.kinds));
        let chances = self.chances[pattern.index()].get_or_insert_with(new);
        if chances.count != self.deck.count {
            chances.recount(&self.deck);
        }
        chances
    }

    /// The same again, for a pattern that was worked out since the deck was counted.
    #[inline]
    pub fn of(&self, pattern: Pattern) -> &Chances {
        self.chances[pattern.index()].as_deref().expect("it has been worked out")
    }
}
