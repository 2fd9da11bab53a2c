//! The course's XML, one value a line.

mod message;
mod place;
mod read;
mod tree;
mod write;

pub use message::first_message;
pub use place::Place;
pub use read::from_xml;
pub use write::to_xml;

use super::{Board, Color, Player, Square, Tile};

/// Anything that the protocol can carry.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(u32),
    Color(Color),
    Tile(Tile),
    Square(Square),
    Place(Place),
    Board(Box<Board>),
    Player(Player),
    List(Vec<Value>),
    False,
}

/// How deep lists may nest, leaving room under the reader's limit for a board inside them.
pub const MAX_LIST_DEPTH: usize = crate::error::MAX_DEPTH - 6;
