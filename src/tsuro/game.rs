//! A whole game with named players and checked moves.

use std::sync::Arc;

use super::error::named;
use super::legality::Verdict;
use super::seated::Seat;
use super::setup::{Deal, Start};
use super::{Board, Color, Error, Player, Position, SeatedGame, Square, Table, Tile};
use crate::Random;
use crate::key::Key;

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
    /// The part of the key that stands for the tiles on the board.
    board_key: u64,
    last: Option<Arc<Played>>,
}

fn laid_key(square: Square, tile: Tile) -> u64 {
    Key::default().with((square.index() << 8 | tile.index()) as u64).0
}

/// A hand counts as a set, whatever its order and rotations.
fn hand_key(player: &Player<Seat>) -> u64 {
    player
        .hand
        .iter()
        .fold(u64::from(player.has_dragon) << 63, |kinds, tile| kinds | 1 << tile.kind())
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
        let now = start.begin();
        let board_key =
            now.table.board.tiles().fold(0, |key, (square, tile)| key ^ laid_key(square, tile));
        Self { colors, now, board_key, start: start.into(), last: None }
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
            Verdict::Safe | Verdict::ForcedLoss => Ok(()),
            Verdict::NotInHand => Err(Error::NotInHand(name(), tile)),
            Verdict::AvoidableLoss => Err(Error::SelfElimination(name(), tile)),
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
        let faced = self.now.mover().and_then(|mover| self.now.table.board.pawn(&mover.color));
        self.board_key ^= faced.map_or(0, |at| laid_key(at.square, tile));
        self.now.play_unchecked(tile);
    }

    /// Moves a tile of the pile to its top, in whatever rotation it is given.
    ///
    /// # Errors
    /// If the game is over, or the tile is not in the pile. Nothing changes then.
    pub fn set_next_draw(&mut self, tile: Tile) -> Result<(), Error> {
        self.now.mover().ok_or(Error::GameOver)?;
        let pile = self.now.table.pile.make_contiguous();
        let index = pile.iter().position(|own| own.same_tile(tile));
        pile[..=index.ok_or(Error::NotInPile(tile))?].rotate_right(1);
        Ok(())
    }

    /// Each pile that [`set_next_draw`](Self::set_next_draw) changed, after how many moves.
    pub(super) fn reordered_piles(&self) -> Vec<(usize, Vec<Tile>)> {
        let (mut expected, moves, mut piles) = (self.start.begin(), self.moves(), Vec::new());
        for (played, step) in self.steps().into_iter().enumerate() {
            if expected.table.pile != step.now.table.pile {
                piles.push((played, step.pile()));
                expected.clone_from(&step.now);
            }
            if let Some(&tile) = moves.get(played) {
                expected.play_unchecked(tile);
            }
        }
        piles
    }

    /// Puts the pile in this order.
    ///
    /// # Errors
    /// Unless those are the pile's tiles.
    pub(super) fn reorder_pile(&mut self, order: &[Tile]) -> Result<(), Error> {
        order.iter().rev().try_for_each(|&tile| self.set_next_draw(tile))?;
        let is_whole =
            self.now.table.pile.iter().map(|own| own.kind()).eq(order.iter().map(|own| own.kind()));
        is_whole.then_some(()).ok_or(Error::NotThePile(self.now.table.pile.len()))
    }

    /// The same for the same board, hands and order of play. The order of the pile does not count.
    pub fn key(&self) -> u64 {
        Key(self.seen_key()).with_all(self.now.table.players.iter().map(hand_key)).0
    }

    /// As [`key`](Self::key), of what the mover can see.
    pub fn seen_key(&self) -> u64 {
        let (table, now) = (&self.now.table, &self.now);
        let pawn = |player: &Player<Seat>| {
            let place = table
                .board
                .pawn(&player.color)
                .map_or(0, |at| at.square.index() << 3 | at.port.index());
            (place << 8) as u64 | u64::from(player.color)
        };
        let winners = now.winning_seats().fold(0, |seats, seat| seats | 1 << seat);
        let key = Key(self.board_key).with(now.seat_count() as u64).with(winners);
        key.with_all(table.players.iter().map(pawn)).with(now.mover().map_or(0, hand_key)).0
    }

    /// A copy in which the pile and the other players' hands are dealt anew. Its moves are the same,
    /// from a start with those tiles exchanged.
    pub fn determinized(&self, random: &mut Random) -> Self {
        if self.is_over() {
            return self.clone();
        }
        let (mut old, mut new) = (self.now.clone(), self.now.clone());
        new.reshuffle(random);
        let mut exchanged = [None; Tile::ALL.len()];
        old.unseen().zip(new.unseen()).for_each(|(old, new)| exchanged[old.kind()] = Some(*new));
        let exchange = |tile: Tile| exchanged[tile.kind()].unwrap_or(tile);
        let mut start = Start::clone(&self.start);
        start.loose_tiles().into_iter().for_each(|tile| *tile = exchange(*tile));
        let (mut game, mut moves) =
            (Self::begin(self.colors.clone(), start), self.moves().into_iter());
        for step in self.steps() {
            game.now.table.pile = step.now.table.pile.iter().copied().map(exchange).collect();
            moves.next().into_iter().for_each(|tile| game.play_unchecked(tile));
        }
        game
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
            && self.reordered_piles() == other.reordered_piles()
    }
}
