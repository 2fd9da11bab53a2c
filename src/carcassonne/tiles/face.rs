//! One rotation of one kind of tile, in the form that the map reads fastest.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::description::{Description, Feature};
use super::{Marks, RegionKind, Terrain, Tile};
use crate::bits::ones;
use crate::carcassonne::Figure;
use crate::key::Key;

/// The most parts on one tile. Four roads, four fields and a cloister make nine.
pub const MAX_PARTS: usize = 10;

/// The piece of a region that lies on one tile.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub kind: RegionKind,
    pub marks: Marks,
    /// A bit for each place on the rim that it owns.
    pub places: u16,
    /// A bit for each side by which a road or city leaves the tile.
    pub sides: u8,
    /// How many gaps keep it incomplete: its sides, or a cloister's or garden's eight neighbours.
    pub gaps: u8,
    /// For a road or city, a bit for each other part of its kind on this tile.
    pub siblings: u16,
    /// For a field, a bit for each city part that it borders.
    pub cities: u16,
}

pub(super) struct Face {
    pub edges: [Terrain; 4],
    /// The part at each third of each side. A river's middle has none, and holds 0.
    pub rim: [[u8; 3]; 4],
    /// The parts that a neighbour joins along each side, clockwise.
    pub along: [ArrayVec<u8, 3>; 4],
    pub parts: Box<[Part]>,
    /// For each figure, a bit for each part that it can stand on.
    pub ground: [u16; Figure::ALL.len()],
    /// Whether the last part is a cloister or garden.
    pub has_center: bool,
    /// How many different faces the tile shows as it turns.
    pub period: u8,
    /// The fewest quarter turns that show this face.
    pub turns: u8,
    /// This tile after each number of further quarter turns. Set once all its faces exist.
    pub turned: OnceLock<[Tile; 4]>,
    /// A hash of what it shows, for the keys of positions.
    pub key: u64,
    pub id: Box<str>,
    pub count: u16,
    pub description: Description,
}

impl Face {
    pub fn new(id: &str, count: u16, upright: &Description, turns: u8) -> Self {
        let description = upright.turned(turns.into());
        let (mut edges, mut rim) = ([Terrain::Grass; 4], [[0; 3]; 4]);
        ones(description.river).for_each(|side| edges[side] = Terrain::River);
        ones(description.sides(RegionKind::Road)).for_each(|side| edges[side] = Terrain::Road);
        ones(description.sides(RegionKind::City)).for_each(|side| edges[side] = Terrain::City);
        for (index, feature) in description.features.iter().enumerate() {
            ones(feature.places).for_each(|place| rim[place / 3][place % 3] = index as u8);
        }
        let features = &description.features;
        Self {
            edges,
            rim,
            along: std::array::from_fn(|side| along(edges[side], rim[side])),
            parts: features.iter().map(|feature| part(feature, features)).collect(),
            ground: Figure::ALL.map(|figure| those(features, |one| figure.stands_on(one.kind))),
            has_center: features.iter().any(|feature| feature.kind.is_central()),
            period: period(upright),
            turns,
            turned: OnceLock::new(),
            key: Key::of_text(&description.to_string()).0,
            id: id.into(),
            count,
            description,
        }
    }
}

fn along(edge: Terrain, [left, middle, right]: [u8; 3]) -> ArrayVec<u8, 3> {
    match edge {
        Terrain::Road => [left, middle, right].into(),
        Terrain::River => [left, right].into_iter().collect(),
        Terrain::Grass | Terrain::City => [middle].into_iter().collect(),
    }
}

pub(super) fn period(tile: &Description) -> u8 {
    [1, 2].into_iter().find(|&turns| tile.turned(turns.into()) == *tile).unwrap_or(4)
}

/// A bit for each feature that passes a test.
fn those(all: &[Feature], test: impl Fn(&Feature) -> bool) -> u16 {
    (0..all.len()).filter(|&index| test(&all[index])).fold(0, |bits, index| bits | 1 << index)
}

fn part(own: &Feature, all: &[Feature]) -> Part {
    Part {
        kind: own.kind,
        marks: own.marks,
        places: own.places,
        sides: own.sides(),
        gaps: if own.kind.is_central() { 8 } else { own.sides().count_ones() as u8 },
        siblings: those(all, |other| other.kind == own.kind && other.sides() != own.sides()),
        cities: those(all, |other| other.sides() & own.beside != 0),
    }
}
