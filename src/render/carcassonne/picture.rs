//! Whole pictures of tiles, maps and games.

use std::collections::BTreeSet;

use super::highlight::Scene;
use super::layout::anchor;
use super::shapes::by_side;
use super::text::{standing, status};
use super::window::label;
use super::{Highlight, Window, art, figures};
use crate::carcassonne::{Edge, Figure, Game, Map, Side, Spot, Square, Terrain, Tile, TileSet};
use crate::render::Roster;
use crate::render::canvas::Canvas;
use crate::render::svg::{self, ACCENT, Anchor, INK, Point, TILE};
use crate::words::{clipped, counted, joined};

/// The most players, and the most highlights, that a legend lists.
const MAX_LEGEND: usize = 12;

/// What to show of a map, and how large.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub highlights: Vec<Highlight>,
    /// A tile whose legal placements are marked.
    pub placements: Option<Tile>,
    pub window: Option<Window>,
    /// Pixels a tile.
    pub size: Option<u32>,
}

impl View {
    /// # Errors
    /// If a highlight belongs to another map.
    pub fn check(&self, map: &Map) -> Result<(), String> {
        self.highlights.iter().try_for_each(|highlight| highlight.check(map))
    }

    /// The highlights, with the moves' tile and player filled in, and then the placements.
    fn marks(&self, map: &Map, mover: Option<(Tile, usize)>) -> Vec<Highlight> {
        let (tile, player) = mover.unzip();
        let mut marks = self.highlights.clone();
        if let Some(Highlight::Moves(_, own_tile, own_player)) = marks.first_mut() {
            (*own_tile, *own_player) = (tile.or(self.placements), player);
            if mover.is_none() {
                return marks;
            }
        }
        let mut placements = self.placements.map(|tile| map.legal_placements(tile));
        if let (Some(all), Some(Highlight::Moves(moves, ..))) = (&mut placements, marks.first()) {
            all.retain(|free| moves.iter().all(|one| one.square != free.square));
        }
        marks.extend(placements.map(Highlight::Placements));
        marks
    }
}

/// One tile; with `spots`, the name of every place on it.
pub fn tile_svg(tile: Tile, spots: bool, size: Option<u32>) -> String {
    if !spots {
        let mut canvas = Canvas::new(tile.to_string(), Point(TILE, TILE), 110);
        canvas.draw(&art::tile(tile));
        return canvas.finish(size);
    }
    let margin = Point(48, 20);
    let mut canvas = Canvas::new(
        format!("The meeple spots of {tile}"),
        margin + margin + Point(TILE, TILE),
        230,
    );
    let mut drawing = art::tile(tile);
    for side in Side::ALL {
        let numbers: &[_] = match tile.edge(side) {
            Terrain::Road => &[Some(0), Some(1), Some(2)],
            Terrain::River => &[Some(0), Some(2)],
            Terrain::Grass | Terrain::City => &[None],
        };
        let named = numbers.iter().filter_map(|&number| Spot::new(Edge::Side(side), number).ok());
        drawing.extend(named.map(|spot| spot_label(side, spot)));
    }
    for edge in [Edge::Inner, Edge::Center] {
        if let Ok(part) = Spot::new(edge, None).and_then(|spot| tile.part_at(spot)) {
            drawing += &svg::pill(anchor(tile, &tile.parts()[part]), 8, edge.name());
        }
    }
    canvas.draw(&svg::placed(margin, drawing));
    canvas.finish(size)
}

fn spot_label(side: Side, spot: Spot) -> String {
    let third = usize::from(spot.number().unwrap_or(1));
    // Names along the top and the bottom stand side by side, and need more room.
    let spread = if side.index().is_multiple_of(2) { [0, 50, 100] } else { [14, 50, 86] };
    let (along, inner) = (spread[third], [26, 50, 74][third]);
    let (dot, end) = (by_side(side.index(), inner, 6), by_side(side.index(), along, -5));
    let (anchor, gap) =
        [(Anchor::Middle, -12), (Anchor::Start, -8), (Anchor::Middle, -12), (Anchor::End, -8)]
            [side.index()];
    svg::stroked(format!("M{dot}L{end}"), ACCENT, 1.0)
        + &svg::disc(dot, 2, ACCENT, ACCENT)
        + &svg::text(by_side(side.index(), along, gap), anchor, 8, INK, &spot.to_string())
}

/// Every kind with its letter and count; or the course's sixteen with their names.
pub fn sheet_svg(course: bool, size: Option<u32>) -> String {
    let course_tile = |(name, tile): (String, Tile)| {
        (
            art::tile(tile),
            vec![name, format!("{}, rotation {}", tile.id(), tile.rotation().turns())],
        )
    };
    let kind = |tile: Tile| {
        let alias = Tile::course_tiles().find(|(_, named)| named.upright() == tile);
        let alias =
            alias.map(|(name, named)| if named == tile { name } else { format!("{name}, turned") });
        let name = format!("{} ×{}", tile.id(), tile.count_in_box());
        (art::tile(tile), [name].into_iter().chain(alias).collect())
    };
    let (columns, tiles): (_, Vec<_>) = if course {
        (4, Tile::course_tiles().map(course_tile).collect())
    } else {
        (6, Tile::kinds().map(kind).collect())
    };
    Canvas::sheet("The Carcassonne tiles", columns, &tiles).finish(size)
}

/// Every kind of a box with its id, its count and a course's names for it.
pub fn box_svg(tiles: &TileSet, size: Option<u32>) -> String {
    let entry = |(kind, count): (Tile, usize)| {
        let names = tiles.names().filter(|(_, tile)| tile.upright() == kind);
        let names = names
            .map(|(name, tile)| format!("{name}{}", if tile == kind { "" } else { " (turned)" }));
        let names = clipped(&joined(names, " "), 17);
        let lines =
            [format!("{} ×{count}", kind.id()), names].into_iter().filter(|line| !line.is_empty());
        (art::tile(kind), lines.collect())
    };
    let entries: Vec<_> = tiles.counts().map(entry).collect();
    let columns = if entries.len() > 36 { 9 } else { entries.len().min(6) as i32 };
    Canvas::sheet("A box of Carcassonne tiles", columns, &entries).finish(size)
}

/// An empty canvas of a window, and where its squares begin.
pub(super) fn blank(map: &Map, window: Window) -> (Canvas, Point) {
    let (columns, rows): (Vec<_>, Vec<_>) =
        (window.columns().map(label).collect(), window.rows().map(label).collect());
    Canvas::grid(
        format!("A Carcassonne map of {}", counted(map.tile_count(), "tile")),
        &columns,
        &rows,
        4,
    )
}

pub(super) fn whole_window(map: &Map, marked: &[Square]) -> Window {
    Window::choose(map, marked, Window::GAME_SPAN, 10)
}

fn tile_legend(canvas: &mut Canvas, tile: Tile, label: &str) {
    canvas.legend(&svg::scaled(Point(0, 0), 0.8, art::tile(tile)), Point(80, 80), label);
}

fn player_legend(canvas: &mut Canvas, roster: &Roster, player: usize, more: &str) {
    let badge = roster.badge(player);
    canvas.legend(
        &svg::placed(Point(17, 17), figures::upright(Figure::Meeple, badge)),
        Point(34, 32),
        &format!("{}{more}", badge.name),
    );
}

/// The edges in the window at which forced tiles differ.
fn mismatches(scene: &Scene<'_>) -> Vec<(Square, Side)> {
    let squares = scene.window.tiles(scene.map).map(|(square, _)| square);
    let edges = squares.flat_map(|square| [(square, Side::North), (square, Side::East)]);
    edges.filter(|&(square, side)| scene.map.edges_differ(square, side)).collect()
}

fn zigzag(side: Side) -> String {
    let corner = |step: i32| by_side(side.index(), 10 + 10 * step, 5 - 10 * (step % 2));
    svg::cased(format!("M{}", joined((0..=8).map(corner), "L")), "#d00018", "#fff", 4.0)
}

/// The tiles and meeples in the window, with their highlights.
pub(super) fn land(scene: &Scene<'_>, highlights: &[Highlight]) -> String {
    let tiles = scene.window.tiles(scene.map);
    let mut drawing: String =
        tiles.map(|(square, tile)| scene.on(square, || art::tile(tile))).collect();
    drawing.extend(mismatches(scene).into_iter().map(|(at, side)| scene.on(at, || zigzag(side))));
    drawing.extend(highlights.iter().map(|highlight| highlight.ground(scene)));
    drawing.extend(scene.map.meeples().iter().map(|meeple| scene.meeple(meeple)));
    drawing.extend(highlights.iter().map(|highlight| highlight.labels(scene)));
    drawing
}

/// The map with its highlights and their captions, and the players who have a meeple in view.
fn map_canvas(
    map: &Map,
    roster: &Roster,
    view: &View,
    mover: Option<(Tile, usize)>,
) -> (Canvas, BTreeSet<usize>) {
    let highlights = view.marks(map, mover);
    let marked: Vec<Square> = highlights.iter().flat_map(Highlight::squares).collect();
    let window = view.window.unwrap_or_else(|| whole_window(map, &marked));
    let scene = Scene { map, window, roster };
    let (mut canvas, origin) = blank(map, window);
    canvas.draw(&svg::placed(origin, land(&scene, &highlights)));
    window.notice(map).iter().for_each(|notice| canvas.caption(notice));
    if let count @ 1.. = mismatches(&scene).len() {
        canvas
            .caption(&format!("red zigzag: {} where forced tiles differ", counted(count, "edge")));
    }
    highlights
        .iter()
        .take(MAX_LEGEND)
        .for_each(|highlight| canvas.caption(&highlight.caption(roster)));
    note_the_rest(&mut canvas, highlights.len(), "more highlight");
    let shown = map.meeples().into_iter().filter(|meeple| window.corner(meeple.square).is_some());
    (canvas, shown.map(|meeple| meeple.player as usize).collect())
}

fn note_the_rest(canvas: &mut Canvas, count: usize, noun: &str) {
    if count > MAX_LEGEND {
        canvas.caption(&format!("and {}", counted(count - MAX_LEGEND, noun)));
    }
}

/// `roster` must have a badge for each player of the map and of the highlights.
pub fn map_svg(map: &Map, roster: &Roster, view: &View) -> String {
    let (mut canvas, players) = map_canvas(map, roster, view, None);
    if let Some(tile) = view.placements {
        tile_legend(&mut canvas, tile, "the tile to place, before it is turned");
    }
    players
        .iter()
        .take(MAX_LEGEND)
        .for_each(|&player| player_legend(&mut canvas, roster, player, ""));
    note_the_rest(&mut canvas, players.len(), "more player");
    canvas.finish(view.size)
}

/// `roster` begins with the game's players.
pub fn game_svg(game: &Game, roster: &Roster, view: &View) -> String {
    let position = game.position();
    let are_legal = match view.highlights.first() {
        Some(Highlight::Moves(moves, ..)) => moves.iter().all(|&one| position.is_legal(one)),
        _ => true,
    };
    let mover = position.current_tile().zip(position.to_move()).filter(|_| are_legal);
    let (mut canvas, _) = map_canvas(position.map(), roster, view, mover);
    if !are_legal {
        canvas.caption("not legal with the current tile");
    }
    for player in 0..position.players() {
        player_legend(&mut canvas, roster, player, &format!(": {}", standing(position, player)));
    }
    match position.current_tile() {
        Some(tile) => tile_legend(&mut canvas, tile, &status(position, roster)),
        None => canvas.caption(&status(position, roster)),
    }
    canvas.finish(view.size)
}
