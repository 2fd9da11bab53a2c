//! The rules of Carcassonne's base game.

mod catalog;
mod error;
mod face;
mod farmers;
mod frontier;
mod game;
mod geometry;
mod grid;
mod map;
mod meeples;
mod playout;
mod regions;
mod report;
mod rules;
mod saved;
mod scoring;
mod snapshot;
mod tile;
mod trace;

pub use error::Error;
pub use face::{Part, RegionKind, Terrain};
pub use game::{Game, Move, Turn};
pub use geometry::{Edge, Rotation, Side, Spot, Square};
pub use map::{Map, Placement};
pub use meeples::{Meeple, PlayerId};
pub use report::Region;
pub use rules::{FarmerEdition, Rules};
pub use scoring::Scores;
pub use snapshot::Snapshot;
pub use tile::Tile;
pub use trace::{City, RoadStep};

#[cfg(test)]
mod tests;
