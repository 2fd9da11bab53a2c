//! What a move leaves on the table, in the terms in which reasons are given.

use super::SearchNode;
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::map::regions::{PartId, RegionId};
use crate::carcassonne::{
    Action, Figures, Map, Position, RegionKind, Side, Source, Square, majority,
};
use crate::words::counted;

/// The players who have the most strength among these followers.
fn leaders(followers: &[Piece]) -> Vec<usize> {
    let mut followers = followers.to_vec();
    followers.sort_unstable();
    majority(&followers).map(|player| player as usize).collect()
}

/// What a point for each of the `leaders` adds to a player's lead over the others' average.
fn lead_a_point(leaders: &[usize], player: usize, players: usize) -> f32 {
    let weight = |&leader: &usize| if leader == player { 1.0 } else { -1.0 / (players - 1) as f32 };
    leaders.iter().map(weight).sum()
}

/// A region that has followers after a move.
pub(super) struct Holding {
    region: RegionId,
    pub kind: RegionKind,
    pub followers: Vec<Piece>,
    pub leaders: Vec<usize>,
    pub points: usize,
    /// Its kind and its oldest follower's square, so that a sentence has one name for it.
    pub name: String,
    /// What it would pay each player if the game ended now. A pig makes these differ, and under the
    /// old editions a field pays nothing by itself.
    payments: Vec<(usize, usize)>,
    /// For a field, the cities beside it, complete or not.
    cities: usize,
    /// Of the squares that it still needs, the one that the fewest tiles fit, and how many.
    pub tightest: Option<(usize, Square)>,
}

impl Holding {
    /// `before` is the position in which the move was chosen.
    fn of(map: &Map, region: RegionId, followers: Vec<Piece>, before: &Position) -> Self {
        let part = followers[0].part;
        let (kind, center) = (map.partition().part(part).kind, map.square_of(part.tile()));
        let needed: Vec<Square> = match kind {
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
        // The next tile has been drawn, but nobody has seen it.
        let fits = |square| map.those_that_fit(before.unseen(), square).count();
        let mut payments = Vec::new();
        map.pay_final(|payment| {
            if matches!(payment.source, Source::Region(own) if own == region) {
                payments.push((payment.player as usize, payment.points as usize));
            }
        });
        Self {
            region,
            kind,
            name: format!("{} at {center}", kind.name()),
            payments,
            cities: map.partition().cities_beside(region, |_| true).len(),
            leaders: leaders(&followers),
            followers,
            points: map.points(region) as usize,
            tightest: needed.into_iter().map(|square| (fits(square), square)).min(),
        }
    }

    /// A region that pays nothing yet is still worth having.
    fn worth(&self) -> f32 {
        self.points as f32 + 1.0
    }

    pub fn lead(&self, player: usize, players: usize) -> f32 {
        self.worth() * lead_a_point(&self.leaders, player, players)
    }

    pub fn has(&self, player: usize) -> bool {
        self.followers.iter().any(|piece| piece.player as usize == player)
    }

    pub fn pays(&self, player: usize) -> usize {
        self.payments.iter().find(|one| one.0 == player).map_or(0, |one| one.1)
    }

    /// ", now worth 4 points" to this player. A field that pays nothing yet is told by its cities.
    pub fn now_worth(&self, player: usize) -> String {
        match (self.pays(player), self.cities) {
            (0, 0) => String::new(),
            (0, 1) => ", which borders a city".to_owned(),
            (0, cities) => format!(", which borders {cities} cities"),
            (points, _) => format!(", now worth {}", counted(points, "point")),
        }
    }
}

/// Two regions that one tile on `square` could join, with the chance of drawing such a tile.
struct Gap {
    ends: [RegionId; 2],
    square: Square,
    chance: f32,
}

/// What a move leaves.
pub(super) struct Aftermath {
    pub scores: Vec<u32>,
    /// What each player has in hand.
    pub meeples: Vec<u8>,
    pub figures: Vec<Figures>,
    pub holdings: Vec<Holding>,
    gaps: Vec<Gap>,
    /// The region in which the move left a figure.
    pub entered: Option<RegionId>,
    pub plays_again: bool,
    pub is_over: bool,
}

impl Aftermath {
    pub fn of(position: &Position, action: Action) -> Self {
        let read = |node: &SearchNode| {
            let (after, map) = (&node.position, node.position.map());
            let region_of = |piece: &Piece| map.partition().region_of(piece.part);
            let mut followers: Vec<Piece> =
                map.pieces().iter().filter(|piece| piece.figure.is_follower()).collect();
            followers.sort_unstable_by_key(|piece| (region_of(piece), piece.part));
            let holdings = followers
                .chunk_by(|a, b| region_of(a) == region_of(b))
                .map(|own| Holding::of(map, region_of(&own[0]), own.to_vec(), position));
            let joins = node.evaluation.view(after).survey.joins();
            let gaps = joins.map(|(ends, cell, chance)| Gap {
                ends,
                square: map.grid().square(cell),
                chance,
            });
            let tile = position.map().tile_count() as u32;
            let put = action.figure.put().map(|(_, part)| PartId::new(tile, part.into()));
            Self {
                scores: after.scores().to_vec(),
                meeples: after.meeples_left().to_vec(),
                figures: (0..after.players())
                    .map(|seat| after.figures_left(seat).collect())
                    .collect(),
                holdings: holdings.collect(),
                gaps: gaps.collect(),
                entered: put.map(|part| map.partition().region_of(part)),
                plays_again: after.is_second_turn(),
                is_over: after.is_over(),
            }
        };
        SearchNode::new(position).after(action, read)
    }

    pub fn holding(&self, region: RegionId) -> Option<&Holding> {
        self.holdings.iter().find(|holding| holding.region == region)
    }

    /// The most that `player` can expect from joining `own` to a region that `is_victim` holds, and
    /// the square that would do it.
    pub fn best_join(
        &self,
        own: &Holding,
        player: usize,
        is_victim: impl Fn(usize) -> bool,
    ) -> Option<(f32, Square)> {
        let players = self.scores.len();
        let gains = self.gaps.iter().filter_map(|gap| {
            let end = gap.ends.iter().position(|&end| end == own.region)?;
            let other = self.holding(gap.ends[1 - end])?;
            let winners = leaders(&[&own.followers[..], &other.followers].concat());
            let together = (own.worth() + other.worth()) * lead_a_point(&winners, player, players);
            let gain = together - own.lead(player, players) - other.lead(player, players);
            let is_theirs = other.leaders.iter().any(|&leader| is_victim(leader));
            (gain > 0.0 && is_theirs && winners.contains(&player))
                .then_some((gain * gap.chance, gap.square))
        });
        gains.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
