//! Carcassonne for the bots. The networks say how many points each player will have, and the chance
//! to win follows from those and from how many tiles are left.

mod aftermath;
mod border;
mod ending;
mod evaluation;
mod inputs;
pub mod network;
mod odds;
mod player_rows;
mod reasons;
mod rows;
mod shortlist;
mod survey;
mod table;

use std::sync::{Arc, LazyLock};

pub use self::evaluation::{Description, NOBODY, Totals};
pub use self::reasons::reason;
pub use self::table::BySeat;

use self::evaluation::Evaluation;
use self::network::{Networks, Row};
use super::rollout::rollout;
use super::worth::exp;
use super::{Allowance, Clock, Ending, Node, Worth, quick_favourite};
use crate::Random;
use crate::carcassonne::{Action, Expansion, FigureMove, Journal, Position, Spot, Square};
use crate::parallel::share_out;

/// How many placements are rated for a turn of a look ahead.
const SHORTLIST: usize = 6;

static TRAINED: LazyLock<Arc<Networks>> = LazyLock::new(|| {
    let networks = Networks::parse(include_str!("../weights/carcassonne.txt"));
    networks.expect("the weights were trained for the present inputs").into()
});

#[derive(Clone, Debug)]
pub struct SearchNode {
    position: Position,
    journal: Journal,
    evaluation: Evaluation,
    actions: Vec<Action>,
}

/// By how much a seat beats the average of the others.
#[inline]
pub fn lead(points: &[f64], seat: usize) -> f64 {
    let others = points.iter().sum::<f64>() - points[seat];
    points[seat] - others / (points.len() - 1) as f64
}

/// How much more than in the base game a lead can change with each tile.
pub fn stakes(position: &Position) -> f64 {
    let expansions = position.map().rules().options().expansions;
    let more = |expansion, part| if expansions.has(expansion) { part } else { 0.0 };
    1.0 + more(Expansion::InnsCathedrals, 0.35) + more(Expansion::TradersBuilders, 0.6)
}

/// The lead that makes a win `e` times as likely as a loss, once the current tile is laid.
/// The numbers are those that fit greedy games best.
fn spread(position: &Position) -> f64 {
    let a_tile = if position.players() == 2 { 2.2 } else { 1.45 };
    (a_tile * position.unseen().len().max(1) as f64).sqrt() * stakes(position)
}

/// The shortest rollout goes once round the table, or to the end of the game.
fn turns_an_iteration(position: &Position) -> usize {
    position.unseen().len().clamp(1, position.players())
}

/// What the expected totals are worth to a seat.
#[inline]
fn worth_of(totals: &[f64], seat: usize, spread: f64) -> Worth {
    let others = totals.iter().enumerate().filter(|&(other, _)| other != seat);
    let odds_against: f64 = others.map(|(_, total)| exp((total - totals[seat]) / spread)).sum();
    Worth { chance: 1.0 / (1.0 + odds_against), value: lead(totals, seat) }
}

impl SearchNode {
    pub fn new(position: &Position) -> Self {
        Self::with_networks(position, TRAINED.clone())
    }

    pub fn with_networks(position: &Position, networks: Arc<Networks>) -> Self {
        let (journal, evaluation) = (Journal::default(), Evaluation::new(position, networks));
        Self { position: position.clone(), journal, evaluation, actions: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Each legal placement, as its move without a figure.
    fn placements(&self) -> Vec<Action> {
        let mut placements = Vec::with_capacity(64);
        if let Some(tile) = self.position.current_tile() {
            let figure = FigureMove::Pass;
            self.position
                .map()
                .for_each_place(tile, |cell, tile| placements.push(Action { cell, tile, figure }));
        }
        placements
    }

    /// Calls `visit` with each move of the most promising placements, at most so many, and with the
    /// points that each seat can then expect. The moves of one placement come together.
    pub fn rate_totals(&mut self, most: usize, mut visit: impl FnMut(Action, Totals<'_>)) {
        let mut placements = self.placements();
        let Self { position, journal, evaluation, actions } = self;
        // The last tile needs no network, so all its moves are quick to try.
        if !position.unseen().is_empty() {
            evaluation.begin_turn(position);
            if placements.len() > most {
                evaluation.shortlist(position, &mut placements, most);
            }
        }
        for Action { cell, tile, .. } in placements {
            actions.clear();
            position.for_each_action_at(cell, tile, &mut |action| actions.push(action));
            evaluation.rate_placement((position, journal), actions, &mut visit);
        }
    }

    /// As [`rate_totals`](Self::rate_totals), with what each move is worth to the mover.
    fn rate_some(&mut self, most: usize, mut visit: impl FnMut(Action, Worth)) {
        let (seat, players) = (self.position.current_player(), self.position.players());
        let spread = spread(&self.position);
        self.rate_totals(most, |action, totals| {
            let worth = match totals {
                Totals::Expected(points) => {
                    worth_of(&points.map(f64::from)[..players], seat, spread)
                }
                Totals::Final(end) => ending::Outcome::of(end).worth(seat),
            };
            visit(action, worth);
        });
    }

    /// For training: the shortlist's row for each placement, in the order of their ratings.
    pub fn sketch(&mut self) -> Vec<Row> {
        let placements = self.placements();
        self.evaluation.begin_turn(&self.position);
        self.evaluation.sketch(&self.position, &placements)
    }

    /// Runs `work` with a move played, and with the position read unless the game is over.
    fn after<T>(&mut self, action: Action, work: impl FnOnce(&Self) -> T) -> T {
        self.evaluation.begin_turn(&self.position);
        self.play(action);
        if !self.position.is_over() {
            self.evaluation.read(&self.position, action);
        }
        let result = work(self);
        self.undo();
        result
    }

    /// For training: the rows behind a move's rating. `None` if the move ends the game.
    pub fn describe(&mut self, action: Action) -> Option<Description> {
        self.after(action, |Self { position, evaluation, .. }| {
            (!position.is_over()).then(|| evaluation.describe(position))
        })
    }

    /// For some spots on the map, the share of greedy playouts in which the region there is completed.
    pub fn completion_chances(
        &self,
        spots: &[(Square, Spot)],
        (seed, playouts): (u64, usize),
        threads: usize,
        clock: &Clock<'_>,
    ) -> Vec<f64> {
        let part =
            |&(square, spot): &(Square, Spot)| self.position.map().part_at(square, spot).ok();
        let (parts, mut endings) =
            (Vec::from_iter(spots.iter().map(part)), vec![Vec::new(); playouts]);
        share_out(&mut vec![(); threads], &mut endings, |(), deal| {
            if clock.is_up() {
                return vec![false; parts.len()];
            }
            let mut node = self.clone();
            node.deal(seed, deal as u64);
            while let Some((chosen, _)) = quick_favourite(&mut node) {
                node.play(chosen);
            }
            let partition = node.position.map().partition();
            let is_complete = |part| partition.tally(partition.region_of(part)).is_complete();
            parts.iter().map(|part| part.is_some_and(is_complete)).collect()
        });
        let share = |index: usize| {
            endings.iter().filter(|ending| ending[index]).count() as f64 / playouts as f64
        };
        (0..spots.len()).map(share).collect()
    }
}

impl Node for SearchNode {
    type Move = Action;

    const PRIOR_WEIGHT: f64 = 4.0;
    const DOUBT: f64 = 1.0;

    fn mover(&self) -> Option<usize> {
        self.position.to_move()
    }

    fn moves(&self) -> Vec<Action> {
        self.position.legal_actions()
    }

    fn play(&mut self, action: Action) {
        self.position.play_noted(action, &mut self.journal);
    }

    fn undo(&mut self) {
        self.position.undo(&mut self.journal);
    }

    /// One shuffle serves as many deals as there are tiles, each starting one tile further on.
    /// So every tile is drawn next equally often.
    fn deal(&mut self, seed: u64, deal: u64) {
        let count = self.position.unseen().len().max(1) as u64;
        self.position.reshuffle(&mut Random::new(seed, deal / count));
        let next_stage =
            self.position.unseen_mut().chunk_by_mut(|a, b| a.stage() == b.stage()).next();
        next_stage
            .into_iter()
            .for_each(|tiles| tiles.rotate_left((deal % count) as usize % tiles.len()));
    }

    fn result(&self, seat: usize) -> Option<Worth> {
        self.position.is_over().then(|| ending::Outcome::of(&self.position).worth(seat))
    }

    /// With one tile left the position is solved instead.
    fn is_settled_by(&mut self, _: Action) -> bool {
        self.position.unseen().is_empty()
    }

    fn rate(&mut self, visit: impl FnMut(Action, Worth)) {
        self.rate_some(usize::MAX, visit);
    }

    fn rate_quickly(&mut self, visit: impl FnMut(Action, Worth)) {
        self.rate_some(SHORTLIST, visit);
    }

    fn ratings_an_iteration(&self) -> f64 {
        0.3 * turns_an_iteration(&self.position) as f64
    }

    /// It rises at deal 128, and then each time that the deals grow fourfold.
    fn depth(deal: u64) -> u32 {
        (deal / 128).checked_ilog(4).map_or(0, |more| more + 1).min(6)
    }

    /// Each step doubles the mover's turns in the rollout.
    fn cost(depth: u32) -> u64 {
        1 << depth
    }

    fn look_ahead(&mut self, first: Action, depth: u32) -> Worth {
        rollout(self, first, 1 << depth, |_, _| None)
    }

    fn ending(&self) -> Option<Ending> {
        ending::effort(&self.position)
    }

    fn solve(&mut self, first: Action, allowance: &Allowance<'_>) -> Option<Worth> {
        ending::solve(&mut self.position, first, allowance)
    }
}

#[cfg(test)]
mod tests;
