//! Games as arrays, for training agents.
//!
//! An observation is a row of bytes, in named sections. An action is a number below a fixed count.

mod batch;
mod carcassonne;
mod planes;
mod scene;
mod table;
mod tsuro;
mod window;

pub use self::batch::{Batch, Outcome};
pub use self::carcassonne::{Carcassonne, Observed};
pub use self::table::{Table, Written};
pub use self::tsuro::Tsuro;

use crate::words::Number;
use crate::{Random, Refusal};

/// Goes up whenever an observation or an action changes its meaning. Trained models depend on it.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("action {0} is not legal now: take one that the mask allows")]
    IllegalAction(Number),
    #[error("row {0}: action {1} is not legal there, so no game has moved")]
    IllegalInRow(usize, Number),
    #[error("the game is over: no action is legal")]
    GameOver,
    #[error("a move of this game is {0}, not {1}")]
    ActionCount(&'static str, usize),
    #[error("this game has one action a turn, so `placed` must be None")]
    OneStep,
    #[error(
        "the map has outgrown the window of {window} squares: it needs window={needed} or more"
    )]
    Outgrown { window: usize, needed: u64 },
    #[error("no tile of this box fits beside its start tile, so its games have no turns")]
    NoTurns,
}

impl Refusal for Error {
    fn reason(&self) -> Option<&'static str> {
        match self {
            Self::IllegalAction(_) | Self::IllegalInRow(..) => Some("illegal_action"),
            Self::GameOver => Some("game_over"),
            _ => None,
        }
    }
}

/// The name and shape of each section of an observation, in order.
#[derive(Clone, Debug)]
pub struct Layout {
    pub sections: Vec<(&'static str, Vec<usize>)>,
    lengths: Vec<usize>,
}

impl Layout {
    fn new(sections: Vec<(&'static str, Vec<usize>)>) -> Self {
        let lengths = sections.iter().map(|(_, shape)| shape.iter().product()).collect();
        Self { sections, lengths }
    }

    pub fn size(&self) -> usize {
        self.lengths.iter().sum()
    }

    /// Cuts an observation into its sections.
    fn split<'a, const COUNT: usize>(&self, mut row: &'a mut [u8]) -> [&'a mut [u8]; COUNT] {
        debug_assert_eq!(COUNT, self.lengths.len());
        std::array::from_fn(|index| row.split_off_mut(..self.lengths[index]).unwrap_or_default())
    }
}

/// How one game, with its rules and number of players, is written as numbers.
///
/// Where a turn has two steps, `placed` is the move that the first has chosen.
pub trait Encoding: Sync {
    type Position: Send + Sync;
    type Move: Copy + PartialEq + Send + Sync;
    type Game;

    fn seats(&self) -> usize;
    fn layout(&self) -> &Layout;
    fn action_count(&self) -> usize;

    /// The names of the planes of the first section.
    fn planes(&self) -> Vec<String>;

    fn deal(&self, random: &mut Random) -> Self::Position;

    /// The game of the same deal, after these moves.
    fn replay(&self, random: &mut Random, moves: &[Self::Move]) -> Self::Game;

    /// Plays the first of a turn's two steps. The legal second steps stay as they were.
    fn play_first_step(&self, position: &mut Self::Position, placed: Self::Move);

    /// Plays a move, or the rest of one whose first step was played.
    fn play(&self, position: &mut Self::Position, chosen: Self::Move);

    fn to_move(position: &Self::Position) -> Option<usize>;
    fn winners(position: &Self::Position) -> Vec<usize>;

    /// The first step of a move, if it has two.
    fn first_step(whole: Self::Move) -> Option<Self::Move>;

    /// Adds each legal action to `legal`, with its move.
    ///
    /// # Errors
    /// If the position cannot be written.
    fn list_legal(
        &self,
        position: &Self::Position,
        placed: Option<Self::Move>,
        legal: &mut Vec<(usize, Self::Move)>,
    ) -> Result<(), Error>;

    /// Writes what `seat` sees into a row of zeros, and adds to `written` all the parts that it
    /// changes. `placed` must have been played.
    ///
    /// # Errors
    /// If the position cannot be written.
    fn observe(
        &self,
        position: &Self::Position,
        placed: Option<Self::Move>,
        seat: usize,
        row: &mut [u8],
        written: &mut Written,
    ) -> Result<(), Error>;
}

fn move_of<Move: Copy>(legal: &[(usize, Move)], action: i64) -> Option<Move> {
    legal.iter().find(|(own, _)| *own as i64 == action).map(|&(_, found)| found)
}

/// The legal actions, with their moves.
///
/// # Errors
/// If the position cannot be written.
pub fn legal<E: Encoding>(
    encoding: &E,
    position: &E::Position,
    placed: Option<E::Move>,
) -> Result<Vec<(usize, E::Move)>, Error> {
    let mut legal = Vec::new();
    encoding.list_legal(position, placed, &mut legal).map(|()| legal)
}

/// Writes what `seat` sees into a row of zeros, after a first step that is not played yet.
///
/// # Errors
/// If the position cannot be written.
pub fn observe<E: Encoding>(
    encoding: &E,
    mut position: E::Position,
    placed: Option<E::Move>,
    seat: usize,
    row: &mut [u8],
) -> Result<(), Error> {
    if let Some(placed) = placed {
        encoding.play_first_step(&mut position, placed);
    }
    encoding.observe(&position, placed, seat, row, &mut Written::new())
}

fn take<E: Encoding>(
    encoding: &E,
    position: &E::Position,
    placed: Option<E::Move>,
    action: i64,
) -> Result<E::Move, Error> {
    E::to_move(position).ok_or(Error::GameOver)?;
    move_of(&legal(encoding, position, placed)?, action).ok_or(Error::IllegalAction(Number(action)))
}

/// What the first of a turn's two actions chooses.
///
/// # Errors
/// If it is illegal, or a turn has one action.
pub fn place<E: Encoding>(
    encoding: &E,
    position: &E::Position,
    action: i64,
) -> Result<E::Move, Error> {
    E::first_step(take(encoding, position, None, action)?).ok_or(Error::OneStep)
}

/// The move that a turn's actions make.
///
/// # Errors
/// If one is illegal, or they are not a whole turn.
pub fn decode<E: Encoding>(
    encoding: &E,
    position: &E::Position,
    actions: &[i64],
) -> Result<E::Move, Error> {
    let first = actions.first().ok_or(Error::ActionCount("at least one action", 0))?;
    let chosen = take(encoding, position, None, *first)?;
    match (E::first_step(chosen), actions) {
        (None, [_]) => Ok(chosen),
        (None, _) => Err(Error::ActionCount("one action", actions.len())),
        (placed, &[_, second]) => take(encoding, position, placed, second),
        _ => Err(Error::ActionCount("two actions, for the tile and the figure", actions.len())),
    }
}

/// The actions that make a legal move.
///
/// # Errors
/// If the position cannot be written.
pub fn encode<E: Encoding>(
    encoding: &E,
    position: &E::Position,
    whole: E::Move,
) -> Result<Vec<usize>, Error> {
    let (mut actions, mut placed) = (Vec::new(), None);
    for step in E::first_step(whole).into_iter().chain([whole]) {
        let legal = legal(encoding, position, placed)?;
        actions.extend(legal.iter().find(|(_, own)| *own == step).map(|(action, _)| action));
        placed = Some(step);
    }
    Ok(actions)
}

/// Seats as one player counts them: 0 is their own, and 1 the next to move after them.
#[derive(Clone, Copy)]
struct Viewer {
    seat: usize,
    seats: usize,
}

impl Viewer {
    #[inline]
    fn relative(self, seat: usize) -> usize {
        if seat >= self.seat { seat - self.seat } else { seat + self.seats - self.seat }
    }
}

/// Counts stop at the most that a byte holds.
#[inline]
fn byte(count: impl TryInto<u8>) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}
