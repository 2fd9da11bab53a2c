//! The rules of Carcassonne.

mod choices;
mod error;
mod expansions;
mod figure;
mod formats;
mod game;
mod geometry;
mod key;
pub(crate) mod map;
mod playout;
mod position;
mod rules;
mod scoring;
mod setup;
mod tiles;

pub use error::{Error, tile_called};
pub use expansions::{Expansion, Expansions};
pub use figure::{Figure, FigureMove, Figures, Move};
pub use formats::{PackedTiles, PlayerName, refuse_old_jcz};
pub use game::{Game, Turn};
pub use geometry::{Edge, Rotation, Side, Spot, Square};
pub use map::meeples::Meeple;
pub use map::pieces::PlayerId;
pub use map::snapshot::Snapshot;
pub use map::trace::{City, RoadStep};
pub use map::{Map, Placement};
pub(crate) use position::Journal;
pub use position::{Action, Position};
pub(crate) use rules::MAX_PLAYERS;
pub use rules::{FarmerEdition, Options, Rules};
pub use scoring::Scores;
pub(crate) use scoring::Source;
pub use scoring::awards::{Award, Occasion};
pub(crate) use scoring::majority::majority;
pub use scoring::report::{Borders, Region};
pub use setup::{Players, Progress, Setup};
pub(crate) use tiles::ByAddress;
pub use tiles::{Goods, Mark, Marks, Part, RegionKind, Terrain, Tile, TileSet};

#[cfg(test)]
mod tests;
