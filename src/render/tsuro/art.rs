//! The look of tiles, pawns, trails and the dragon.

use crate::render::roster::Badge;
use crate::render::svg::{self, INK, Point, TILE};
use crate::tsuro::{Board, Port, Position, Square, Tile};

/// A port's point, moved `depth` into the tile.
pub fn port_point(port: Port, depth: i32) -> Point {
    Point([33, 67][port.index() % 2], depth).turned(port.index() / 2)
}

pub fn corner(square: Square) -> Point {
    Point(i32::from(square.x()) * TILE, i32::from(square.y()) * TILE)
}

fn point(position: Position, depth: i32) -> Point {
    corner(position.square) + port_point(position.port, depth)
}

/// A path meets each edge at a right angle, so it runs on smoothly into the next tile.
fn curve(offset: Point, from: Port, to: Port) -> String {
    let (start, end) = (port_point(from, 0), port_point(to, 0));
    let reach = |port: Port, other: Point| {
        let depth_of_other = other.turned(4 - port.index() / 2).1;
        match depth_of_other {
            0 => 27,
            TILE => 45,
            depth => depth * 55 / 100,
        }
    };
    let (first, second) = (port_point(from, reach(from, end)), port_point(to, reach(to, start)));
    format!("M{}C{} {} {}", offset + start, offset + first, offset + second, offset + end)
}

pub fn tile(tile: Tile) -> String {
    let paths = tile
        .paths()
        .map(|(from, to)| svg::cased(curve(Point(0, 0), from, to), "#fffaf0", "#96784c", 5.0));
    svg::outlined(svg::square(0), "#dfc597", "#b59a68", 1.5) + &paths.collect::<String>()
}

pub fn tile_back() -> String {
    svg::outlined(svg::square(0), "#96784c", "#6f5732", 3.0)
        + &svg::stroked("M50 22L78 50L50 78L22 50Z", "#dfc597", 4.0)
}

pub fn dragon_tile() -> String {
    const GOLD: &str = "#ffd75e";
    svg::outlined(svg::square(0), "#8f1d1d", GOLD, 4.0)
        + &svg::filled("M44 52L14 20L20 40L10 44L24 52L20 62Z", "#f0a030")
        + &svg::stroked("M62 28C36 28 40 50 56 58C76 68 62 86 44 84C34 83 28 78 22 80", GOLD, 11.0)
        + &svg::filled(
            "M54 22L48 8L62 17L66 8L70 19L90 26L88 31L74 31L86 38L62 39ZM25 72L9 84L27 88Z",
            GOLD,
        )
        + &svg::disc(Point(69, 25), 1, INK, INK)
}

/// The ticks on the board's edge where pawns may start.
pub fn start_marks() -> String {
    let marks = (0..Position::START_MARKS).map(Position::start_mark);
    let ticks: String =
        marks.map(|mark| format!("M{}L{}", point(mark, -9), point(mark, 0))).collect();
    svg::stroked(ticks, "#96784c", 4.0)
}

/// The way that a pawn has come, with a dot where it began.
pub fn trail(board: &Board, at: Position, badge: &Badge, dashed: bool) -> String {
    let entries = board.trail(at);
    let Some(&start) = entries.last() else { return String::new() };
    let across = |entry: &Position| {
        Some(curve(corner(entry.square), entry.port, board.tile(entry.square)?.exit(entry.port)))
    };
    let path: String = entries.iter().filter_map(across).collect();
    if dashed {
        return svg::dashed(path, badge.fill, 7.0, "9 9");
    }
    svg::cased(path, badge.fill, INK, 6.0) + &svg::disc(point(start, 0), 6, badge.fill, INK)
}

/// A pawn round the origin. One that is out is smaller and lies on a cross.
pub fn pawn(badge: &Badge, in_play: bool) -> String {
    let cross = if in_play {
        String::new()
    } else {
        svg::cased("M-16-16L16 16M16-16L-16 16", INK, "#fff", 5.0)
    };
    let radius = if in_play { 15 } else { 12 };
    cross
        + &svg::disc(Point(0, 0), radius + 1, "#fff", "#fff")
        + &svg::disc(Point(0, 0), radius, badge.fill, INK)
        + &badge.mark_at(Point(0, 0), radius + 3)
}

pub fn pawn_on_board(at: Position, badge: &Badge, in_play: bool, has_dragon: bool) -> String {
    let dragon =
        has_dragon.then(|| svg::scaled(point(at, 34) + Point(-16, -16), 0.32, dragon_tile()));
    dragon.unwrap_or_default()
        + &svg::placed(point(at, if in_play { 4 } else { -8 }), pawn(badge, in_play))
}
