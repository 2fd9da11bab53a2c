//! Squares, ports and the positions of pawns.

use std::fmt;

use super::Error;
use crate::words::Number;

/// One of the eight points on a square's edge, clockwise from the left of the top side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Port {
    TopLeft,
    TopRight,
    RightTop,
    RightBottom,
    BottomRight,
    BottomLeft,
    LeftBottom,
    LeftTop,
}

impl Port {
    /// Port `number` mod 8.
    #[inline]
    pub(super) const fn wrapping(number: u8) -> Self {
        match number % 8 {
            0 => Self::TopLeft,
            1 => Self::TopRight,
            2 => Self::RightTop,
            3 => Self::RightBottom,
            4 => Self::BottomRight,
            5 => Self::BottomLeft,
            6 => Self::LeftBottom,
            _ => Self::LeftTop,
        }
    }

    /// # Errors
    /// If `number` is not 0 to 7.
    pub fn new(number: i64) -> Result<Self, Error> {
        match number {
            0..=7 => Ok(Self::wrapping(number as u8)),
            _ => Err(Error::NoSuchPort(Number(number))),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::wrapping)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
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
    /// A bit for each square of the board, by its index.
    pub(super) const ON_BOARD: u64 = 0x007e_7e7e_7e7e_7e00;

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
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    #[inline]
    pub(super) const fn is_on_board(self) -> bool {
        Self::ON_BOARD >> self.index() & 1 == 1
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
        Self { square: Square::at(x, y), port: Port::wrapping(side * 2 + along % 2) }
    }

    /// Whether this is on the board's edge.
    pub const fn is_outer(self) -> bool {
        !self.across().square.is_on_board()
    }

    /// The same point as a port of the next square, which may be off the board.
    #[inline]
    pub(super) const fn across(self) -> Self {
        const STEPS: [i8; 8] = [-1, -1, 8, 8, 1, 1, -8, -8];
        let square = Square(self.square.0.wrapping_add_signed(STEPS[self.port.index()]));
        // Ports 0 and 5 meet, and so do 1 and 4, 2 and 7, 3 and 6.
        Self { square, port: Port::wrapping(self.port as u8 ^ 5) }
    }

    pub const fn numbers(self) -> (u8, u8, u8) {
        (self.square.x(), self.square.y(), self.port as u8)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "port {} of {}", self.port as u8, self.square)
    }
}
