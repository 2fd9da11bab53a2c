//! A tile as it lies: one of the 105 ways to pair eight ports.

use super::catalog::PATHS;
use super::{Error, Port};

/// Tiles are equal when they show the same face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

/// For each port, the port at the other end of its path.
type Exits = [Port; 8];

/// Aligned so that finding one in the table is a shift.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Face {
    exits: Exits,
    /// The face after 0 to 3 quarter turns.
    turned: [Tile; 4],
    /// How many of those differ.
    period: u8,
    /// The tile's place in [`Tile::ALL`].
    kind: u8,
}

/// Numbers a pairing: the lowest unpaired port has 7, then 5, then 3 partners to choose from.
const fn number(exits: &Exits) -> Tile {
    let (mut unpaired, mut number) = (u8::MAX, 0);
    while unpaired != 0 {
        let partner = 1 << exits[unpaired.trailing_zeros() as usize].index();
        unpaired &= unpaired - 1;
        number = number * unpaired.count_ones() + (unpaired & (partner - 1)).count_ones();
        unpaired &= !partner;
    }
    Tile(number as u8)
}

const fn catalog_exits(kind: usize, turns: usize) -> Exits {
    let (text, mut exits, mut path) = (PATHS[kind].as_bytes(), [Port::TopLeft; 8], 0);
    while path < 4 {
        let a = Port::wrapping(text[path * 3] - b'0' + 2 * turns as u8);
        let b = Port::wrapping(text[path * 3 + 1] - b'0' + 2 * turns as u8);
        (exits[a.index()], exits[b.index()]) = (b, a);
        path += 1;
    }
    exits
}

const fn catalog_face(kind: usize, turns: usize) -> Face {
    let exits = catalog_exits(kind, turns);
    let mut face = Face { exits, turned: [number(&exits); 4], period: 4, kind: kind as u8 };
    let mut further = 3;
    while further > 0 {
        face.turned[further] = number(&catalog_exits(kind, turns + further));
        if face.turned[further].0 == face.turned[0].0 {
            face.period = further as u8;
        }
        further -= 1;
    }
    face
}

/// Padded to a whole byte's range, so that a look-up needs no range check.
static FACES: [Face; 256] = {
    let (mut faces, mut index) = ([catalog_face(0, 0); 256], 0);
    while index < PATHS.len() * 4 {
        let face = catalog_face(index / 4, index % 4);
        faces[face.turned[0].0 as usize] = face;
        index += 1;
    }
    faces
};

impl Tile {
    pub const FACE_COUNT: usize = 105;

    /// The 35 tiles of the box.
    pub const ALL: [Self; 35] = {
        let (mut tiles, mut kind) = ([Self(0); 35], 0);
        while kind < tiles.len() {
            tiles[kind] = number(&catalog_exits(kind, 0));
            kind += 1;
        }
        tiles
    };

    /// # Errors
    /// Unless there are four paths that use each port once.
    pub fn new(paths: &[(Port, Port)]) -> Result<Self, Error> {
        if paths.len() != 4 {
            return Err(Error::PathCount(paths.len()));
        }
        let (mut exits, mut used) = ([Port::TopLeft; 8], 0);
        for (port, other) in paths.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if used & port.bit() != 0 {
                return Err(Error::PortTwice(port.index()));
            }
            used |= port.bit();
            exits[port.index()] = other;
        }
        Ok(number(&exits))
    }

    /// Every face, in the order of [`index`](Self::index).
    pub fn faces() -> impl Iterator<Item = Self> {
        (0..Self::FACE_COUNT as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn face(self) -> &'static Face {
        &FACES[self.index()]
    }

    /// The tile's place in [`ALL`](Self::ALL), whatever its rotation.
    #[inline]
    pub fn kind(self) -> usize {
        self.face().kind.into()
    }

    /// Whether the tiles are equal up to rotation.
    #[inline]
    pub fn same_tile(self, other: Self) -> bool {
        self.kind() == other.kind()
    }

    /// The other end of the path from `port`.
    #[inline]
    pub fn exit(self, port: Port) -> Port {
        self.face().exits[port.index()]
    }

    /// The four paths, sorted, each with its lower port first.
    pub fn paths(self) -> impl Iterator<Item = (Port, Port)> {
        Port::all().map(move |port| (port, self.exit(port))).filter(|(a, b)| a < b)
    }

    /// Turned clockwise by any number of quarter turns.
    pub fn rotated(self, turns: i64) -> Self {
        self.face().turned[turns.rem_euclid(4) as usize]
    }

    /// The faces after 0, 1, 2 and 3 quarter turns.
    #[inline]
    pub(super) fn quarter_turns(self) -> &'static [Self; 4] {
        &self.face().turned
    }

    /// The distinct faces, this one first and then clockwise.
    #[inline]
    pub fn rotations(self) -> &'static [Self] {
        &self.quarter_turns()[..usize::from(self.face().period).min(4)]
    }
}
