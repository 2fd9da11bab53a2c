//! What one tile shows, checked, and its wording: `city N pennant, road EW`.
//!
//! The rim has twelve *places*, three to a side, clockwise from the top's left end. A city owns
//! all three of a side, a road the middle one, and a river's middle belongs to nobody.

use std::fmt;

use super::{MAX_PARTS, Mark, Marks, RegionKind, fields};
use crate::FormatError;
use crate::bits::ones;
use crate::carcassonne::Side;
use crate::text::{Line, Word};
use crate::words::joined;

const FEATURES: &str = "city, road, river, cloister, garden or field";

/// A road, city, field, cloister or garden of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Feature {
    pub kind: RegionKind,
    pub marks: Marks,
    /// A bit for each place on the rim that it owns.
    pub places: u16,
    /// For a field, a bit for each side of the cities that it borders.
    pub beside: u8,
}

impl Feature {
    pub fn new(kind: RegionKind, places: u16) -> Self {
        Self { kind, marks: Marks::default(), places, beside: 0 }
    }

    /// A bit for each side by which a road or city leaves the tile.
    pub fn sides(&self) -> u8 {
        if self.kind == RegionKind::Field { 0 } else { sides_of(self.places) }
    }

    pub fn is_rim_field(&self) -> bool {
        self.kind == RegionKind::Field && self.places != 0
    }
}

/// The middle places of some sides.
pub(super) fn middles(sides: u8) -> u16 {
    ones(sides).fold(0, |places, side| places | 0b010 << (3 * side))
}

/// All the places of some sides.
pub(super) fn whole(sides: u8) -> u16 {
    ones(sides).fold(0, |places, side| places | 0b111 << (3 * side))
}

/// The sides whose middle is among the places.
fn sides_of(places: u16) -> u8 {
    ones(places & middles(0b1111)).fold(0, |sides, place| sides | 1 << (place / 3))
}

/// Two tiles look the same exactly if their descriptions are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Description {
    /// As the rim meets them, then an inner field, then a cloister or garden.
    pub features: Vec<Feature>,
    /// A bit for each side that the river crosses.
    pub river: u8,
}

impl Description {
    pub fn of_kind(&self, kind: RegionKind) -> impl Iterator<Item = &Feature> + Clone {
        self.features.iter().filter(move |feature| feature.kind == kind)
    }

    /// The sides of all the roads, or of all the cities.
    pub fn sides(&self, kind: RegionKind) -> u8 {
        self.of_kind(kind).fold(0, |sides, feature| sides | feature.sides())
    }

    fn sorted(mut self) -> Self {
        self.features.sort_by_key(|feature| (feature.places.trailing_zeros(), feature.kind));
        self
    }

    pub fn turned(&self, turns: usize) -> Self {
        let turn = |bits: u32, width: usize, step: usize| {
            (bits << (step * turns) | bits >> (width - step * turns)) & ((1 << width) - 1)
        };
        let turn_feature = |feature: &Feature| Feature {
            places: turn(feature.places.into(), 12, 3) as u16,
            beside: turn(feature.beside.into(), 4, 1) as u8,
            ..*feature
        };
        let features = self.features.iter().map(turn_feature).collect();
        Self { features, river: turn(self.river.into(), 4, 1) as u8 }.sorted()
    }

    /// Reads the rest of a line. `id` takes the blame for faults of the whole tile.
    pub fn read(id: &Word, line: &mut Line) -> Result<Self, FormatError> {
        let (mut tile, mut listed) = (Self::default(), Vec::new());
        let mut word = line.expect(FEATURES)?;
        loop {
            match word.text.to_ascii_lowercase().as_str() {
                "city" => tile.read_city(line)?,
                "road" => tile.read_road(line)?,
                "river" => tile.read_river(&word, line)?,
                "cloister" => tile.add_center(&word, RegionKind::Cloister)?,
                "garden" => tile.add_center(&word, RegionKind::Garden)?,
                "field" => listed.push(fields::Listed::read(word, line)?),
                "," => {}
                _ => {
                    let marks = joined(Mark::ALL.map(Mark::name), ", ");
                    return Err(word.expected(&format!(
                        "{FEATURES}, or straight after its sides one of {marks}"
                    )));
                }
            }
            let Some(next) = line.next() else { break };
            word = next;
        }
        let fields = fields::complete(&tile, id, &listed)?;
        tile.features.extend(fields);
        if tile.features.len() > MAX_PARTS {
            return Err(id.error(format!("it has more than {MAX_PARTS} parts")));
        }
        Ok(tile.sorted())
    }

    /// Reads sides that nothing has yet. `most` is how many there may be.
    fn read_free_sides(&self, line: &mut Line, most: u32) -> Result<(Word, u8), FormatError> {
        let word = line.expect("sides, such as N or EW")?;
        let sides = read_sides(&word)?;
        let used = self.sides(RegionKind::City) | self.sides(RegionKind::Road) | self.river;
        if let Some(side) = ones(sides & used).next() {
            return Err(word.error(format!("side {} is used twice", Side::LETTERS[side])));
        }
        if sides.count_ones() > most {
            let advice = "for a crossroads, list each road by itself";
            return Err(word.error(format!("a road or river has one or two sides; {advice}")));
        }
        Ok((word, sides))
    }

    fn read_city(&mut self, line: &mut Line) -> Result<(), FormatError> {
        let (word, sides) = self.read_free_sides(line, 4)?;
        let crosses = |other: &Feature| matches!((sides, other.sides()), (5, 10) | (10, 5));
        if self.of_kind(RegionKind::City).any(crosses) {
            return Err(word.error("two cities cannot cross; for one city write NESW"));
        }
        self.add_marked(Feature::new(RegionKind::City, whole(sides)), line)
    }

    fn read_road(&mut self, line: &mut Line) -> Result<(), FormatError> {
        let (_, sides) = self.read_free_sides(line, 2)?;
        self.add_marked(Feature::new(RegionKind::Road, middles(sides)), line)
    }

    fn read_river(&mut self, keyword: &Word, line: &mut Line) -> Result<(), FormatError> {
        if self.river != 0 {
            return Err(keyword.error("a tile has at most one river"));
        }
        self.river = self.read_free_sides(line, 2)?.1;
        Ok(())
    }

    fn add_center(&mut self, keyword: &Word, kind: RegionKind) -> Result<(), FormatError> {
        if self.features.iter().any(|feature| feature.kind.is_central()) {
            return Err(keyword.error("a tile has at most one cloister or garden"));
        }
        self.features.push(Feature::new(kind, 0));
        Ok(())
    }

    fn add_marked(&mut self, mut feature: Feature, line: &mut Line) -> Result<(), FormatError> {
        while let Some(word) = line.peek() {
            let Some(mark) = Mark::ALL.into_iter().find(|mark| word.is(mark.name())) else { break };
            if mark.home() != feature.kind {
                let (mark, home) = (mark.name(), mark.home().name());
                return Err(word.error(format!("\"{mark}\" belongs after a {home}")));
            }
            if feature.marks.has(mark) {
                return Err(word.error(format!("\"{}\" is there twice", mark.name())));
            }
            feature.marks.insert(mark);
            line.next();
        }
        self.features.push(feature);
        Ok(())
    }
}

pub(super) fn read_sides(word: &Word) -> Result<u8, FormatError> {
    let add = |sides: u8, letter: char| {
        let side = Side::from_letter(letter)?.index();
        (sides & 1 << side == 0).then_some(sides | 1 << side)
    };
    let sides = word.text.chars().try_fold(0, add).filter(|&sides| sides != 0);
    sides.ok_or_else(|| word.expected("sides from N, E, S and W, each once, such as N or EW"))
}

pub(super) fn side_letters(sides: u8) -> String {
    ones(sides).map(|side| Side::LETTERS[side]).collect()
}

/// Fields are listed only where they would not be worked out the same.
impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items = Vec::new();
        for kind in [RegionKind::Cloister, RegionKind::Garden, RegionKind::City, RegionKind::Road] {
            items.extend(self.of_kind(kind).map(|feature| {
                let sides = (feature.sides() != 0).then(|| side_letters(feature.sides()));
                let marks = feature.marks.iter().map(|mark| mark.name().to_owned());
                joined([kind.name().to_owned()].into_iter().chain(sides).chain(marks), " ")
            }));
        }
        items.extend((self.river != 0).then(|| format!("river {}", side_letters(self.river))));
        items.extend(fields::wording(self));
        f.write_str(&items.join(", "))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn described(text: &str) -> Result<Description, FormatError> {
        let mut line = crate::text::lines(&format!("Z {text}"))?.remove(0);
        Description::read(&line.expect("an id")?, &mut line)
    }

    #[test]
    fn turning_equals_describing_the_turned_tile() {
        let turned = described("city NE grain, road S inn").unwrap().turned(3);
        assert_eq!(turned, described("ROAD e Inn city wn grain").unwrap());
        assert_eq!(turned.to_string(), "city NW grain, road E inn");
    }

    #[test]
    fn a_wrong_tile_is_refused_where_it_goes_wrong() {
        for (text, message) in [
            ("city N, road NS", "column 16: side N is used twice"),
            ("road NES", "column 8: a road or river has one or two sides"),
            ("road N pennant", "column 10: \"pennant\" belongs after a city"),
            ("city NS, city EW", "column 17: two cities cannot cross"),
            ("cloister, garden", "column 13: a tile has at most one cloister"),
            ("river N, river S", "column 12: a tile has at most one river"),
            ("city NN", "column 8: expected sides"),
            ("castle N", "column 3: expected city, road"),
        ] {
            let error = described(text).unwrap_err().message;
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
