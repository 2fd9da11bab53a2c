//! Moves on a map, and in words.

use std::collections::{BTreeMap, BTreeSet};

use super::highlight::Scene;
use super::layout::anchor;
use super::{art, figures};
use crate::carcassonne::{
    Figure, FigureMove, Move, Placement, RegionKind, Side, Spot, Square, Tile,
};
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

/// Where on its tile a part lies: at a side whose middle it has, or else at a corner.
fn direction(places: u16) -> String {
    let has = |place: usize| places >> (place % 12) & 1 == 1;
    let side = Side::ALL.into_iter().find(|side| has(3 * side.index() + 1));
    let corner = (0..4).find(|corner| has(3 * corner + 2) || has(3 * corner + 3));
    match (side, corner) {
        (Some(side), _) => side.to_string(),
        (None, Some(corner)) => {
            ["north-east", "south-east", "south-west", "north-west"][corner].to_owned()
        }
        (None, None) => "inner".to_owned(),
    }
}

/// As much as tells a part from the tile's others: "road", or "east road" if there are several.
fn part_in_words(face: Tile, part: usize) -> String {
    let (kind, places) = (face.parts()[part].kind, face.parts()[part].places);
    let alike: Vec<_> = face.parts().iter().filter(|other| other.kind == kind).collect();
    let (name, own) = (kind.name(), direction(places));
    if alike.len() == 1 {
        return name.to_owned();
    }
    if places == 0 || alike.iter().filter(|other| direction(other.places) == own).count() == 1 {
        return format!("{own} {name}");
    }
    // Two fields meet in a corner.
    let place = places.trailing_zeros() as usize;
    let side = Side::ALL[place / 3];
    let end = if place.is_multiple_of(3) { side.clockwise().opposite() } else { side.clockwise() };
    format!("{name} by the {end} end of the {side} edge")
}

/// "a meeple on the road". Without the tile, only the spot is known.
fn figure_in_words(figure: Figure, spot: Spot, face: Option<Tile>) -> String {
    let noun = format!("{} {}", if figure == Figure::Abbot { "an" } else { "a" }, figure.noun());
    let found = face.and_then(|face| Some((face, face.part_at(spot).ok()?)));
    let Some((face, part)) = found else { return format!("{noun} on {spot}") };
    let region = part_in_words(face, part);
    match (figure, face.parts()[part].kind) {
        (Figure::Meeple, RegionKind::Field) => format!("a farmer on the {region}"),
        (Figure::Big, RegionKind::Field) => format!("a big farmer on the {region}"),
        (_, RegionKind::Field | RegionKind::Road) => format!("{noun} on the {region}"),
        _ => format!("{noun} in the {region}"),
    }
}

/// "tile D at rotation 1 on (0, 1)", or "tile D at rotation 1, with a meeple in the city at (0, 1)".
pub fn move_in_words(played: Move, tile: Option<Tile>) -> String {
    let (face, square) = (tile.map(|tile| tile.rotated(played.rotation)), played.square);
    let laid = face
        .map_or_else(|| format!("rotation {}", played.rotation.turns()), |face| face.to_string());
    match played.figure {
        FigureMove::Pass => format!("{laid} on {square}"),
        FigureMove::Put(figure, spot) if face.is_some() => {
            format!("{laid}, with {} at {square}", figure_in_words(figure, spot, face))
        }
        FigureMove::Put(figure, spot) => {
            format!("{laid} on {square}, with {}", figure_in_words(figure, spot, face))
        }
        FigureMove::Recall => format!("{laid} on {square}, taking the abbot back"),
    }
}

pub(super) fn caption(moves: &[Move], tile: Option<Tile>) -> String {
    if let [one] = moves {
        return format!("the move: {}", move_in_words(*one, tile));
    }
    let placements = counted(placements(moves).len(), "placement");
    format!("{} on {placements}; the numbers are rotations", counted(moves.len(), "move"))
}
