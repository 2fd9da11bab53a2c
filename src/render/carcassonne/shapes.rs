//! Where on a tile each part lies, worked out from the places that it owns on the rim.

use crate::bits::ones;
use crate::carcassonne::{Part, RegionKind, Side, Terrain, Tile};
use crate::render::svg::{Point, square};

/// A point `along` a side going clockwise, and `depth` in from it.
pub fn by_side(side: usize, along: i32, depth: i32) -> Point {
    Point(along, depth).turned(side)
}

fn corner_before(side: usize) -> Point {
    by_side(side, 0, 0)
}

/// A side's middle; the tile's centre for `None`.
pub fn middle(side: Option<Side>) -> Point {
    side.map_or(Point::CENTER, |side| by_side(side.index(), 50, 0))
}

/// The rest of a road's path, once it is at `from`.
fn road_onward(from: Option<Side>, to: Option<Side>) -> String {
    match from.zip(to) {
        Some((a, b)) if a.opposite() != b => {
            format!("A50 50 0 0 {} {}", u8::from(a.clockwise() != b), middle(to))
        }
        _ => format!("L{}", middle(to)),
    }
}

pub fn road_between(from: Option<Side>, to: Option<Side>) -> String {
    format!("M{}{}", middle(from), road_onward(from, to))
}

pub fn road(part: &Part) -> String {
    let mut sides = ones(part.sides).map(|side| Side::ALL[side]);
    road_between(sides.next(), sides.next())
}

/// A city's wall across the sides that it does not reach.
pub struct Wall {
    pub start: Point,
    pub curve: String,
    pub tower: Point,
}

fn has_side(part: &Part, side: usize) -> bool {
    part.sides >> (side % 4) & 1 == 1
}

/// The wall that begins where the city's `side` ends, unless the next side is the city's too.
fn wall_after(part: &Part, side: usize) -> Option<Wall> {
    let gap = (1..4).take_while(|step| !has_side(part, side + step)).count();
    let (turns, points): (usize, &[(i32, i32)]) = match gap {
        0 => return None,
        1 => (side + 1, &[(14, 7), (24, 29), (50, 29), (76, 29), (86, 7), (100, 0)]),
        2 => (side, &[(86, 14), (60, 24), (42, 42), (24, 60), (14, 86), (0, 100)]),
        _ => (side, &[(86, 7), (76, 29), (50, 29), (24, 29), (14, 7), (0, 0)]),
    };
    let points: Vec<Point> = points.iter().map(|&(x, y)| Point(x, y).turned(turns)).collect();
    let curve = format!("C{}", crate::words::joined(&points, " "));
    Some(Wall { start: corner_before(side + 1), curve, tower: points[2] })
}

pub fn walls(part: &Part) -> impl Iterator<Item = Wall> {
    ones(part.sides).filter_map(|side| wall_after(part, side))
}

pub fn city(part: &Part) -> String {
    let mut path = format!("M{}", corner_before(part.sides.trailing_zeros() as usize));
    for side in ones(part.sides) {
        path += &format!("L{}", corner_before(side + 1));
        path.extend(wall_after(part, side).map(|wall| wall.curve));
    }
    path + "Z"
}

/// A field's outline. It runs under the roads and cities beside it, which are drawn on top.
pub fn field(tile: Tile, part: &Part) -> String {
    let fields = tile.parts().iter().filter(|other| other.kind == RegionKind::Field);
    let others = fields.fold(0, |places, other| places | other.places) & !part.places;
    if others == 0 {
        return square(0);
    }
    let start_of = |place: usize| by_side(place / 3, [0, 50, 50][place % 3], 0);
    let mut path = format!("M{}", start_of(part.places.trailing_zeros() as usize));
    for place in ones(part.places) {
        path += &format!("L{}", start_of(place + 1));
        let gap: Vec<usize> =
            (place + 1..).take_while(|next| part.places >> (next % 12) & 1 == 0).collect();
        let resumes = place + 1 + gap.len();
        let (from, to) = (Side::ALL[(place + 1) / 3 % 4], Side::ALL[resumes / 3 % 4]);
        if gap.iter().all(|skipped| others >> (skipped % 12) & 1 == 0) {
            path.extend(gap.iter().map(|skipped| format!("L{}", start_of(skipped + 1))));
        } else if tile.road_connection(from) == Ok(Some(to)) {
            path += &road_onward(Some(from), Some(to));
        } else {
            path += &format!("L{}L{}", Point::CENTER, start_of(resumes));
        }
    }
    path + "Z"
}

/// Where a meeple stands on a part.
pub fn anchor(tile: Tile, part: &Part) -> Point {
    let first = (0..4).find(|&side| has_side(part, side) && !has_side(part, side + 3)).unwrap_or(0);
    let bends = has_side(part, first + 1);
    match (part.kind, part.sides.count_ones()) {
        (RegionKind::City, 1) => by_side(first, 50, 15),
        (RegionKind::City, 2) if bends => by_side(first, 78, 22),
        (RegionKind::City, 3) => by_side(first + 1, 50, 42),
        (RegionKind::Road, 1) => by_side(first, 50, 18),
        (RegionKind::Road, _) if bends => by_side(first, 65, 35),
        (RegionKind::Field, _) => field_anchor(tile, part),
        _ => Point::CENTER,
    }
}

/// The roomiest of a whole side, a corner, or the strip between a road and a wall.
fn field_anchor(tile: Tile, part: &Part) -> Point {
    let owns = |place: usize| part.places >> (place % 12) & 1 == 1;
    let is_grass = |&side: &usize| tile.edge(Side::ALL[side]) == Terrain::Grass && owns(side * 3);
    if let Some(side) = (0..4).find(is_grass) {
        return by_side(side, 50, 15);
    }
    if let Some(side) = (0..4).find(|side| owns(side * 3) && owns(side * 3 + 11)) {
        return by_side(side, 20, 20);
    }
    let place = part.places.trailing_zeros() as usize;
    by_side(place / 3, if place.is_multiple_of(3) { 30 } else { 70 }, 14)
}
