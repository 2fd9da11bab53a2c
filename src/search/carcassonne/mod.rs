//! Carcassonne for the bots. The networks say how many points each player will have, and the chance
//! to win follows from those and from how many tiles are left.

mod ending;
mod features;
mod forecast;
mod odds;
mod reasons;
mod survey;

use std::sync::{Arc, LazyLock};

pub use self::reasons::reason;

use self::features::{BySeat, Table};
use self::odds::Odds;
use self::survey::Survey;
use super::network::{Memo, Networks, Row};
use super::rollout::rollout;
use super::worth::exp;
use super::{Allowance, Clock, Ending, Node, Worth, favourite};
use crate::Random;
use crate::carcassonne::map::regions::PartId;
use crate::carcassonne::{Action, Expansion, Journal, Position, Spot, Square, Tile};
use crate::parallel::share_out;

static TUNED: LazyLock<Arc<Networks>> =
    LazyLock::new(|| Networks::parse(include_str!("../weights/carcassonne.txt")).into());

#[derive(Clone, Debug)]
pub struct SearchNode {
    position: Position,
    journal: Journal,
    played: Vec<Tile>,
    networks: Arc<Networks>,
    memo: Memo,
    odds: Odds,
    survey: Survey,
    table: Table,
    actions: Vec<Action>,
}

/// What a player's points count towards a seat's lead.
fn weight(player: usize, seat: usize, players: usize) -> f64 {
    if player == seat { 1.0 } else { -1.0 / (players - 1) as f64 }
}

/// By how much a seat beats the average of the others.
#[inline]
fn lead(points: &[f64], seat: usize) -> f64 {
    let others = points.iter().sum::<f64>() - points[seat];
    points[seat] - others / (points.len() - 1) as f64
}

/// The lead that makes a win `e` times as likely as a loss, with so many tiles still to be laid.
/// The numbers are those that fit greedy games best, for any number of players.
#[inline]
fn spread(position: &Position) -> f64 {
    let (tiles, expansions) =
        (position.unseen().len() + 1, position.map().rules().options().expansions);
    let more = |expansion, part| if expansions.has(expansion) { part } else { 0.0 };
    let stakes =
        1.0 + more(Expansion::InnsCathedrals, 0.35) + more(Expansion::TradersBuilders, 0.6);
    (2.8 * tiles as f64).sqrt() * stakes
}

impl SearchNode {
    pub fn new(position: &Position) -> Self {
        Self::with_networks(position, TUNED.clone())
    }

    pub fn with_networks(position: &Position, networks: Arc<Networks>) -> Self {
        let deck = position.current_tile().into_iter().chain(position.unseen().iter().copied());
        Self {
            position: position.clone(),
            journal: Journal::default(),
            played: Vec::new(),
            networks,
            memo: Memo::new(),
            odds: Odds::new(deck, position.players()),
            survey: Survey::default(),
            table: Table::default(),
            actions: Vec::new(),
        }
    }

    /// Runs `work` with the current tile out of the odds, and the border surveyed.
    fn during_turn<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let tile = self.position.current_tile()?;
        self.odds.take(tile);
        self.survey.begin_turn(self.position.map(), &mut self.odds);
        let result = work(self);
        self.odds.put_back(tile);
        Some(result)
    }

    /// Runs `work` with a move of this turn played, and its table read.
    fn after<T>(&mut self, action: Action, work: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play_noted(action, &mut self.journal);
        if !self.position.is_over() {
            self.survey.after_laying(self.position.map(), &mut self.odds, action.cell);
            self.table.read(&self.position, &self.survey, &mut self.odds);
        }
        let result = work(self);
        self.position.undo(&mut self.journal);
        result
    }

    /// What the table that was read is worth to a seat.
    fn worth(&mut self, seat: usize) -> Worth {
        if let Some(result) = self.result(seat) {
            return result;
        }
        let Self { position, networks, memo, odds, survey, table, .. } = self;
        let mut gains = BySeat::<f32>::default();
        let scores = table.describe(position, survey, odds, |player, row| {
            gains[player] += memo.value(networks, row)
        });
        let totals: BySeat<f64> =
            std::array::from_fn(|player| (scores[player] + gains[player]).into());
        let (totals, spread) = (&totals[..position.players()], spread(position));
        let others = totals.iter().enumerate().filter(|&(other, _)| other != seat);
        let odds_against: f64 = others.map(|(_, total)| exp((total - totals[seat]) / spread)).sum();
        Worth { chance: 1.0 / (1.0 + odds_against), value: lead(totals, seat) }
    }

    /// The worth of a move whose tile lies already, if its figure would simply stay where it is put.
    fn worth_with_figure(&mut self, action: Action, seat: usize) -> Option<Worth> {
        let ((figure, part), map) = (action.figure.put()?, self.position.map());
        let region = map.partition().region_of(PartId::new(map.last_tile()?, part.into()));
        let stays = !self.position.is_over() && !map.partition().tally(region).is_complete();
        if !stays || !Table::tells_the_scores(&self.position) {
            return None;
        }
        let before =
            self.table.put(&self.position, &self.survey, &mut self.odds, (seat, figure, region));
        let worth = self.worth(seat);
        self.table.take_back(before);
        Some(worth)
    }

    /// Rates the moves of one placement, of which the first has no figure.
    fn rate_placement(&mut self, actions: &[Action], visit: &mut impl FnMut(Action, Worth)) {
        let (seat, mut others) = (self.position.current_player(), Vec::new());
        self.after(actions[0], |node| {
            visit(actions[0], node.worth(seat));
            for &action in &actions[1..] {
                match node.worth_with_figure(action, seat) {
                    Some(worth) => visit(action, worth),
                    None => others.push(action),
                }
            }
        });
        for action in others {
            self.position.play_noted(action, &mut self.journal);
            if !self.position.is_over() {
                self.table.read(&self.position, &self.survey, &mut self.odds);
            }
            visit(action, self.worth(seat));
            self.position.undo(&mut self.journal);
        }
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
            while let Some((chosen, _)) = favourite(&mut node) {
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
        self.odds.take(action.tile);
        self.played.push(action.tile);
    }

    fn undo(&mut self) {
        self.position.undo(&mut self.journal);
        self.played.pop().into_iter().for_each(|tile| self.odds.put_back(tile));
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

    fn rate(&mut self, mut visit: impl FnMut(Action, Worth)) {
        let mut actions = std::mem::take(&mut self.actions);
        actions.clear();
        self.position.for_each_action(|action| actions.push(action));
        self.during_turn(|node| {
            for placement in actions.chunk_by(|a, b| (a.cell, a.tile) == (b.cell, b.tile)) {
                node.rate_placement(placement, &mut visit);
            }
        });
        self.actions = actions;
    }

    fn describe(&mut self, action: Action, mut emit: impl FnMut(f32, &Row)) -> f32 {
        let (seat, players) = (self.position.current_player(), self.position.players());
        let rows = |node: &mut Self| {
            let emit = |player, row: &Row| emit(weight(player, seat, players) as f32, row);
            node.table.describe(&node.position, &node.survey, &mut node.odds, emit)
        };
        let scores = self.during_turn(|node| node.after(action, rows)).unwrap_or_default();
        lead(&scores.map(f64::from)[..players], seat) as f32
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
mod tests {
    use super::*;
    use crate::carcassonne::{Expansions, Game, Options, Players, Rules, Setup};

    fn games() -> impl Iterator<Item = Game> {
        let boxes = [&[][..], &["river", "abbot", "inns_cathedrals"], &["traders_builders"]];
        let editions = [(3, boxes[0]), (3, boxes[1]), (3, boxes[2]), (2, boxes[0]), (1, boxes[0])];
        editions.into_iter().zip(0..).map(|((farmer_edition, names), seed)| {
            let expansions = Expansions::from_names(names).unwrap();
            let rules = Rules::new(Options { farmer_edition, expansions, ..Options::default() });
            Game::simulated(
                Setup::new(Players::Count(3), rules.unwrap()).unwrap(),
                &mut Random::new(seed, 0),
            )
        })
    }

    #[test]
    fn with_silent_networks_a_move_is_worth_the_lead_if_the_game_ended() {
        let mut silent = Networks::clone(&TUNED);
        silent.0.as_flattened_mut().as_flattened_mut().fill(0.0);
        let silent = Arc::new(silent);
        for game in games() {
            game.replay(usize::MAX, |now| {
                let (position, mut count) = (now.position(), 0);
                SearchNode::with_networks(position, silent.clone()).rate(|action, worth| {
                    let mut after = position.clone();
                    after.play_unchecked(action);
                    let scores: Vec<f64> =
                        after.final_scores().into_iter().map(f64::from).collect();
                    assert_eq!(worth.value, lead(&scores, position.current_player()));
                    count += 1;
                });
                assert_eq!(count, position.legal_moves().len());
            });
        }
    }
}
