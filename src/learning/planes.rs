//! What an observation says of each square of a Carcassonne map.
//!
//! A square's planes are those of its tile's face, then those of the square itself, and then those
//! of the region at each of nine places.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{Viewer, byte};
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::{MAX_PLAYERS, Map, Mark, RegionKind, Rules, Side, Square, Terrain, Tile};

/// The middle of each side, the corner that follows each clockwise, and the centre.
const PLACES: [&str; 9] = ["n", "e", "s", "w", "ne", "se", "sw", "nw", "center"];

/// A plane that a face alone decides.
#[derive(Clone, Copy, Debug)]
enum Feature {
    Tile,
    Edge(Terrain, Side),
    /// One road, city or field reaches the middles of both sides.
    Joined(Side, Side),
    Center(RegionKind),
    Mark(Mark),
}

impl Feature {
    /// Those that some tile of the box has, so that a base game pays for no addition.
    fn of_box(rules: &Rules) -> Vec<Self> {
        let edges = [Terrain::Road, Terrain::City, Terrain::River].into_iter();
        let edges = edges.flat_map(|terrain| Side::ALL.map(|side| Self::Edge(terrain, side)));
        let later = |a: Side| Side::ALL[a.index() + 1..].iter().map(move |&b| Self::Joined(a, b));
        let all =
            [Self::Tile].into_iter().chain(edges).chain(Side::ALL.into_iter().flat_map(later));
        let all = all.chain([RegionKind::Cloister, RegionKind::Garden].map(Self::Center));
        let is_used = |feature: &Self| faces(rules).any(|face| feature.is_on(face));
        all.chain(Mark::ALL.map(Self::Mark)).filter(is_used).collect()
    }

    fn is_on(self, face: Tile) -> bool {
        match self {
            Self::Tile => true,
            Self::Edge(terrain, side) => face.edge(side) == terrain,
            Self::Joined(a, b) => middle(face, a).is_some_and(|part| middle(face, b) == Some(part)),
            Self::Center(kind) => face.has(kind),
            Self::Mark(mark) => face.has_mark(mark),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Tile => "tile".to_owned(),
            Self::Edge(Terrain::Road, side) => format!("road_{}", PLACES[side.index()]),
            Self::Edge(terrain, side) => format!("{}_{}", terrain.name(), PLACES[side.index()]),
            Self::Joined(a, b) => format!("joined_{}_{}", PLACES[a.index()], PLACES[b.index()]),
            Self::Center(kind) => kind.name().to_owned(),
            Self::Mark(mark) => mark.name().to_owned(),
        }
    }
}

fn faces(rules: &Rules) -> impl Iterator<Item = Tile> {
    rules.tiles().counts().flat_map(|(kind, _)| kind.faces().iter().copied())
}

fn middle(face: Tile, side: Side) -> Option<usize> {
    (face.edge(side) != Terrain::River).then(|| face.middle_part(side))
}

/// The part at one of [`PLACES`]. A corner has only a field.
fn part_at(face: Tile, place: usize) -> Option<usize> {
    let parts = face.parts();
    match place {
        0..4 => middle(face, Side::ALL[place]),
        4..8 => {
            let ends = [face.rim(Side::ALL[place - 4])[2], face.rim(Side::ALL[(place + 1) % 4])[0]];
            ends.map(usize::from).into_iter().find(|&part| parts[part].kind == RegionKind::Field)
        }
        _ => parts.iter().rposition(|part| part.places == 0),
    }
}

/// What is worked out once for each face of the box.
#[derive(Clone, Debug)]
struct Face {
    features: Vec<u8>,
    /// Each place that has a part, with that part.
    places: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct Planes {
    seats: usize,
    features: Vec<Feature>,
    faces: HashMap<Tile, Face, FixedState>,
}

/// A place's planes begin with these, and go on with an owner's for each seat.
const POINTS: usize = 0;
const OPEN: usize = 1;
const FIGURE: usize = 2;
const OWNERS: usize = 3;

impl Planes {
    pub fn new(rules: &Rules, seats: usize) -> Self {
        let features = Feature::of_box(rules);
        let describe = |face: Tile| Face {
            features: features.iter().map(|feature| feature.is_on(face).into()).collect(),
            places: (0..PLACES.len()).filter_map(|at| Some((at, part_at(face, at)?))).collect(),
        };
        Self { seats, faces: faces(rules).map(|face| (face, describe(face))).collect(), features }
    }

    pub fn of_a_face(&self) -> usize {
        self.features.len()
    }

    fn of_a_place(&self) -> usize {
        OWNERS + self.seats
    }

    /// After the face's come one for a tile that awaits its figure, and one for each seat's figures.
    fn first_of_places(&self) -> usize {
        self.of_a_face() + 1 + self.seats
    }

    pub fn count(&self) -> usize {
        self.first_of_places() + PLACES.len() * self.of_a_place()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.features.iter().map(|feature| feature.name()).collect();
        names.push("placed".to_owned());
        names.extend((0..self.seats).map(|seat| format!("figures_{seat}")));
        for place in PLACES {
            names.extend(["points", "open", "figure"].map(|what| format!("{what}_{place}")));
            names.extend((0..self.seats).map(|seat| format!("owner_{seat}_{place}")));
        }
        names
    }

    pub fn write_face(&self, face: Tile, out: &mut [u8]) {
        out.copy_from_slice(&self.faces[&face].features);
    }

    /// `index` gives a square's place among the squares of `out`.
    pub fn write_map(
        &self,
        map: &Map,
        placed: Option<CellId>,
        viewer: Viewer,
        index: impl Fn(Square) -> usize,
        out: &mut [u8],
    ) {
        let (grid, partition, regions) = (map.grid(), map.partition(), region_planes(map, viewer));
        let start = |cell| index(grid.square(cell)) * self.count();
        let (first, width) = (self.first_of_places(), self.of_a_place());
        for (cell, laid) in grid.tiles() {
            let (face, own) = (&self.faces[&laid.tile], partition.regions_on(laid.id));
            let square = &mut out[start(cell)..][..self.count()];
            square[..self.of_a_face()].copy_from_slice(&face.features);
            for &(place, part) in &face.places {
                let planes = &regions[own[part] as usize][..width];
                square[first + place * width..][..width].copy_from_slice(planes);
            }
        }
        if let Some(cell) = placed {
            out[start(cell) + self.of_a_face()] = 1;
        }
        for piece in map.pieces().iter() {
            let square = &mut out[start(grid.cell_of(piece.part.tile()))..];
            square[self.of_a_face() + 1 + viewer.relative(piece.player as usize)] += 1;
            let places = &self.faces[&grid.tile(piece.part.tile())].places;
            for (place, _) in places.iter().filter(|&&(_, part)| part == piece.part.part()) {
                square[first + place * width + FIGURE] = piece.figure as u8 + 1;
            }
        }
    }
}

/// A place's planes, for each region by its number.
fn region_planes(map: &Map, viewer: Viewer) -> Vec<[u8; OWNERS + MAX_PLAYERS]> {
    let partition = map.partition();
    let mut regions = vec![[0; OWNERS + MAX_PLAYERS]; partition.numbers_used()];
    for region in partition.all() {
        let (tally, planes) = (partition.tally(region), &mut regions[region as usize]);
        planes[POINTS] = byte(map.points(region));
        planes[OPEN] = if tally.kind == RegionKind::Field { 0 } else { byte(tally.open) };
        if tally.pieces > 0 {
            for owner in map.owners(region) {
                planes[OWNERS + viewer.relative(owner as usize)] = 1;
            }
        }
    }
    regions
}
