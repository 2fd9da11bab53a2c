//! Marks on a map that explain an answer.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::shapes::{self, by_side};
use super::{Window, art, counts, figures, layout, moves};
use crate::carcassonne::{
    City, Map, Meeple, Move, Placement, PlayerId, Region, RegionKind, RoadStep, Side, Spot, Square,
    Tile,
};
use crate::render::Roster;
use crate::render::svg::{self, ACCENT, Point};
use crate::words::{counted, joined};

#[derive(Clone, Debug)]
pub enum Highlight {
    Road(Vec<RoadStep>),
    City(City),
    Region(Arc<Region>),
    Placements(Vec<Placement>),
    /// Moves, with their tile and their player where those are known.
    Moves(Vec<Move>, Option<Tile>, Option<usize>),
    Meeples(Vec<Meeple>),
    Squares(Vec<Square>),
    /// Spots of one tile, each marked with a key to its name.
    Spots(Square, Vec<Spot>),
    Counts(Vec<(Square, Option<usize>)>),
    /// Of being completed.
    Chances(Vec<(Arc<Region>, f64)>),
}

/// A map seen through a window, with its players' badges.
pub(super) struct Scene<'a> {
    pub map: &'a Map,
    pub window: Window,
    pub roster: &'a Roster,
}

impl Scene<'_> {
    /// Draws on a square, if it is in the window.
    pub fn on(&self, square: Square, draw: impl FnOnce() -> String) -> String {
        self.window.corner(square).map_or_else(String::new, |at| svg::placed(at, draw()))
    }

    pub fn on_tile(&self, square: Square, draw: impl FnOnce(Tile) -> String) -> String {
        self.on(square, || self.map.get(square).map_or_else(String::new, draw))
    }

    pub fn meeple(&self, meeple: &Meeple) -> String {
        let badge = self.roster.badge(meeple.player as usize);
        self.on_tile(meeple.square, |tile| {
            figures::on_tile(tile, meeple.spot, meeple.figure, badge)
        })
    }

    fn parts(&self, spots: impl Iterator<Item = (Square, Spot)>) -> String {
        let shown = spots.filter(|&(square, _)| self.window.corner(square).is_some());
        let mut by_square = BTreeMap::<Square, BTreeSet<usize>>::new();
        for (square, spot) in shown {
            let part = self.map.get(square).and_then(|tile| tile.part_at(spot).ok());
            by_square.entry(square).or_default().extend(part);
        }
        let mark = |tile, parts: BTreeSet<usize>| {
            parts.into_iter().map(|part| mark_part(tile, part)).collect()
        };
        by_square
            .into_iter()
            .map(|(square, parts)| self.on_tile(square, |tile| mark(tile, parts)))
            .collect()
    }
}

fn mark_part(tile: Tile, index: usize) -> String {
    let part = &tile.parts()[index];
    match part.kind {
        RegionKind::Road => svg::cased(shapes::road(tile, part), ACCENT, "#fff", 8.0),
        RegionKind::Field => svg::tinted(shapes::field(tile, part), 0.5) + &art::features(tile),
        RegionKind::Cloister | RegionKind::Garden => svg::tinted(svg::square(0), 0.25),
        RegionKind::City => {
            let walls: String = shapes::walls(tile, part)
                .map(|wall| format!("M{}{}", wall.start, wall.curve))
                .collect();
            svg::tinted(shapes::city(tile, part), 0.38) + &svg::stroked(walls, ACCENT, 6.0)
        }
    }
}

pub(super) fn frame() -> String {
    svg::tinted(svg::square(5), 0.12) + &svg::dashed(svg::square(5), ACCENT, 3.0, "9 6")
}

/// An arrow head where a step leaves its tile, or where it ends.
fn arrow(step: &RoadStep) -> String {
    let (toward, tip) = match (step.from, step.to) {
        (_, Some(to)) => (to, 0),
        (Some(from), None) => (from.opposite(), 48),
        (None, None) => return String::new(),
    };
    let corners = [(50, tip), (64, tip + 22), (36, tip + 22)]
        .map(|(along, depth)| by_side(toward.index(), along, depth));
    svg::outlined(format!("M{}Z", joined(corners, "L")), ACCENT, "#fff", 2.0)
}

fn open_edges(city: &City) -> Vec<(Square, Side)> {
    let edges: HashSet<_> = city.edges.iter().collect();
    let is_open =
        |&(square, side): &(Square, Side)| !edges.contains(&(square.beyond(side), side.opposite()));
    distinct(city.edges.iter().copied().filter(is_open))
}

/// A caller's list may repeat an item any number of times, and each is drawn once.
fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    seen.extend(items);
    seen.into_iter().collect()
}

/// Whether the region is on this map, perhaps as it was before later tiles made it larger.
fn is_or_was_on(region: &Region, map: &Map) -> bool {
    on_map(region, map).is_some_and(|now| {
        now.kind == region.kind
            && region.spots.iter().all(|spot| now.spots.binary_search(spot).is_ok())
            && region.squares.iter().all(|square| now.squares.binary_search(square).is_ok())
            && (!region.complete || now.complete && now.spots == region.spots)
    })
}

/// Whether the map has the region exactly as it is, with figures in the same places.
fn is_unchanged_on(region: &Region, map: &Map) -> bool {
    let places = |region: &Region| {
        distinct(region.meeples.iter().map(|meeple| (meeple.square, meeple.spot)))
    };
    on_map(region, map).is_some_and(|now| {
        (now.kind, now.complete, now.points) == (region.kind, region.complete, region.points)
            && (&now.spots, &now.squares) == (&region.spots, &region.squares)
            && places(&now) == places(region)
    })
}

/// The map's own region at the place where this one begins.
fn on_map(region: &Region, map: &Map) -> Option<Arc<Region>> {
    let &(square, spot) = region.spots.first()?;
    map.region_at(square, spot).ok()
}

impl Highlight {
    /// Refuses what belongs to another map. A trace is drawn unchecked, since it may be a
    /// student's wrong answer.
    pub(super) fn check(&self, map: &Map) -> Result<(), String> {
        let has_place = |meeple: &Meeple| {
            map.get(meeple.square).is_some_and(|tile| tile.part_at(meeple.spot).is_ok())
        };
        let problem = match self {
            Self::Region(region) if !is_or_was_on(region, map) => {
                format!("a region that is not on this map ({region})")
            }
            Self::Chances(all) if !all.iter().all(|(region, _)| is_unchanged_on(region, map)) => {
                "chances for another position: call completion_chances on this game again"
                    .to_owned()
            }
            Self::Meeples(meeples) if !meeples.iter().all(has_place) => {
                "a meeple whose place is not on this map".to_owned()
            }
            _ => return Ok(()),
        };
        Err(format!("highlight has {problem}"))
    }

    /// The squares that a picture should show.
    pub(super) fn squares(&self) -> Vec<Square> {
        match self {
            Self::Road(steps) => steps.iter().map(|step| step.square).collect(),
            Self::City(city) => city.edges.iter().map(|&(square, _)| square).collect(),
            Self::Region(region) => region.squares.clone(),
            Self::Placements(placements) => {
                placements.iter().map(|placement| placement.square).collect()
            }
            Self::Moves(moves, ..) => moves.iter().map(|one| one.square).collect(),
            Self::Meeples(meeples) => meeples.iter().map(|meeple| meeple.square).collect(),
            Self::Squares(squares) => squares.clone(),
            Self::Spots(square, _) => vec![*square],
            Self::Counts(all) => all.iter().map(|&(square, _)| square).collect(),
            Self::Chances(_) => Vec::new(),
        }
    }

    /// What goes under the meeples.
    pub(super) fn ground(&self, scene: &Scene<'_>) -> String {
        let frames = |squares: &[Square]| {
            squares.iter().map(|&square| scene.on(square, frame)).collect::<String>()
        };
        match self {
            Self::Road(steps) => {
                let line = |step: &RoadStep| {
                    svg::cased(shapes::road_between(step.from, step.to), ACCENT, "#fff", 8.0)
                };
                let steps = distinct(steps.iter().copied());
                let lines = steps.iter().map(|step| scene.on(step.square, || line(step)));
                lines
                    .chain(steps.iter().map(|step| scene.on(step.square, || arrow(step))))
                    .collect()
            }
            Self::City(city) => {
                scene.parts(city.edges.iter().map(|&(square, side)| (square, Spot::middle(side))))
            }
            Self::Region(region) if region.kind.is_central() => {
                frames(&region.squares) + &scene.parts(region.spots.iter().copied())
            }
            Self::Region(region) => scene.parts(region.spots.iter().copied()),
            Self::Moves(all, Some(tile), player) => moves::draw(all, *tile, *player, scene),
            Self::Meeples(meeples) => {
                scene.parts(meeples.iter().map(|meeple| (meeple.square, meeple.spot)))
            }
            Self::Placements(_) | Self::Moves(..) | Self::Squares(_) | Self::Spots(..) => {
                frames(&distinct(self.squares()))
            }
            Self::Counts(_) | Self::Chances(_) => String::new(),
        }
    }

    /// What goes over the meeples.
    pub(super) fn labels(&self, scene: &Scene<'_>) -> String {
        match self {
            Self::Road(steps) => steps.first().map_or_else(String::new, |first| {
                scene.on(first.square, || svg::disc(shapes::middle(first.from), 8, "#fff", ACCENT))
            }),
            Self::City(city) => {
                let ring = |side| svg::disc(shapes::middle(Some(side)), 9, "#fff", ACCENT);
                open_edges(city)
                    .into_iter()
                    .map(|(square, side)| scene.on(square, || ring(side)))
                    .collect()
            }
            Self::Region(region) => region_labels(region, scene),
            Self::Placements(placements) => {
                let mut turns = BTreeMap::<Square, BTreeSet<u8>>::new();
                for placement in placements {
                    turns.entry(placement.square).or_default().insert(placement.rotation.turns());
                }
                let label = |turns| svg::bold(Point::CENTER, 23, ACCENT, &joined(turns, " "));
                turns.into_iter().map(|(square, turns)| scene.on(square, || label(turns))).collect()
            }
            Self::Counts(all) => counts::tile_counts(all, scene),
            Self::Chances(all) => counts::chances(all, scene),
            Self::Moves(all, None, _) => Self::Placements(moves::placements(all)).labels(scene),
            Self::Moves(..) | Self::Meeples(_) | Self::Squares(_) => String::new(),
            Self::Spots(square, spots) => scene.on_tile(*square, |tile| {
                let parts = spots.iter().filter_map(|&spot| tile.part_at(spot).ok());
                let mark = |(part, key): (usize, char)| {
                    svg::pill(layout::anchor(tile, &tile.parts()[part]), 15, &key.to_string())
                };
                parts.zip('a'..).map(mark).collect()
            }),
        }
    }

    pub(super) fn caption(&self, roster: &Roster) -> String {
        match self {
            Self::Road(steps) => format!(
                "road of {}, from the white dot along the arrows",
                counted(steps.len(), "step")
            ),
            Self::City(city) if city.complete => {
                format!("complete city with {}", counted(city.edges.len(), "edge"))
            }
            Self::City(city) => {
                let (edges, open) = (counted(city.edges.len(), "edge"), open_edges(city).len());
                format!("incomplete city with {edges}, {open} open (white dots)")
            }
            Self::Region(region) => reason(region, roster),
            Self::Placements(placements) => format!(
                "{}; the numbers are rotations",
                counted(placements.len(), "legal placement")
            ),
            Self::Counts(_) => "how many of the tiles left fit; a cross: nothing can".to_owned(),
            Self::Chances(_) => "%: the chance of being completed".to_owned(),
            Self::Moves(all, tile, _) => moves::caption(all, *tile),
            Self::Meeples(meeples) => format!("the places of {}", counted(meeples.len(), "meeple")),
            Self::Squares(squares) => format!("{} marked", counted(squares.len(), "square")),
            Self::Spots(square, spots) if spots.is_empty() => {
                format!("no meeple can be placed on {square}")
            }
            Self::Spots(square, spots) => {
                let keyed = spots.iter().zip('a'..).map(|(spot, key)| {
                    format!("{key}\u{a0}=\u{a0}{}", spot.to_string().replace(' ', "\u{a0}"))
                });
                format!("meeple spots on {square}: {}", joined(keyed, ", "))
            }
        }
    }
}

/// A region's points, and faintly those of its meeples that have been recovered.
fn region_labels(region: &Region, scene: &Scene<'_>) -> String {
    let shown = region.meeples.iter().filter(|meeple| scene.window.corner(meeple.square).is_some());
    let meeples: String = shown.map(|meeple| scene.meeple(meeple)).collect();
    let mut spots: Vec<_> =
        region.spots.iter().filter(|(square, _)| scene.window.corner(*square).is_some()).collect();
    spots.sort_by_key(|(square, _)| region.meeples.iter().any(|meeple| meeple.square == *square));
    let points = spots.first().map_or_else(String::new, |&&(square, spot)| {
        scene.on_tile(square, |tile| {
            let crowded = region.meeples.iter().any(|meeple| meeple.square == square);
            let part = tile.part_at(spot).map(|part| &tile.parts()[part]);
            let at = part.map_or(Point::CENTER, |part| layout::anchor(tile, part));
            let at = if crowded { at + Point(if at.0 > 50 { -36 } else { 36 }, 0) } else { at };
            svg::pill(at, 17, &format!("{} pt", region.points))
        })
    });
    format!(r#"<g opacity=".7">{meeples}</g>{points}"#)
}

/// "complete road of 3 tiles: 3 points for red".
fn reason(region: &Region, roster: &Roster) -> String {
    match region.winners.as_slice() {
        [] => format!("{region}, unclaimed"),
        winners => format!("{region} for {}", names(winners, roster)),
    }
}

/// "red and blue".
pub(super) fn names(players: &[PlayerId], roster: &Roster) -> String {
    match players.len() {
        ..=8 => joined(players.iter().map(|&player| &roster.badge(player as usize).name), " and "),
        tied => format!("{tied} tied players"),
    }
}
