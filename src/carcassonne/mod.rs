//! The rules of Carcassonne.

mod error;
mod expansions;
mod formats;
mod game;
mod geometry;
mod map;
mod playout;
mod rules;
mod scoring;
mod tiles;

pub use error::Error;
pub use expansions::{Expansion, Expansions};
pub use game::{Game, Move, Turn};
pub use geometry::{Edge, Rotation, Side, Spot, Square};
pub use map::meeples::{Meeple, PlayerId};
pub use map::snapshot::Snapshot;
pub use map::trace::{City, RoadStep};
pub use map::{Map, Placement};
pub use rules::{FarmerEdition, Rules};
pub use scoring::Scores;
pub use scoring::report::Region;
pub use tiles::{Goods, Mark, Marks, Part, RegionKind, Terrain, Tile, TileSet};

#[cfg(test)]
mod tests;
