//! Why one move is better than another, in terms that a player can check on the table.
//!
//! Both moves are played and their tables compared. Each difference in the better move's favour is
//! weighed roughly in points, and the weightiest are told.

use std::cmp::Ordering;

use super::SearchNode;
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::map::regions::{PartId, RegionId};
use crate::carcassonne::{Action, Figure, Figures, Position, RegionKind, Side, Square};
use crate::words::{counted, joined};

const MOST_TOLD: usize = 3;

/// About what a figure in the supply is worth, in points.
const FIGURE: f32 = 3.0;

/// A follower on the table after a move.
#[derive(Clone, Copy)]
struct Stake {
    piece: Piece,
    region: RegionId,
    kind: RegionKind,
    /// Its player's strength there, against the strongest other.
    standing: Ordering,
    points: f32,
    hoped: f32,
    /// Of the squares that its region still needs, the one that the fewest tiles fit, and how many.
    tightest: Option<(usize, Square)>,
    /// The most that its player stands to gain if one tile joins it to another region, and where.
    join: Option<(f32, Square)>,
}

/// What a move leaves.
struct Aftermath {
    scores: Vec<u32>,
    /// What each player has in hand.
    meeples: Vec<u8>,
    figures: Vec<Figures>,
    stakes: Vec<Stake>,
    plays_again: bool,
    is_over: bool,
}

impl Aftermath {
    fn of(position: &Position, action: Action) -> Self {
        let read = |node: &mut SearchNode| {
            let (after, is_over) = (&node.position, node.position.is_over());
            let mut pieces: Vec<Piece> = after.map().pieces().iter().filter(|_| !is_over).collect();
            pieces.sort_unstable_by_key(|piece| piece.part);
            // The next tile has been drawn, but nobody has seen it.
            let fits = |square| after.map().those_that_fit(position.unseen(), square).count();
            Self {
                scores: after.scores().to_vec(),
                meeples: after.meeples_left().to_vec(),
                figures: (0..after.players())
                    .map(|seat| after.figures_left(seat).collect())
                    .collect(),
                stakes: pieces.into_iter().filter_map(|piece| node.stake(piece, fits)).collect(),
                plays_again: after.is_second_turn(),
                is_over,
            }
        };
        SearchNode::new(position)
            .during_turn(|node| node.after(action, read))
            .expect("it has a move")
    }

    fn stake(&self, part: PartId) -> Option<&Stake> {
        self.stakes.iter().find(|stake| stake.piece.part == part)
    }
}

impl SearchNode {
    fn stake(&self, piece: Piece, fits: impl Fn(Square) -> usize) -> Option<Stake> {
        let (map, player) = (self.position.map(), piece.player as usize);
        let region = map.partition().region_of(piece.part);
        let (claim, center) = (self.table.claim(region)?, map.square_of(piece.part.tile()));
        let needed: Vec<Square> = match claim.kind {
            RegionKind::Field => Vec::new(),
            RegionKind::Road | RegionKind::City => map
                .open_edges(region)
                .into_iter()
                .map(|(square, side)| square.beyond(side))
                .collect(),
            RegionKind::Cloister | RegionKind::Garden => {
                let beside = Side::ALL.map(|side| {
                    [center.beyond(side), center.beyond(side).beyond(side.clockwise())]
                });
                map.border().filter(|square| beside.as_flattened().contains(square)).collect()
            }
        };
        let joins = self.survey.contacts.iter().filter(|contact| contact.ends.contains(&region));
        let gains = joins.filter_map(|contact| {
            let [a, b] = contact.ends.map(|end| self.table.claim(end));
            let gain = a?.gain_by_joining(b?, player) * contact.chance;
            (gain > 0.0).then(|| (gain, map.grid().square(contact.cell)))
        });
        Some(Stake {
            piece,
            region,
            kind: claim.kind,
            standing: claim.strengths.margin(player).cmp(&0),
            points: map.points(region) as f32,
            hoped: claim.forecast.hoped,
            tightest: needed.into_iter().map(|square| (fits(square), square)).min(),
            join: gains.max_by(|a, b| a.0.total_cmp(&b.0)),
        })
    }
}

/// The differences between two moves, each with its weight.
struct Comparison<'a> {
    position: &'a Position,
    names: &'a [String],
    worse: Aftermath,
    better: Aftermath,
    found: Vec<(f32, String)>,
}

fn points(count: f32) -> String {
    counted(count as usize, "point")
}

impl Comparison<'_> {
    fn mover(&self) -> usize {
        self.position.current_player()
    }

    /// Keeps a difference of `weight` in a player's favour, if that speaks for the better move.
    fn note(&mut self, player: usize, weight: f32, words: String) {
        let weight = if player == self.mover() { weight } else { -weight };
        if weight > 0.0 && self.found.iter().all(|(_, known)| *known != words) {
            self.found.push((weight, words));
        }
    }

    fn scores_and_supplies(&mut self) {
        let (mover, is_over) = (self.mover(), self.better.is_over && self.worse.is_over);
        for (player, name) in self.names.iter().enumerate() {
            let [better, worse] = [&self.better, &self.worse].map(|after| after.scores[player]);
            let gain = |score: u32| (score - self.position.scores()[player]) as f32;
            let words = match is_over {
                true => format!("{name} ends with {}, not {worse}", points(better as f32)),
                false => {
                    format!("{name} scores {} at once, not {}", points(gain(better)), gain(worse))
                }
            };
            self.note(player, better as f32 - worse as f32, words);
            let [better, worse] = [&self.better, &self.worse].map(|after| after.meeples[player]);
            let worth = FIGURE * (self.position.unseen().len() as f32 / 10.0).min(1.0);
            let scarcity = if better.min(worse) == 0 { 2.0 } else { 1.0 };
            let words =
                format!("{name} has {} in hand, not {worse}", counted(better.into(), "meeple"));
            self.note(player, (f32::from(better) - f32::from(worse)) * worth * scarcity, words);
            let [better, worse] = [&self.better, &self.worse].map(|after| after.figures[player]);
            for figure in better.iter().filter(|&figure| !worse.has(figure)) {
                self.note(player, worth, format!("{name} has the {} in hand", figure.noun()));
            }
        }
        if self.better.plays_again && !self.worse.plays_again {
            self.note(mover, 2.0 * FIGURE, "the builder earns a second turn".to_owned());
        }
    }

    fn new_figure(&mut self, action: Action) {
        let Some((figure, part)) = action.figure.put() else { return };
        let part = PartId::new(self.position.map().tile_count() as u32, part.into());
        let Some(&stake) = self.better.stake(part) else { return };
        let (mover, square) = (self.mover(), self.position.spell(action).square);
        let (name, kind, worth) = (&self.names[mover], stake.kind.name(), points(stake.points));
        let words = match (figure, stake.join) {
            (Figure::Builder | Figure::Pig, _) => {
                format!("{name}'s {} joins the {kind} at {square}", figure.noun())
            }
            (_, Some((_, gap))) => {
                format!(
                    "{name} takes the {kind} at {square}, which one tile on {gap} can join to a rival's"
                )
            }
            _ => format!("{name} takes the {kind} at {square}, now worth {worth}"),
        };
        self.note(mover, 1.0 + stake.hoped + stake.join.map_or(0.0, |join| join.0), words);
    }

    fn old_figures(&mut self) {
        let mut told = Vec::new();
        for better in self.better.stakes.clone() {
            let (piece, is_old) =
                (better.piece, self.position.map().pieces().on(better.piece.part).is_some());
            if let Some(&worse) = self.worse.stake(piece.part)
                && is_old
                && piece.figure.is_follower()
                && !told.contains(&(piece.player, better.region, worse.region))
            {
                told.push((piece.player, better.region, worse.region));
                self.compare_stakes(&better, &worse);
            }
        }
    }

    fn compare_stakes(&mut self, better: &Stake, worse: &Stake) {
        let (player, square) =
            (better.piece.player as usize, self.position.map().square_of(better.piece.part.tile()));
        let (name, place) = (&self.names[player], format!("{} at {square}", better.kind.name()));
        if better.standing != worse.standing {
            let told = |stake: &Stake| {
                ["is outnumbered in", "shares", "alone holds"][(stake.standing as i8 + 1) as usize]
            };
            let change = f32::from(better.standing as i8 - worse.standing as i8);
            let words =
                format!("{name} {} the {place}, worth {}", told(better), points(better.points));
            return self.note(player, change * (1.0 + better.hoped.max(worse.hoped)), words);
        }
        if better.standing == Ordering::Greater {
            let words = format!(
                "{name}'s {place} is worth {}, not {}",
                points(better.points),
                worse.points
            );
            self.note(player, better.points - worse.points, words);
            self.compare_room(better, worse, &format!("{name}'s {place}"));
        }
        match (better.join, worse.join) {
            (Some((gain, gap)), None) => {
                self.note(
                    player,
                    gain,
                    format!("one tile on {gap} can join {name}'s {place} to a rival's"),
                );
            }
            (None, Some((gain, gap))) => {
                self.note(
                    player,
                    -gain,
                    format!("{name} cannot join the {place} to a rival's with one tile on {gap}"),
                );
            }
            _ => {}
        }
    }

    fn compare_room(&mut self, better: &Stake, worse: &Stake, whose: &str) {
        let (Some((count, square)), Some((other, its_square))) = (better.tightest, worse.tightest)
        else {
            return;
        };
        let words = match (count, other) {
            (0, _) => format!("{whose} is blocked, since no tile left fits {square}"),
            (_, 0) => format!("{whose} is not blocked at {its_square}"),
            _ => format!(
                "the tightest gap of {whose} is {square}, where {count} of the tiles left fit, not {other}"
            ),
        };
        let chance = |count: usize| 1.0 - 1.0 / (1 << count.min(16)) as f32;
        let at_stake = 2.0 * FIGURE + better.points;
        self.note(better.piece.player as usize, (chance(count) - chance(other)) * at_stake, words);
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
    let mut comparison = Comparison {
        position: &position,
        names,
        worse: after_worse,
        better: after_better,
        found: Vec::new(),
    };
    comparison.scores_and_supplies();
    comparison.new_figure(better);
    comparison.old_figures();
    let mut found = comparison.found;
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = found.first().map_or(0.0, |first| first.0 / 4.0);
    let told = found.into_iter().take(MOST_TOLD).filter(|one| one.0 >= least).map(|one| one.1);
    match joined(told, "; ") {
        words if words.is_empty() => String::new(),
        words => format!("After the better move {words}."),
    }
}
