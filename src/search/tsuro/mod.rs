//! Tsuro for the bots. A position is worth a player's share of the win.

mod duel;
mod features;
mod inputs;
pub mod network;
mod reasons;

use std::sync::{Arc, LazyLock};

pub use self::reasons::reason;

use self::network::{Networks, Row};
use super::rollout::rollout;
use super::worth::exp;
use super::{Allowance, Ending, Node, Worth};
use crate::Random;
use crate::tsuro::{SeatedGame, Tile};

/// At the least depth: the mover's turns in a rollout, and the tiles of a duel that are solved.
const OWN_TURNS: u64 = 3;
const SOLVED_TILES: usize = 6;

/// By depth, in iterations.
const COSTS: [u64; 9] = [1, 1, 2, 2, 4, 7, 14, 30, 70];

static TUNED: LazyLock<Arc<Networks>> =
    LazyLock::new(|| Networks::parse(include_str!("../weights/tsuro.txt")).into());

#[derive(Clone, Debug)]
pub struct SearchNode {
    /// The game after each move so far. Those past `played` are kept for their memory.
    games: Vec<SeatedGame>,
    played: usize,
    networks: Arc<Networks>,
}

impl SearchNode {
    pub fn new(game: &SeatedGame) -> Self {
        Self::with_networks(game, TUNED.clone())
    }

    pub fn with_networks(game: &SeatedGame, networks: Arc<Networks>) -> Self {
        Self { games: vec![game.clone()], played: 0, networks }
    }

    /// For training: the rows behind a move's rating, each with its weight. The move must not
    /// settle the mover's result.
    pub fn describe(&mut self, tile: Tile, emit: impl FnMut(f32, &Row)) {
        self.play(tile);
        self.rows(emit);
        self.undo();
    }

    fn now(&self) -> &SeatedGame {
        &self.games[self.played]
    }

    /// The rows of the move that was just played. They add up to the log of its odds of a win.
    fn rows(&self, emit: impl FnMut(f32, &Row)) {
        let kept = self.games[self.played - 1].table.players[0].hand.len() - 1;
        features::describe(&self.now().table, kept, emit);
    }
}

impl Node for SearchNode {
    type Move = Tile;

    const PRIOR_WEIGHT: f64 = 3.0;
    const DOUBT: f64 = 0.06;

    fn mover(&self) -> Option<usize> {
        self.now().to_move()
    }

    fn moves(&self) -> Vec<Tile> {
        self.now().legal_moves()
    }

    fn play(&mut self, tile: Tile) {
        self.played += 1;
        match self.games.get_disjoint_mut([self.played - 1, self.played]) {
            Ok([before, after]) => after.clone_from(before),
            Err(_) => self.games.push(self.games[self.played - 1].clone()),
        }
        self.games[self.played].play_unchecked(tile);
    }

    fn undo(&mut self) {
        self.played -= 1;
    }

    fn deal(&mut self, seed: u64, deal: u64) {
        self.games[self.played].reshuffle(&mut Random::new(seed, deal));
    }

    #[inline]
    fn result(&self, seat: usize) -> Option<Worth> {
        let game = self.now();
        if game.to_move().is_some() {
            return (!game.table.board.is_in_play(&(seat as u8))).then(Worth::default);
        }
        let has_won = game.winning_seats().any(|winner| winner == seat);
        Some(Worth::of_share(if has_won { 1.0 / game.winning_seats().count() as f64 } else { 0.0 }))
    }

    fn is_settled_by(&mut self, tile: Tile) -> bool {
        let seat = self.mover().unwrap_or_default();
        self.play(tile);
        let is_settled = self.result(seat).is_some();
        self.undo();
        is_settled
    }

    fn rate(&mut self, mut visit: impl FnMut(Tile, Worth)) {
        let Some(seat) = self.mover() else { return };
        for tile in self.now().legal_faces() {
            self.play(tile);
            let worth = self.result(seat).unwrap_or_else(|| {
                let mut log_odds = 0.0;
                self.rows(|weight, row| log_odds += weight * self.networks.value(row));
                Worth::of_share(1.0 / (1.0 + exp(-f64::from(log_odds))))
            });
            self.undo();
            visit(tile, worth);
        }
    }

    fn ratings_an_iteration(&self) -> f64 {
        2.0
    }

    /// It rises at deal 8, and then about each time that the deals double.
    fn depth(deal: u64) -> u32 {
        (deal / 8 + 1).ilog2().min(COSTS.len() as u32 - 1)
    }

    fn cost(depth: u32) -> u64 {
        COSTS[depth as usize]
    }

    /// Each step adds a turn to the rollout, and a tile to the ending that is solved.
    fn look_ahead(&mut self, first: Tile, depth: u32) -> Worth {
        let solved = |node: &mut Self, seat| node.duel_within(SOLVED_TILES + depth as usize, seat);
        rollout(self, first, OWN_TURNS + u64::from(depth), solved)
    }

    /// With the pile gone, each of two players can tell the other's hand.
    fn ending(&self) -> Option<Ending> {
        let table = &self.now().table;
        let tiles_left = Tile::ALL.len() - table.board.tile_count();
        let is_open = table.pile.is_empty() && table.players.len() == 2 || tiles_left == 1;
        is_open.then_some(Ending { iterations: 0.0, is_promised: true })
    }

    fn solve(&mut self, first: Tile, _: &Allowance<'_>) -> Option<Worth> {
        let seat = self.mover()?;
        self.play(first);
        let worth = self.result(seat).or_else(|| self.duel_within(Tile::ALL.len(), seat));
        self.undo();
        worth
    }
}
