//! The look of meeples and the other figures.

use super::layout::{anchor, straw};
use crate::carcassonne::{Figure, RegionKind, Spot, Tile};
use crate::render::roster::Badge;
use crate::render::svg::{self, INK, Point};

const MEEPLE: &str = "M0-15c4 0 6 3 5 8c5 1 10 3 10 6c0 3-5 3-7 3c1 4 6 8 6 12H4L0 9l-4 5H-14c0-4 5-8 6-12c-2 0-7 0-7-3c0-3 5-5 10-6c-1-5 1-8 5-8Z";
/// A robe under a mitre.
const ABBOT: &str = "M0-19L6-11L4-6Q9-4 9 1L13 15H-13L-9 1Q-9-4-4-6L-6-11Z";
/// A block under a brimmed hat.
const BUILDER: &str = "M-5-17H5V-13H11V-9H5V-7H9V9H12V15H-12V9H-9V-7H-5V-9H-11V-13H-5Z";
const PIG: &str =
    "M-15-2Q-14-10-3-10Q4-10 7-8L11-13L12-6Q14-4 18-3V3Q14 5 10 6V12H5V8H-6V12H-12V5Q-15 3-15-2Z";

fn outline(figure: Figure) -> &'static str {
    [MEEPLE, MEEPLE, ABBOT, BUILDER, PIG][figure as usize]
}

/// A standing figure round the origin.
pub fn upright(figure: Figure, badge: &Badge) -> String {
    let body = svg::stroked(outline(figure), "#fff", 5.0)
        + &svg::outlined(outline(figure), badge.fill, INK, 1.0);
    body + &badge.mark_at(Point(0, if figure == Figure::Abbot { 4 } else { 0 }), 13)
}

/// Half the width of a farmer's square.
const STRAW: i32 = 18;

/// A farmer lies down, on a square of straw. A big one's has a thick edge, as it may lack the room
/// to be larger.
fn farmer(badge: &Badge, edge: f32) -> String {
    let straw = svg::outlined("M-17-17H17V17H-17Z", "#fff8dc", INK, edge);
    let body = svg::outlined(MEEPLE, badge.fill, INK, 1.0);
    format!(
        r#"{straw}<g transform="rotate(-90) scale(.9)">{body}</g>{}"#,
        badge.mark_at(Point(0, 0), 13)
    )
}

/// A figure in its place on a tile.
pub fn on_tile(tile: Tile, spot: Spot, figure: Figure, badge: &Badge) -> String {
    let Ok(part) = tile.part_at(spot).map(|part| &tile.parts()[part]) else { return String::new() };
    let at = anchor(tile, part);
    match (figure, part.kind) {
        (Figure::Meeple | Figure::Big, RegionKind::Field) => {
            let (at, reach) = straw(tile, at, if figure == Figure::Big { 25 } else { STRAW });
            let edge = if figure == Figure::Big { 5.0 } else { 2.0 };
            svg::scaled(at, (reach * 100 / STRAW) as f32 / 100.0, farmer(badge, edge))
        }
        (Figure::Big, _) => svg::scaled(at, 1.65, upright(figure, badge)),
        _ => svg::scaled(at, 1.15, upright(figure, badge)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::{hides_no_road, parts_of};
    use super::*;

    #[test]
    fn no_farmer_hides_a_road() {
        for tile in Tile::kinds().flat_map(Tile::faces).copied() {
            for field in parts_of(tile, RegionKind::Field) {
                let (at, reach) = straw(tile, anchor(tile, field), STRAW);
                assert!(reach >= 13 && hides_no_road(tile, at, reach), "{tile}: {reach}");
            }
        }
    }
}
