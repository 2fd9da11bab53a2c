//! Moves on a map, and in words.

use std::collections::{BTreeMap, BTreeSet};

use super::highlight::Scene;
use super::layout::anchor;
use super::{art, figures};
use crate::carcassonne::{FigureMove, Move, Placement, Square, Tile};
use crate::render::svg::{self, ACCENT, Point};
use crate::words::{counted, joined};

/// Each once.
pub(super) fn placements(moves: &[Move]) -> Vec<Placement> {
    let mut all = BTreeSet::new();
    all.extend(moves.iter().map(|one| Placement { rotation: one.rotation, square: one.square }));
    all.into_iter().collect()
}

/// A square has room for one tile, so it shows the first move's, and names the other rotations.
pub(super) fn draw(moves: &[Move], tile: Tile, player: Option<usize>, scene: &Scene<'_>) -> String {
    let mut by_square = BTreeMap::<Square, Vec<Move>>::new();
    for one in moves.iter().filter(|one| scene.window.corner(one.square).is_some()) {
        let here = by_square.entry(one.square).or_default();
        if !here.contains(one) {
            here.push(*one);
        }
    }
    let on_square = |here: &[Move]| {
        let (rotation, face) = (here[0].rotation, tile.rotated(here[0].rotation));
        let shown = here.iter().filter(|one| one.rotation == rotation);
        let mut drawing = art::tile(face) + &svg::cased(svg::square(2), ACCENT, "#fff", 4.0);
        for (figure, spot) in shown.filter_map(|one| one.figure.put()) {
            drawing += &match (player, face.part_at(spot)) {
                (Some(player), _) => {
                    figures::on_tile(face, spot, figure, scene.roster.badge(player))
                }
                (None, Ok(part)) => {
                    svg::disc(anchor(face, &face.parts()[part]), 10, ACCENT, "#fff")
                }
                (None, Err(_)) => String::new(),
            };
        }
        let turns: BTreeSet<_> = here.iter().map(|one| one.rotation.turns()).collect();
        if turns.len() > 1 {
            drawing += &svg::pill(Point(50, 103), 12, &joined(turns, " "));
        }
        drawing
    };
    by_square.iter().map(|(&square, here)| scene.on(square, || on_square(here))).collect()
}

/// "tile D at rotation 1 on (0, 1), meeple on top".
pub(super) fn in_words(played: Move, tile: Option<Tile>) -> String {
    let figure = match played.figure {
        FigureMove::Pass => String::new(),
        FigureMove::Put(figure, spot) => format!(", {} on {spot}", figure.noun()),
        FigureMove::Recall => ", and recalls the abbot".to_owned(),
    };
    let face = tile.map_or_else(
        || format!("rotation {}", played.rotation.turns()),
        |tile| tile.rotated(played.rotation).to_string(),
    );
    format!("{face} on {}{figure}", played.square)
}

pub(super) fn caption(moves: &[Move], tile: Option<Tile>) -> String {
    if let [one] = moves {
        return format!("the move: {}", in_words(*one, tile));
    }
    let placements = counted(placements(moves).len(), "placement");
    format!("{} on {placements}; the numbers are rotations", counted(moves.len(), "move"))
}
