//! A box of tiles: which kinds it holds, how many of each, and what they are called.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::tile::with_turns;
use super::{Tile, built_in};
use crate::carcassonne::{Error, Expansion, Expansions, Rotation};
use crate::words::{joined, quoted};

const MAX_NAMES: usize = 10_000;
const MAX_NAME_CHARS: usize = 100;

/// What a box holds while it is being put together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Contents {
    /// Each kind with its count, by its id in upper case.
    pub kinds: BTreeMap<String, (Tile, u16)>,
    pub start: Option<Tile>,
    /// A course's own names in upper case, each with its spelling and its tile.
    pub names: BTreeMap<String, (String, Tile)>,
    pub is_anticlockwise: bool,
}

impl Contents {
    pub fn kind(&self, id: &str) -> Option<Tile> {
        self.kinds.get(&id.to_uppercase()).map(|&(kind, _)| kind)
    }

    pub fn count(&self, kind: Tile) -> u16 {
        let entry = self.kinds.get(&kind.id().to_uppercase());
        entry.filter(|entry| entry.0 == kind).map_or(0, |entry| entry.1)
    }

    pub fn set_count(&mut self, kind: Tile, count: u16) {
        match count {
            0 => self.kinds.remove(&kind.id().to_uppercase()),
            _ => self.kinds.insert(kind.id().to_uppercase(), (kind, count)),
        };
    }

    pub fn add_all(&mut self, kinds: &[Tile]) {
        kinds.iter().for_each(|&kind| self.set_count(kind, kind.count_in_box() as u16));
    }

    pub fn add_base(&mut self) {
        self.add_all(&built_in::BASE);
        self.start = Some(Tile::start());
    }

    /// The gardens come last, since they replace tiles of the other expansions too.
    pub fn add_expansions(&mut self, expansions: Expansions) {
        if expansions.has_river() {
            let is_classic = expansions.has(Expansion::RiverClassic);
            let ends = if is_classic { &built_in::CLASSIC_ENDS } else { &built_in::RIVER_ENDS };
            self.add_all(&built_in::RIVER);
            self.add_all(ends);
            if !is_classic {
                self.take_one(Tile::start());
            }
            self.start = Some(ends[0]);
        }
        if expansions.has(Expansion::InnsCathedrals) {
            self.add_all(&built_in::INNS_CATHEDRALS);
        }
        if expansions.has(Expansion::TradersBuilders) {
            self.add_all(&built_in::TRADERS_BUILDERS);
        }
        if expansions.has(Expansion::Abbot) {
            for &garden in built_in::GARDENS.iter() {
                let plain = built_in::with_id(garden.id().trim_end_matches("+g"));
                if plain.is_some_and(|plain| self.take_one(plain)) {
                    self.set_count(garden, 1);
                }
            }
        }
    }

    fn take_one(&mut self, kind: Tile) -> bool {
        self.count(kind).checked_sub(1).map(|fewer| self.set_count(kind, fewer)).is_some()
    }

    pub fn add_name(&mut self, name: &str, tile: Tile) -> Result<(), Error> {
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(':') {
            return Err(Error::BadTileName(quoted(name)));
        } else if self.count(tile.upright()) == 0 {
            return Err(Error::NotInBox(tile.id()));
        }
        match self.names.insert(name.to_uppercase(), (name.to_owned(), tile)) {
            Some((_, other)) if other != tile => Err(Error::TileNameTaken(quoted(name), other)),
            _ if self.names.len() > MAX_NAMES => Err(Error::TooManyTileNames(MAX_NAMES)),
            _ => Ok(()),
        }
    }

    /// Reads an id or a name with a rotation. A name's follows a colon, and turns the course's way.
    fn turned(&self, name: &str) -> Option<Tile> {
        // The classic river's RA0 and RL0 are typed without their zero too, as in "RL2".
        let classic = |id: &str| {
            self.kind(&format!("{id}0")).filter(|kind| kind.is_built_in() && !name.contains(':'))
        };
        with_turns(name, |id| self.kind(id).or_else(|| classic(id))).or_else(|| {
            let (own, turns) = name.split_once(':')?;
            let rotation = Rotation::new(turns.parse().ok()?).ok()?;
            let rotation = if self.is_anticlockwise { rotation.reversed() } else { rotation };
            Some(self.names.get(&own.to_uppercase())?.1.rotated(rotation))
        })
    }

    /// The tile that a name stands for. The box's own names and ids come before built-in ones.
    pub fn tile(&self, name: &str) -> Result<Tile, Error> {
        let named = self.names.get(&name.to_uppercase()).map(|&(_, tile)| tile);
        let found = named.or_else(|| self.kind(name)).or_else(|| self.turned(name));
        found.map_or_else(|| Tile::from_name(name), Ok).map_err(|error| {
            let own = self.kinds.values().map(|entry| entry.0).filter(|kind| !kind.is_built_in());
            let names = self.names.values().map(|entry| &*entry.0);
            let words = names.clone().filter(|name| name.parse::<i64>().is_err()).take(3);
            let numbers = names.filter(|name| name.parse::<i64>().is_ok()).take(2);
            let examples = joined(
                own.map(|kind| -> &str { kind.id() }).take(3).chain(words).chain(numbers),
                ", ",
            );
            if examples.is_empty() { error } else { Error::NotInSet(quoted(name), examples) }
        })
    }
}

/// Forgets the order of some tiles: the river comes first, then its ends, then the land.
pub(crate) fn sort_deck(deck: &mut [Tile]) {
    deck.sort_unstable_by_key(|&kind| (kind.stage(), kind));
}

/// A checked box of tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileSet {
    contents: Contents,
    start: Tile,
    /// All but the start tile, in the order that a shuffle begins from.
    deck: Vec<Tile>,
}

impl TileSet {
    /// The contents must hold the start tile.
    pub(super) fn new(mut contents: Contents, start: Tile) -> Self {
        contents.start = Some(start);
        let mut deck = Vec::new();
        for &(kind, count) in contents.kinds.values() {
            let in_deck = if kind == start.upright() { count - 1 } else { count };
            deck.extend(std::iter::repeat_n(kind, in_deck.into()));
        }
        sort_deck(&mut deck);
        Self { contents, start, deck }
    }

    /// The base game with these expansions.
    pub fn built_in(expansions: Expansions) -> &'static Self {
        static BOXES: [OnceLock<TileSet>; Expansions::COMBINATIONS] =
            [const { OnceLock::new() }; Expansions::COMBINATIONS];
        BOXES[expansions.index()].get_or_init(|| {
            let mut contents = Contents::default();
            contents.add_base();
            contents.add_expansions(expansions);
            let start = contents.start.unwrap_or_else(Tile::start);
            Self::new(contents, start)
        })
    }

    pub(super) fn contents(&self) -> &Contents {
        &self.contents
    }

    pub fn start(&self) -> Tile {
        self.start
    }

    pub(crate) fn deck(&self) -> &[Tile] {
        &self.deck
    }

    /// Each kind with how many there are, the start tile included, in the order of their ids.
    pub fn counts(&self) -> impl Iterator<Item = (Tile, usize)> {
        self.contents.kinds.values().map(|&(kind, count)| (kind, count.into()))
    }

    pub fn count(&self, kind: Tile) -> usize {
        self.contents.count(kind).into()
    }

    /// A course's own names, each with its tile.
    pub fn names(&self) -> impl Iterator<Item = (&str, Tile)> {
        self.contents.names.values().map(|(name, tile)| (name.as_str(), *tile))
    }

    pub fn is_anticlockwise(&self) -> bool {
        self.contents.is_anticlockwise
    }

    /// The clockwise equal of a rotation as the course counts it, and the other way round.
    pub fn clockwise(&self, rotation: Rotation) -> Rotation {
        if self.is_anticlockwise() { rotation.reversed() } else { rotation }
    }

    /// Reads a course's name, an id with or without a rotation, or any built-in tile's name.
    ///
    /// # Errors
    /// If no tile is called that.
    pub fn tile(&self, name: &str) -> Result<Tile, Error> {
        self.contents.tile(name)
    }

    /// Whether a course's name is spelled as this kind's id, and so comes before it.
    pub fn hides(&self, kind: Tile) -> bool {
        self.contents.names.contains_key(&kind.id().to_uppercase())
    }

    /// A kind's id, with its rotation where a course's name hides the id.
    pub fn name_of_kind(&self, kind: Tile) -> String {
        if self.hides(kind) { kind.exact_name() } else { kind.id().to_owned() }
    }

    /// The same box with more names for its tiles, and a direction for their rotations.
    ///
    /// # Errors
    /// If a name is unsound or stands for two tiles, or a tile is not in the box.
    pub fn with_names(
        &self,
        names: &[(String, Tile)],
        is_anticlockwise: bool,
    ) -> Result<Self, Error> {
        let mut contents = Contents { is_anticlockwise, ..self.contents.clone() };
        names.iter().try_for_each(|(name, tile)| contents.add_name(name, *tile))?;
        Ok(Self::new(contents, self.start))
    }

    /// Whether a word that names no tile of the box may be a mistyped name, not a row of letters.
    fn could_be_a_name(&self, word: &str) -> bool {
        let own_ids = self.counts().filter(|(kind, _)| !kind.is_built_in());
        let mut names = self
            .names()
            .map(|(name, _)| name)
            .chain(own_ids.map(|(kind, _)| -> &str { kind.id() }));
        let length = word.chars().count();
        length > 1
            && (word.contains(char::is_numeric) || names.any(|name| name.chars().count() == length))
    }

    /// Reads a deck typed as text: names between spaces or commas, or letters in a row.
    ///
    /// # Errors
    /// If a word is neither a tile of this box nor a row of letters that are.
    pub fn tiles(&self, text: &str) -> Result<Vec<Tile>, Error> {
        let mut tiles = Vec::new();
        for word in text.split(|gap: char| gap.is_whitespace() || gap == ',') {
            // "IK" is a cathedral only where the box has one. Elsewhere it is I and K.
            match self.tile(word).ok().filter(|tile| self.count(tile.upright()) > 0) {
                Some(tile) => tiles.push(tile),
                None if self.could_be_a_name(word) => {
                    let unknown = |_| Error::RowOrName(quoted(word));
                    return Err(self
                        .tile(word)
                        .map_or_else(unknown, |tile| Error::NotInBox(tile.id())));
                }
                None => {
                    for letter in word.chars() {
                        tiles.push(self.tile(letter.encode_utf8(&mut [0; 4]))?);
                    }
                }
            }
        }
        Ok(tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boxed(names: &[&str]) -> &'static TileSet {
        TileSet::built_in(Expansions::from_names(names).unwrap())
    }

    #[test]
    fn each_box_has_its_size_and_start_tile() {
        for (names, deck, start) in [
            (&[][..], 71, "D"),
            (&["abbot"], 71, "D"),
            (&["river"], 82, "RA"),
            (&["river_classic"], 83, "RA0"),
            (&["river", "abbot", "inns_cathedrals", "traders_builders"], 124, "RA"),
        ] {
            assert_eq!((boxed(names).deck().len(), boxed(names).start().id()), (deck, start));
        }
    }

    #[test]
    fn a_garden_replaces_a_tile_only_where_that_is_in_play() {
        let count = |names, id| boxed(names).count(Tile::from_name(id).unwrap());
        assert_eq!([count(&["abbot"], "E"), count(&["abbot"], "E+g")], [4, 1]);
        assert_eq!([count(&["abbot"], "RG+g"), count(&["abbot", "river"], "RG+g")], [0, 1]);
    }

    #[test]
    fn the_river_comes_first_and_the_lake_ends_it() {
        let deck = boxed(&["river"]).deck();
        assert!(deck[..10].iter().all(|tile| tile.river().count_ones() == 2));
        assert_eq!([deck[10].id(), deck[11].id()], ["RL", "A"]);
    }

    #[test]
    fn a_row_of_letters_is_an_id_only_where_the_box_has_that_tile() {
        let ids = |names| joined(boxed(names).tiles("IK, uv").unwrap().iter().map(|t| t.id()), " ");
        assert_eq!([ids(&[]), ids(&["inns_cathedrals"])], ["I K U V", "IK U V"]);
    }
}
