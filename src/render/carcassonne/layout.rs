//! What a description leaves open: where roads end, and where the things on the grass stand.

use super::shapes::{by_side, has_side, middle, walls};
use crate::bits::ones;
use crate::carcassonne::{Part, RegionKind, Side, Terrain, Tile};
use crate::render::svg::{Point, TILE};

/// A line from a side to another side, or to the centre.
pub type Course = (Side, Option<Side>);

pub fn parts_of(tile: Tile, kind: RegionKind) -> impl Iterator<Item = &'static Part> + Clone {
    tile.parts().iter().filter(move |part| part.kind == kind)
}

fn sides(bits: u8) -> impl Iterator<Item = Side> {
    ones(bits).map(|side| Side::ALL[side])
}

/// The index of the field that owns a place on the rim.
fn field_at(tile: Tile, place: usize) -> Option<usize> {
    let owns = |part: &Part| part.kind == RegionKind::Field && part.places >> (place % 12) & 1 == 1;
    tile.parts().iter().position(owns)
}

pub fn river_course(tile: Tile) -> Option<Course> {
    let mut ends = sides(tile.river());
    Some((ends.next()?, ends.next()))
}

/// A road that ends on the tile runs under the city that divides its two fields, if one does.
pub fn road_course(tile: Tile, road: &Part) -> Course {
    let mut ends = sides(road.sides);
    let from = ends.next().unwrap_or(Side::North);
    (from, ends.next().or_else(|| gate(tile, from)))
}

fn gate(tile: Tile, from: Side) -> Option<Side> {
    let (left, right) =
        field_at(tile, from.index() * 3).zip(field_at(tile, from.index() * 3 + 2))?;
    let shared = ones(tile.parts()[left].cities & tile.parts()[right].cities).next();
    let city = &tile.parts()[shared.filter(|_| left != right)?];
    let (ahead, beside) = (from.opposite(), [from.clockwise(), from.opposite().clockwise()]);
    let is_alone = parts_of(tile, RegionKind::Road).count() == 1;
    match beside.map(|side| has_side(city, side.index())) {
        [true, true] => None,
        _ if is_alone && has_side(city, ahead.index()) => Some(ahead),
        [true, false] => Some(beside[0]),
        [false, true] => Some(beside[1]),
        [false, false] => Some(ahead),
    }
}

/// Where the road or river from a side leads. `None` if the side has neither.
pub fn course_from(tile: Tile, side: Side) -> Option<Option<Side>> {
    let (from, to) = match tile.edge(side) {
        Terrain::River => river_course(tile)?,
        Terrain::Road => road_course(tile, &tile.parts()[tile.middle_part(side)]),
        Terrain::Grass | Terrain::City => return None,
    };
    Some(if from == side { to } else { Some(from) })
}

/// The roads that end in the open, at the centre.
pub fn loose_ends(tile: Tile) -> usize {
    let is_under_city =
        parts_of(tile, RegionKind::City).any(|city| distance_to_city(city, Point::CENTER) < 0);
    let ends = parts_of(tile, RegionKind::Road).filter(|road| road_course(tile, road).1.is_none());
    if is_under_city { 0 } else { ends.count() }
}

/// The corners at which two fields meet with nothing between them.
pub fn split_corners(tile: Tile) -> impl Iterator<Item = Point> {
    let differ = move |&side: &usize| {
        field_at(tile, side * 3).zip(field_at(tile, side * 3 + 11)).is_some_and(|(a, b)| a != b)
    };
    (0..4).filter(differ).map(|side| by_side(side, 0, 0))
}

/// The towers of cities that have a different field at each end of their one wall, and no road.
pub fn unlinked_towers(tile: Tile) -> Vec<Point> {
    let roads = parts_of(tile, RegionKind::Road);
    let gates: Vec<Side> = roads.filter_map(|road| road_course(tile, road).1).collect();
    let tower = |city: &Part| {
        let mut all = walls(tile, city);
        let wall = all.next().filter(|_| all.next().is_none())?;
        let before = (0..4).find(|&side| has_side(city, side) && !has_side(city, side + 3))?;
        let after = (0..4).find(|&side| has_side(city, side) && !has_side(city, side + 1))?;
        let (a, b) = field_at(tile, before * 3 + 11).zip(field_at(tile, after * 3 + 3))?;
        let is_linked = gates.iter().any(|gate| has_side(city, gate.index()));
        (a != b && !is_linked && distance_to_city(city, Point::CENTER) >= 0).then_some(wall.tower)
    };
    if split_corners(tile).next().is_some() {
        return Vec::new();
    }
    parts_of(tile, RegionKind::City).filter_map(tower).collect()
}

/// Where the roads that end in the open lead on to from the centre: towers, and the cloister.
pub fn lane_ends(tile: Tile) -> Vec<Point> {
    let cloister = center_feature(tile).filter(|_| tile.has(RegionKind::Cloister));
    let ends = unlinked_towers(tile).into_iter().chain(cloister.map(|own| own.0));
    ends.filter(|_| loose_ends(tile) > 0).collect()
}

pub fn distance(a: Point, b: Point) -> i32 {
    ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).isqrt()
}

/// How far a point is in from a side.
fn depth(side: usize, at: Point) -> i32 {
    at.turned(4 - side % 4).1
}

/// Roughly; negative inside.
fn distance_to_city(city: &Part, at: Point) -> i32 {
    let inward: i32 = ones(city.sides).map(|side| depth(side, at)).sum();
    match city.sides.count_ones() {
        1 => inward - 31,
        2 if ![0b0101, 0b1010].contains(&city.sides) => (inward - 87) * 5 / 7,
        _ => ones(!city.sides & 0b1111).map(|side| 27 - depth(side, at)).max().unwrap_or(-TILE),
    }
}

fn distance_to_course((from, to): Course, at: Point) -> i32 {
    if let Some(to) = to.filter(|&to| to != from.opposite()) {
        let later = if from.clockwise() == to { to } else { from };
        return (distance(by_side(later.index(), 0, 0), at) - TILE / 2).abs();
    }
    let length = if to.is_some() { TILE } else { TILE / 2 };
    distance(by_side(from.index(), 50, depth(from.index(), at).min(length)), at)
}

/// The room between a point and the rim, the cities, the river and the roads that pass through.
fn clearance(tile: Tile, at: Point) -> i32 {
    let rim = (0..4).map(|side| depth(side, at));
    let cities = parts_of(tile, RegionKind::City).map(|city| distance_to_city(city, at));
    let leads_here =
        |road: &&Part| road.gaps == 1 && tile.has(RegionKind::Cloister) && tile.river() == 0;
    let roads = parts_of(tile, RegionKind::Road).filter(|road| !leads_here(road));
    let roads = roads.map(|road| distance_to_course(road_course(tile, road), at) - 6);
    let river = river_course(tile)
        .map(|course| distance_to_course(course, at) - if course.1.is_some() { 10 } else { 17 });
    rim.chain(cities).chain(roads).chain(river).min().unwrap_or(0)
}

/// The point with the most room, counted up to `enough`; of several, the nearest to `near`.
fn roomiest(enough: i32, near: Point, room: impl Fn(Point) -> i32) -> (Point, i32) {
    let steps = || (10..=90).step_by(4);
    let points = steps().flat_map(|x| steps().map(move |y| Point(x, y)));
    let rated = points.map(|at| (at, room(at).min(enough)));
    rated.max_by_key(|&(at, room)| (room, -distance(at, near))).unwrap_or((near, 0))
}

/// Where the cloister or garden stands, and its radius.
pub fn center_feature(tile: Tile) -> Option<(Point, i32)> {
    let radius = if tile.parts()[tile.center_part()?].kind == RegionKind::Garden { 19 } else { 24 };
    if clearance(tile, Point::CENTER) >= radius {
        return Some((Point::CENTER, radius));
    }
    let (at, room) = roomiest(radius, Point::CENTER, |at| clearance(tile, at));
    Some((at, room.max(13)))
}

/// As [`clearance`], with the cloister or garden in the way too.
fn free_room(tile: Tile) -> impl Fn(Point) -> i32 {
    let center = center_feature(tile);
    move |at| {
        clearance(tile, at).min(center.map_or(TILE, |(own, radius)| distance(own, at) - radius))
    }
}

/// Where a road's inn stands: close by that road, and far from any other.
pub fn inn(tile: Tile, road: &Part) -> Point {
    let (course, room) = (road_course(tile, road), free_room(tile));
    let others: Vec<_> =
        parts_of(tile, RegionKind::Road).map(|other| road_course(tile, other)).collect();
    let fits = |at: Point| {
        let own = distance_to_course(course, at);
        let is_its_own =
            others.iter().all(|&other| other == course || distance_to_course(other, at) > own + 8);
        if is_its_own && own <= 26 { room(at) } else { -TILE }
    };
    roomiest(15, if course.1.is_some() { Point::CENTER } else { middle(Some(course.0)) }, fits).0
}

/// Where a figure stands on a part.
pub fn anchor(tile: Tile, part: &Part) -> Point {
    let first = (0..4).find(|&side| has_side(part, side) && !has_side(part, side + 3)).unwrap_or(0);
    let bends = has_side(part, first + 1);
    let is_crossed = parts_of(tile, RegionKind::Road).count() > 1
        || parts_of(tile, RegionKind::City).count() > 1;
    match (part.kind, part.sides.count_ones()) {
        (RegionKind::City, 1) => by_side(first, 50, 15),
        (RegionKind::City, 2) if bends => by_side(first, 78, 22),
        (RegionKind::City, 3) => by_side(first + 1, 50, if is_crossed { 28 } else { 42 }),
        (RegionKind::Road, 1) => by_side(first, 50, 18),
        (RegionKind::Road, _) if bends => by_side(first, 65, 35),
        (RegionKind::Road | RegionKind::City, 2) if is_crossed => by_side(first, 50, 18),
        (RegionKind::Field, _) => field_anchor(tile, part),
        (RegionKind::Cloister | RegionKind::Garden, _) => {
            center_feature(tile).map_or(Point::CENTER, |own| own.0)
        }
        _ => Point::CENTER,
    }
}

/// The roomiest of a whole side, a corner, or the strip between a road and a wall.
fn field_anchor(tile: Tile, part: &Part) -> Point {
    let Some(place) = ones(part.places).next() else { return inner_anchor(tile) };
    let owns = |place: usize| part.places >> (place % 12) & 1 == 1;
    let is_grass = |&side: &usize| tile.edge(Side::ALL[side]) == Terrain::Grass && owns(side * 3);
    let whole_sides = (0..4).filter(is_grass).map(|side| by_side(side, 50, 15));
    let corners = |inset| {
        let owned = (0..4).filter(|side| owns(side * 3) && owns(side * 3 + 11));
        owned.map(move |side| by_side(side, inset, inset))
    };
    // A garden may fill the only side or corner that a field has, and leave room only by the rim.
    let side_ends = (0..4).filter(is_grass).flat_map(|side| [28, 72].map(|x| by_side(side, x, 10)));
    let by_the_rim = side_ends.chain(corners(11));
    let center = center_feature(tile);
    let crowding = |at: &Point| center.map_or(0, |(own, _)| (30 - distance(own, *at)).max(0));
    let strip = by_side(place / 3, if place.is_multiple_of(3) { 30 } else { 70 }, 14);
    whole_sides.chain(corners(20)).chain(by_the_rim).min_by_key(crowding).unwrap_or(strip)
}

/// Whether a square of this half-width leaves every road and river in sight.
pub fn hides_no_road(tile: Tile, at: Point, reach: i32) -> bool {
    let roads = parts_of(tile, RegionKind::Road).map(|road| (road_course(tile, road), 5));
    let steps = [-reach, -reach / 2, 0, reach / 2, reach];
    let points = || steps.into_iter().flat_map(|x| steps.map(|y| at + Point(x, y)));
    let mut lines = roads.chain(river_course(tile).map(|course| (course, 7)));
    lines.all(|(course, half_width)| points().all(|at| distance_to_course(course, at) > half_width))
}

/// Where near its anchor a farmer's square hides no road, and its half-width: `wanted` if it can be.
pub fn straw(tile: Tile, anchor: Point, wanted: i32) -> (Point, i32) {
    let shifts = [0, -3, 3, -6, 6, -9, 9];
    let mut near: Vec<_> =
        shifts.iter().flat_map(|&x| shifts.map(|y| anchor + Point(x, y))).collect();
    near.sort_by_key(|&at| distance(at, anchor));
    let mut places = (9..=wanted).rev().flat_map(|reach| near.iter().map(move |&at| (at, reach)));
    places.find(|&(at, reach)| hides_no_road(tile, at, reach)).unwrap_or((anchor, 9))
}

fn inner_anchor(tile: Tile) -> Point {
    let towers: Vec<Point> = parts_of(tile, RegionKind::City)
        .flat_map(|city| walls(tile, city))
        .map(|wall| wall.tower)
        .collect();
    let nearest = |&tower: &Point| {
        towers.iter().filter(|&&other| other != tower).map(|&other| distance(tower, other)).min()
    };
    // Between the two walls that face each other, where one city spans the tile.
    let facing: Vec<&Point> =
        towers.iter().filter(|tower| nearest(tower).is_some_and(|gap| gap <= 29)).collect();
    match (facing.as_slice(), tile.center_part()) {
        (_, Some(_)) => Point(66, 66),
        ([a, b], None) => Point((a.0 + b.0) / 2, (a.1 + b.1) / 2),
        _ => Point::CENTER,
    }
}
