//! Pictures, replays and text diagrams of Tsuro.

mod art;
mod moves;
mod picture;
mod replay;
mod text;

pub use moves::move_in_words;
pub use picture::{board_svg, game_svg, player_svg, sheet_svg, tile_svg};
pub use replay::{panel, replay};
pub use text::{board_text, cropped_board_text, game_text, text_with_hands};
