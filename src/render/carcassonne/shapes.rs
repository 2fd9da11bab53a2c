//! Where on a tile each part lies, worked out from the places that it owns on the rim.

use super::layout::{course_from, road_course};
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

pub fn road(tile: Tile, part: &Part) -> String {
    let (from, to) = road_course(tile, part);
    road_between(Some(from), to)
}

/// A road's path from a side as far as its middle.
pub fn half_road(from: Side, to: Side) -> String {
    let (start, is_left) = (middle(Some(from)), from.clockwise() == to);
    if from.opposite() == to {
        return format!("M{start}L{}", Point::CENTER);
    }
    let bend = by_side(from.index(), if is_left { 65 } else { 35 }, 35);
    format!("M{start}A50 50 0 0 {} {bend}", u8::from(!is_left))
}

/// A city's wall across the sides that it does not reach.
pub struct Wall {
    pub start: Point,
    pub curve: String,
    pub tower: Point,
}

pub fn has_side(part: &Part, side: usize) -> bool {
    part.sides >> (side % 4) & 1 == 1
}

/// The wall that begins where the city's `side` ends, unless the next side is the city's too.
fn wall_after(tile: Tile, part: &Part, side: usize) -> Option<Wall> {
    let gap = (1..4).take_while(|step| !has_side(part, side + step)).count();
    let is_city = |side: usize| tile.edge(Side::ALL[side % 4]) == Terrain::City;
    let is_spanned = is_city(side + 1)
        && tile.city_connects(Side::ALL[(side + 1) % 4], Side::ALL[(side + 3) % 4]);
    // Where a city spans the tile in front of another, both give way to the grass between them.
    let (turns, points): (usize, &[(i32, i32)]) = match gap {
        0 => return None,
        1 if is_city(side + 1) => {
            (side + 1, &[(10, 20), (22, 48), (50, 48), (78, 48), (90, 20), (100, 0)])
        }
        1 => (side + 1, &[(14, 7), (24, 29), (50, 29), (76, 29), (86, 7), (100, 0)]),
        2 => (side, &[(86, 14), (60, 24), (42, 42), (24, 60), (14, 86), (0, 100)]),
        _ if is_spanned => (side, &[(86, 5), (76, 22), (50, 22), (24, 22), (14, 5), (0, 0)]),
        _ => (side, &[(86, 7), (76, 29), (50, 29), (24, 29), (14, 7), (0, 0)]),
    };
    let points: Vec<Point> = points.iter().map(|&(x, y)| Point(x, y).turned(turns)).collect();
    let curve = format!("C{}", crate::words::joined(&points, " "));
    Some(Wall { start: corner_before(side + 1), curve, tower: points[2] })
}

pub fn walls(tile: Tile, part: &Part) -> impl Iterator<Item = Wall> {
    ones(part.sides).filter_map(move |side| wall_after(tile, part, side))
}

pub fn city(tile: Tile, part: &Part) -> String {
    let mut path = format!("M{}", corner_before(part.sides.trailing_zeros() as usize));
    for side in ones(part.sides) {
        path += &format!("L{}", corner_before(side + 1));
        path.extend(wall_after(tile, part, side).map(|wall| wall.curve));
    }
    path + "Z"
}

/// A field's outline. It runs under the roads and cities beside it, which are drawn on top.
pub fn field(tile: Tile, part: &Part) -> String {
    let fields = tile.parts().iter().filter(|other| other.kind == RegionKind::Field);
    let others = fields.clone().fold(0, |places, other| places | other.places) & !part.places;
    if fields.count() == 1 {
        return square(0);
    } else if part.places == 0 {
        let outline = Side::ALL.map(|side| match tile.edge(side) {
            Terrain::City => {
                format!("{}L{}", corner_before(side.index()), corner_before(side.index() + 1))
            }
            _ => Point::CENTER.to_string(),
        });
        return format!("M{}Z", outline.join("L"));
    }
    let start_of = |place: usize| by_side(place / 3, [0, 50, 50][place % 3], 0);
    let mut path = format!("M{}", start_of(part.places.trailing_zeros() as usize));
    for place in ones(part.places) {
        path += &format!("L{}", start_of(place + 1));
        let gap: Vec<usize> =
            (place + 1..).take_while(|next| part.places >> (next % 12) & 1 == 0).collect();
        let resumes = place + 1 + gap.len();
        if gap.is_empty()
            || others != 0 && gap.iter().all(|skipped| others >> (skipped % 12) & 1 == 0)
        {
            path.extend(gap.iter().map(|skipped| format!("L{}", start_of(skipped + 1))));
        } else {
            path += &format!(
                "{}L{}",
                across(tile, (place + 1) % 12, (resumes + 11) % 12),
                start_of(resumes)
            );
        }
    }
    path + "Z"
}

/// A field's way across the tile, along what divides it from the others: in by the road, river or
/// city that owns one place on the rim, and out by that of another.
fn across(tile: Tile, first: usize, last: usize) -> String {
    let (from, to) = (Side::ALL[first / 3], Side::ALL[last / 3]);
    let is_city = |side: Side| tile.edge(side) == Terrain::City;
    let course = |side, place: usize| course_from(tile, side).filter(|_| place % 3 == 1);
    if course(from, first) == Some(Some(to)) && last % 3 == 1 {
        return road_onward(Some(from), Some(to));
    }
    // A line that runs straight on through the tile is left at the centre, where another crosses it.
    let end = |side: Side, place| {
        course(side, place).map(|end| end.filter(|&end| is_city(end) || end != side.opposite()))
    };
    let by_city = |side| format!("L{}", middle(Some(side).filter(|&side| is_city(side))));
    let (inward, outward) = (end(from, first), end(to, last));
    let mut path = inward.map_or_else(|| by_city(from), |end| road_onward(Some(from), end));
    path.extend(inward.or(outward).is_none().then(|| format!("L{}", Point::CENTER)));
    path + &outward.map_or_else(
        || by_city(to),
        |end| format!("L{}{}", middle(end), road_onward(end, Some(to))),
    )
}
