//! Whole pictures of tiles, players, boards and games.

use super::art;
use super::text::{Cast, can_see, status};
use crate::render::Roster;
use crate::render::canvas::Canvas;
use crate::render::roster::Badge;
use crate::render::svg::{self, Anchor, INK, Point, TILE};
use crate::tsuro::{Board, Color, Game, Player, Port, Tile};
use crate::words::{counted, joined};

/// The most players that a legend lists.
const MAX_LEGEND: usize = 16;

/// One tile; with `ports`, their numbers round it.
pub fn tile_svg(tile: Tile, ports: bool, size: Option<u32>) -> String {
    let margin = if ports { Point(16, 16) } else { Point(0, 0) };
    let mut canvas =
        Canvas::new(format!("The Tsuro tile {tile}"), Point(TILE, TILE) + margin + margin, 110);
    let number = |port: Port| {
        svg::text(art::port_point(port, -11), Anchor::Middle, 14, INK, &port.index().to_string())
    };
    let numbers: String = Port::all().filter(|_| ports).map(number).collect();
    canvas.draw(&svg::placed(margin, art::tile(tile) + &numbers));
    canvas.finish(size)
}

/// The 35 tiles, each with its place in the list and its paths.
pub fn sheet_svg(size: Option<u32>) -> String {
    let entry = |tile: Tile| {
        let paths = joined(tile.paths().map(|(a, b)| format!("{}-{}", a.index(), b.index())), " ");
        (art::tile(tile), vec![format!("TILES[{}]", tile.kind()), paths])
    };
    Canvas::sheet("The Tsuro tiles", 7, &Tile::ALL.map(entry)).finish(size)
}

/// A pawn, then the hand and the dragon; and the size of that drawing.
fn hand(
    player: Option<&Player>,
    badge: &Badge,
    in_play: bool,
    is_seen: bool,
    slots: i32,
) -> (String, Point) {
    let height = if slots == 0 { 36 } else { 60 };
    let mut drawing = svg::placed(Point(19, height / 2), art::pawn(badge, in_play));
    let side_up = |&tile: &Tile| if is_seen { art::tile(tile) } else { art::tile_back() };
    let tiles = player.iter().flat_map(|player| player.hand.iter().map(side_up));
    let dragon = player.filter(|player| player.has_dragon).map(|_| art::dragon_tile());
    for (slot, tile) in (0..).zip(tiles.chain(dragon)) {
        drawing += &svg::scaled(Point(48 + 66 * slot, 0), 0.6, tile);
    }
    (drawing, Point(42 + 66 * slots, height))
}

fn slots(player: &Player) -> i32 {
    player.hand.len() as i32 + i32::from(player.has_dragon)
}

pub fn player_svg(player: &Player, size: Option<u32>) -> String {
    let roster = Roster::new(&[player.color.name()]);
    let badge = roster.badge(0);
    let mut canvas = Canvas::new(format!("The Tsuro player {}", badge.name), Point(0, -6), 100);
    let (drawing, extent) = hand(Some(player), badge, true, true, slots(player));
    canvas.legend(
        &drawing,
        extent,
        &format!("{}{}", badge.name, if player.has_dragon { ", with the dragon" } else { "" }),
    );
    canvas.finish(size)
}

/// An empty board, and where its squares begin.
pub(super) fn blank(board: &Board) -> (Canvas, Point) {
    let labels: Vec<String> = (0..6).map(|number| number.to_string()).collect();
    let title = format!("A Tsuro board with {}", counted(board.tile_count(), "tile"));
    let (mut canvas, origin) = Canvas::grid(title, &labels, &labels, 24);
    canvas.draw(&svg::placed(origin, art::start_marks()));
    (canvas, origin)
}

/// Every pawn, on top of every trail.
pub(super) fn pawns(cast: &Cast<'_>) -> String {
    let board = cast.board;
    let (mut trails, mut pawns, mut starts) = (String::new(), String::new(), Vec::new());
    for (color, at) in board.pawns_in_order() {
        let badge = cast.badge(color);
        // Pawns that collided share one trail, so the second is dashed over the first.
        trails += &art::trail(board, *at, badge, starts.contains(at));
        starts.extend(board.trail(*at).last());
        let has_dragon = cast.player(color).is_some_and(|player| player.has_dragon);
        pawns += &art::pawn_on_board(*at, badge, board.is_in_play(color), has_dragon);
    }
    trails + &pawns
}

pub(super) fn laid_tiles(board: &Board) -> String {
    board.tiles().map(|(square, tile)| svg::placed(art::corner(square), art::tile(tile))).collect()
}

fn board_canvas(cast: &Cast<'_>, viewer: Option<&Color>) -> Canvas {
    let (mut canvas, origin) = blank(cast.board);
    canvas.draw(&svg::placed(origin, laid_tiles(cast.board) + &pawns(cast)));
    let most = cast.players.iter().map(slots).max().unwrap_or(0);
    for color in cast.colors.iter().take(MAX_LEGEND) {
        let (player, badge) = (cast.player(color), cast.badge(color));
        let room = if player.map_or(0, slots) > 0 { most } else { 0 };
        let (drawing, extent) =
            hand(player, badge, cast.board.is_in_play(color), can_see(viewer, color), room);
        canvas.legend(&drawing, extent, &format!("{}: {}", badge.name, cast.standing(color)));
    }
    if cast.colors.len() > MAX_LEGEND {
        canvas.caption(&format!("and {}", counted(cast.colors.len() - MAX_LEGEND, "more player")));
    }
    canvas
}

/// The board, with the hands and the dragon of any `players` given. A `viewer` sees only the backs
/// of the others' tiles.
pub fn board_svg(
    board: &Board,
    players: &[Player],
    viewer: Option<&Color>,
    size: Option<u32>,
) -> String {
    board_canvas(&Cast::new(board, players), viewer).finish(size)
}

pub fn game_svg(game: &Game, viewer: Option<&Color>, size: Option<u32>) -> String {
    let (board, players) = (game.board(), game.players());
    let cast = Cast::new(&board, &players);
    let mut canvas = board_canvas(&cast, viewer);
    canvas.caption(&status(game, &cast));
    canvas.finish(size)
}
