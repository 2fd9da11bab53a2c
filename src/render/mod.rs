//! State in; SVG, HTML or text out. Nothing here decides a rule.
//!
//! Pictures use no ids, classes or style sheets, so two on a page cannot disturb each other, and
//! each brings its own background, so it reads the same on light and dark themes.

mod advice;
mod canvas;
pub mod carcassonne;
mod graph;
mod html;
mod replay;
mod roster;
mod svg;
pub mod tsuro;

pub use advice::{Cost, NO_COSTLY_MOVE, Verdict};
pub use html::{Panel, image};
pub use replay::Replay;
pub use roster::Roster;
