//! Tsuro for the bots. A position is worth a player's share of the win.

mod features;

use std::sync::LazyLock;

use super::{Networks, Node, Row};
use crate::Random;
use crate::tsuro::{SeatedGame, Tile};

#[derive(Clone, Debug)]
pub struct SearchNode {
    /// The game after each move so far. Those past `depth` are kept for their memory.
    games: Vec<SeatedGame>,
    depth: usize,
}

impl SearchNode {
    pub fn new(game: &SeatedGame) -> Self {
        Self { games: vec![game.clone()], depth: 0 }
    }

    fn now(&self) -> &SeatedGame {
        &self.games[self.depth]
    }
}

impl Node for SearchNode {
    type Move = Tile;

    const OWN_TURNS: usize = 3;
    const PRIOR_WEIGHT: f32 = 8.0;

    fn networks() -> &'static Networks {
        static TUNED: LazyLock<Networks> = LazyLock::new(|| {
            Networks::parse(include_str!("../weights/tsuro.txt"), features::NETWORKS)
                .expect("the weights are whole")
        });
        &TUNED
    }

    fn mover(&self) -> Option<usize> {
        self.now().to_move()
    }

    fn moves(&self, into: &mut Vec<Tile>) {
        into.extend(self.now().legal_moves());
    }

    fn play(&mut self, tile: Tile) {
        self.depth += 1;
        match self.games.get_disjoint_mut([self.depth - 1, self.depth]) {
            Ok([before, after]) => after.clone_from(before),
            Err(_) => self.games.push(self.games[self.depth - 1].clone()),
        }
        self.games[self.depth].play_unchecked(tile);
    }

    fn undo(&mut self) {
        self.depth -= 1;
    }

    fn deal(&mut self, seed: u64, sample: u64) {
        self.games[self.depth].reshuffle(&mut Random::new(seed, sample));
    }

    fn result(&self, seat: usize) -> Option<f32> {
        let game = self.now();
        if game.to_move().is_some() {
            return (!game.table.board.is_in_play(&(seat as u8))).then_some(0.0);
        }
        let has_won = game.winning_seats().any(|winner| winner == seat);
        Some(if has_won { 1.0 / game.winning_seats().count() as f32 } else { 0.0 })
    }

    fn describe(&mut self, _seat: usize, emit: impl FnMut(&Row)) -> f32 {
        let kept = self.games[self.depth - 1].table.players[0].hand.len() - 1;
        features::describe(&self.now().table, kept, emit);
        1.0 / self.now().table.players.len() as f32
    }
}
