//! Squares, ports and the positions of pawns.

use std::fmt;

use super::Error;
use crate::words::Number;

/// One of the eight points on a square's edge, clockwise from the left of the top side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Port(pub(super) u8);

impl Port {
    /// # Errors
    /// If `number` is not 0 to 7.
    pub fn new(number: i64) -> Result<Self, Error> {
        match number {
            0..=7 => Ok(Self(number as u8)),
            _ => Err(Error::NoSuchPort(Number(number))),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline]
    pub(super) const fn bit(self) -> u8 {
        1 << self.index()
    }
}

/// A square of an 8x8 grid whose outer ring is off the board, so a step needs no range check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// `x` is the column from the left and `y` the row from the top.
    ///
    /// # Errors
    /// If either is not 0 to 5.
    pub fn new(x: i64, y: i64) -> Result<Self, Error> {
        match (x, y) {
            (0..=5, 0..=5) => Ok(Self::at(x as u8, y as u8)),
            _ => Err(Error::OffBoard(Number(x), Number(y))),
        }
    }

    const fn at(x: u8, y: u8) -> Self {
        Self((x + 1) * 8 + y + 1)
    }

    /// The 36 squares, sorted by `x` and then `y`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..36).map(|number| Self::at(number / 6, number % 6))
    }

    pub const fn x(self) -> u8 {
        self.0 / 8 - 1
    }

    pub const fn y(self) -> u8 {
        self.0 % 8 - 1
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    #[inline]
    pub(super) const fn is_on_board(self) -> bool {
        0x007e_7e7e_7e7e_7e00_u64 >> self.index() & 1 == 1
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

/// A port of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub square: Square,
    pub port: Port,
}

impl Position {
    pub const START_MARKS: usize = 48;

    /// # Errors
    /// If the square is off the board, or the port is not 0 to 7.
    pub fn new(x: i64, y: i64, port: i64) -> Result<Self, Error> {
        Ok(Self { square: Square::new(x, y)?, port: Port::new(port)? })
    }

    /// Start mark `number`, clockwise from the top left corner.
    pub const fn start_mark(number: usize) -> Self {
        let (side, along) = (number as u8 / 12 % 4, number as u8 % 12);
        let step = along / 2;
        let (x, y) = [(step, 0), (5, step), (5 - step, 5), (0, 5 - step)][side as usize];
        Self { square: Square::at(x, y), port: Port(side * 2 + along % 2) }
    }

    /// Whether this is on the board's edge.
    pub const fn is_outer(self) -> bool {
        !self.across().square.is_on_board()
    }

    /// The same point as a port of the next square, which may be off the board.
    #[inline]
    pub(super) const fn across(self) -> Self {
        const STEPS: [(i8, u8); 8] =
            [(-1, 5), (-1, 4), (8, 7), (8, 6), (1, 1), (1, 0), (-8, 3), (-8, 2)];
        let (step, port) = STEPS[self.port.index()];
        Self { square: Square(self.square.0.wrapping_add_signed(step)), port: Port(port) }
    }

    /// The same point as a port of the next square, unless this is the board's edge.
    pub fn neighbour(self) -> Option<Self> {
        (!self.is_outer()).then(|| self.across())
    }

    pub const fn numbers(self) -> (u8, u8, u8) {
        (self.square.x(), self.square.y(), self.port.0)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "port {} of {}", self.port.0, self.square)
    }
}
