//! The squares of a Carcassonne map that an observation shows.

use super::Error;
use crate::carcassonne::Square;

/// The smallest rectangle round some squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    west: i64,
    east: i64,
    south: i64,
    north: i64,
}

impl Bounds {
    pub const EMPTY: Self =
        Self { west: i64::MAX, east: i64::MIN, south: i64::MAX, north: i64::MIN };

    pub fn with(self, Square { x, y }: Square) -> Self {
        let Self { west, east, south, north } = self;
        Self { west: west.min(x), east: east.max(x), south: south.min(y), north: north.max(y) }
    }
}

/// The lowest bytes of a square's x and y. No window is so wide that it has two squares alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShortSquare(u8, u8);

impl From<Square> for ShortSquare {
    #[inline]
    fn from(Square { x, y }: Square) -> Self {
        Self(x as u8, y as u8)
    }
}

/// Its squares are counted in rows from the north.
#[derive(Clone, Copy)]
pub(super) struct Window {
    north_west: ShortSquare,
    side: usize,
}

impl Window {
    pub const MAX_SIDE: usize = u8::MAX as usize;

    /// Centred on the bounds, with `margin` squares free on each side.
    pub fn around(bounds: Bounds, side: usize, margin: u64) -> Result<Self, Error> {
        let Bounds { west, east, south, north } = bounds;
        let (width, height) = (east.abs_diff(west) + 1, north.abs_diff(south) + 1);
        let needed = width.max(height) + 2 * margin;
        if needed > side as u64 {
            return Err(Error::Outgrown { window: side, needed });
        }
        let free = |used: u64| (side as i64 - used as i64) / 2;
        Ok(Self { north_west: Square::new(west - free(width), north + free(height)).into(), side })
    }

    #[inline]
    pub fn index(self, square: impl Into<ShortSquare>) -> usize {
        let (ShortSquare(x, y), ShortSquare(west, north)) = (square.into(), self.north_west);
        usize::from(north.wrapping_sub(y)) * self.side + usize::from(x.wrapping_sub(west))
    }
}
