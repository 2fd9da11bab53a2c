//! Random play.
//!
//! The order of the choices is part of what a seed means: placements count by rotation and then
//! by cell number, and meeple choices by part, with "no meeple" last.

use arrayvec::ArrayVec;

use super::game::{Action, DECK_SIZE};
use super::map::frontier::cell_at;
use super::{Error, Game, Move, Tile};
use crate::Random;
use crate::bits::nth_one;

/// The start tile makes five cells and each later tile at most three.
const MAX_WORDS: usize = (5 + 3 * DECK_SIZE).div_ceil(64);

impl Game {
    /// Uniform over the distinct placements, then over the free regions and "no meeple".
    #[inline]
    fn random_action(&self, drawn: Tile, random: &mut Random) -> Action {
        let mut words = ArrayVec::<(u64, u16, u8, Tile), { 4 * MAX_WORDS }>::new();
        let mut total = 0;
        for (_, tile) in drawn.rotations() {
            for (index, word) in self.map.frontier.fitting_words(tile).enumerate() {
                words.push((word, total, index as u8, tile));
                total += word.count_ones() as u16;
            }
        }
        let pick = random.below(total.into()) as u16;
        let holder = words.iter().rfind(|&&(_, before, ..)| before <= pick);
        let &(word, before, index, tile) = holder.expect("the current tile fits somewhere");
        let cell = cell_at(index.into(), nth_one(word, usize::from(pick - before)));

        let mut part = None;
        if self.mover_has_meeple() {
            let free = self.map.openings(cell, tile).free;
            let count = free.count_ones() as usize;
            let pick = random.below(count + 1);
            part = (pick < count).then(|| nth_one(free, pick) as u8);
        }
        Action { cell, tile, part }
    }

    /// Plays at random until the game is over.
    pub fn play_out(&mut self, random: &mut Random) {
        while let Some(drawn) = self.current_tile() {
            self.apply(self.random_action(drawn, random));
        }
    }

    /// One way the game could end: the unseen tiles are reshuffled, `first` is played if given,
    /// and the rest is random. The real order of the deck has no effect.
    ///
    /// # Errors
    /// If `first` is illegal.
    pub fn playout(&self, first: Option<Move>, random: &mut Random) -> Result<Self, Error> {
        let mut game = self.clone();
        game.map.reserve(self.deck.len() - self.drawn);
        if let Some(unseen) = game.deck.get_mut(self.drawn + 1..) {
            unseen.sort_unstable();
            random.shuffle(unseen);
        }
        if let Some(first) = first {
            game.play(first)?;
        }
        game.play_out(random);
        Ok(game)
    }

    /// The finished game that a simulation plays with these random choices.
    ///
    /// # Errors
    /// If there are not 2 to 5 players.
    pub fn simulated(
        players: i64,
        rules: super::Rules,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let mut game = Self::shuffled(players, rules, random)?;
        game.play_out(random);
        Ok(game)
    }
}
