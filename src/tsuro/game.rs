//! A whole game with named players and checked moves.

use std::sync::Arc;

use super::error::named;
use super::legality::Verdict;
use super::seated::Seat;
use super::setup::{Deal, Start};
use super::{Board, Color, Error, Player, Position, SeatedGame, Table, Tile};
use crate::Random;

/// A turn that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub color: Color,
    pub tile: Tile,
    pub eliminated: Vec<Color>,
}

/// A move, with the game as it stood before it. Copies of a game share their past.
#[derive(Clone, Debug)]
struct Played {
    before: Game,
    tile: Tile,
}

#[derive(Clone, Debug)]
pub struct Game {
    colors: Arc<[Color]>,
    start: Arc<Start>,
    now: SeatedGame,
    last: Option<Arc<Played>>,
}

impl Game {
    /// Deals a game. `random` picks the start marks and the pile where they are not given.
    ///
    /// # Errors
    /// Unless there are 2 to 8 different colours, each on its own start mark, and the 35 tiles.
    pub fn new(
        colors: Vec<Color>,
        starts: Option<&[(Color, Position)]>,
        pile: Option<&[Tile]>,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let deal = Deal::new(&colors, starts, pile, random)?;
        Ok(Self::begin(colors.into(), Start::Deal(deal)))
    }

    /// Goes on from a table. The seats go to the players in order of play, then to those who are out.
    ///
    /// # Errors
    /// If no game could look like that.
    pub fn from_position(table: &Table) -> Result<Self, Error> {
        let (colors, table) = table.seated()?;
        Ok(Self::begin(colors.into(), Start::Position(table.into())))
    }

    pub(super) fn begin(colors: Arc<[Color]>, start: Start) -> Self {
        Self { colors, now: start.begin(), start: start.into(), last: None }
    }

    /// Every colour, in seat order.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    pub(super) fn start(&self) -> &Start {
        &self.start
    }

    pub fn seated(&self) -> &SeatedGame {
        &self.now
    }

    fn color(&self, seat: Seat) -> Color {
        self.colors[usize::from(seat)].clone()
    }

    fn player(&self, player: &Player<Seat>) -> Player {
        player.renamed(|&seat| self.color(seat))
    }

    fn each_player(&self, players: &[Player<Seat>]) -> Vec<Player> {
        players.iter().map(|player| self.player(player)).collect()
    }

    pub fn pile(&self) -> Vec<Tile> {
        self.now.table.pile.iter().copied().collect()
    }

    /// The players in play; the first is to move.
    pub fn players(&self) -> Vec<Player> {
        self.each_player(&self.now.table.players)
    }

    pub fn eliminated(&self) -> Vec<Player> {
        self.each_player(&self.now.table.eliminated)
    }

    /// Empty until the game is over.
    pub fn winners(&self) -> Vec<Player> {
        self.each_player(self.now.winners().unwrap_or_default())
    }

    pub fn board(&self) -> Board {
        self.now.table.board.renamed(|&seat| self.color(seat))
    }

    /// `None` once the game is over.
    pub fn current_player(&self) -> Option<Player> {
        self.now.mover().map(|mover| self.player(mover))
    }

    pub fn is_over(&self) -> bool {
        self.now.winners().is_some()
    }

    /// The game as it began, and after each of its turns.
    pub fn steps(&self) -> Vec<&Self> {
        let back = std::iter::successors(Some(self), |game| Some(&game.last.as_ref()?.before));
        let mut steps: Vec<&Self> = back.collect();
        steps.reverse();
        steps
    }

    /// The tiles that were played, in order.
    pub fn moves(&self) -> Vec<Tile> {
        self.steps().into_iter().filter_map(|game| Some(game.last.as_ref()?.tile)).collect()
    }

    pub fn last_turn(&self) -> Option<Turn> {
        let (Played { before, tile }, out) = (&**self.last.as_ref()?, &self.now.table.eliminated);
        Some(Turn {
            color: self.color(before.now.mover()?.color),
            tile: *tile,
            eliminated: out[out.len() - self.now.went_out..]
                .iter()
                .map(|one| self.color(one.color))
                .collect(),
        })
    }

    pub fn history(&self) -> Vec<Turn> {
        self.steps().into_iter().filter_map(Self::last_turn).collect()
    }

    /// # Errors
    /// If the move is illegal.
    pub fn check(&self, tile: Tile) -> Result<(), Error> {
        let mover = self.now.mover().ok_or(Error::GameOver)?;
        let name = || named(&self.color(mover.color));
        match self.now.judge(tile) {
            Verdict::Legal => Ok(()),
            Verdict::NotInHand => Err(Error::NotInHand(name(), tile)),
            Verdict::SelfElimination => Err(Error::SelfElimination(name(), tile)),
        }
    }

    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn play(&mut self, tile: Tile) -> Result<(), Error> {
        self.check(tile).map(|()| self.play_unchecked(tile))
    }

    /// Plays a tile that the mover holds.
    pub(crate) fn play_unchecked(&mut self, tile: Tile) {
        self.last = Some(Arc::new(Played { before: self.clone(), tile }));
        self.now.play_unchecked(tile);
    }

    /// Takes back the last move and returns it.
    ///
    /// # Errors
    /// If no move has been played.
    pub fn undo(&mut self) -> Result<Tile, Error> {
        let Played { before, tile } =
            Arc::unwrap_or_clone(self.last.take().ok_or(Error::NothingToUndo)?);
        *self = before;
        Ok(tile)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.colors, &self.start, self.moves()) == (&other.colors, &other.start, other.moves())
    }
}
