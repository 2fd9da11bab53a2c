//! Random play.
//!
//! The order of the choices is part of what a seed means: faces count by their tile's place in
//! the hand and then clockwise, and an illegal one is set aside and the choice made again.

use super::seated::Setup;
use super::{Error, Game, SeatedGame, Tile, legal_play};
use crate::Random;

impl SeatedGame {
    /// The finished game that a simulation plays with these random choices.
    ///
    /// # Errors
    /// If there are not 2 to 8 players.
    pub fn simulated(players: i64, random: &mut Random) -> Result<Self, Error> {
        let mut game = Self::deal(Setup::random(players, random)?)?;
        game.play_out(random)?;
        Ok(game)
    }

    /// Plays uniformly over the distinct legal faces until the game is over.
    fn play_out(&mut self, random: &mut Random) -> Result<(), Error> {
        while let Some(mover) = self.mover() {
            // Dealing goes round in order of play, so the mover has a tile while anyone has.
            let mut faces = mover.faces();
            let tile = loop {
                let face = faces.swap_remove(random.below(faces.as_slice().len()));
                if legal_play(mover, &self.table.board, face)? {
                    break face;
                }
            };
            self.apply(tile)?;
        }
        Ok(())
    }

    /// Deals the pile and the other players' hands anew, keeping their sizes.
    fn reshuffle_unseen(&mut self, random: &mut Random) {
        let hands = self.table.players.iter_mut().skip(1).flat_map(|player| &mut player.hand);
        let places: Vec<&mut Tile> = hands.chain(&mut self.table.pile).collect();
        let kinds = places.iter().fold(0_u64, |kinds, tile| kinds | 1 << tile.kind());
        let mut unseen: Vec<Tile> = crate::bits::ones(kinds).map(|kind| Tile::ALL[kind]).collect();
        random.shuffle(&mut unseen);
        places.into_iter().zip(unseen).for_each(|(place, tile)| *place = tile);
    }
}

impl Game {
    /// One way the game could end: the tiles that the mover cannot see are reshuffled, `first`
    /// is played if given, and the rest is random. Where those tiles really are has no effect.
    ///
    /// # Errors
    /// If `first` is illegal.
    pub fn playout(&self, first: Option<Tile>, random: &mut Random) -> Result<SeatedGame, Error> {
        let mut game = self.seated.clone();
        game.reshuffle_unseen(random);
        if let Some(first) = first {
            self.check(first)?;
            game.apply(first)?;
        }
        game.play_out(random)?;
        Ok(game)
    }

    /// [`SeatedGame::simulated`], with the usual colours.
    ///
    /// # Errors
    /// If there are not 2 to 8 players.
    pub fn simulated(players: i64, random: &mut Random) -> Result<Self, Error> {
        let seated = SeatedGame::simulated(players, random)?;
        Ok(Self { colors: super::Color::usual(seated.setup.starts.len()).into(), seated })
    }
}
