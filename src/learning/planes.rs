//! What an observation says of each square of a Carcassonne map.
//!
//! A square's planes are those of its tile's face, then those of the square itself, and then those
//! of the region at each of nine places.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{Viewer, byte};
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::map::regions::RegionId;
use crate::carcassonne::{
    ByAddress, MAX_PLAYERS, Map, Mark, RegionKind, Rules, Side, Square, Terrain, Tile,
};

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

/// Beyond the parts of any tile.
const NO_PART: u8 = 15;

/// What is worked out once for each face of the box.
#[derive(Clone, Debug)]
struct Face {
    features: Vec<u8>,
    /// The part at each place, or [`NO_PART`].
    parts: [u8; PLACES.len()],
}

#[derive(Clone, Debug)]
pub(super) struct Planes {
    seats: usize,
    features: Vec<Feature>,
    faces: HashMap<ByAddress, Face, FixedState>,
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
            parts: std::array::from_fn(|place| {
                part_at(face, place).map_or(NO_PART, |part| part as u8)
            }),
        };
        Self {
            seats,
            faces: faces(rules).map(|face| (ByAddress(face), describe(face))).collect(),
            features,
        }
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
        out.copy_from_slice(&self.faces[&ByAddress(face)].features);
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
        // With a width that is known, a place is copied in a few instructions.
        let write = match self.of_a_place() {
            5 => Self::write_squares::<5>,
            6 => Self::write_squares::<6>,
            7 => Self::write_squares::<7>,
            8 => Self::write_squares::<8>,
            _ => Self::write_squares::<{ OWNERS + MAX_PLAYERS }>,
        };
        let (grid, of_a_face) = (map.grid(), self.of_a_face());
        let start = |cell| index(grid.square(cell)) * self.count();
        write(self, map, viewer, start, out);
        if let Some(cell) = placed {
            out[start(cell) + of_a_face] = 1;
        }
        for piece in map.pieces().iter() {
            let (tile, part) = (piece.part.tile(), piece.part.part() as u8);
            let square = &mut out[start(grid.cell_of(tile))..];
            square[of_a_face + 1 + viewer.relative(piece.player as usize)] += 1;
            let parts = self.faces[&ByAddress(grid.tile(tile))].parts;
            for place in (0..PLACES.len()).filter(|&place| parts[place] == part) {
                let first = self.first_of_places() + place * self.of_a_place();
                square[first + FIGURE] = piece.figure as u8 + 1;
            }
        }
    }

    /// Each tile's face, and the regions at its places, which have `WIDTH` planes.
    fn write_squares<const WIDTH: usize>(
        &self,
        map: &Map,
        viewer: Viewer,
        start: impl Fn(CellId) -> usize,
        out: &mut [u8],
    ) {
        let (partition, regions) = (map.partition(), region_planes::<WIDTH>(map, viewer));
        for (cell, laid) in map.grid().tiles() {
            let (face, own) = (&self.faces[&ByAddress(laid.tile)], partition.regions_on(laid.id));
            let (first, places) = out[start(cell)..].split_at_mut(self.first_of_places());
            first[..self.of_a_face()].copy_from_slice(&face.features);
            let places = &mut places.as_chunks_mut().0[..PLACES.len()];
            // Whether a place has a region cannot be foreseen, so it is not made a branch.
            let mut regions_of_parts = [regions.len() as RegionId - 1; NO_PART as usize + 1];
            regions_of_parts[..own.len()].copy_from_slice(own);
            for (planes, part) in places.iter_mut().zip(face.parts) {
                *planes = regions[regions_of_parts[usize::from(part)] as usize];
            }
        }
    }
}

/// A place's planes, for each region by its number, and last for no region.
fn region_planes<const WIDTH: usize>(map: &Map, viewer: Viewer) -> Vec<[u8; WIDTH]> {
    let partition = map.partition();
    let planes = |(points, region)| {
        let (tally, mut planes) = (partition.tally(region), [0; WIDTH]);
        planes[POINTS] = byte(points);
        planes[OPEN] = if tally.kind == RegionKind::Field { 0 } else { byte(tally.open) };
        planes
    };
    let each = map.points_by_region().into_iter().zip(0..).map(planes);
    let mut regions: Vec<_> = each.chain([[0; WIDTH]]).collect();
    map.for_each_owner(|region, owner| {
        regions[region as usize][OWNERS + viewer.relative(owner as usize)] = 1;
    });
    regions
}
