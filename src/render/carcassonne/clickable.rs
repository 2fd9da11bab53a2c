//! Maps with places to click, for the widgets.

use super::highlight::{Scene, frame};
use super::layout::{anchor, center_feature};
use super::picture::{blank, land, whole_window};
use super::replay::describe;
use super::text::{roster, status};
use super::{Highlight, shapes};
use crate::carcassonne::{Edge, Game, Map, Move, RegionKind, Side, Spot, Square, Terrain, Tile};
use crate::render::Roster;
use crate::render::html::{Panel, target};
use crate::render::svg::{self, ACCENT};

const UNSEEN: &str = "transparent";

fn square_target(square: Square, is_framed: bool) -> String {
    let shape =
        svg::filled(svg::square(0), UNSEEN) + &if is_framed { frame() } else { String::new() };
    target(&format!("square {} {}", square.x, square.y), &format!("square {square}"), &shape)
}

fn spot_target(square: Square, spot: Spot, noun: &str, shape: &str) -> String {
    let action = format!("spot {} {} {spot}", square.x, square.y);
    target(&action, &format!("{noun} at {spot} of {square}"), shape)
}

/// Every region of a tile. A road has a target at each side, since it is traced in a direction.
fn region_targets(square: Square, tile: Tile) -> String {
    let spots = Side::ALL.into_iter().flat_map(|side| {
        [None, Some(0), Some(2)].map(|number| Spot::new(Edge::Side(side), number))
    });
    let spots = spots.chain([Edge::Inner, Edge::Center].map(|edge| Spot::new(edge, None)));
    let mut parts: Vec<_> =
        spots.flatten().filter_map(|spot| Some((tile.part_at(spot).ok()?, spot))).collect();
    parts.sort_by_key(|&(part, _)| (tile.parts()[part].kind != RegionKind::Field, part));
    parts.dedup_by_key(|&mut (part, _)| part);
    let roads = Side::ALL.into_iter().filter(|&side| tile.edge(side) == Terrain::Road);
    let mut drawing = String::new();
    let mut center = String::new();
    for (part, spot) in parts {
        let part = &tile.parts()[part];
        match part.kind {
            RegionKind::Field => {
                let shape = svg::filled(shapes::field(tile, part), UNSEEN);
                drawing += &spot_target(square, spot, "field", &shape);
            }
            RegionKind::City => {
                let shape = svg::filled(shapes::city(tile, part), UNSEEN);
                drawing += &spot_target(square, spot, "city", &shape);
            }
            RegionKind::Cloister | RegionKind::Garden => {
                let Some((at, radius)) = center_feature(tile) else { continue };
                let shape = svg::disc(at, radius, UNSEEN, "none");
                center = spot_target(square, spot, part.kind.name(), &shape);
            }
            RegionKind::Road => {}
        }
    }
    for side in roads {
        let corners = [(36, 0), (64, 0), (64, 40), (50, 50), (36, 40)]
            .map(|(along, depth)| shapes::by_side(side.index(), along, depth));
        let shape = svg::filled(format!("M{}Z", crate::words::joined(corners, "L")), UNSEEN);
        let spot = Spot::new(Edge::Side(side), Some(1));
        drawing.extend(spot.map(|spot| spot_target(square, spot, "road", &shape)));
    }
    drawing + &center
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
    canvas.draw(&svg::placed(origin, land(&scene, highlights) + &targets(&scene)));
    scene.window.notice(map).iter().for_each(|notice| canvas.caption(notice));
    canvas.finish_within(640.0)
}

/// A map on which the `squares` can be clicked, and the regions of all other tiles.
pub fn editor_svg(
    map: &Map,
    roster: &Roster,
    highlights: &[Highlight],
    squares: &[Square],
) -> String {
    let shown: Vec<_> = map.border().chain(squares.iter().copied()).collect();
    picture(map, roster, highlights, &shown, |scene| {
        let on_square = |&square: &Square| {
            scene.on(square, || square_target(square, map.get(square).is_none()))
        };
        let others = scene.window.tiles(map).filter(|(square, _)| !squares.contains(square));
        let regions =
            others.map(|(square, tile)| scene.on(square, || region_targets(square, tile)));
        regions.chain(squares.iter().map(on_square)).collect()
    })
}

/// A game with the `squares` to click, and a move in preview on whose tile the `spots` can be.
pub fn panel(game: &Game, preview: Option<Move>, squares: &[Square], spots: &[Spot]) -> Panel {
    let (position, roster) = (game.position(), roster(game));
    let (map, tile) = (position.map(), position.current_tile());
    let moves = preview.map(|one| Highlight::Moves(vec![one], tile, position.to_move()));
    // With the whole border in view, the map keeps its place from click to click.
    let shown: Vec<_> = map.border().filter(|_| tile.is_some()).collect();
    let board = picture(map, &roster, moves.as_slice(), &shown, |scene| {
        let last_laid = || svg::cased(svg::square(0), svg::INK, "#fff", 2.0);
        let mut drawing: String =
            map.last_square().iter().map(|&at| scene.on(at, last_laid)).collect();
        for &square in squares {
            let is_free = preview.is_none_or(|one| one.square != square);
            drawing += &scene.on(square, || square_target(square, is_free));
        }
        let Some((one, face)) =
            preview.zip(tile).map(|(one, tile)| (one, tile.rotated(one.rotation)))
        else {
            return drawing;
        };
        for (spot, part) in spots.iter().filter_map(|&spot| Some((spot, face.part_at(spot).ok()?)))
        {
            let part = &face.parts()[part];
            let is_taken = one.figure.put().is_some_and(|(_, own)| own == spot);
            let (fill, edge) = if is_taken { (UNSEEN, "none") } else { ("#ffffffcc", ACCENT) };
            let shape = svg::disc(anchor(face, part), 12, fill, edge);
            drawing +=
                &scene.on(one.square, || spot_target(one.square, spot, part.kind.name(), &shape));
        }
        drawing
    });
    let mut step = describe(game, game.history().last(), &roster);
    if !position.is_over() {
        step.reasons.push(status(position, &roster));
    }
    (board, step.standings(roster.badges()), step.story())
}
