//! Why one move is better than another, in terms that a player can check on the table.
//!
//! Both moves are played and their tables compared. Each difference in the mover's favour is weighed
//! roughly in points, and the weightiest are told: as the mover's gain, or as a rival's loss.

use super::aftermath::{Aftermath, Holding};
use crate::advantage::advantage;
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::{Action, Position, Square};
use crate::words::{counted, joined};

const MOST_TOLD: usize = 3;

/// About what a figure in the supply is worth, in points.
const FIGURE: f32 = 3.0;

/// A difference that weighs less explains no costly move.
const LEAST_WEIGHT: f32 = 0.5;

/// The differences between two moves, each with its weight.
struct Comparison<'a> {
    position: &'a Position,
    names: &'a [String],
    mover: usize,
    worse: &'a Aftermath,
    better: &'a Aftermath,
    found: Vec<(f32, String)>,
    squares_told: Vec<Square>,
}

impl Comparison<'_> {
    /// Keeps a difference if it weighs enough in the mover's favour.
    fn note(&mut self, weight: f32, words: String) {
        if weight >= LEAST_WEIGHT && self.found.iter().all(|(_, known)| *known != words) {
            self.found.push((weight, words));
        }
    }

    /// How much more of something each player has after the better move.
    fn changes(&self, count: impl Fn(&Aftermath, usize) -> f32) -> Vec<f32> {
        let change = |player| count(self.better, player) - count(self.worse, player);
        (0..self.names.len()).map(change).collect()
    }

    fn scores(&mut self) {
        let changes = self.changes(|after, player| after.scores[player] as f32);
        for (player, name) in self.names.iter().enumerate() {
            let before = if self.better.is_over { 0 } else { self.position.scores()[player] };
            let [better, worse] =
                [self.better, self.worse].map(|after| (after.scores[player] - before) as usize);
            let (own, fewer) =
                (counted(better, "point"), counted(worse.abs_diff(better), "fewer point"));
            let words = match (player == self.mover, self.better.is_over) {
                (true, true) => format!("{name} ends with {own}, not {worse}"),
                (true, false) => format!("{name} scores {own} this turn, not {worse}"),
                (false, true) => format!("{name} ends with {fewer}"),
                (false, false) => format!("{name} scores {fewer} this turn"),
            };
            self.note(advantage(&changes, self.mover, player), words);
        }
    }

    fn supplies(&mut self) {
        let worth = FIGURE * (self.position.unseen().len() as f32 / 10.0).min(1.0);
        let changes = self.changes(|after, player| after.meeples[player].into());
        for (player, name) in self.names.iter().enumerate() {
            let [better, worse] =
                [self.better, self.worse].map(|after| usize::from(after.meeples[player]));
            let words = match player == self.mover {
                true => format!("{name} has {} in hand, not {worse}", counted(better, "meeple")),
                false => {
                    format!(
                        "{name} has {} in hand",
                        counted(worse.abs_diff(better), "fewer meeple")
                    )
                }
            };
            let scarcity = if better.min(worse) == 0 { 2.0 } else { 1.0 };
            self.note(advantage(&changes, self.mover, player) * worth * scarcity, words);
        }
        let [better, worse] = [self.better, self.worse].map(|after| after.figures[self.mover]);
        let name = &self.names[self.mover];
        for figure in better.iter().filter(|&figure| !worse.has(figure)) {
            self.note(worth, format!("{name} has the {} in hand", figure.noun()));
        }
        if self.better.plays_again && !self.worse.plays_again {
            self.note(2.0 * FIGURE, format!("{name}'s builder earns a second turn"));
        }
    }

    fn new_figure(&mut self, worse: Action, better: Action) {
        let mover = self.mover;
        let entered = |after: &'_ Aftermath, action: Action| {
            let holding = after.holding(after.entered?)?;
            let join = after.best_join(holding, mover, |player| player != mover);
            let weight = FIGURE + holding.points as f32 + join.map_or(0.0, |join| join.0);
            Some(((action.figure.put()?.0, holding.kind), weight, join))
        };
        let Some(((figure, kind), mut weight, join)) = entered(self.better, better) else { return };
        // What the worse move does as well is no reason.
        let alike = entered(self.worse, worse).filter(|other| other.0 == (figure, kind));
        weight -= alike.map_or(0.0, |other| other.1);
        let holding = self.better.entered.and_then(|region| self.better.holding(region));
        let Some(holding) = holding.filter(|own| own.leaders.contains(&mover)) else { return };
        let (name, place) = (&self.names[mover], &holding.name);
        let instead = alike.and(self.worse.entered).and_then(|region| self.worse.holding(region));
        let worth = holding.now_worth(mover);
        let words = match join {
            _ if !figure.is_follower() => format!("{name}'s {} joins the {place}", figure.noun()),
            Some((_, gap)) => {
                format!("{name} takes the {place}, which a tile on {gap} can join to a rival's")
            }
            None => match instead.map(|other| other.pays(mover)) {
                None | Some(0) => format!("{name} takes the {place}{worth}"),
                Some(other) => {
                    format!("{name} takes the {place}{worth}, instead of one worth {other}")
                }
            },
        };
        self.note(weight, words);
    }

    /// Compares the two regions in which each earlier follower would stand.
    fn old_figures(&mut self) {
        let (map, holdings) = (self.position.map(), (&self.better.holdings, &self.worse.holdings));
        for better in holdings.0 {
            for worse in holdings.1 {
                let is_in_both = |piece: &Piece| {
                    map.pieces().on(piece.part).is_some() && worse.followers.contains(piece)
                };
                if !better.followers.iter().any(is_in_both) {
                    continue;
                }
                if better.leaders != worse.leaders {
                    self.compare_leaders(better, worse);
                } else if let [owner] = better.leaders[..]
                    // Of two regions that the better move joins, one gives its name to the whole.
                    && worse.followers.contains(&better.followers[0])
                {
                    self.compare_points(better, worse, owner);
                    if better.followers == worse.followers {
                        self.compare_room(better, worse, owner);
                        self.compare_joins(better, worse, owner);
                    }
                }
            }
        }
    }

    /// What the mover's lead gains, over all the regions that one move joins and the other does not.
    fn lead_gained(&self, better: &Holding, worse: &Holding) -> f32 {
        let is_involved =
            |piece: &Piece| better.followers.contains(piece) || worse.followers.contains(piece);
        let lead = |after: &Aftermath| -> f32 {
            let involved =
                after.holdings.iter().filter(|one| one.followers.iter().any(is_involved));
            involved.map(|one| one.lead(self.mover, self.names.len())).sum()
        };
        lead(self.better) - lead(self.worse)
    }

    fn compare_leaders(&mut self, better: &Holding, worse: &Holding) {
        let (mover, gained) = (self.mover, self.lead_gained(better, worse));
        if !better.leaders.contains(&mover) || gained < LEAST_WEIGHT {
            return;
        }
        let is_spared = worse.has(mover) && worse.followers.len() > better.followers.len();
        let deed = match (worse.leaders.contains(&mover), better.leaders.len()) {
            (true, 1) => "does not have to share",
            (true, _) => return,
            (false, _) if is_spared => "is not outnumbered in",
            (false, 1) => "takes over",
            (false, _) => "shares",
        };
        let (name, worth) = (&self.names[mover], better.now_worth(mover));
        let words = format!("{name} {deed} the {}{worth}", better.name);
        self.note(FIGURE + gained, words);
    }

    fn compare_points(&mut self, better: &Holding, worse: &Holding, owner: usize) {
        let (name, is_own) = (&self.names[owner], owner == self.mover);
        let change = better.pays(owner) as f32 - worse.pays(owner) as f32;
        let words = format!(
            "{name}'s {} is worth {} {}",
            better.name,
            counted(better.pays(owner).abs_diff(worse.pays(owner)), "point"),
            if is_own { "more" } else { "less" }
        );
        self.note(
            self.lead_gained(better, worse).min(if is_own { change } else { -change }),
            words,
        );
    }

    fn compare_room(&mut self, better: &Holding, worse: &Holding, owner: usize) {
        let (Some((count, square)), Some((other, its_square))) = (better.tightest, worse.tightest)
        else {
            return;
        };
        let whose = format!("{}'s {}", self.names[owner], better.name);
        let sign = if owner == self.mover { 1.0 } else { -1.0 };
        let words = match (count, other) {
            (0, _) => format!("{whose} is blocked, since no tile left fits {square}"),
            (_, 0) => format!("{whose} is not blocked at {its_square}"),
            _ if count > other => format!(
                "{whose} is easier to complete, since at least {count} tiles fit each square that it needs, not {other}"
            ),
            (1, _) => format!("{whose} is harder to complete, since only 1 tile fits {square}"),
            _ => format!("{whose} is harder to complete, since only {count} tiles fit {square}"),
        };
        let chance = |count: usize| 1.0 - 1.0 / (1 << count.min(16)) as f32;
        let at_stake = 2.0 * FIGURE + better.points as f32;
        let weight = sign * (chance(count) - chance(other)) * at_stake;
        // One square may hold up several regions, and is told of once.
        if weight >= LEAST_WEIGHT && !self.squares_told.contains(&square) {
            self.squares_told.push(square);
            self.note(weight, words);
        }
    }

    /// What one rival could take from another is not the mover's concern.
    fn compare_joins(&mut self, better: &Holding, worse: &Holding, owner: usize) {
        let (mover, name, place) = (self.mover, &self.names[owner], &better.name);
        let is_victim = |player| (player == mover) != (owner == mover);
        let joins = (
            self.better.best_join(better, owner, is_victim),
            self.worse.best_join(worse, owner, is_victim),
        );
        match joins {
            (Some((gain, gap)), None) if owner == mover => {
                let words =
                    format!("{name} can join the {place} to a rival's with a tile on {gap}");
                self.note(gain, words);
            }
            (None, Some((gain, gap))) if owner != mover => {
                let victim = &self.names[mover];
                let words = format!(
                    "{name} cannot gain by joining the {place} to {victim}'s with a tile on {gap}"
                );
                self.note(gain, words);
            }
            _ => {}
        }
    }
}

/// A sentence on what `better` does that `worse` does not. `names` are the players', by seat.
/// It is empty if nothing on the table speaks for `better` at once.
pub fn reason(position: &Position, worse: Action, better: Action, names: &[String]) -> String {
    // What is told must not depend on the order of the hidden tiles.
    let mut position = position.clone();
    position.reshuffle(&mut crate::Random::new(0, 0));
    let [after_worse, after_better] =
        [worse, better].map(|action| Aftermath::of(&position, action));
    // Final scores cannot be compared with those of a game that goes on.
    if after_worse.is_over != after_better.is_over {
        return String::new();
    }
    let mut comparison = Comparison {
        position: &position,
        names,
        mover: position.current_player(),
        worse: &after_worse,
        better: &after_better,
        found: Vec::new(),
        squares_told: Vec::new(),
    };
    comparison.scores();
    if !after_better.is_over {
        comparison.supplies();
        comparison.new_figure(worse, better);
        comparison.old_figures();
    }
    let mut found = comparison.found;
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = found.first().map_or(0.0, |first| first.0 / 4.0);
    let told = found.into_iter().take(MOST_TOLD).filter(|one| one.0 >= least).map(|one| one.1);
    match joined(told, "; ") {
        words if words.is_empty() => String::new(),
        words => format!("After the better move, {words}."),
    }
}
