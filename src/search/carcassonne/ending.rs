//! Solving the last tiles: every move of every player, over every order of the draws.
//!
//! Each player takes the move that is worth most to them, and of equals the first legal one.

use super::{BySeat, lead, turns_an_iteration};
use crate::carcassonne::{Action, Journal, Position, Tile};
use crate::search::{Allowance, Ending, Worth};

/// No budget reaches further.
const MOST_TILES: usize = 6;

/// This holds for two players of the base game, where the work has a bound.
const PROMISED_TILES: usize = 3;

/// A turn of a rollout costs about as much as so many finished games.
const ENDS_A_TURN: f64 = 100.0;

/// Between two players most last moves are refuted early. About so many are played.
const LAST_MOVES_TRIED: f64 = 5.0;

/// Equal utilities differ by less than this, when they were added up in another order.
const ROUNDING: f64 = 1e-12;

/// What each seat can expect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    players: usize,
    shares: BySeat<f64>,
    scores: BySeat<f64>,
}

impl Outcome {
    fn nothing(position: &Position) -> Self {
        Self { players: position.players(), shares: BySeat::default(), scores: BySeat::default() }
    }

    /// Of a game that is over.
    pub fn of(position: &Position) -> Self {
        let (mut outcome, winners) = (Self::nothing(position), position.winners());
        winners.iter().for_each(|&seat| outcome.shares[seat] = 1.0 / winners.len() as f64);
        outcome
            .scores
            .iter_mut()
            .zip(position.scores())
            .for_each(|(own, &score)| *own = score.into());
        outcome
    }

    pub fn worth(&self, seat: usize) -> Worth {
        Worth { chance: self.shares[seat], value: lead(&self.scores[..self.players], seat) }
    }

    fn add(&mut self, other: &Self, chance: f64) {
        for seat in 0..self.players {
            self.shares[seat] += chance * other.shares[seat];
            self.scores[seat] += chance * other.scores[seat];
        }
    }
}

fn ends_an_iteration(position: &Position) -> f64 {
    ENDS_A_TURN * turns_an_iteration(position) as f64
}

pub(super) fn effort(position: &Position) -> Option<Ending> {
    let (mut unseen, tiles) = (position.unseen().to_vec(), position.unseen().len() + 1);
    if tiles > MOST_TILES {
        return None;
    }
    unseen.sort_unstable();
    let factorial = |count: usize| (1..=count).product::<usize>() as f64;
    let repeats: f64 = unseen.chunk_by(|a, b| a == b).map(|alike| factorial(alike.len())).product();
    let choices = |&kind: &Tile| position.map().legal_placements(kind).len().max(1) as f64;
    let (moves, placements) = (
        position.legal_moves().len() as f64,
        position.current_tile().iter().map(choices).sum::<f64>(),
    );
    // The others are taken to have as many things to do with a figure as the mover.
    let later: Vec<f64> = unseen.iter().map(|kind| choices(kind) * moves / placements).collect();
    let mut ends = moves * later.iter().product::<f64>() * factorial(unseen.len()) / repeats;
    if position.players() == 2 && tiles > 2 {
        ends *= (LAST_MOVES_TRIED * later.len() as f64 / later.iter().sum::<f64>()).min(1.0);
    }
    let iterations = if tiles == 1 { 0.0 } else { ends / ends_an_iteration(position) };
    let rules = position.map().rules().options();
    let is_plain = position.players() == 2 && rules.expansions.is_empty() && rules.tiles.is_none();
    Some(Ending { iterations, is_promised: is_plain && tiles <= PROMISED_TILES })
}

pub(super) fn solve(
    position: &mut Position,
    first: Action,
    allowance: &Allowance<'_>,
) -> Option<Worth> {
    let (seat, journal) = (position.current_player(), Journal::default());
    let ends_an_iteration = ends_an_iteration(position);
    let mut solver =
        Solver { journal, allowance, ends_an_iteration, replies: Vec::new(), turns: 0 };
    if allowance.clock.is_up() && !position.unseen().is_empty() {
        return None;
    }
    Some(solver.after(position, first, UNBOUNDED)?.worth(seat))
}

/// For each of two players, the utility that they can have by another move. Once one of them has
/// made sure of more than the other will allow, the rest of their moves do not matter.
type Assured = [f64; 2];

const UNBOUNDED: Assured = [f64::NEG_INFINITY; 2];

struct Solver<'a> {
    journal: Journal,
    allowance: &'a Allowance<'a>,
    ends_an_iteration: f64,
    /// For each tile and number of tiles left, the move that was best last time.
    replies: Vec<(usize, Action)>,
    turns: u32,
}

impl Solver<'_> {
    fn after(
        &mut self,
        position: &mut Position,
        action: Action,
        assured: Assured,
    ) -> Option<Outcome> {
        position.play_before_draw(action, &mut self.journal);
        let mut total = Some(Outcome::nothing(position));
        position.for_each_draw(1.0, &mut |position, chance| {
            let bounds = if chance == 1.0 { assured } else { UNBOUNDED };
            total = total.and_then(|mut total| {
                total.add(&self.best(position, bounds)?, chance);
                Some(total)
            });
        });
        position.undo(&mut self.journal);
        total
    }

    fn best(&mut self, position: &mut Position, mut assured: Assured) -> Option<Outcome> {
        let Some(seat) = position.to_move() else { return Some(Outcome::of(position)) };
        self.turns += 1;
        if self.turns.is_multiple_of(16) && self.allowance.clock.is_up() {
            return None;
        }
        let (mut actions, left) = (position.legal_actions(), position.unseen().len());
        let (is_duel, kind) = (position.players() == 2, actions[0].tile.upright());
        // Between two players equal moves have equal outcomes, so their order is free.
        let known =
            self.replies.iter().position(|reply| (reply.0, reply.1.tile.upright()) == (left, kind));
        let reply = known.map(|index| self.replies.swap_remove(index).1);
        if let Some(index) = actions.iter().position(|&action| is_duel && Some(action) == reply) {
            actions.swap(0, index);
        }
        let mut best: Option<(f64, Outcome, Action)> = None;
        let mut tried = 0;
        for action in actions {
            tried += 1;
            let outcome = self.after(position, action, assured)?;
            let utility = outcome.worth(seat).exact_utility();
            if best.is_none_or(|(top, ..)| utility > top + ROUNDING) {
                best = Some((utility, outcome, action));
                if is_duel {
                    assured[seat] = assured[seat].max(utility);
                    if outcome.worth(1 - seat).exact_utility() <= assured[1 - seat] {
                        break;
                    }
                }
            }
        }
        self.allowance.spend(tried, self.ends_an_iteration)?;
        let (_, outcome, action) = best?;
        self.replies.push((left, action));
        Some(outcome)
    }
}
