//! A referee that does no I/O. It says whom to ask what, and judges the replies.

use super::setup::{Deal, Start};
use super::{Board, Color, Error, Game, Position, Tile};
use crate::{Random, Refusal};

/// A call of the course's protocol, with all that its player may see.
#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    GetName,
    Initialize { color: Color, colors: Vec<Color> },
    PlacePawn { board: Board },
    PlayTurn { board: Board, hand: Vec<Tile>, pile_size: u32 },
    EndGame { board: Board, winners: Vec<Color> },
}

impl Call {
    /// As the protocol spells it.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::GetName => "get-name",
            Self::Initialize { .. } => "initialize",
            Self::PlacePawn { .. } => "place-pawn",
            Self::PlayTurn { .. } => "play-turn",
            Self::EndGame { .. } => "end-game",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Name(String),
    Void,
    Pawn(Position),
    Tile(Tile),
}

/// Why a player was replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub seat: usize,
    pub call: &'static str,
    /// How many turns had been played.
    pub turns: usize,
    pub reason: String,
    pub message: String,
}

/// Who is asked next.
#[derive(Clone, Debug)]
enum Stage {
    Initialize(usize),
    PlacePawn(usize),
    PlayTurn(Box<Game>),
    EndGame(Box<Game>, usize),
}

#[derive(Clone, Debug)]
pub struct Referee {
    colors: Vec<Color>,
    /// Its start marks are the players' own choices, as far as they have chosen.
    deal: Deal,
    stage: Stage,
    faults: Vec<Fault>,
    /// For the random player who takes over from a cheater.
    random: Random,
}

impl Referee {
    /// For 2 to 8 seats, which take the usual colours.
    pub fn new(seats: usize, mut random: Random) -> Self {
        let deal = Deal::random(seats, &mut random);
        Self {
            colors: Color::usual(seats),
            deal,
            stage: Stage::Initialize(0),
            faults: Vec::new(),
            random,
        }
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// `None` until all the pawns are placed.
    pub fn game(&self) -> Option<&Game> {
        match &self.stage {
            Stage::Initialize(_) | Stage::PlacePawn(_) => None,
            Stage::PlayTurn(game) | Stage::EndGame(game, _) => Some(game),
        }
    }

    /// The pawns of the seats before this one.
    fn placed_before(&self, seat: usize) -> Board {
        Board::with_starts(
            self.colors.iter().cloned().zip(self.deal.starts[..seat].iter().copied()).collect(),
        )
    }

    /// The seat to ask, and what. `None` once everyone has heard the end.
    pub fn next_call(&self) -> Option<(usize, Call)> {
        Some(match self.stage {
            Stage::Initialize(seat) => (
                seat,
                Call::Initialize { color: self.colors[seat].clone(), colors: self.colors.clone() },
            ),
            Stage::PlacePawn(seat) => (seat, Call::PlacePawn { board: self.placed_before(seat) }),
            Stage::PlayTurn(ref game) => {
                let (mover, pile_size) = (game.seated().mover()?, game.pile().len() as u32);
                (
                    mover.color.into(),
                    Call::PlayTurn { board: game.board(), hand: mover.hand.to_vec(), pile_size },
                )
            }
            Stage::EndGame(_, seat) if seat == self.colors.len() => return None,
            Stage::EndGame(ref game, seat) => {
                let winners = game.winners().into_iter().map(|winner| winner.color).collect();
                (seat, Call::EndGame { board: game.board(), winners })
            }
        })
    }

    /// Takes the reply to the next call. One that cheats costs its player the seat.
    pub fn answer(&mut self, reply: &Reply) {
        match self.take(reply) {
            Ok(()) => self.answer_for_the_replaced(),
            Err((reason, message)) => self.replace(reason, &message),
        }
    }

    /// Gives the seat that is being asked to a random player, who answers that same call.
    pub fn replace(&mut self, reason: &str, message: &str) {
        let Some((seat, call)) = self.next_call() else { return };
        let turns = self.game().map_or(0, |game| game.moves().len());
        self.faults.push(Fault {
            seat,
            call: call.name(),
            turns,
            reason: reason.to_owned(),
            message: message.to_owned(),
        });
        self.answer_for_the_replaced();
    }

    fn answer_for_the_replaced(&mut self) {
        while self
            .next_call()
            .is_some_and(|(seat, _)| self.faults.iter().any(|fault| fault.seat == seat))
        {
            let reply = match &self.stage {
                Stage::Initialize(_) | Stage::EndGame(..) => Some(Reply::Void),
                &Stage::PlacePawn(seat) => {
                    let marks = self.placed_before(seat).free_start_marks();
                    Some(Reply::Pawn(marks[self.random.below(marks.len())]))
                }
                Stage::PlayTurn(game) => {
                    game.seated().random_move(&mut self.random).map(Reply::Tile)
                }
            };
            reply.and_then(|reply| self.take(&reply).ok()).expect("a random player does not cheat");
        }
    }

    /// Goes on to the next call, or gives the reason and the message for a fault.
    fn take(&mut self, reply: &Reply) -> Result<(), (&'static str, String)> {
        let seats = self.colors.len();
        match (&mut self.stage, reply) {
            (Stage::Initialize(seat), Reply::Void) if *seat + 1 == seats => {
                self.stage = Stage::PlacePawn(0)
            }
            (Stage::Initialize(seat) | Stage::EndGame(_, seat), Reply::Void) => {
                *seat = seats.min(*seat + 1)
            }
            (&mut Stage::PlacePawn(seat), &Reply::Pawn(at)) => self.place_pawn(seat, at)?,
            (Stage::PlayTurn(game), &Reply::Tile(tile)) => {
                game.play(tile)
                    .map_err(|error| (error.reason().unwrap_or("unreadable"), error.to_string()))?;
                if game.is_over() {
                    self.stage = Stage::EndGame(game.clone(), 0);
                }
            }
            _ => return Err(("unreadable", "its reply is of the wrong kind".to_owned())),
        }
        Ok(())
    }

    fn place_pawn(&mut self, seat: usize, at: Position) -> Result<(), (&'static str, String)> {
        match self.placed_before(seat).with_pawn(self.colors[seat].clone(), at) {
            Err(error @ Error::NotStartMark(_)) => return Err(("inner_start", error.to_string())),
            Err(error) => return Err(("taken_start", error.to_string())),
            Ok(_) => self.deal.starts[seat] = at,
        }
        self.stage = if seat + 1 < self.colors.len() {
            Stage::PlacePawn(seat + 1)
        } else {
            Stage::PlayTurn(
                Game::begin(self.colors.clone().into(), Start::Deal(self.deal.clone())).into(),
            )
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_ends_whatever_the_replies_are() {
        for index in 0..300 {
            let (seats, mut random) = (2 + index as usize % 7, Random::new(3, index));
            let mut referee = Referee::new(seats, Random::new(4, index));
            while let Some((seat, call)) = referee.next_call() {
                assert!(referee.faults().iter().all(|fault| fault.seat != seat));
                referee.answer(&match call {
                    _ if random.below(30) == 0 => Reply::Name(String::new()),
                    Call::PlacePawn { .. } => Reply::Pawn(Position::start_mark(random.below(12))),
                    Call::PlayTurn { hand, .. } => Reply::Tile(hand[0]),
                    _ => Reply::Void,
                });
            }
            let game = referee.game().unwrap();
            assert!(game.is_over() && Game::from_json(&game.to_json()).as_ref() == Ok(game));
        }
    }
}
