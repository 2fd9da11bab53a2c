//! Tiles as data: how one is described, how it lies, and which ones a box holds.

mod built_in;
mod description;
mod face;
mod fields;
mod kinds;
mod set;
mod set_text;
mod terrain;
mod tile;

pub use face::Part;
pub use set::TileSet;
pub use terrain::{Goods, Mark, Marks, RegionKind, Terrain};
pub use tile::Tile;

pub(super) use face::MAX_PARTS;
pub(super) use kinds::define;
pub(super) use set::sort_deck;
pub(crate) use tile::ByAddress;
pub(super) use tile::with_turns;
