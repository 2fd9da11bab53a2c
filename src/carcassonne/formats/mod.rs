//! Games and maps as text and bytes.

mod jcz;
mod json;
mod notation;
mod packed;

pub use jcz::refuse_old_jcz;
pub use notation::PlayerName;
pub use packed::PackedTiles;
