//! Maps with places to click, for the widgets.

use super::Highlight;
use super::highlight::{Scene, frame};
use super::picture::{blank, land, whole_window};
use super::story::describe;
use super::targets::{self, UNSEEN};
use super::text::roster;
use crate::carcassonne::{Game, Map, Meeple, Move, Spot, Square};
use crate::render::Roster;
use crate::render::canvas::Canvas;
use crate::render::html::{self, Panel, target};
use crate::render::svg::{self, Point, TILE};

/// Marks the square at which a student's trace first goes wrong.
const WRONG: &str = "#d00018";

fn square_target(verb: &str, square: Square, is_framed: bool) -> String {
    let shape =
        svg::filled(svg::square(0), UNSEEN) + &if is_framed { frame() } else { String::new() };
    target(&format!("{verb} {} {}", square.x, square.y), &format!("{verb} {square}"), &shape)
}

fn picture(
    map: &Map,
    roster: &Roster,
    highlights: &[Highlight],
    squares: &[Square],
    targets: impl FnOnce(&Scene<'_>) -> String,
) -> String {
    let scene = Scene { map, window: whole_window(map, squares), roster };
    let (mut canvas, origin) = blank(map, scene.window);
    canvas.pin(scene.window.north_west(), origin);
    canvas.draw(&svg::placed(origin, land(&scene, highlights) + &targets(&scene)));
    scene.window.notice(map).iter().for_each(|notice| canvas.caption(notice));
    canvas.finish_within(640.0)
}

/// A map on whose border tiles can be laid, and whose regions and figures can be clicked. With a
/// `tool`, that is done to whole tiles instead. `wrong` is a square to mark in red.
pub fn editor_svg(
    map: &Map,
    roster: &Roster,
    highlights: &[Highlight],
    tool: Option<&str>,
    wrong: Option<Square>,
) -> String {
    let mut border: Vec<_> =
        map.border().chain((map.tile_count() == 0).then_some(Square::ORIGIN)).collect();
    border.sort_unstable();
    picture(map, roster, highlights, &border, |scene| {
        let (tiles, red) =
            (scene.window.tiles(map), || svg::cased(svg::square(2), WRONG, "#fff", 6.0));
        let mut drawing: String = wrong.iter().map(|&square| scene.on(square, red)).collect();
        if let Some(tool) = tool {
            drawing.extend(tiles.map(|(at, _)| scene.on(at, || square_target(tool, at, false))));
            return drawing;
        }
        let figure = |meeple: &Meeple| {
            let badge = roster.badge(meeple.player as usize);
            scene.on_tile(meeple.square, |tile| targets::figure(tile, meeple, badge))
        };
        drawing.extend(tiles.map(|(at, tile)| scene.on(at, || targets::regions(at, tile))));
        drawing.extend(border.iter().map(|&at| scene.on(at, || square_target("square", at, true))));
        drawing.extend(map.meeples().iter().map(figure));
        drawing
    })
}

/// A game with the `squares` to click and a move in preview. It tells and outlines the turns after
/// the first `since`.
pub fn panel(
    game: &Game,
    preview: Option<Move>,
    squares: &[Square],
    since: usize,
    counts: bool,
) -> Panel {
    let (position, roster, history) = (game.position(), roster(game), game.history());
    let (map, tile) = (position.map(), position.current_tile());
    let moves = preview.map(|one| Highlight::Moves(vec![one], tile, position.to_move()));
    let mut counts = (counts && tile.is_some()).then(|| Highlight::counts(position));
    if let (Some(Highlight::Counts(all)), Some(preview)) = (&mut counts, preview) {
        all.retain(|&(square, _)| square != preview.square);
    }
    // With the whole border in view, the map keeps its place from click to click.
    let shown: Vec<_> = map.border().filter(|_| tile.is_some()).collect();
    let highlights: Vec<_> = moves.into_iter().chain(counts).collect();
    let board = picture(map, &roster, &highlights, &shown, |scene| {
        let outline = || svg::cased(svg::square(0), svg::INK, "#fff", 2.0);
        let laid = history.iter().skip(since).map(|turn| scene.on(turn.played.square, outline));
        let free = squares.iter().map(|&square| {
            let is_free = preview.is_none_or(|one| one.square != square);
            scene.on(square, || square_target("square", square, is_free))
        });
        laid.chain(free).collect()
    });
    let mut turns = Vec::new();
    game.replay(history.len(), |now| {
        let played = now.turns_played();
        let begins_with_discards = since == 0 && !now.discarded().is_empty();
        if played > since || played == history.len() || begins_with_discards {
            turns.push(describe(now, &history[..played], &roster));
        }
    });
    html::panel(board, &turns, roster.badges())
}

/// The tile in hand, large, as `preview` would lay it and with `spots` to click. Empty at the end.
pub fn hand_svg(game: &Game, preview: Option<Move>, spots: &[Spot]) -> String {
    let Some((tile, mover)) = game.position().current_tile().zip(game.position().to_move()) else {
        return String::new();
    };
    let face = preview.map_or(tile, |one| tile.rotated(one.rotation));
    let (chosen, roster) = (preview.and_then(|one| one.figure.put()), roster(game));
    let mut canvas = Canvas::new(face.to_string(), Point(TILE, TILE), 150);
    canvas.draw(&targets::tile_with_rings(face, spots, chosen, roster.badge(mover)));
    canvas.finish(None)
}
