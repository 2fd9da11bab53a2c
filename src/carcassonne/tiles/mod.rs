//! The tiles.

mod catalog;
pub(super) mod face;
pub(super) mod tile;
