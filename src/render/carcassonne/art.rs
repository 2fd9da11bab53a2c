//! The look of tiles and meeples.

use super::shapes::{self, by_side};
use crate::bits::ones;
use crate::carcassonne::{Mark, Part, RegionKind, Spot, Tile};
use crate::render::roster::Badge;
use crate::render::svg::{self, INK, Point};

const GRASS: &str = "#a5c96f";
const STREETS: &str = "#e2b877";
const WALL: &str = "#6b4a2e";
const STONE: &str = "#f3ead6";
const ROOF: &str = "#b5452f";

const MEEPLE: &str = "M0-15c4 0 6 3 5 8c5 1 10 3 10 6c0 3-5 3-7 3c1 4 6 8 6 12H4L0 9l-4 5H-14c0-4 5-8 6-12c-2 0-7 0-7-3c0-3 5-5 10-6c-1-5 1-8 5-8Z";

pub fn tile(tile: Tile) -> String {
    svg::outlined(svg::square(0), GRASS, "#6f8f48", 1.0) + &features(tile)
}

/// Everything that lies on the grass.
pub fn features(tile: Tile) -> String {
    let of_kind = |kind| tile.parts().iter().filter(move |part| part.kind == kind);
    let roads: String = of_kind(RegionKind::Road).map(shapes::road).collect();
    let mut art = String::new();
    if !roads.is_empty() {
        art += &svg::cased(roads, "#fdfaf0", "#7d7150", 8.0);
    }
    if tile.has_crossroads() {
        art += &svg::disc(Point::CENTER, 12, "#cfc4ab", WALL);
        art += &svg::disc(Point::CENTER, 4, "#6fb3d9", WALL);
    }
    art.extend(of_kind(RegionKind::City).map(city));
    if tile.has(RegionKind::Cloister) {
        art += &cloister();
    }
    art
}

fn city(part: &Part) -> String {
    let mut art = svg::filled(shapes::city(part), STREETS);
    let mut homes: Vec<Point> = match part.sides.count_ones() {
        1 => ones(part.sides)
            .flat_map(|side| [by_side(side, 34, 10), by_side(side, 66, 10)])
            .collect(),
        _ => ones(part.sides).map(|side| by_side(side, 50, 15)).collect(),
    };
    if part.marks.has(Mark::Pennant) {
        art += &svg::placed(homes.remove(0), pennant());
    }
    let houses = |shape: &str| homes.iter().map(|at| format!("M{at}{shape}")).collect::<String>();
    art += &svg::outlined(houses("m-5-1h10v7h-10z"), STONE, WALL, 1.0);
    art += &svg::filled(houses("m-7 0l7-7l7 7z"), ROOF);
    for wall in shapes::walls(part) {
        let path = format!("M{}{}", wall.start, wall.curve);
        art += &svg::stroked(&path, WALL, 5.0);
        art += &svg::dashed(&path, STONE, 2.0, "4 4");
        art += &svg::disc(wall.tower, 5, STONE, WALL);
    }
    art
}

fn pennant() -> String {
    svg::outlined("M-9-10H9V1Q9 8 0 12Q-9 8-9 1Z", "#1d4f9e", "#fff", 2.0)
        + &svg::filled("M-8-9H0V0H8Q8 7 0 11V0H-8Z", "#fff")
}

fn cloister() -> String {
    svg::disc(Point::CENTER, 24, "#c9dd9b", "#6f8f48")
        + &svg::outlined("M33 52H67V68H33ZM44 38H56V68H44Z", STONE, WALL, 1.5)
        + &svg::filled("M30 53L36 44H44V53ZM70 53L64 44H56V53ZM41 39L50 28L59 39Z", ROOF)
        + &svg::filled("M47 68V60Q50 55 53 60V68ZM48 43h4v6h-4z", WALL)
        + &svg::stroked("M50 29V20M46 23H54", WALL, 2.0)
}

/// A standing meeple round the origin.
pub fn follower(badge: &Badge) -> String {
    body(badge) + &badge.mark_at(Point(0, 0), 13)
}

fn body(badge: &Badge) -> String {
    svg::stroked(MEEPLE, "#fff", 5.0) + &svg::outlined(MEEPLE, badge.fill, INK, 1.0)
}

/// A meeple in its place on a tile. A farmer lies down, on a square of straw.
pub fn meeple(tile: Tile, spot: Spot, badge: &Badge) -> String {
    let Ok(part) = tile.part_at(spot).map(|part| &tile.parts()[part]) else { return String::new() };
    let at = shapes::anchor(tile, part);
    if part.kind != RegionKind::Field {
        return svg::scaled(at, 1.15, follower(badge));
    }
    let straw = svg::outlined("M-19-17H19V17H-19Z", "#fff8dc", INK, 2.0);
    let lying = format!(
        r#"<g transform="rotate(-90) scale(.9)">{}</g>"#,
        svg::outlined(MEEPLE, badge.fill, INK, 1.0)
    );
    svg::placed(at, straw + &lying + &badge.mark_at(Point(0, 0), 13))
}
