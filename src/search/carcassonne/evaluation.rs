//! How many points each player will have after a move.
//!
//! The points that the game would pay now are counted outright. The networks add what each stake
//! will gain, and what a player's supply is worth beside the stakes and the free regions.

use std::sync::Arc;

use super::network::{Memo, Networks, OUTPUTS, Outputs, Row};
use super::odds::{Notable, Odds};
use super::rows::{Setting, View};
use super::shortlist::row_of_placement;
use super::survey::{SiteId, Survey};
use super::table::{BySeat, Table};
use crate::carcassonne::map::regions::PartId;
use crate::carcassonne::{Action, FarmerEdition, Journal, MAX_PLAYERS, Position};

/// In place of a seat, for the rows of free regions.
pub const NOBODY: usize = MAX_PLAYERS;

/// The points that each seat will have in the end, after a move.
#[derive(Clone, Copy, Debug)]
pub enum Totals<'a> {
    Expected(BySeat<f32>),
    /// The move has ended this game.
    Final(&'a Position),
}

/// A position's rows, for training.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// The scores if the game ended now.
    pub scores: BySeat<f32>,
    /// Each with its player, or with [`NOBODY`].
    pub regions: Vec<(usize, Row)>,
    /// By seat, without their signals.
    pub players: Vec<Row>,
}

/// What the networks made of a row. Its points include those that the region would pay now.
#[derive(Clone, Copy, Debug)]
struct Judged {
    site: SiteId,
    player: usize,
    outputs: Outputs,
}

#[derive(Clone, Debug)]
pub(super) struct Evaluation {
    networks: Arc<Networks>,
    memo: Memo,
    odds: Odds,
    left: Notable,
    setting: Setting,
    survey: Survey,
    table: Table,
    /// The scores, apart from what the rows count.
    banked: BySeat<f32>,
    /// The rows of the move that was read, and after them those that a figure has changed.
    judged: Vec<Judged>,
    /// By site: whether a figure has changed its rows.
    is_changed: Vec<bool>,
}

/// Whether the rows alone tell what the regions would pay if the game ended now.
fn rows_tell_the_scores(position: &Position) -> bool {
    let rules = position.map().rules();
    rules.farmer_edition() == FarmerEdition::Third && rules.options().tiles.is_none()
}

impl Evaluation {
    /// It serves this position and those that follow from it.
    pub fn new(position: &Position, networks: Arc<Networks>) -> Self {
        Self {
            networks,
            memo: Memo::new(),
            odds: Odds::new(position.unseen(), position.players()),
            left: Notable::default(),
            setting: Setting::default(),
            survey: Survey::default(),
            table: Table::default(),
            banked: BySeat::default(),
            judged: Vec::new(),
            is_changed: Vec::new(),
        }
    }

    pub fn begin_turn(&mut self, position: &Position) {
        self.odds.count(position.unseen());
        self.left = self.odds.notable();
        self.survey.begin_turn(position.map(), &mut self.odds);
    }

    /// The shortlist's row for each of some placements. The turn must just have been begun.
    pub fn sketch(&mut self, position: &Position, placements: &[Action]) -> Vec<Row> {
        self.survey.before_laying(position.map(), &self.odds);
        self.setting.read(position, self.left);
        self.table.read(position, &self.survey);
        let view = self.view(position);
        placements.iter().map(|&placement| row_of_placement(view, &self.odds, placement)).collect()
    }

    /// Keeps the most promising placements, in their order.
    pub fn shortlist(&mut self, position: &Position, placements: &mut Vec<Action>, count: usize) {
        let rows = self.sketch(position, placements);
        let promise = rows.iter().map(|row| self.networks.judge(row)[0]);
        let mut ranked: Vec<(usize, f32)> = promise.enumerate().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(count);
        ranked.sort_unstable_by_key(|own| own.0);
        *placements = ranked.into_iter().map(|(index, _)| placements[index]).collect();
    }

    /// Reads the position after a move of the turn that was begun. The game must not be over.
    pub fn read(&mut self, after: &Position, action: Action) {
        self.survey.after_laying(after.map(), &mut self.odds, action.cell);
        self.setting.read(after, self.left);
        self.table.read(after, &self.survey);
    }

    pub fn view<'a>(&'a self, position: &'a Position) -> View<'a> {
        View { position, setting: &self.setting, survey: &self.survey, table: &self.table }
    }

    /// Of the position that was read.
    pub fn describe(&self, position: &Position) -> Description {
        let (view, mut regions) = (self.view(position), Vec::new());
        for site in 0..self.survey.sites.len() {
            view.rows_of(site, |stake, row| {
                regions.push((stake.map_or(NOBODY, |own| own.0), *row))
            });
        }
        let players = (0..position.players()).map(|player| view.row_of_player(player)).collect();
        let scores = position.with_end_scoring().map(|score| score as f32);
        Description { scores, regions, players }
    }

    /// Calls `visit` with the totals after each move of one placement. The first has no figure.
    pub fn rate_placement(
        &mut self,
        (position, journal): (&mut Position, &mut Journal),
        actions: &[Action],
        visit: &mut impl FnMut(Action, Totals<'_>),
    ) {
        let (seat, mut others) = (position.current_player(), Vec::new());
        position.play_noted(actions[0], journal);
        if !position.is_over() {
            self.read(position, actions[0]);
        }
        visit(actions[0], self.totals(position));
        for &action in &actions[1..] {
            match self.totals_with_figure(position, action, seat) {
                Some(totals) => visit(action, Totals::Expected(totals)),
                None => others.push(action),
            }
        }
        position.undo(journal);
        for action in others {
            position.play_noted(action, journal);
            if !position.is_over() {
                self.table.read(position, &self.survey);
            }
            visit(action, self.totals(position));
            position.undo(journal);
        }
    }

    /// Of the position that was read, unless the game is over.
    fn totals<'a>(&mut self, position: &'a Position) -> Totals<'a> {
        if position.is_over() {
            return Totals::Final(position);
        }
        let banked = match rows_tell_the_scores(position) {
            true => position.with_goods(),
            false => position.with_end_scoring(),
        };
        self.banked = banked.map(|score| score as f32);
        self.judged.clear();
        self.is_changed.clear();
        self.is_changed.resize(self.survey.sites.len(), true);
        self.judge_changed(position);
        Totals::Expected(self.add_up(position, 0))
    }

    /// The totals for a move whose tile lies already, if its figure would simply stay where it is put.
    fn totals_with_figure(
        &mut self,
        position: &Position,
        action: Action,
        seat: usize,
    ) -> Option<BySeat<f32>> {
        let ((figure, part), map) = (action.figure.put()?, position.map());
        let region = map.partition().region_of(PartId::new(map.last_tile()?, part.into()));
        let stays = !position.is_over() && !map.partition().tally(region).is_complete();
        if !stays || !rows_tell_the_scores(position) {
            return None;
        }
        let (id, without) = (self.survey.site_of(region), self.judged.len());
        let before = self.table.put(&self.survey, (seat, figure, id));
        // A figure changes its own rows, its neighbours', and those of the fields or cities beside it.
        let own = &self.survey.sites[id];
        for (is_changed, site) in self.is_changed.iter_mut().zip(&self.survey.sites) {
            *is_changed = site.kind != own.kind && site.cities & own.cities != 0;
        }
        self.survey.links_of(id).for_each(|link| self.is_changed[link.to] = true);
        self.is_changed[id] = true;
        self.judge_changed(position);
        let totals = self.add_up(position, without);
        self.judged.truncate(without);
        (self.table.claims[id], self.table.holdings[seat]) = before;
        Some(totals)
    }

    fn judge_changed(&mut self, position: &Position) {
        let Self { networks, memo, setting, survey, table, judged, is_changed, .. } = self;
        let view = View { position, setting, survey, table };
        let counts_pay = rows_tell_the_scores(position);
        for site in (0..is_changed.len()).filter(|&site| is_changed[site]) {
            view.rows_of(site, |stake, row| {
                let (mut outputs, (player, pay)) =
                    (memo.judge(networks, row), stake.unwrap_or((NOBODY, 0.0)));
                outputs[0] += if counts_pay { pay } else { 0.0 };
                judged.push(Judged { site, player, outputs });
            });
        }
    }

    /// Of the first `old` rows, those of the changed sites are left out.
    fn add_up(&mut self, position: &Position, old: usize) -> BySeat<f32> {
        let mut sums = [[0.0; OUTPUTS]; NOBODY + 1];
        let (old, new) = self.judged.split_at(old);
        old.iter().filter(|row| !self.is_changed[row.site]).chain(new).for_each(|row| {
            sums[row.player].iter_mut().zip(row.outputs).for_each(|(sum, more)| *sum += more);
        });
        let mut totals = self.banked;
        for player in 0..position.players() {
            let mut row = self.view(position).row_of_player(player);
            row.set_signals([&sums[player], &sums[NOBODY]]);
            totals[player] += sums[player][0] + self.memo.judge(&self.networks, &row)[0];
        }
        totals
    }
}
