//! Pictures, replays and text diagrams of Carcassonne.

mod art;
mod clickable;
mod counts;
mod figures;
mod guess;
mod highlight;
mod icons;
mod layout;
mod moves;
mod picture;
mod replay;
mod shapes;
mod story;
mod targets;
mod text;
mod window;

pub use clickable::{editor_svg, hand_svg, panel};
pub use guess::{Item, highlights};
pub use highlight::Highlight;
pub use moves::move_in_words;
pub use picture::{View, box_svg, game_svg, map_svg, sheet_svg, tile_svg};
pub use replay::replay;
pub use text::{Naming, game_text, map_text, roster, tile_text};
pub use window::Window;
