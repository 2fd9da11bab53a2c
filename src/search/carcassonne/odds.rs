//! How likely a player is to get a tile that does something on an empty square.

use std::sync::Arc;

use crate::bits::ones;
use crate::carcassonne::map::grid::{CellId, Grid};
use crate::carcassonne::{Side, Tile};

/// What the neighbours of an empty square show: for each side 0, or 1 more than its terrain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pattern([u8; 4]);

impl Pattern {
    const COUNT: usize = 5 * 5 * 5 * 5;

    #[inline]
    pub fn of(grid: &Grid, cell: CellId) -> Self {
        let mut pattern = Self::default();
        Side::each(|side| {
            if let Some(laid) = grid.beyond(cell, side) {
                pattern.0[side.index()] = laid.tile.edge(side.opposite()) as u8 + 1;
            }
        });
        pattern
    }

    #[inline]
    fn index(self) -> usize {
        self.0.iter().fold(0, |index, &side| index * 5 + usize::from(side))
    }

    fn sides(self) -> u8 {
        (0..4).fold(0, |sides, side| sides | u8::from(self.0[side] != 0) << side)
    }

    pub fn neighbours(self) -> usize {
        self.0.iter().filter(|&&side| side != 0).count()
    }

    /// The faces of a kind that fit.
    fn faces(self, kind: Tile) -> impl Iterator<Item = Tile> {
        let fits = move |face: &Tile| {
            ones(self.sides()).all(|side| face.edge(Side::ALL[side]) as u8 + 1 == self.0[side])
        };
        kind.faces().iter().copied().filter(fits)
    }
}

/// A bit for each of the first 128 kinds of a deck. Further kinds are left out of the odds.
type Kinds = u128;

/// The chances on one square.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chances {
    /// That a given player will draw a tile that fits.
    pub fit: f32,
    /// By side: the same for a tile that leaves the road or city there no new open end.
    pub close: [f32; 4],
    /// By side: that the very next tile does so.
    pub close_next: [f32; 4],
}

/// The kinds that join two places on the rim, and the chance of one with the deck of that key.
#[derive(Clone, Copy, Debug)]
struct Join {
    places: (u8, u8),
    kinds: Kinds,
    deck_key: u64,
    chance: f32,
}

#[derive(Clone, Debug)]
struct Entry {
    fitting: Kinds,
    closing: [Kinds; 4],
    joins: Vec<Join>,
    /// The deck for which `chances` holds.
    deck_key: u64,
    chances: Chances,
}

#[derive(Clone, Debug)]
pub(super) struct Odds {
    kinds: Arc<[Tile]>,
    counts: Vec<u32>,
    left: u32,
    deck_key: u64,
    /// The chance that a given player gets at least one of so many tiles.
    at_least_one: [f32; 32],
    /// By pattern, worked out when first needed.
    entries: Vec<Option<Box<Entry>>>,
}

impl Odds {
    pub fn new(deck: impl Iterator<Item = Tile>, players: usize) -> Self {
        let mut deck: Vec<Tile> = deck.collect();
        deck.sort_unstable();
        let alike = deck.chunk_by(|a, b| a == b).take(Kinds::BITS as usize);
        let (kinds, counts): (Vec<Tile>, Vec<u32>) =
            alike.map(|all| (all[0], all.len() as u32)).unzip();
        let (mut at_least_one, mut none) = ([0.0; 32], 1.0);
        for chance in &mut at_least_one {
            (*chance, none) = (1.0 - none, none * (1.0 - 1.0 / players as f32));
        }
        let entries = vec![None; Pattern::COUNT];
        Self {
            kinds: kinds.into(),
            counts,
            left: deck.len() as u32,
            deck_key: 1,
            at_least_one,
            entries,
        }
    }

    pub fn take(&mut self, tile: Tile) {
        self.change(tile.upright(), -1);
    }

    pub fn put_back(&mut self, tile: Tile) {
        self.change(tile.upright(), 1);
    }

    fn change(&mut self, kind: Tile, by: i32) {
        if let Some(index) = self.kinds.iter().position(|&own| own == kind) {
            self.counts[index] = self.counts[index].saturating_add_signed(by);
        }
        self.left = self.left.saturating_add_signed(by);
        self.deck_key = self.deck_key.wrapping_add(kind.key().wrapping_mul(by as u64));
    }

    fn count(&self, kinds: Kinds) -> u32 {
        let indexes = ones(kinds as u64).chain(ones((kinds >> 64) as u64).map(|index| index + 64));
        indexes.map(|index| self.counts[index]).sum()
    }

    fn chance(&self, kinds: Kinds) -> f32 {
        self.at_least_one[self.count(kinds).min(31) as usize]
    }

    fn entry(&mut self, pattern: Pattern) -> &mut Entry {
        let kinds = &self.kinds;
        self.entries[pattern.index()].get_or_insert_with(|| {
            let closes = |side: Side| {
                move |face: Tile| face.parts()[face.middle_part(side)].sides & !pattern.sides() == 0
            };
            let closing = Side::ALL.map(|side| those(kinds, pattern, closes(side)));
            let fitting = those(kinds, pattern, |_| true);
            Box::new(Entry {
                fitting,
                closing,
                joins: Vec::new(),
                deck_key: 0,
                chances: Chances::default(),
            })
        })
    }

    #[inline]
    pub fn chances(&mut self, pattern: Pattern) -> Chances {
        match &self.entries[pattern.index()] {
            Some(entry) if entry.deck_key == self.deck_key => entry.chances,
            _ => self.work_out(pattern),
        }
    }

    fn work_out(&mut self, pattern: Pattern) -> Chances {
        let (deck_key, &mut Entry { fitting, closing, .. }) = (self.deck_key, self.entry(pattern));
        let counts = closing.map(|kinds| self.count(kinds));
        let chances = Chances {
            fit: self.chance(fitting),
            close: counts.map(|count| self.at_least_one[count.min(31) as usize]),
            close_next: counts.map(|count| count as f32 / self.left.max(1) as f32),
        };
        let entry = self.entry(pattern);
        (entry.deck_key, entry.chances) = (deck_key, chances);
        chances
    }

    /// That a given player will draw a tile that fits and joins two places on its rim.
    #[inline]
    pub fn join(&mut self, pattern: Pattern, places: (u8, u8)) -> f32 {
        let mut known = self.entries[pattern.index()].iter().flat_map(|entry| &entry.joins);
        match known.find(|join| join.places == places) {
            Some(join) if join.deck_key == self.deck_key => join.chance,
            join => self.work_out_join(pattern, places, join.map(|join| join.kinds)),
        }
    }

    #[cold]
    fn work_out_join(&mut self, pattern: Pattern, places: (u8, u8), kinds: Option<Kinds>) -> f32 {
        let both = 1 << places.0 | 1 << places.1;
        let joins = |face: Tile| face.parts().iter().any(|part| part.places & both == both);
        let kinds = kinds.unwrap_or_else(|| those(&self.kinds, pattern, joins));
        let join = Join { places, kinds, deck_key: self.deck_key, chance: self.chance(kinds) };
        let known = &mut self.entry(pattern).joins;
        known.retain(|old| old.places != places);
        known.push(join);
        join.chance
    }
}

/// The kinds that have a fitting face which passes a test.
fn those(kinds: &[Tile], pattern: Pattern, test: impl Fn(Tile) -> bool) -> Kinds {
    let passing = (0..).zip(kinds).filter(|&(_, &kind)| pattern.faces(kind).any(&test));
    passing.fold(0, |all, (index, _)| all | 1 << index)
}
