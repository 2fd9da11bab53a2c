//! Every rotation of every kind of tile, worked out from the catalog at compile time.

use std::fmt;

use crate::carcassonne::tiles::catalog::{Extra, KINDS, Kind};

/// The most parts on one tile: four roads and four fields.
pub(crate) const MAX_PARTS: usize = 8;

/// What an edge shows. Touching edges must show the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Grass,
    Road,
    City,
}

impl Terrain {
    /// The course's name for it.
    pub const fn name(self) -> &'static str {
        ["grass", "grass+road", "city"][self as usize]
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["grass", "a road", "a city"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    Field,
    Road,
    City,
    Cloister,
}

impl RegionKind {
    pub const fn name(self) -> &'static str {
        ["field", "road", "city", "cloister"][self as usize]
    }
}

/// The piece of a region that lies on one tile.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub kind: RegionKind,
    pub pennant: bool,
    /// A bit for each place on the rim that it owns.
    pub places: u16,
    /// A bit for each side by which a road or city leaves the tile.
    pub sides: u8,
    /// How many bits `sides` has.
    pub(crate) exits: u8,
    /// For a road or city, a bit for each other part of its kind on this tile.
    pub(crate) siblings: u8,
    /// For a field, a bit for each city part that it borders.
    pub(crate) cities: u8,
}

/// Aligned so that finding one in the table is a shift.
#[derive(Clone, Copy)]
#[repr(align(128))]
pub(crate) struct Face {
    pub edges: [Terrain; 4],
    /// The part at each third of each side. Parts are numbered as the rim meets them.
    pub rim: [[u8; 3]; 4],
    /// The rim's parts, then the cloister.
    pub parts: [Part; MAX_PARTS],
    pub part_count: u8,
    pub cloister: bool,
    /// How many different faces the tile shows as it turns.
    pub period: u8,
}

/// Indexed by `4 * kind + quarter turns`, and padded so that a byte needs no range check.
pub(crate) static FACES: [Face; 256] = {
    let mut faces = [face(&KINDS[0], 0); 256];
    let mut index = 0;
    while index < KINDS.len() * 4 {
        let kind = &KINDS[index / 4];
        faces[index] = face(kind, index % 4);
        faces[index].period = period(kind);
        index += 1;
    }
    faces
};

const fn part(kind: RegionKind) -> Part {
    Part { kind, pennant: false, places: 0, sides: 0, exits: 0, siblings: 0, cities: 0 }
}

const fn face(kind: &Kind, turns: usize) -> Face {
    let mut face = Face {
        edges: [Terrain::Grass; 4],
        rim: [[0; 3]; 4],
        parts: [part(RegionKind::Cloister); MAX_PARTS],
        part_count: 0,
        cloister: matches!(kind.extra, Extra::Cloister),
        period: 4,
    };
    let mut part_of_mark = [u8::MAX; 128];
    let mut place = 0;
    while place < 12 {
        let (side, third) = (place / 3, place % 3);
        let mark = kind.rim.as_bytes()[(side + 4 - turns) % 4 * 4 + third];
        let (region, terrain) = match mark {
            b'A'..=b'Z' => (RegionKind::City, Terrain::City),
            b'1'..=b'9' => (RegionKind::Road, Terrain::Road),
            _ => (RegionKind::Field, Terrain::Grass),
        };
        if part_of_mark[mark as usize] == u8::MAX {
            part_of_mark[mark as usize] = face.part_count;
            face.parts[face.part_count as usize] = part(region);
            face.part_count += 1;
        }
        face.rim[side][third] = part_of_mark[mark as usize];
        let owner = &mut face.parts[face.rim[side][third] as usize];
        owner.places |= 1 << place;
        owner.pennant = matches!((region, kind.extra), (RegionKind::City, Extra::Pennant));
        if third == 1 && !matches!(region, RegionKind::Field) {
            face.edges[side] = terrain;
            owner.sides |= 1 << side;
            owner.exits += 1;
        }
        place += 1;
    }
    relate_parts(&mut face);
    face.part_count += face.cloister as u8;
    face
}

const fn relate_parts(face: &mut Face) {
    let count = face.part_count as usize;
    let mut pair = 0;
    while pair < count * count {
        let (own, other) = (pair / count, pair % count);
        let places = face.parts[other].places as u32;
        let beside = places << 1 | places >> 1 | places << 11 | places >> 11;
        match (face.parts[own].kind, face.parts[other].kind) {
            (RegionKind::Field, RegionKind::City)
                if face.parts[own].places as u32 & beside != 0 =>
            {
                face.parts[own].cities |= 1 << other;
            }
            (RegionKind::City, RegionKind::City) | (RegionKind::Road, RegionKind::Road)
                if own != other =>
            {
                face.parts[own].siblings |= 1 << other;
            }
            _ => {}
        }
        pair += 1;
    }
}

const fn period(kind: &Kind) -> u8 {
    let mut turns = 1;
    while turns < 4 && !look_alike(&face(kind, 0), &face(kind, turns)) {
        turns *= 2;
    }
    turns as u8
}

const fn look_alike(a: &Face, b: &Face) -> bool {
    let mut index = 0;
    while index < MAX_PARTS {
        let (a, b) = (a.parts[index], b.parts[index]);
        if a.places != b.places || a.kind as u8 != b.kind as u8 {
            return false;
        }
        index += 1;
    }
    true
}
