//! A tile as it lies, and the questions that can be asked of it.

use std::fmt;

use crate::bits::ones;
use crate::carcassonne::tiles::catalog::{COURSE_TILES, KINDS};
use crate::carcassonne::tiles::face::{FACES, Face};
use crate::carcassonne::{Edge, Error, Part, RegionKind, Rotation, Side, Spot, Terrain};
use crate::words::quoted;

/// A kind of tile in one rotation. Tiles are equal when they show the same face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

impl Tile {
    /// The tile that every map begins with.
    pub const START: Self = Self::of_letter(b'D');

    const fn of_letter(letter: u8) -> Self {
        Self((letter - b'A') * 4)
    }

    /// One tile of each kind, at rotation 0.
    pub fn kinds() -> impl Iterator<Item = Self> {
        (0..KINDS.len() as u8).map(|kind| Self(kind * 4))
    }

    /// The course's sixteen tiles with their names, `tile01` first.
    pub fn course_tiles() -> impl Iterator<Item = (String, Self)> {
        COURSE_TILES.iter().zip(1..).map(|(&(letter, turns), number)| {
            let tile = Self::of_letter(letter).rotated(Rotation::ALL[usize::from(turns)]);
            (format!("tile{number:02}"), tile)
        })
    }

    /// Reads a letter or a name such as `tile13`, in either case.
    ///
    /// # Errors
    /// If no tile is called that.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        match name.as_bytes() {
            [letter] if letter.to_ascii_uppercase().wrapping_sub(b'A') < KINDS.len() as u8 => {
                Ok(Self::of_letter(letter.to_ascii_uppercase()))
            }
            digits if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                Err(Error::TileByNumber(quoted(name)))
            }
            _ => Self::course_tiles()
                .find_map(|(known, tile)| known.eq_ignore_ascii_case(name).then_some(tile))
                .ok_or_else(|| Error::NoSuchTile(quoted(name))),
        }
    }

    /// Reads a row of letters such as `"UVE"`. Spaces and commas are skipped.
    ///
    /// # Errors
    /// If a character is no tile's letter.
    pub fn from_letters(letters: &str) -> Result<Vec<Self>, Error> {
        let letters = letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        letters.map(|letter| Self::from_name(letter.encode_utf8(&mut [0; 4]))).collect()
    }

    #[inline]
    pub(crate) fn face(self) -> &'static Face {
        &FACES[usize::from(self.0)]
    }

    pub const fn letter(self) -> char {
        (b'A' + self.0 / 4) as char
    }

    /// The lowest rotation that shows this face.
    pub const fn rotation(self) -> Rotation {
        Rotation::ALL[self.0 as usize % 4]
    }

    /// The same kind at rotation 0.
    pub const fn upright(self) -> Self {
        Self(self.0 & !3)
    }

    /// How many of this kind the box holds, the start tile included.
    pub const fn count_in_box(self) -> usize {
        KINDS[self.0 as usize / 4].count as usize
    }

    #[inline]
    pub fn rotated(self, rotation: Rotation) -> Self {
        Self(self.0 & !3 | (self.0 + rotation.turns()) & (self.face().period - 1))
    }

    /// Each distinct face, with the lowest rotation that turns this tile into it.
    #[inline]
    pub fn rotations(self) -> impl Iterator<Item = (Rotation, Self)> {
        let distinct = Rotation::ALL.into_iter().take(usize::from(self.face().period));
        distinct.map(move |rotation| (rotation, self.rotated(rotation)))
    }

    #[inline]
    pub fn edge(self, side: Side) -> Terrain {
        self.face().edges[side.index()]
    }

    /// The tile's parts, clockwise from the top edge's left end; a cloister comes last.
    #[inline]
    pub fn parts(self) -> &'static [Part] {
        &self.face().parts[..usize::from(self.face().part_count)]
    }

    pub fn has_cloister(self) -> bool {
        self.face().cloister
    }

    pub fn has_pennant(self) -> bool {
        self.parts().iter().any(|part| part.pennant)
    }

    /// Whether three or more roads meet here.
    pub fn has_crossroads(self) -> bool {
        let ends_here = |part: &&Part| part.kind == RegionKind::Road && part.exits == 1;
        self.parts().iter().filter(ends_here).count() >= 3
    }

    /// The index of the part in the middle of `side`.
    #[inline]
    pub(crate) fn middle_part(self, side: Side) -> usize {
        usize::from(self.face().rim[side.index()][1])
    }

    /// The sides of the road or city that touches `side`, that side among them.
    #[inline]
    pub(crate) fn sides_joined_to(self, side: Side) -> impl Iterator<Item = Side> {
        ones(self.face().parts[self.middle_part(side)].sides).map(|index| Side::ALL[index])
    }

    /// The other side of a road that is known to touch `side`.
    #[inline]
    pub(crate) fn road_beyond(self, side: Side) -> Option<Side> {
        self.sides_joined_to(side).find(|&other| other != side)
    }

    /// Where the road from `side` leaves the tile, or `None` where it ends here.
    ///
    /// # Errors
    /// If that side has no road.
    pub fn road_connection(self, side: Side) -> Result<Option<Side>, Error> {
        match self.edge(side) {
            Terrain::Road => Ok(self.road_beyond(side)),
            _ => Err(Error::NoRoad { tile: self, side }),
        }
    }

    /// Whether the sides are the same side, or one city on this tile.
    pub fn city_connects(self, a: Side, b: Side) -> bool {
        a == b || self.edge(a) == Terrain::City && self.middle_part(a) == self.middle_part(b)
    }

    /// The index of the part that `spot` names.
    ///
    /// # Errors
    /// If the centre has no cloister, or a road edge is named without a number.
    pub fn part_at(self, spot: Spot) -> Result<usize, Error> {
        match (spot.edge, spot.number) {
            (Edge::Center, _) if self.has_cloister() => Ok(self.parts().len() - 1),
            (Edge::Center, _) => Err(Error::NoCloister(self)),
            (Edge::Side(side), None) if self.edge(side) == Terrain::Road => {
                Err(Error::NumberNeeded { tile: self, edge: spot.edge })
            }
            (Edge::Side(side), third) => {
                Ok(usize::from(self.face().rim[side.index()][usize::from(third.unwrap_or(1))]))
            }
        }
    }

    /// The one spelling of a part's place: its first, going clockwise.
    pub fn spot_of(self, part: usize) -> Spot {
        let Some(place) = ones(self.parts()[part].places).next() else {
            return Spot { edge: Edge::Center, number: None };
        };
        let side = Side::ALL[place / 3];
        let number = (self.edge(side) == Terrain::Road).then_some(place as u8 % 3);
        Spot { edge: Edge::Side(side), number }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} at rotation {}", self.letter(), self.rotation().turns())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.rotation().turns())
    }
}
