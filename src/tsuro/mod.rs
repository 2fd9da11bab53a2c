//! The rules of Tsuro.
//!
//! The state is generic over what a colour is: callers' states use names, and a [`Game`] uses
//! seat numbers. Both go through the same [`Table::advance`].

mod board;
mod catalog;
mod error;
mod game;
mod geometry;
mod legality;
mod notation;
mod player;
mod playout;
mod referee;
mod saved;
mod seated;
mod setup;
mod tile;
mod turn;
pub mod xml;

pub use board::{Board, StartVerdict};
pub use error::Error;
pub use game::{Game, Turn};
pub use geometry::{Port, Position, Square};
pub use legality::{Verdict, fatal_faces, judge, legal_play, legal_plays};
pub use player::{COLORS, Color, Player};
pub use referee::{Call, Fault, Referee, Reply};
pub use seated::SeatedGame;
pub use setup::player_count;
pub use tile::Tile;
pub use turn::{Table, play_a_turn};

#[cfg(test)]
mod tests;
