//! A tile as it lies, and the questions that can be asked of it.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::face::Face;
use super::{Mark, Part, RegionKind, Terrain, built_in, kinds};
use crate::FormatError;
use crate::bits::ones;
use crate::carcassonne::{Edge, Error, Figure, Rotation, Side, Spot};
use crate::text::lines;
use crate::words::quoted;

/// A kind of tile in one rotation. Tiles are equal when they are of one kind and show the same
/// face, and are ordered by id and rotation.
#[derive(Clone, Copy)]
pub struct Tile(pub(super) &'static Face);

/// Reads `D1` or `D:1` as a kind and quarter turns.
pub(crate) fn with_turns(name: &str, kind: impl Fn(&str) -> Option<Tile>) -> Option<Tile> {
    let id = name.strip_suffix(['0', '1', '2', '3'])?;
    let turns = Rotation::ALL[usize::from(name.as_bytes()[id.len()] - b'0')];
    Some(kind(id.strip_suffix(':').unwrap_or(id))?.rotated(turns))
}

impl Tile {
    /// The base game's start tile.
    pub fn start() -> Self {
        built_in::BASE[3]
    }

    /// One tile of each kind in the base game, at rotation 0.
    pub fn kinds() -> impl Iterator<Item = Self> {
        built_in::BASE.iter().copied()
    }

    /// The course's sixteen tiles with their names, `tile01` first.
    pub fn course_tiles() -> impl Iterator<Item = (String, Self)> {
        (1..).map_while(|number| Some((format!("tile{number:02}"), built_in::course_tile(number)?)))
    }

    /// Reads a built-in tile's name in either case: `D`, `D1`, `D:1`, `IK` or `tile13`.
    ///
    /// # Errors
    /// If no tile is called that.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        let course_tile = || {
            let (word, number) = name.split_at_checked(4).filter(|_| name.len() == 6)?;
            let is_name = word.eq_ignore_ascii_case("tile") && !number.starts_with('+');
            built_in::course_tile(number.parse().ok().filter(|_| is_name)?)
        };
        let found = course_tile().or_else(|| built_in::with_id(name));
        found.or_else(|| with_turns(name, built_in::with_id)).ok_or_else(|| {
            if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
                Error::TileByNumber(quoted(name))
            } else {
                Error::NoSuchTile(quoted(name))
            }
        })
    }

    /// The kind that one line of a tile file defines, at rotation 0.
    ///
    /// # Errors
    /// If the text is not one sound definition.
    pub fn define(text: &str) -> Result<Self, FormatError> {
        match lines(text)?.as_mut_slice() {
            [line] => kinds::define(&line.expect("an id")?, line),
            _ => Err(FormatError::new("a tile's definition is one line")),
        }
    }

    /// The line of a tile file that defines this kind.
    pub fn definition(self) -> String {
        format!("{} {} {}", self.id(), self.0.count, self.upright().description())
    }

    /// What the tile shows as it lies, in the words of a tile file.
    pub fn description(self) -> impl fmt::Display + Eq + Hash {
        &self.0.description
    }

    /// Whether both show the same face, whatever they are called.
    pub fn looks_like(self, other: Self) -> bool {
        self == other || self.0.description == other.0.description
    }

    pub fn is_built_in(self) -> bool {
        built_in::with_id(self.id()) == Some(self.upright())
    }

    /// The name of its kind, such as `D` or `E+g`.
    pub fn id(self) -> &'static str {
        &self.0.id
    }

    /// Its id and rotation as `D:1`, which no other name can hide.
    pub fn exact_name(self) -> String {
        format!("{}:{}", self.id(), self.0.turns)
    }

    /// A hash of what it shows.
    #[inline]
    pub(crate) fn key(self) -> u64 {
        self.0.key
    }

    /// When it is drawn: the river's course first, then its end, then the land.
    #[inline]
    pub(crate) fn stage(self) -> u32 {
        2 - self.river().count_ones()
    }

    /// The lowest rotation that shows this face.
    pub const fn rotation(self) -> Rotation {
        Rotation::ALL[self.0.turns as usize]
    }

    /// The same kind at rotation 0.
    pub fn upright(self) -> Self {
        self.rotated(self.rotation().reversed())
    }

    /// How many of this kind its own box holds, the start tile included.
    pub const fn count_in_box(self) -> usize {
        self.0.count as usize
    }

    #[inline]
    pub fn rotated(self, rotation: Rotation) -> Self {
        self.turned()[usize::from(rotation.turns() % 4)]
    }

    #[inline]
    fn turned(self) -> &'static [Self; 4] {
        self.0.turned.get().expect("a kind's faces are linked when it is defined")
    }

    /// Each distinct face, with the lowest rotation that turns this tile into it.
    #[inline]
    pub fn rotations(self) -> impl Iterator<Item = (Rotation, Self)> {
        Rotation::ALL.into_iter().zip(self.faces().iter().copied())
    }

    /// Each distinct face, by quarter turns from this one.
    #[inline]
    pub fn faces(self) -> &'static [Self] {
        &self.turned()[..usize::from(self.0.period)]
    }

    #[inline]
    pub fn edge(self, side: Side) -> Terrain {
        self.0.edges[side.index()]
    }

    /// The tile's parts, clockwise from the top edge's left end; then an inner field; then a
    /// cloister or garden.
    #[inline]
    pub fn parts(self) -> &'static [Part] {
        &self.0.parts
    }

    /// The index of its cloister or garden.
    #[inline]
    pub fn center_part(self) -> Option<usize> {
        self.0.has_center.then(|| self.parts().len() - 1)
    }

    /// A bit for each part that is of a kind on which the figure stands.
    #[inline]
    pub(crate) fn ground_for(self, figure: Figure) -> u16 {
        self.0.ground[figure as usize]
    }

    pub fn has(self, kind: RegionKind) -> bool {
        self.parts().iter().any(|part| part.kind == kind)
    }

    pub fn has_mark(self, mark: Mark) -> bool {
        self.parts().iter().any(|part| part.marks.has(mark))
    }

    /// A bit for each side that a river crosses.
    #[inline]
    pub fn river(self) -> u8 {
        self.0.description.river
    }

    /// The index of the part at each third of a side.
    #[inline]
    pub(crate) fn rim(self, side: Side) -> [u8; 3] {
        self.0.rim[side.index()]
    }

    /// The indexes of the parts that a neighbour joins along a side, clockwise.
    #[inline]
    pub(crate) fn parts_along(self, side: Side) -> &'static [u8] {
        &self.0.along[side.index()]
    }

    /// Whether three or more roads meet here.
    pub fn has_crossroads(self) -> bool {
        let ends_here = |part: &&Part| part.kind == RegionKind::Road && part.gaps == 1;
        self.parts().iter().filter(ends_here).count() >= 3
    }

    /// The index of the part in the middle of `side`.
    #[inline]
    pub(crate) fn middle_part(self, side: Side) -> usize {
        usize::from(self.0.rim[side.index()][1])
    }

    /// The sides of the road or city that touches `side`, that side among them.
    #[inline]
    pub(crate) fn sides_joined_to(self, side: Side) -> impl Iterator<Item = Side> {
        ones(self.0.parts[self.middle_part(side)].sides).map(|index| Side::ALL[index])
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
    /// If the tile has no such part, or a road or river edge is named without a number.
    pub fn part_at(self, spot: Spot) -> Result<usize, Error> {
        let is_inner = |part: &Part| part.kind == RegionKind::Field && part.places == 0;
        match spot.edge {
            Edge::Center => self.center_part().ok_or(Error::NoCloister(self)),
            Edge::Inner => self.parts().iter().position(is_inner).ok_or(Error::NoInnerField(self)),
            Edge::Side(side) => match (self.edge(side), spot.number) {
                (Terrain::Road, None) => Err(Error::NumberNeeded { tile: self, edge: spot.edge }),
                (Terrain::River, None | Some(1)) => {
                    Err(Error::OnTheRiver { tile: self, edge: spot.edge })
                }
                (_, third) => Ok(self.rim(side)[usize::from(third.unwrap_or(1))].into()),
            },
        }
    }

    /// The one spelling of a part's place: its first, going clockwise.
    pub fn spot_of(self, part: usize) -> Spot {
        let part = &self.parts()[part];
        let Some(place) = ones(part.places).next() else {
            let edge = if part.kind.is_central() { Edge::Center } else { Edge::Inner };
            return Spot { edge, number: None };
        };
        let side = Side::ALL[place / 3];
        let number = self.edge(side).is_divided().then_some(place as u8 % 3);
        Spot { edge: Edge::Side(side), number }
    }
}

/// A tile as a key that is quick to hash. Its hash differs from process to process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ByAddress(pub Tile);

impl Hash for ByAddress {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0.0, state);
    }
}

impl PartialEq for Tile {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Tile {}

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id(), self.0.turns).hash(state);
    }
}

impl Ord for Tile {
    fn cmp(&self, other: &Self) -> Ordering {
        // Only kinds from different sets can share an id.
        let key = |tile: &Self| (tile.id(), tile.0.turns, std::ptr::from_ref(tile.0));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Tile {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} at rotation {}", self.id(), self.0.turns)
    }
}

/// Its id and rotation: `D1`, with a colon between them where they would run together.
impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = format!("{}{}", self.id(), self.0.turns);
        if self.id().ends_with(|last: char| last.is_ascii_digit())
            || built_in::with_id(&plain).is_some()
        {
            return f.write_str(&self.exact_name());
        }
        f.write_str(&plain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces() -> impl Iterator<Item = Tile> {
        built_in::all().flat_map(|kind| kind.faces().iter().copied())
    }

    #[test]
    fn the_base_game_shows_79_faces() {
        assert_eq!(Tile::kinds().flat_map(Tile::faces).count(), 3 + 4 * 2 + 17 * 4);
    }

    #[test]
    fn a_quarter_turn_moves_each_edge_clockwise() {
        for face in faces() {
            let turned = face.rotated(Rotation::QUARTER);
            assert!(Side::ALL.iter().all(|&side| turned.edge(side.clockwise()) == face.edge(side)));
        }
    }

    #[test]
    fn every_face_and_part_is_found_by_its_name() {
        for face in faces() {
            assert_eq!(Tile::from_name(&format!("{face:?}")), Ok(face));
            assert_eq!(face.upright().rotated(face.rotation()), face);
            assert!(
                (0..face.parts().len()).all(|part| face.part_at(face.spot_of(part)) == Ok(part))
            );
        }
    }
}
