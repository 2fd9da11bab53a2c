//! A whole game: its set-up, the moves so far, and the position that they have led to.

use std::sync::Arc;

use super::key::TileKey;
use super::position::{Action, BySeat, Journal};
use super::{Award, Error, Move, Position, Setup, Tile};
use crate::Random;

/// A turn that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: usize,
    /// At rotation 0.
    pub tile: Tile,
    /// Spelled as [`Position::legal_moves`] spells it.
    pub played: Move,
    /// By player, without end scoring.
    pub points: Vec<u32>,
    /// The tiles drawn before this one that fitted nowhere.
    pub discarded: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Played {
    action: Action,
    player: u8,
    /// The tile's index in the deck.
    drawn: u16,
    points: BySeat<u32>,
}

#[derive(Clone, Debug)]
pub struct Game {
    setup: Arc<Setup>,
    position: Position,
    played: Vec<Played>,
    journal: Journal,
    /// The key now, and before each turn.
    key: TileKey,
    earlier_keys: Vec<TileKey>,
    /// The deck up to this index is settled, by the moves and by the tiles that a caller named.
    settled: usize,
}

impl Game {
    /// A game with all that the box has left, shuffled.
    pub fn shuffled(setup: Setup, random: &mut Random) -> Self {
        let deck = setup.shuffled_deck(random);
        Self::begin(setup.into(), deck)
    }

    /// A game that draws `tiles` in order.
    ///
    /// # Errors
    /// If there are more of a kind than the box has left.
    pub fn with_deck(setup: Setup, tiles: &[Tile]) -> Result<Self, Error> {
        let deck = setup.checked_deck(tiles)?;
        Ok(Self::begin(setup.into(), deck))
    }

    fn begin(setup: Arc<Setup>, deck: Vec<Tile>) -> Self {
        let position = setup.deal(deck);
        let (key, turns) = (TileKey::new(&position), position.deck().len());
        Self {
            setup,
            position,
            played: Vec::with_capacity(turns),
            journal: Journal::with_capacity(turns),
            key,
            earlier_keys: Vec::with_capacity(turns),
            settled: 0,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn turns_played(&self) -> usize {
        self.played.len()
    }

    /// Every tile so far that fitted nowhere.
    pub fn discarded(&self) -> Vec<Tile> {
        let mut played = self.played.iter().map(|turn| usize::from(turn.drawn)).peekable();
        let skipped = (0..self.position.drawn()).filter(|index| played.next_if_eq(index).is_none());
        skipped.map(|index| self.position.deck()[index]).collect()
    }

    pub fn history(&self) -> Vec<Turn> {
        let mut undrawn = 0;
        let describe = |turn: &Played| {
            let drawn = usize::from(turn.drawn);
            let skipped = std::mem::replace(&mut undrawn, drawn + 1)..drawn;
            Turn {
                player: turn.player.into(),
                tile: turn.action.tile.upright(),
                played: self.position.spell(turn.action),
                points: turn.points[..self.position.players()].to_vec(),
                discarded: self.position.deck()[skipped].to_vec(),
            }
        };
        self.played.iter().map(describe).collect()
    }

    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn play(&mut self, chosen: Move) -> Result<(), Error> {
        self.play_unchecked(self.position.check(chosen)?);
        Ok(())
    }

    pub(crate) fn play_unchecked(&mut self, action: Action) {
        let (player, drawn) = (self.position.current_player() as u8, self.position.drawn());
        let points = self.position.play_noted(action, &mut self.journal);
        self.played.push(Played { action, player, drawn: drawn as u16, points });
        self.earlier_keys.push(self.key);
        self.key.lay(self.position.map().grid().square(action.cell), action.tile);
        self.key.take_from_deck(&self.position.deck()[drawn..self.position.drawn()]);
        self.settled = drawn + 1;
    }

    /// The same for the same position, however it was reached and whatever the deck's hidden order.
    pub fn key(&self) -> u64 {
        self.key.finish(&self.position)
    }

    /// A copy in which the tiles still to be drawn are in a new order.
    pub fn determinized(&self, random: &mut Random) -> Self {
        let mut game = self.clone();
        game.position.reshuffle(random);
        game
    }

    /// Lets this turn's draw be a tile of this kind. What was drawn for the turn by chance goes
    /// back. If the tile fits nowhere it is discarded, and the next is drawn.
    ///
    /// # Errors
    /// If the game is over, or no such tile can be drawn now. Nothing changes then.
    pub fn set_current_tile(&mut self, tile: Tile) -> Result<(), Error> {
        // River tiles that fitted nowhere came before this one in any order, so they stay discarded.
        let unsettled = &self.position.deck()[self.settled..self.position.drawn()];
        let earlier = unsettled.iter().take_while(|own| own.stage() < tile.stage()).count();
        let (mut key, from) = (self.key, self.settled + earlier);
        key.return_to_deck(&self.position.deck()[from..self.position.drawn()]);
        self.position.redraw(from, tile.upright())?;
        key.take_from_deck(&self.position.deck()[from..self.position.drawn()]);
        self.key = key;
        if self.position.drawn() > from {
            self.settled = from + 1;
        }
        Ok(())
    }

    /// How many of this turn's discards stay so when another tile is named.
    pub(super) fn named_discards(&self) -> usize {
        self.settled - self.settled_by_moves()
    }

    /// Restores [`Self::named_discards`], unless the turn has had fewer discards.
    pub(super) fn settle_discards(&mut self, count: usize) -> Option<()> {
        let settled = self.settled_by_moves().checked_add(count)?;
        (settled <= self.position.drawn()).then(|| self.settled = settled)
    }

    fn settled_by_moves(&self) -> usize {
        self.played.last().map_or(0, |turn| usize::from(turn.drawn) + 1)
    }

    /// Calls `visit` with the game as it began, and after each of its first `turns` turns.
    pub fn replay(&self, turns: usize, mut visit: impl FnMut(&Self)) -> Self {
        let mut game = Self::begin(self.setup.clone(), self.position.deck().to_vec());
        visit(&game);
        for turn in self.played.iter().take(turns) {
            game.play_unchecked(turn.action);
            visit(&game);
        }
        game
    }

    /// Takes back the last move and returns it.
    ///
    /// # Errors
    /// If no move has been played.
    pub fn undo(&mut self) -> Result<Move, Error> {
        let last = self.position.spell(self.played.pop().ok_or(Error::NothingToUndo)?.action);
        self.position.undo(&mut self.journal);
        self.key = self.earlier_keys.pop().unwrap_or(self.key);
        self.settled = self.settled_by_moves();
        Ok(last)
    }

    /// The reasons for the last turn's points; before any turn, for the scores at the start.
    pub fn last_awards(&self) -> Vec<Award> {
        if !self.played.is_empty() {
            return self.position.map().turn_awards();
        }
        let scores = (0..).zip(self.setup.scores()).filter(|&(_, &points)| points > 0);
        scores.map(|(player, &points)| Award::at_start(player, points)).collect()
    }

    /// The reasons for the end scoring, if the game ended now.
    pub fn final_awards(&self) -> Vec<Award> {
        let mut awards = self.position.map().final_awards();
        awards.extend(Award::for_goods(self.position.goods()));
        awards
    }

    /// The reasons for all the scores, each with the number of turns played by then. The end
    /// scoring is among them once the game is over, or `as_if_over`.
    pub fn awards(&self, as_if_over: bool) -> Vec<(usize, Award)> {
        let mut awards = Vec::new();
        let mut enter = |game: &Self, more: Vec<Award>| {
            awards.extend(more.into_iter().map(|award| (game.turns_played(), award)));
        };
        self.replay(self.played.len(), |game| enter(game, game.last_awards()));
        if as_if_over || self.position.is_over() {
            enter(self, self.final_awards());
        }
        awards
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.setup, self.position.deck(), &self.played)
            == (&other.setup, other.position.deck(), &other.played)
    }
}
