//! The search: sequential halving over the mover's moves, with short greedy rollouts.
//!
//! All the moves are tried on the same deals, so luck cancels out when they are compared.

use std::time::{Duration, Instant};

use super::{Node, best, rated_moves, value};
use crate::parallel::share_out;

/// Threads are started for each batch, so a batch must be worth that.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// When to stop: at whichever comes first. An iteration is one rollout.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    pub iterations: Option<u64>,
}

/// A move, and what it is thought to be worth to the mover.
#[derive(Clone, Copy, Debug)]
pub struct Verdict<Move> {
    pub chosen: Move,
    pub value: f32,
    pub samples: u64,
}

#[derive(Clone, Copy, Debug)]
struct Candidate<Move> {
    chosen: Move,
    /// The first impression, weighted, and then each sample.
    total: f64,
    samples: u64,
    /// Once it is dropped: how far it was behind the leader, on the deals that both had.
    behind: f32,
}

pub struct Search<N: Node> {
    /// One for each thread.
    nodes: Vec<N>,
    seed: u64,
    budget: Budget,
    began: Instant,
    /// The live ones come first.
    candidates: Vec<Candidate<N::Move>>,
    live: usize,
    /// How many were live at first.
    width: usize,
    /// A move that is tried to the end, however it does.
    kept: Option<N::Move>,
    iterations: u64,
}

/// What a move is worth to the mover on one deal.
fn rollout<N: Node>(node: &mut N, first: N::Move, seed: u64, sample: u64) -> f32 {
    let (Some(seat), networks) = (node.mover(), N::networks()) else { return 0.0 };
    node.deal(seed, sample);
    node.play(first);
    let (mut played, mut own_turns) = (1, 0);
    let worth = loop {
        let Some(mover) = node.mover().filter(|_| node.result(seat).is_none()) else {
            break value(node, seat, networks);
        };
        let (chosen, worth) = best(rated_moves(node, networks)).expect("the mover has a move");
        own_turns += usize::from(mover == seat);
        if own_turns == N::OWN_TURNS {
            break worth;
        }
        node.play(chosen);
        played += 1;
    };
    (0..played).for_each(|_| node.undo());
    worth
}

impl<N: Node> Search<N> {
    /// The game must not be over. With a move to keep, the search goes on even if it is the only one.
    pub fn new(
        mut node: N,
        budget: Budget,
        seed: u64,
        threads: usize,
        kept: Option<N::Move>,
    ) -> Self {
        let began = Instant::now();
        node.deal(seed, 0);
        let candidate = |(chosen, worth): (_, f32)| Candidate {
            chosen,
            total: (worth * N::PRIOR_WEIGHT).into(),
            samples: 0,
            behind: 0.0,
        };
        let candidates: Vec<_> =
            rated_moves(&mut node, N::networks()).into_iter().map(candidate).collect();
        // A rollout takes about as long as rating the moves of two turns for each of its own.
        let each = began.elapsed().max(Duration::from_micros(1)) * 2 * N::OWN_TURNS as u32;
        let in_time = budget.time.map(|time| (time.div_duration_f64(each) * threads as f64) as u64);
        let rollouts = budget.iterations.into_iter().chain(in_time).min().unwrap_or(0);
        let width = (rollouts.isqrt() as usize * 2 / 3).max(2).min(candidates.len());
        let (nodes, live) = (vec![node; threads], candidates.len());
        let mut search =
            Self { nodes, seed, budget, began, candidates, live, width, kept, iterations: 0 };
        search.narrow(width);
        search
    }

    fn mean(candidate: &Candidate<N::Move>) -> f32 {
        (candidate.total / (f64::from(N::PRIOR_WEIGHT) + candidate.samples as f64)) as f32
    }

    /// Drops all but the best `count` of the live moves, and the one that is kept.
    fn narrow(&mut self, count: usize) {
        let live = &mut self.candidates[..self.live];
        live.sort_by(|a, b| b.total.total_cmp(&a.total));
        let Some(leader) = live.first().map(Self::mean) else { return };
        live.iter_mut().for_each(|candidate| candidate.behind = leader - Self::mean(candidate));
        self.live = count.min(live.len());
        if let Some(kept) = live[self.live..].iter().position(|one| Some(one.chosen) == self.kept) {
            live[self.live..=self.live + kept].rotate_right(1);
            self.live += 1;
        }
    }

    /// How much of the budget has gone, from 0 to 1.
    fn spent(&self) -> f64 {
        let time = self.budget.time.map_or(0.0, |time| self.began.elapsed().div_duration_f64(time));
        self.budget.iterations.map_or(time, |most| time.max(self.iterations as f64 / most as f64))
    }

    /// The rounds share the budget equally, and the last has two moves.
    fn rounds(&self) -> u32 {
        self.width.next_power_of_two().ilog2().max(1)
    }

    /// Searches for about this long. Returns whether the search is done.
    pub fn advance(&mut self, slice: Duration) -> bool {
        let (began, mut batch) = (Instant::now(), 1);
        while self.spent() < 1.0 && (self.live > 1 || self.kept.is_some()) {
            if began.elapsed() >= slice {
                return false;
            }
            let round = (self.spent() * f64::from(self.rounds())) as u32;
            self.narrow(self.width.div_ceil(1 << round).max(2));
            let batch_began = Instant::now();
            self.sample(batch.min(self.samples_left_in(round)));
            if self.nodes.len() > 1 && batch_began.elapsed() < BATCH_TIME {
                batch *= 2;
            }
        }
        true
    }

    /// A round of iterations ends at the same sample however they are batched, so that the choice
    /// does not depend on the threads.
    fn samples_left_in(&self, round: u32) -> u64 {
        let Some(most) = self.budget.iterations else { return u64::MAX };
        let end = (most * u64::from(round + 1)).div_ceil(self.rounds().into());
        end.saturating_sub(self.iterations).div_ceil(self.live as u64).max(1)
    }

    /// Tries each live move on some more deals.
    fn sample(&mut self, count: u64) {
        let (live, seed) = (&mut self.candidates[..self.live], self.seed);
        let mut values = vec![0.0; live.len() * count as usize];
        share_out(&mut self.nodes, &mut values, |node, index| {
            let candidate = &live[index % live.len()];
            rollout(node, candidate.chosen, seed, candidate.samples + (index / live.len()) as u64)
        });
        self.iterations += values.len() as u64;
        for deal in values.chunks(live.len()) {
            for (candidate, &worth) in live.iter_mut().zip(deal) {
                (candidate.total, candidate.samples) =
                    (candidate.total + f64::from(worth), candidate.samples + 1);
            }
        }
    }

    /// Every legal move, the best first.
    pub fn verdicts(mut self) -> Vec<Verdict<N::Move>> {
        self.narrow(self.live);
        let top = self.candidates.first().map_or(0.0, Self::mean);
        self.candidates.sort_by(|a, b| a.behind.total_cmp(&b.behind));
        let verdict = |one: &Candidate<_>| Verdict {
            chosen: one.chosen,
            value: top - one.behind,
            samples: one.samples,
        };
        self.candidates.iter().map(verdict).collect()
    }
}
