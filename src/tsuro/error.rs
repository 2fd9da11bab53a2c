//! Everything that the Tsuro rules refuse.

use super::{Position, Square, Tile};
use crate::Refusal;
use crate::words::Number;

/// The `String`s are colours, already quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0} does not hold the tile {1}, in any rotation")]
    NotInHand(String, Tile),
    #[error(
        "the tile {1} takes {0} off the board, which is not allowed while another move is safe"
    )]
    SelfElimination(String, Tile),
    #[error("the game is over: no more tiles can be played")]
    GameOver,

    #[error("a port must be 0 to 7, not {0}")]
    NoSuchPort(Number),
    #[error("({0}, {1}) is off the board: x and y must be 0 to 5")]
    OffBoard(Number, Number),
    #[error("a tile has four paths, not {0}")]
    PathCount(usize),
    #[error("port {0} is used twice: a tile's paths use each port once")]
    PortTwice(usize),
    #[error("a colour must be a name of 1 to 1000 characters")]
    BadColor,
    #[error("{0} holds {1} tiles, but a hand has at most 3")]
    HandTooLarge(String, usize),
    #[error("two tiles are on the square {0}")]
    SquareTwice(Square),
    #[error("two pawns in play share one port: {0} and {1} are both on {2}")]
    SharedPort(String, String, Position),
    #[error("{0} is not a start mark: a pawn must start at a port on the board's edge")]
    NotStartMark(Position),
    #[error("{0} is not a free start mark: there is a tile on that square")]
    StartMarkCovered(Position),

    #[error("there are no players in play, so nobody can move")]
    NoPlayers,
    #[error("the colour {0} appears twice")]
    ColorTwice(String),
    #[error("there can be at most 1000 colours")]
    TooManyColors,
    #[error("there are two dragons: both {0} and {1} hold the dragon tile")]
    TwoDragons(String, String),
    #[error("{0} is in play but has no pawn on the board")]
    NoPawn(String),
    #[error(
        "{0} is in play, but its pawn faces no empty square: it is on {1}, and that square has a tile"
    )]
    PawnNotFacing(String, Position),
    #[error(
        "the player to move, {0}, still holds 3 tiles: take the played tile out of the hand first"
    )]
    MoverHoldsThree(String),
    #[error(
        "the path from {0} comes back to its own start in a loop, so the pawn would never stop"
    )]
    Loop(Position),

    #[error("Tsuro is for 2 to 8 players, not {0}")]
    PlayerCount(Number),
    #[error("starts has no start mark for {0}")]
    MissingStart(String),
    #[error("starts has a mark for {0}, who is not a player")]
    StrayStart(String),
    #[error("the pile must hold all 35 tiles, not {0}")]
    PileSize(usize),
    #[error("the tile {0} is there twice, perhaps in different rotations")]
    TileTwice(Tile),
    #[error(
        "a game needs all 35 tiles, not {0}: give None as the pile to have the missing tiles dealt"
    )]
    TilesMissing(usize),
    #[error("the pawn {0} belongs to no player in play")]
    StrayPawn(String),
    #[error("the pawn {0} is on {1}, but no path leads there from a start mark")]
    NoTrail(String, Position),
    #[error("{0} is eliminated, and so cannot hold a tile or the dragon")]
    OutWithTiles(String),
    #[error("no real game has hands of {0:?} tiles, in order of play, with {1} in the pile")]
    UnevenHands(Vec<usize>, usize),
    #[error("with these hands the dragon belongs to {0}")]
    WrongDragon(String),
    #[error("the tile {0} is not in the pile: it is in a hand or on the board")]
    NotInPile(Tile),
    #[error("the pile has {0} tiles at this point, and each must be listed once")]
    NotThePile(usize),
    #[error("there is no move to undo")]
    NothingToUndo,

    #[error("the course's XML cannot say which square the pawn {0} faces: {1}")]
    UncertainPlace(String, &'static str),
    #[error("the colour {0} has a character that XML cannot hold")]
    UnwritableColor(String),
}

impl Refusal for Error {
    fn reason(&self) -> Option<&'static str> {
        match self {
            Self::NotInHand(..) => Some("not_in_hand"),
            Self::SelfElimination(..) => Some("self_elimination"),
            Self::GameOver => Some("game_over"),
            _ => None,
        }
    }
}

/// A colour as messages show it.
#[cold]
pub(super) fn named(color: &impl std::fmt::Display) -> String {
    crate::words::quoted(&color.to_string())
}
