//! The bots. They search over a small trait that both games implement, and decide no rule.
//!
//! A position is judged by a small network that was tuned by self-play. A greedy move is the one
//! that it likes best. A search tries the best few moves on many deals of the hidden tiles, plays on
//! greedily for a little, and drops the worse half of them again and again.

pub mod carcassonne;
mod halving;
mod network;
pub mod self_play;
pub mod tsuro;

pub use halving::{Budget, Search, Verdict};
pub use network::{Networks, Row};

use crate::Random;

/// A game that is being searched. It is made from what the mover can see.
pub trait Node: Clone + Send + Sync {
    type Move: Copy + PartialEq + Send + Sync;

    /// How many more turns of its own a player looks ahead, after the move that is being tried.
    const OWN_TURNS: usize;

    /// How many samples a move's first impression is worth.
    const PRIOR_WEIGHT: f32;

    /// The tuned weights.
    fn networks() -> &'static Networks;

    /// `None` once the game is over.
    fn mover(&self) -> Option<usize>;

    /// Each distinct legal move.
    fn moves(&self, into: &mut Vec<Self::Move>);

    fn play(&mut self, chosen: Self::Move);

    fn undo(&mut self);

    /// Deals the hidden tiles anew. Where they were has no effect.
    fn deal(&mut self, seed: u64, sample: u64);

    /// What the game was worth to a seat, if that is settled.
    fn result(&self, seat: usize) -> Option<f32>;

    /// Describes the game to the networks, for the seat that has just moved and before it sees its
    /// draw. Returns the value to which the rows add theirs.
    fn describe(&mut self, seat: usize, emit: impl FnMut(&Row)) -> f32;
}

/// What the game is worth to the seat that has just moved, or whose result is settled.
fn value<N: Node>(node: &mut N, seat: usize, networks: &Networks) -> f32 {
    node.result(seat).unwrap_or_else(|| {
        let mut sum = 0.0;
        node.describe(seat, |row| sum += networks.value(row)) + sum
    })
}

/// Each legal move with its value to the mover, in the order of [`Node::moves`].
fn rated_moves<N: Node>(node: &mut N, networks: &Networks) -> Vec<(N::Move, f32)> {
    let (mut moves, Some(seat)) = (Vec::new(), node.mover()) else { return Vec::new() };
    node.moves(&mut moves);
    let rate = |chosen| {
        node.play(chosen);
        let worth = value(node, seat, networks);
        node.undo();
        (chosen, worth)
    };
    moves.into_iter().map(rate).collect()
}

fn best<Move>(rated: impl IntoIterator<Item = (Move, f32)>) -> Option<(Move, f32)> {
    rated.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The move that looks best at once. `None` if the game is over.
pub fn greedy<N: Node>(mut node: N, seed: u64) -> Option<N::Move> {
    node.deal(seed, 0);
    Some(best(rated_moves(&mut node, N::networks()))?.0)
}

/// Any legal move. `None` if the game is over.
pub fn random<N: Node>(node: &N, random: &mut Random) -> Option<N::Move> {
    let mut moves = Vec::new();
    node.moves(&mut moves);
    (!moves.is_empty()).then(|| moves[random.below(moves.len())])
}
