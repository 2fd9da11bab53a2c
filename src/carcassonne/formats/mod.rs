//! Games and maps as text and bytes.

mod json;
mod notation;
mod packed;

pub use notation::PlayerName;
pub use packed::PackedTiles;
