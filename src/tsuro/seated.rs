//! A whole game whose players are known by seat number alone, so that it is cheap to run.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::player::HAND_SIZE;
use super::{Board, COLORS, Error, Player, Position, Table, Tile};
use crate::Random;
use crate::words::Number;

pub(super) type Seat = u8;

const MAX_PLAYERS: usize = COLORS.len();
const TILE_COUNT: usize = Tile::ALL.len();

/// How a game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Setup {
    /// Different start marks, by seat.
    pub starts: ArrayVec<Position, MAX_PLAYERS>,
    /// Each tile once, before dealing.
    pub pile: [Tile; TILE_COUNT],
}

impl Setup {
    pub fn random(players: i64, random: &mut Random) -> Result<Self, Error> {
        let players = SeatedGame::player_count(players)?;
        let (mut pile, mut starts) = (Tile::ALL, ArrayVec::new());
        random.shuffle(&mut pile);
        while starts.len() < players {
            let mark = Position::start_mark(random.below(Position::START_MARKS));
            if !starts.contains(&mark) {
                starts.push(mark);
            }
        }
        Ok(Self { starts, pile })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Played {
    pub seat: Seat,
    pub tile: Tile,
    pub went_out: u8,
}

#[derive(Clone, Debug)]
pub struct SeatedGame {
    pub(super) setup: Setup,
    pub(super) table: Table<Seat>,
    pub(super) played: ArrayVec<Played, TILE_COUNT>,
}

impl SeatedGame {
    /// # Errors
    /// If `players` is not 2 to 8.
    pub fn player_count(players: i64) -> Result<usize, Error> {
        let count = usize::try_from(players).ok().filter(|count| (2..=MAX_PLAYERS).contains(count));
        count.ok_or(Error::PlayerCount(Number(players)))
    }

    pub(super) fn deal(setup: Setup) -> Result<Self, Error> {
        let (hands, rest) = setup.pile.split_at(setup.starts.len() * HAND_SIZE);
        let mut players = Vec::with_capacity(setup.starts.len());
        for (hand, seat) in hands.chunks(HAND_SIZE).zip(0..) {
            players.push(Player::new(seat, hand, false)?);
        }
        let table = Table {
            pile: VecDeque::from(rest.to_vec()),
            eliminated: Vec::with_capacity(players.len()),
            players,
            board: Board::new(&[], (0..).zip(setup.starts.iter().copied()).collect())?,
        };
        Ok(Self { setup, table, played: ArrayVec::new() })
    }

    #[inline]
    pub(super) fn winners(&self) -> Option<&[Player<Seat>]> {
        self.table.winners(self.played.last().map_or(0, |turn| turn.went_out.into()))
    }

    /// The winners' seats; none until the game is over.
    pub fn winning_seats(&self) -> impl Iterator<Item = usize> {
        self.winners().into_iter().flatten().map(|player| player.color.into())
    }

    #[inline]
    pub(super) fn mover(&self) -> Option<&Player<Seat>> {
        self.table.players.first().filter(|_| self.winners().is_none())
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub(super) fn apply(&mut self, tile: Tile) -> Result<(), Error> {
        let mover = &mut self.table.players[0];
        let seat = mover.color;
        if let Some(index) = mover.find(tile) {
            (index + 1..mover.hand.len()).for_each(|later| mover.hand.swap(later - 1, later));
            mover.hand.pop();
        }
        let went_out = self.table.advance(tile)? as u8;
        self.played.push(Played { seat, tile, went_out });
        Ok(())
    }
}
