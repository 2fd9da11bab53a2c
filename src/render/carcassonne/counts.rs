//! What strong players count: the tiles that fit each square, and each region's chance.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::highlight::Scene;
use super::{Highlight, layout};
use crate::carcassonne::{Position, Region, Square};
use crate::render::svg::{self, FAINT_INK, INK, Point};

impl Highlight {
    /// How many of the tiles left fit each square of the border; `None` where nothing can.
    pub fn counts(position: &Position) -> Self {
        let dead: BTreeSet<Square> = position.dead_squares().collect();
        let count =
            |square| (square, (!dead.contains(&square)).then(|| position.fits(square).count()));
        Self::Counts(position.map().border().map(count).collect())
    }
}

/// Low on the square, since the middle may have a placement's rotations.
pub(super) fn tile_counts(counts: &[(Square, Option<usize>)], scene: &Scene<'_>) -> String {
    let label = |count: Option<usize>| match count {
        Some(1) => svg::bold(Point(50, 78), 24, INK, "1 fits"),
        Some(count) => svg::bold(Point(50, 78), 24, INK, &format!("{count} fit")),
        None => svg::stroked("M25 25L75 75M75 25L25 75", FAINT_INK, 7.0),
    };
    counts.iter().map(|&(square, count)| scene.on(square, || label(count))).collect()
}

/// Each goes on a part of its region that has no figure, if there is one.
pub(super) fn chances(chances: &[(Arc<Region>, f64)], scene: &Scene<'_>) -> String {
    let label = |(region, chance): &(Arc<Region>, f64)| {
        let is_free = |&&(square, _): &&(Square, _)| {
            region.meeples.iter().all(|meeple| meeple.square != square)
        };
        let free = region.spots.iter().find(is_free);
        let &(square, spot) = free.or(region.spots.first())?;
        Some(scene.on_tile(square, |tile| {
            let at = tile
                .part_at(spot)
                .map_or(Point::CENTER, |part| layout::anchor(tile, &tile.parts()[part]));
            let aside = if free.is_some() {
                0
            } else if at.1 > 50 {
                -28
            } else {
                28
            };
            svg::pill(at + Point(0, aside), 15, &format!("{:.0}%", chance * 100.0))
        }))
    };
    chances.iter().filter_map(label).collect()
}
