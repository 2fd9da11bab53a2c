//! The search: an ending is solved, and elsewhere the moves go through sequential halving.
//!
//! All the moves are tried on the same deals, so luck cancels out when they are compared. Later
//! deals are looked into more deeply, so more time buys depth as well as samples.

use std::time::{Duration, Instant};

use super::{Allowance, Budget, Clock, Node, Worth};
use crate::parallel::share_out;

/// Threads are started for each batch, so a batch must be worth that.
const BATCH_TIME: Duration = Duration::from_millis(5);

/// From this many iterations on, a promised ending is solved.
const PROMISING_ITERATIONS: u64 = 1000;

/// The part of the budget that solving may take, so that some is left if it fails.
const SOLVING_PART: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Settings<Move> {
    pub budget: Budget,
    pub seed: u64,
    pub threads: usize,
    /// A move that is tried to the end, however it does and even if it is the only one.
    pub kept: Option<Move>,
}

/// A move, and what it is thought to be worth to the mover.
#[derive(Clone, Copy, Debug)]
pub struct Rating<Move> {
    pub chosen: Move,
    pub worth: Worth,
    /// The standard error of its loss of value against the best move.
    pub error: f64,
    /// How many deals it was tried on.
    pub samples: usize,
    pub is_exact: bool,
}

#[derive(Clone, Debug)]
struct Candidate<Move> {
    chosen: Move,
    first_impression: Worth,
    /// The move itself settles the mover's result, whatever is hidden.
    is_settled: bool,
    /// By deal.
    samples: Vec<Worth>,
    /// Of the first impression, weighted, and the samples.
    total: Worth,
}

struct Halving<N: Node> {
    /// One for each thread.
    nodes: Vec<N>,
    settings: Settings<N::Move>,
    /// The live ones come first.
    candidates: Vec<Candidate<N::Move>>,
    live: usize,
    iterations: u64,
}

/// Every legal move, the best first. The game must not be over.
pub fn search<N: Node>(
    mut node: N,
    mut settings: Settings<N::Move>,
    clock: &Clock<'_>,
) -> Vec<Rating<N::Move>> {
    let (Settings { budget, threads, .. }, mut rated) = (settings, Vec::new());
    node.deal(settings.seed, 0);
    let began = Instant::now();
    node.rate(|chosen, worth| rated.push((chosen, worth)));
    let each = began.elapsed().max(Duration::from_micros(5)).mul_f64(node.ratings_an_iteration());
    let in_time = budget.time.map(|time| (time.div_duration_f64(each) * threads as f64) as u64);
    let mut affordable = budget.iterations.into_iter().chain(in_time).min().unwrap_or(0).max(1);
    let ending = node.ending();
    let mut nodes = vec![node; threads];
    if let Some(ending) = ending {
        let is_promised = ending.is_promised && affordable >= PROMISING_ITERATIONS;
        if is_promised || ending.iterations <= affordable as f64 * SOLVING_PART {
            let most = budget.iterations.filter(|_| !is_promised);
            let most = most.map_or(f64::INFINITY, |most| most as f64 * SOLVING_PART);
            if let Some(solved) =
                solve(&mut nodes, &Allowance::new(clock.cut_to(SOLVING_PART), most))
            {
                return solved;
            }
            let rest = |all: u64| ((all as f64 * (1.0 - SOLVING_PART)) as u64).max(1);
            (settings.budget.iterations, affordable) =
                (budget.iterations.map(rest), rest(affordable));
        }
    }
    let candidate = |(chosen, first_impression): (_, Worth)| Candidate {
        chosen,
        first_impression,
        is_settled: nodes[0].is_settled_by(chosen),
        samples: Vec::new(),
        total: first_impression * N::PRIOR_WEIGHT,
    };
    let candidates: Vec<_> = rated.into_iter().map(candidate).collect();
    let mut halving =
        Halving { nodes, settings, live: candidates.len(), candidates, iterations: 0 };
    halving.run((affordable.isqrt() as usize * 2 / 3).max(2).min(halving.live), clock);
    halving.ratings()
}

fn solve<N: Node>(nodes: &mut [N], allowance: &Allowance<'_>) -> Option<Vec<Rating<N::Move>>> {
    let moves = nodes[0].moves();
    let mut worths = vec![None; moves.len()];
    share_out(nodes, &mut worths, |node, index| node.solve(moves[index], allowance));
    let rating = |(chosen, worth): (_, Option<Worth>)| {
        Some(Rating { chosen, worth: worth?, error: 0.0, samples: 0, is_exact: true })
    };
    let mut ratings: Vec<_> =
        moves.iter().copied().zip(worths).map(rating).collect::<Option<_>>()?;
    ratings.sort_by(|a, b| b.worth.exact_utility().total_cmp(&a.worth.exact_utility()));
    Some(ratings)
}

impl<N: Node> Halving<N> {
    /// The rounds share the budget equally, and the last has two moves.
    fn run(&mut self, width: usize, clock: &Clock<'_>) {
        let rounds = width.next_power_of_two().ilog2().max(1);
        let (mut last_round, mut batch) = (0, 1);
        self.narrow(width);
        while self.live > 1 || self.settings.kept.is_some() {
            // Whole numbers, so that a round of iterations ends exactly where its batches do.
            let by_count = self
                .settings
                .budget
                .iterations
                .map_or(0, |most| self.iterations * u64::from(rounds) / most);
            let round = ((clock.spent() * f64::from(rounds)) as u32).max(by_count as u32);
            if round >= rounds {
                break;
            }
            if std::mem::replace(&mut last_round, round) != round {
                self.narrow(width.div_ceil(1 << round).max(2));
            }
            let end = self
                .settings
                .budget
                .iterations
                .map_or(u64::MAX, |most| (most * u64::from(round + 1)).div_ceil(rounds.into()));
            let began = Instant::now();
            self.sample(batch, end);
            if self.nodes.len() > 1 && began.elapsed() < BATCH_TIME {
                batch = (batch * 2).min(1 << 12);
            } else if began.elapsed() > BATCH_TIME * 4 {
                batch = batch.div_ceil(2);
            }
        }
        self.narrow(self.live);
    }

    /// Drops all but the best `count` of the live moves, and the one that is kept.
    fn narrow(&mut self, count: usize) {
        let (live, kept) = (&mut self.candidates[..self.live], self.settings.kept);
        live.sort_by(|a, b| b.total.utility().total_cmp(&a.total.utility()));
        self.live = count.min(live.len());
        if let Some(kept) = live[self.live..].iter().position(|one| Some(one.chosen) == kept) {
            live[self.live..=self.live + kept].rotate_right(1);
            self.live += 1;
        }
    }

    /// Tries each live move on some more deals. It stops at the deal with which the iterations reach
    /// `end`, however they are batched, so that the choice does not depend on the threads.
    fn sample(&mut self, most: u64, end: u64) {
        let (live, seed) = (&mut self.candidates[..self.live], self.settings.seed);
        let (first, mut count) = (live[0].samples.len() as u64, 0);
        while count == 0 || count < most && self.iterations < end {
            self.iterations += N::cost(N::depth(first + count)) * live.len() as u64;
            count += 1;
        }
        let mut worths = vec![Worth::default(); live.len() * count as usize];
        share_out(&mut self.nodes, &mut worths, |node, index| {
            let deal = first + (index / live.len()) as u64;
            node.deal(seed, deal);
            node.look_ahead(live[index % live.len()].chosen, N::depth(deal))
        });
        for deal in worths.chunks(live.len()) {
            for (candidate, &worth) in live.iter_mut().zip(deal) {
                candidate.samples.push(worth);
                candidate.total = candidate.total + worth;
            }
        }
    }

    /// Each move is compared with the leader on the deals that both had.
    fn ratings(self) -> Vec<Rating<N::Move>> {
        let leader = &self.candidates[0];
        let top = leader.total * (1.0 / (N::PRIOR_WEIGHT + leader.samples.len() as f64));
        let rating = |one: &Candidate<N::Move>| {
            let (weight, samples) = (N::PRIOR_WEIGHT + one.samples.len() as f64, one.samples.len());
            let gaps = leader.samples.iter().zip(&one.samples).map(|(&a, &b)| a - b);
            let at_first = (leader.first_impression - one.first_impression) * N::PRIOR_WEIGHT;
            let gap = gaps.clone().fold(at_first, |sum, gap| sum + gap) * (1.0 / weight);
            let squares: f64 =
                gaps.map(|own| (own.value - gap.value) * (own.value - gap.value)).sum();
            // A move that was dropped may have beaten the leader on its few deals.
            let mut worth = if gap.utility() > 0.0 { top - gap } else { top };
            worth.chance = worth.chance.clamp(0.0, 1.0);
            let unchecked = 2.0 * N::PRIOR_WEIGHT / weight;
            let doubt = N::DOUBT * N::DOUBT * (1.0 + unchecked * unchecked);
            let error = (doubt + squares / (weight * weight)).sqrt();
            let worth = if one.is_settled { one.first_impression } else { worth };
            let error = if one.is_settled && leader.is_settled { 0.0 } else { error };
            Rating { chosen: one.chosen, worth, error, samples, is_exact: one.is_settled }
        };
        let mut ratings: Vec<_> = self.candidates.iter().map(rating).collect();
        ratings.sort_by(|a, b| b.worth.utility().total_cmp(&a.worth.utility()));
        ratings[0].error = 0.0;
        ratings
    }
}
