//! Which squares of a map a picture or a diagram shows.

use crate::carcassonne::{Map, Square, Tile};
use crate::render::svg::{Point, TILE};
use crate::words::counted;

/// A map with more tiles than this is never shown whole.
const MAX_TILES: usize = 1000;

/// A rectangle of squares, corners included.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    low: Square,
    high: Square,
}

impl Window {
    /// The most squares along a side that a caller can ask for.
    pub const MAX_SPAN: u64 = 80;

    /// Any game with a built-in box fits in this, with its border.
    pub(super) const GAME_SPAN: u64 = 130;

    /// `None` unless `low` is south-west of `high` and the window is small enough.
    pub fn new(low: Square, high: Square) -> Option<Self> {
        let window = Self { low, high };
        (low.x <= high.x && low.y <= high.y && window.span() < Self::MAX_SPAN).then_some(window)
    }

    fn span(self) -> u64 {
        self.high.x.abs_diff(self.low.x).max(self.high.y.abs_diff(self.low.y))
    }

    fn bounding(squares: impl Iterator<Item = Square>) -> Option<Self> {
        squares.map(|square| Self { low: square, high: square }).reduce(|a, b| Self {
            low: Square::new(a.low.x.min(b.low.x), a.low.y.min(b.low.y)),
            high: Square::new(a.high.x.max(b.high.x), a.high.y.max(b.high.y)),
        })
    }

    /// The whole map and the `marked` squares if they span fewer than `most` squares. Otherwise
    /// what lies within `reach` of the first marked square, or of the just-placed tile.
    pub(super) fn choose(map: &Map, marked: &[Square], most: u64, reach: i64) -> Self {
        if map.tile_count() <= MAX_TILES {
            let squares = map.tiles().map(|(square, _)| square).chain(marked.iter().copied());
            if let Some(whole) = Self::bounding(squares).filter(|whole| whole.span() < most) {
                return whole;
            }
        }
        let focus = marked.first().copied().or(map.last_square());
        let focus = focus.or_else(|| Some(map.tiles().next()?.0)).unwrap_or(Square::ORIGIN);
        let shifted = |by: i64| Square::new(focus.x.saturating_add(by), focus.y.saturating_add(by));
        let near = Self { low: shifted(-reach), high: shifted(reach) };
        let marked = marked.iter().copied().filter(|&square| near.corner(square).is_some());
        Self::bounding(near.tiles(map).map(|(square, _)| square).chain(marked)).unwrap_or(near)
    }

    pub(super) fn north_west(self) -> (i64, i64) {
        (self.low.x, self.high.y)
    }

    /// From west to east.
    pub(super) fn columns(self) -> impl Iterator<Item = i64> {
        self.low.x..=self.high.x
    }

    /// From north to south.
    pub(super) fn rows(self) -> impl Iterator<Item = i64> {
        (self.low.y..=self.high.y).rev()
    }

    pub(super) fn tiles(self, map: &Map) -> impl Iterator<Item = (Square, Tile)> {
        let squares = self.rows().flat_map(move |y| self.columns().map(move |x| Square::new(x, y)));
        squares.filter_map(|square| Some((square, map.get(square)?)))
    }

    /// A square's top left corner in the picture, if it is shown.
    pub(super) fn corner(self, Square { x, y }: Square) -> Option<Point> {
        let inside =
            (self.low.x..=self.high.x).contains(&x) && (self.low.y..=self.high.y).contains(&y);
        inside.then(|| Point((x - self.low.x) as i32 * TILE, (self.high.y - y) as i32 * TILE))
    }

    /// Says which part is shown, if any tile is left out or a label is cut short.
    pub(super) fn notice(self, map: &Map) -> Option<String> {
        let (shown, all) = (self.tiles(map).count(), map.tile_count());
        let cut =
            self.columns().chain(self.rows()).any(|number| label(number) != number.to_string());
        let (Self { low, high }, all_tiles) = (self, counted(all, "tile"));
        (shown < all || cut).then(|| {
            format!(
                "showing {shown} of {all_tiles}: the window x {} to {}, y {} to {}",
                low.x, high.x, low.y, high.y
            )
        })
    }
}

/// A coordinate in at most six characters.
pub(super) fn label(number: i64) -> String {
    let digits = number.to_string();
    if digits.len() <= 6 { digits } else { format!("..{}", &digits[digits.len() - 3..]) }
}
