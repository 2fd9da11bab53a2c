//! A whole game: a deck, turn order, meeple supplies and scores round a [`Map`].

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::map::grid::CellId;
use super::{Error, Map, Placement, PlayerId, Rotation, Rules, Spot, Square, Tile};
use crate::Random;
use crate::words::Number;

const MAX_PLAYERS: usize = 5;
const MEEPLES_EACH: u8 = 7;

/// The box without the start tile.
pub(super) const DECK_SIZE: usize = 71;

/// Where the current tile goes, and where on it a meeple goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub rotation: Rotation,
    pub square: Square,
    pub meeple: Option<Spot>,
}

/// A turn that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: usize,
    /// At rotation 0.
    pub tile: Tile,
    /// Spelled as [`Game::legal_moves`] spells it.
    pub played: Move,
    /// By player, without end scoring.
    pub points: Vec<u32>,
    /// The tiles drawn before this one that fitted nowhere.
    pub discarded: Vec<Tile>,
}

/// A move that is known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Action {
    pub cell: CellId,
    pub tile: Tile,
    pub part: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Played {
    action: Action,
    /// The tile's index in the deck.
    drawn: u8,
    points: [u16; MAX_PLAYERS],
}

#[derive(Clone, Debug)]
pub struct Game {
    pub(super) map: Map,
    pub(super) deck: ArrayVec<Tile, DECK_SIZE>,
    /// The current tile's index in the deck.
    pub(super) drawn: usize,
    players: usize,
    mover: usize,
    supply: [u8; MAX_PLAYERS],
    /// Includes the end scoring once the game is over.
    scores: [u32; MAX_PLAYERS],
    played: Vec<Played>,
}

fn count_in_deck(kind: Tile) -> usize {
    kind.count_in_box() - usize::from(kind == Tile::start())
}

impl Game {
    /// A game with the whole box, shuffled.
    ///
    /// # Errors
    /// If there are not 2 to 5 players.
    pub fn shuffled(players: i64, rules: Rules, random: &mut Random) -> Result<Self, Error> {
        let mut deck = ArrayVec::new();
        Tile::kinds().for_each(|kind| deck.extend(std::iter::repeat_n(kind, count_in_deck(kind))));
        random.shuffle(&mut deck);
        Ok(Self::start(Self::player_count(players)?, rules, deck))
    }

    /// A game that draws `tiles` in order.
    ///
    /// # Errors
    /// If there are not 2 to 5 players, or more of a kind than the box holds.
    pub fn with_deck(players: i64, rules: Rules, tiles: &[Tile]) -> Result<Self, Error> {
        let players = Self::player_count(players)?;
        let mut deck = ArrayVec::new();
        for kind in tiles.iter().map(|tile| tile.upright()) {
            let most = count_in_deck(kind);
            if deck.iter().filter(|&&earlier| earlier == kind).count() == most {
                return Err(Error::TooManyOfKind { letter: kind.id(), most });
            }
            deck.push(kind);
        }
        Ok(Self::start(players, rules, deck))
    }

    /// # Errors
    /// If `players` is not 2 to 5.
    pub fn player_count(players: i64) -> Result<usize, Error> {
        let count = usize::try_from(players).ok().filter(|count| (2..=MAX_PLAYERS).contains(count));
        count.ok_or(Error::PlayerCount(Number(players)))
    }

    fn start(players: usize, rules: Rules, deck: ArrayVec<Tile, DECK_SIZE>) -> Self {
        let mut game = Self {
            map: Map::with_capacity(rules, deck.len() + 1),
            played: Vec::with_capacity(deck.len()),
            deck,
            drawn: 0,
            players,
            mover: 0,
            supply: [MEEPLES_EACH; MAX_PLAYERS],
            scores: [0; MAX_PLAYERS],
        };
        game.draw();
        game
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn current_player(&self) -> usize {
        self.mover
    }

    #[inline]
    pub fn current_tile(&self) -> Option<Tile> {
        self.deck.get(self.drawn).copied()
    }

    pub fn is_over(&self) -> bool {
        self.current_tile().is_none()
    }

    pub fn meeples_left(&self) -> &[u8] {
        &self.supply[..self.players]
    }

    pub fn turns_played(&self) -> usize {
        self.played.len()
    }

    /// How many of each kind are still to be drawn.
    pub fn tiles_left(&self) -> BTreeMap<Tile, usize> {
        let mut counts = BTreeMap::new();
        self.deck
            .iter()
            .skip(self.drawn + 1)
            .for_each(|&kind| *counts.entry(kind).or_default() += 1);
        counts
    }

    /// Every tile so far that fitted nowhere.
    pub fn discarded(&self) -> Vec<Tile> {
        let was_played = |index| self.played.iter().any(|turn| usize::from(turn.drawn) == index);
        (0..self.drawn).filter(|&index| !was_played(index)).map(|index| self.deck[index]).collect()
    }

    /// The totals so far, with the end scoring once the game is over.
    pub fn scores(&self) -> &[u32] {
        &self.scores[..self.players]
    }

    /// The totals if the game ended now.
    pub fn final_scores(&self) -> Vec<u32> {
        let totals = if self.is_over() { self.scores } else { self.with_end_scoring() };
        totals[..self.players].to_vec()
    }

    fn with_end_scoring(&self) -> [u32; MAX_PLAYERS] {
        let mut totals = self.scores;
        self.map.award_final(|player, points| totals[player as usize] += points as u32);
        totals
    }

    /// The players with the most points, once the game is over.
    pub fn winners(&self) -> Vec<usize> {
        let best = self.scores().iter().max().filter(|_| self.is_over());
        (0..self.players).filter(|&player| Some(&self.scores[player]) == best).collect()
    }

    pub fn history(&self) -> Vec<Turn> {
        let mut undrawn = 0;
        let describe = |(number, turn): (usize, &Played)| {
            let Action { cell, tile, part } = turn.action;
            let drawn = usize::from(turn.drawn);
            Turn {
                player: number % self.players,
                tile: tile.upright(),
                played: Move {
                    rotation: tile.rotation(),
                    square: self.map.grid.square(cell),
                    meeple: part.map(|part| tile.spot_of(part.into())),
                },
                points: turn.points[..self.players].iter().map(|&points| points.into()).collect(),
                discarded: self.deck[std::mem::replace(&mut undrawn, drawn + 1)..drawn].to_vec(),
            }
        };
        self.played.iter().enumerate().map(describe).collect()
    }

    #[inline]
    pub(super) fn mover_has_meeple(&self) -> bool {
        self.supply[self.mover] > 0
    }

    /// Each distinct move once: by placement, first without a meeple and then clockwise.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let Some(drawn) = self.current_tile() else { return moves };
        for Placement { rotation, square } in self.map.legal_placements(drawn) {
            moves.push(Move { rotation, square, meeple: None });
            if let Some(cell) = self.map.grid.find(square).filter(|_| self.mover_has_meeple()) {
                let spots = self.map.free_spots(cell, drawn.rotated(rotation));
                moves.extend(spots.map(|spot| Move { rotation, square, meeple: Some(spot) }));
            }
        }
        moves
    }

    pub fn is_legal(&self, candidate: Move) -> bool {
        self.check(candidate).is_ok()
    }

    pub(super) fn check(&self, Move { rotation, square, meeple }: Move) -> Result<Action, Error> {
        let tile = self.current_tile().ok_or(Error::GameOver)?.rotated(rotation);
        let cell = self.map.cell_for(tile, square)?;
        let part = meeple.map(|spot| self.map.free_part(cell, tile, spot)).transpose()?;
        if part.is_some() && !self.mover_has_meeple() {
            return Err(Error::NoMeepleLeft(self.mover));
        }
        Ok(Action { cell, tile, part: part.map(|part| part as u8) })
    }

    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn play(&mut self, chosen: Move) -> Result<(), Error> {
        self.apply(self.check(chosen)?);
        Ok(())
    }

    #[inline]
    pub(super) fn apply(&mut self, action: Action) {
        self.map.lay(action.cell, action.tile);
        if let Some(part) = action.part {
            self.map.claim(self.mover as PlayerId, part.into());
            self.supply[self.mover] -= 1;
        }
        let mut points = [0; MAX_PLAYERS];
        self.map.award_completed(|player, won| {
            points[player as usize] += won as u16;
            self.scores[player as usize] += won as u32;
        });
        self.map.recover_each(|claim| self.supply[claim.player as usize] += 1);
        self.played.push(Played { action, drawn: self.drawn as u8, points });
        self.mover = if self.mover + 1 == self.players { 0 } else { self.mover + 1 };
        self.drawn += 1;
        self.draw();
    }

    /// Discards until a tile fits, and ends the game with the deck.
    #[inline]
    fn draw(&mut self) {
        while self.current_tile().is_some_and(|tile| !self.map.fits_somewhere(tile)) {
            self.drawn += 1;
        }
        if self.is_over() {
            self.scores = self.with_end_scoring();
        }
    }

    /// The game as it stood after its first `turns` turns.
    pub fn after(&self, turns: usize) -> Self {
        let mut game = Self::start(self.players, self.map.rules, self.deck.clone());
        self.played.iter().take(turns).for_each(|turn| game.apply(turn.action));
        game
    }

    /// Takes back the last move and returns it. Regions cannot be split, so the rest is replayed.
    ///
    /// # Errors
    /// If no move has been played.
    pub fn undo(&mut self) -> Result<Move, Error> {
        let last = self.history().pop().ok_or(Error::NothingToUndo)?;
        *self = self.after(self.played.len() - 1);
        Ok(last.played)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.players, self.map.rules, &self.deck, &self.played)
            == (other.players, other.map.rules, &other.deck, &other.played)
    }
}
