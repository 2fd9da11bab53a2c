//! Moves on a map, and in words.

use std::collections::{BTreeMap, BTreeSet};

use super::highlight::Scene;
use super::layout::anchor;
use super::{art, figures};
use crate::carcassonne::{Figure, FigureMove, Move, Placement, RegionKind, Spot, Square, Tile};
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

/// "a meeple on the road". Without the tile, only the spot is known.
fn figure_in_words(figure: Figure, spot: Spot, face: Option<Tile>) -> String {
    let kind = face.and_then(|face| Some(face.parts()[face.part_at(spot).ok()?].kind));
    let noun = format!("{} {}", if figure == Figure::Abbot { "an" } else { "a" }, figure.noun());
    match (figure, kind) {
        (Figure::Meeple, Some(RegionKind::Field)) => "a farmer".to_owned(),
        (Figure::Big, Some(RegionKind::Field)) => format!("{noun} as a farmer"),
        (_, Some(RegionKind::Road)) => format!("{noun} on the road"),
        (_, Some(kind)) => format!("{noun} in the {}", kind.name()),
        (_, None) => format!("{noun} on {spot}"),
    }
}

/// "tile D at rotation 1 on (0, 1), with a meeple in the city".
pub(super) fn in_words(played: Move, tile: Option<Tile>) -> String {
    let face = tile.map(|tile| tile.rotated(played.rotation));
    let figure = match played.figure {
        FigureMove::Pass => String::new(),
        FigureMove::Put(figure, spot) => format!(", with {}", figure_in_words(figure, spot, face)),
        FigureMove::Recall => ", and recalls the abbot".to_owned(),
    };
    let face = face
        .map_or_else(|| format!("rotation {}", played.rotation.turns()), |face| face.to_string());
    format!("{face} on {}{figure}", played.square)
}

pub(super) fn caption(moves: &[Move], tile: Option<Tile>) -> String {
    if let [one] = moves {
        return format!("the move: {}", in_words(*one, tile));
    }
    let placements = counted(placements(moves).len(), "placement");
    format!("{} on {placements}; the numbers are rotations", counted(moves.len(), "move"))
}
