//! The bots. They search over a small trait that both games implement, and decide no rule.
//!
//! A position is judged by small networks that were trained by self-play. A greedy move is the one
//! that they like best. A search solves an ending if it can. Otherwise it tries the best few moves
//! on many deals of the hidden tiles, and drops the worse half of them again and again.

pub mod carcassonne;
mod clock;
mod halving;
mod inputs;
mod rollout;
pub mod tsuro;
mod worth;

pub use clock::{Allowance, Budget, Clock};
pub use halving::{Rating, Settings, search};
pub use rollout::play_out;
pub use worth::{CHANCE_A_POINT, Worth};

use crate::Random;

/// What it takes to solve a position.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// A guess at the work.
    pub iterations: f64,
    /// Whether a search of 1,000 iterations solves it, whatever the work.
    pub is_promised: bool,
}

/// A game that is being searched. It is made from what the mover can see.
pub trait Node: Clone + Send + Sync {
    type Move: Copy + PartialEq + Send + Sync;

    /// How many deals a move's first impression is worth.
    const PRIOR_WEIGHT: f64;

    /// How far a loss is commonly off after any number of short rollouts. A first impression is off
    /// by about twice as much again.
    const DOUBT: f64;

    /// `None` once the game is over.
    fn mover(&self) -> Option<usize>;

    /// Each distinct legal move.
    fn moves(&self) -> Vec<Self::Move>;

    fn play(&mut self, chosen: Self::Move);

    fn undo(&mut self);

    /// Deals the hidden tiles anew. Where they were has no effect.
    fn deal(&mut self, seed: u64, deal: u64);

    /// What the game was worth to a seat, if that is settled.
    fn result(&self, seat: usize) -> Option<Worth>;

    /// Whether a move settles the mover's result, whatever is hidden.
    fn is_settled_by(&mut self, chosen: Self::Move) -> bool;

    /// Calls `visit` with each legal move, and what it looks worth before the mover's next draw.
    fn rate(&mut self, visit: impl FnMut(Self::Move, Worth));

    /// The same for a turn of a look ahead, where moves that promise little may be left out.
    fn rate_quickly(&mut self, visit: impl FnMut(Self::Move, Worth)) {
        self.rate(visit);
    }

    /// How many times as long as [`rate`](Self::rate) an iteration takes, roughly.
    fn ratings_an_iteration(&self) -> f64;

    /// How deep a search looks into its deal of this number, from 0. A deeper look is less biased,
    /// but noisier and dearer, so it pays only once there are enough deals. Each game's pace was set
    /// by measuring the squared bias that a level removes, and the variance that it adds to a deal.
    fn depth(deal: u64) -> u32;

    /// How many iterations a look so deep counts for.
    fn cost(depth: u32) -> u64;

    /// What a move is worth to the mover on the present deal, looking so deep.
    fn look_ahead(&mut self, first: Self::Move, depth: u32) -> Worth;

    /// `None` where a player knows something that the mover does not, or the end is far off.
    fn ending(&self) -> Option<Ending>;

    /// What a move of an [`ending`](Self::ending) is worth under best play. `None` if the
    /// allowance runs out.
    fn solve(&mut self, first: Self::Move, allowance: &Allowance<'_>) -> Option<Worth>;
}

/// Keeps the best of the moves that it is shown. The first of equals is taken.
fn keeping_best<Move: Copy>(best: &mut Option<(Move, Worth)>) -> impl FnMut(Move, Worth) {
    |chosen, worth| {
        if best.is_none_or(|(_, top)| worth.utility() > top.utility()) {
            *best = Some((chosen, worth));
        }
    }
}

/// The move that a look ahead expects, and its worth. `None` if the game is over.
fn quick_favourite<N: Node>(node: &mut N) -> Option<(N::Move, Worth)> {
    let mut best = None;
    node.rate_quickly(keeping_best(&mut best));
    best
}

/// The move that looks best at once. `None` if the game is over.
pub fn greedy<N: Node>(mut node: N, seed: u64) -> Option<N::Move> {
    let mut best = None;
    node.deal(seed, 0);
    node.rate(keeping_best(&mut best));
    Some(best?.0)
}

/// Any legal move. `None` if the game is over.
pub fn random<N: Node>(node: &N, random: &mut Random) -> Option<N::Move> {
    let moves = node.moves();
    (!moves.is_empty()).then(|| moves[random.below(moves.len())])
}
