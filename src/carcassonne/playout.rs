//! Random play.
//!
//! The order of the choices is part of what a seed means: placements count by rotation and then
//! by cell number, and what to do with a figure as `Choices` lists it, with nothing last.

use super::map::grid::CellId;
use super::position::Action;
use super::setup::shuffle_sorted;
use super::tiles::sort_deck;
use super::{FigureMove, Game, Position, Setup, Tile};
use crate::Random;

impl Position {
    /// Uniform over the distinct placements, then over what can be done with a figure.
    #[inline(always)]
    pub(crate) fn random_action(&self, random: &mut Random) -> Option<Action> {
        let place = self.map().pick_placement(self.current_tile()?, |n| random.below(n))?;
        Some(self.with_random_figure(place, random))
    }

    #[inline(always)]
    fn with_random_figure(&self, (cell, tile): (CellId, Tile), random: &mut Random) -> Action {
        let figure = self.choices(cell, tile).map(|choices| choices.pick(|n| random.below(n)));
        Action { cell, tile, figure: figure.unwrap_or(FigureMove::Pass) }
    }

    /// Plays at random until the game is over. Picking a place also tells whether a tile has one.
    fn play_out(&mut self, random: &mut Random) {
        if self.is_over() {
            return;
        }
        while let Some(place) = self.draw_and(
            #[inline(always)]
            |map, tile| map.pick_placement(tile, |n| random.below(n)),
        ) {
            self.take_turn(self.with_random_figure(place, random));
        }
    }

    /// Puts the tiles still to be drawn in a new order, on which the old one has no effect.
    pub(crate) fn reshuffle(&mut self, random: &mut Random) {
        sort_deck(self.unseen_mut());
        shuffle_sorted(self.unseen_mut(), random);
    }

    /// One way the game could end: the unseen tiles are reshuffled, `first` is played if given,
    /// and the rest is random.
    pub fn playout(&self, first: Option<Action>, random: &mut Random) -> Self {
        let mut position = self.clone();
        position.reserve();
        position.reshuffle(random);
        if let Some(first) = first {
            position.play_unchecked(first);
        }
        position.play_out(random);
        position
    }

    /// The end of the game that a simulation plays with these random choices.
    pub fn simulated(setup: &Setup, random: &mut Random) -> Self {
        let mut position = setup.deal(setup.shuffled_deck(random));
        position.play_out(random);
        position
    }
}

impl Game {
    /// [`Position::simulated`], with its moves.
    pub fn simulated(setup: Setup, random: &mut Random) -> Self {
        let mut game = Self::shuffled(setup, random);
        while let Some(action) = game.position().random_action(random) {
            game.play_unchecked(action);
        }
        game
    }
}
