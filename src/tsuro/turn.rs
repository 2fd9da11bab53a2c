//! One turn: moving, eliminating, drawing and ending.

use std::collections::VecDeque;
use std::fmt::Display;

use super::error::named;
use super::player::check_distinct;
use super::{Board, Color, Error, Player, Tile};

/// Everything on the table between two turns.
#[derive(Clone, Debug)]
pub struct Table<C = Color> {
    pub pile: VecDeque<Tile>,
    /// In order of play; the first is to move.
    pub players: Vec<Player<C>>,
    pub eliminated: Vec<Player<C>>,
    pub board: Board<C>,
}

impl<C: Ord> PartialEq for Table<C> {
    fn eq(&self, other: &Self) -> bool {
        (&self.pile, &self.players, &self.eliminated, &self.board)
            == (&other.pile, &other.players, &other.eliminated, &other.board)
    }
}

impl<C: Ord> Eq for Table<C> {}

/// Plays a tile that has left the first player's hand. Returns the winners if the game is over.
///
/// # Errors
/// If the state has no meaning. The table is unchanged then.
pub fn play_a_turn<C: Clone + Eq + Display>(
    table: &mut Table<C>,
    tile: Tile,
) -> Result<Option<&[Player<C>]>, Error> {
    table.check_players()?;
    if table.players[0].hand.is_full() {
        return Err(Error::MoverHoldsThree(named(&table.players[0].color)));
    }
    let went_out = table.advance(tile)?;
    // A hand-written state may leave the dragon with a player who was out already.
    table.eliminated.iter_mut().for_each(|player| player.has_dragon = false);
    Ok(table.winners(went_out))
}

impl<C: Clone + Eq + Display> Table<C> {
    /// The same table with other names for the players.
    pub(super) fn renamed<D>(&self, rename: impl Fn(&C) -> D) -> Table<D> {
        let all = |players: &[Player<C>]| players.iter().map(|one| one.renamed(&rename)).collect();
        let (players, eliminated) = (all(&self.players), all(&self.eliminated));
        Table { pile: self.pile.clone(), players, eliminated, board: self.board.renamed(&rename) }
    }

    pub(super) fn check_players(&self) -> Result<(), Error> {
        self.players.first().ok_or(Error::NoPlayers)?;
        let everyone = self.players.iter().chain(&self.eliminated);
        check_distinct(everyone.clone().map(|player| &player.color))?;
        let mut dragons = everyone.filter(|player| player.has_dragon);
        if let (Some(a), Some(b)) = (dragons.next(), dragons.next()) {
            return Err(Error::TwoDragons(named(&a.color), named(&b.color)));
        }
        self.players.iter().try_for_each(|player| self.board.facing(&player.color).map(drop))
    }

    /// The turn itself, on a state that makes sense. Returns how many players went out.
    #[inline(always)]
    pub(super) fn advance(&mut self, tile: Tile) -> Result<usize, Error> {
        let at = self.board.facing(&self.players[0].color)?;
        let pawns_went_out = self.board.lay(at.square, tile)?;
        let mut first_to_draw = self.take_dragon().unwrap_or(0);
        let before = self.players.len();
        let mover_stays = !pawns_went_out || self.board.is_in_play(&self.players[0].color);
        if pawns_went_out {
            first_to_draw = self.eliminate(first_to_draw);
        }
        self.deal(first_to_draw);
        if mover_stays {
            (1..self.players.len()).for_each(|place| self.players.swap(place - 1, place));
        }
        Ok(before - self.players.len())
    }

    #[inline]
    fn take_dragon(&mut self) -> Option<usize> {
        self.players.iter_mut().position(|player| std::mem::take(&mut player.has_dragon))
    }

    /// Moves the players whose pawns are out. Returns how many survivors were ahead of `place`,
    /// which is the new place of that player or of the next survivor.
    fn eliminate(&mut self, place: usize) -> usize {
        let stays = |player: &Player<C>| self.board.is_in_play(&player.color);
        let ahead = self.players[..place].iter().filter(|player| stays(player)).count();
        for mut player in self.players.extract_if(.., |player| !stays(player)) {
            self.pile.extend(player.hand.drain(..));
            self.eliminated.push(player);
        }
        ahead
    }

    #[inline]
    fn deal(&mut self, mut place: usize) {
        loop {
            if place == self.players.len() {
                place = 0;
            }
            let Some(player) = self.players.get_mut(place).filter(|player| !player.hand.is_full())
            else {
                return;
            };
            let Some(tile) = self.pile.pop_front() else {
                player.has_dragon = true;
                return;
            };
            player.hand.push(tile);
            place += 1;
        }
    }

    /// The winners, if the turn in which `went_out` players went out has ended the game.
    #[inline]
    pub(super) fn winners(&self, went_out: usize) -> Option<&[Player<C>]> {
        if self.players.is_empty() {
            return Some(&self.eliminated[self.eliminated.len() - went_out..]);
        }
        let over = self.players.len() == 1 || self.board.tile_count() >= Tile::ALL.len();
        over.then_some(&self.players)
    }
}
