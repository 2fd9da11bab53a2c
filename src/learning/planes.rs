//! What an observation says of each square of a Carcassonne map.
//!
//! A square's planes are those of its tile's face, then those of the square itself, and then those
//! of the region at each of nine places.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::carcassonne::{ByAddress, Mark, RegionKind, Rules, Side, Terrain, Tile};

/// The middle of each side, the corner that follows each clockwise, and the centre.
pub(super) const PLACES: [&str; 9] = ["n", "e", "s", "w", "ne", "se", "sw", "nw", "center"];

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

/// More than any box has. A copy of a fixed length is quicker.
const MAX_FEATURES: usize = 32;

/// What is worked out once for each face of the box.
#[derive(Clone, Debug)]
pub(super) struct Face {
    /// With zeros after the last.
    pub features: [u8; MAX_FEATURES],
    /// The part at each place.
    pub parts: [Option<u8>; PLACES.len()],
}

#[derive(Clone, Debug)]
pub(super) struct Planes {
    seats: usize,
    features: Vec<Feature>,
    faces: Vec<Face>,
    numbers: HashMap<ByAddress, u32, FixedState>,
}

/// A place's planes begin with these, and go on with an owner's for each seat.
pub(super) const POINTS: usize = 0;
pub(super) const OPEN: usize = 1;
pub(super) const FIGURE: usize = 2;
pub(super) const OWNERS: usize = 3;

impl Planes {
    pub fn new(rules: &Rules, seats: usize) -> Self {
        let features = Feature::of_box(rules);
        let describe = |face: Tile| Face {
            features: std::array::from_fn(|index| {
                features.get(index).is_some_and(|feature| feature.is_on(face)).into()
            }),
            parts: std::array::from_fn(|place| part_at(face, place).map(|part| part as u8)),
        };
        let numbers = faces(rules).map(ByAddress).zip(0..).collect();
        Self { seats, faces: faces(rules).map(describe).collect(), numbers, features }
    }

    pub fn number_of(&self, face: Tile) -> u32 {
        self.numbers[&ByAddress(face)]
    }

    pub fn face(&self, number: u32) -> &Face {
        &self.faces[number as usize]
    }

    pub fn of_a_face(&self) -> usize {
        self.features.len()
    }

    pub fn of_a_place(&self) -> usize {
        OWNERS + self.seats
    }

    /// After the face's come one for a tile that awaits its figure, and one for each seat's figures.
    pub fn first_of_places(&self) -> usize {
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
        out.copy_from_slice(&self.face(self.number_of(face)).features[..self.of_a_face()]);
    }
}
