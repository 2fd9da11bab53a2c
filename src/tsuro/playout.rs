//! Random play.
//!
//! The order of the choices is part of what a seed means: faces count by their tile's place in
//! the hand and then clockwise, and an illegal one is set aside and the choice made again.

use super::legality::is_needless_loss;
use super::seated::sound;
use super::setup::{Deal, Start};
use super::{Color, Game, SeatedGame, Tile};
use crate::Random;
use crate::bits::ones;

impl SeatedGame {
    /// The start of the game that [`Game::new`] deals to 2 to 8 players with these random choices.
    pub(crate) fn dealt(players: usize, random: &mut Random) -> Self {
        Deal::random(players, random).begin()
    }

    /// The finished game that a simulation of 2 to 8 players plays with these random choices.
    pub fn simulated(players: usize, random: &mut Random) -> Self {
        let mut game = Self::dealt(players, random);
        game.play_out(random);
        game
    }

    /// Uniform over the distinct legal faces.
    #[inline(always)]
    pub(crate) fn random_move(&self, random: &mut Random) -> Option<Tile> {
        let (mover, board) = (self.mover()?, &self.table.board);
        let (mut faces, at) = (mover.faces(), sound(board.facing(&mover.color)));
        loop {
            let face = faces.swap_remove(random.below(faces.as_slice().len()));
            if !sound(is_needless_loss(mover, board, at, face)) {
                return Some(face);
            }
        }
    }

    fn play_out(&mut self, random: &mut Random) {
        while let Some(tile) = self.random_move(random) {
            self.play_unchecked(tile);
        }
    }

    /// The other players' hands and the pile.
    pub(super) fn unseen(&mut self) -> impl Iterator<Item = &mut Tile> {
        let hands = self.table.players.iter_mut().skip(1).flat_map(|player| &mut player.hand);
        hands.chain(&mut self.table.pile)
    }

    /// Deals the unseen tiles anew. Where they really are has no effect.
    pub(crate) fn reshuffle(&mut self, random: &mut Random) {
        let kinds = self.unseen().fold(0_u64, |kinds, tile| kinds | 1 << tile.kind());
        let mut tiles = Tile::ALL;
        let tiles = &mut tiles[..kinds.count_ones() as usize];
        tiles.iter_mut().zip(ones(kinds)).for_each(|(tile, kind)| *tile = Tile::ALL[kind]);
        random.shuffle(tiles);
        self.unseen().zip(tiles).for_each(|(place, tile)| *place = *tile);
    }

    /// One way the game could end: the unseen tiles are reshuffled, the legal move `first` is
    /// played if given, and the rest is random.
    pub fn playout(&self, first: Option<Tile>, random: &mut Random) -> Self {
        let mut game = self.clone();
        game.reshuffle(random);
        if let Some(first) = first {
            game.play_unchecked(first);
        }
        game.play_out(random);
        game
    }
}

impl Game {
    /// [`SeatedGame::dealt`], with the usual colours.
    pub(crate) fn dealt(players: usize, random: &mut Random) -> Self {
        Self::begin(Color::usual(players).into(), Start::Deal(Deal::random(players, random)))
    }

    /// [`SeatedGame::simulated`], with the usual colours and its moves.
    pub fn simulated(players: usize, random: &mut Random) -> Self {
        let mut game = Self::dealt(players, random);
        while let Some(tile) = game.seated().random_move(random) {
            game.play_unchecked(tile);
        }
        game
    }
}
