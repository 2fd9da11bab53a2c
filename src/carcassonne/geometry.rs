//! Sides, rotations, squares and the places on a tile where a meeple can stand.

use std::fmt;

use super::Error;
use crate::words::{Number, quoted};

/// A side of a square, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub(crate) const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];

    /// In either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|side| Self::LETTERS[side.index()].eq_ignore_ascii_case(&letter))
    }

    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// # Errors
    /// If `number` is not 0 to 3.
    pub fn new(number: i64) -> Result<Self, Error> {
        let side = usize::try_from(number).ok().and_then(|n| Self::ALL.get(n));
        side.copied().ok_or(Error::NoSuchSide(Number(number)))
    }

    /// A loop over the sides, written out so that each call is compiled for its own side.
    #[inline(always)]
    pub(crate) fn each(mut visit: impl FnMut(Self)) {
        visit(Self::North);
        visit(Self::East);
        visit(Self::South);
        visit(Self::West);
    }

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn clockwise(self) -> Self {
        Self::ALL[(self.index() + 1) % 4]
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 2) % 4]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "east", "south", "west"][self.index()])
    }
}

/// Zero to three quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rotation(u8);

impl Rotation {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    pub const QUARTER: Self = Self(1);

    /// # Errors
    /// If `turns` is not 0 to 3.
    pub fn new(turns: i64) -> Result<Self, Error> {
        match turns {
            0..=3 => Ok(Self(turns as u8)),
            _ => Err(Error::NoSuchRotation(Number(turns))),
        }
    }

    pub const fn turns(self) -> u8 {
        self.0
    }

    /// As many quarter turns the other way.
    pub const fn reversed(self) -> Self {
        Self((4 - self.0) % 4)
    }
}

/// A square of the map. `x` grows east and `y` grows north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub x: i64,
    pub y: i64,
}

impl Square {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The next square beyond `side`. Filled squares lie far from the ends of `i64`.
    pub const fn beyond(self, side: Side) -> Self {
        let (dx, dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side.index()];
        Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
    }

    /// A number that sorts as the squares do, and more quickly.
    #[inline]
    pub(super) const fn order(self) -> i128 {
        ((self.x as i128) << 64) + self.y as i128
    }

    /// Whether it is one of the eight squares round another.
    pub(super) fn is_around(self, other: Self) -> bool {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)) == 1
    }

    /// How far the square is from the origin along its longer axis.
    pub(super) fn reach(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", Number(self.x), Number(self.y))
    }
}

/// An edge of a tile as a meeple's place is named, or a place within the tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    Side(Side),
    /// A field that reaches no edge.
    Inner,
    /// A cloister or garden.
    Center,
}

impl Edge {
    /// Reads a name, or a side's initial, in any letter case.
    ///
    /// # Errors
    /// If it is neither.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        let mut all = Side::ALL.map(Self::Side).into_iter().chain([Self::Inner, Self::Center]);
        let letter = name.parse().ok().and_then(Side::from_letter);
        all.find(|edge| edge.name().eq_ignore_ascii_case(name))
            .or(letter.map(Self::Side))
            .ok_or_else(|| Error::NoSuchEdge(quoted(name)))
    }

    /// # Errors
    /// If `number` is neither a side nor -1, the centre.
    pub fn from_number(number: i64) -> Result<Self, Error> {
        match Side::new(number) {
            Ok(side) => Ok(Self::Side(side)),
            Err(_) if number == -1 => Ok(Self::Center),
            Err(_) => Err(Error::NoSuchEdge(Number(number).to_string())),
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Side(side) => ["top", "right", "bottom", "left"][side.index()],
            Self::Inner => "inner",
            Self::Center => "center",
        }
    }
}

/// A place on a tile: an edge and, where it matters, which third of it going clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub(super) edge: Edge,
    pub(super) number: Option<u8>,
}

impl Spot {
    pub const COUNT: usize = 24;

    /// A number below [`COUNT`](Self::COUNT).
    #[inline]
    pub fn index(self) -> usize {
        let edge = match self.edge {
            Edge::Side(side) => side.index(),
            Edge::Inner => 4,
            Edge::Center => 5,
        };
        edge * 4 + usize::from(self.number.unwrap_or(3))
    }

    /// # Errors
    /// If `number` is not 0, 1 or 2.
    pub fn new(edge: Edge, number: Option<i64>) -> Result<Self, Error> {
        match number {
            None | Some(0..=2) => Ok(Self { edge, number: number.map(|n| n as u8) }),
            Some(other) => Err(Error::NoSuchThird(Number(other))),
        }
    }

    /// The middle of a side, where its road or city is.
    pub const fn middle(side: Side) -> Self {
        Self { edge: Edge::Side(side), number: Some(1) }
    }

    pub const fn edge(self) -> Edge {
        self.edge
    }

    pub const fn number(self) -> Option<u8> {
        self.number
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.edge.name())?;
        self.number.map_or(Ok(()), |number| write!(f, " {number}"))
    }
}
