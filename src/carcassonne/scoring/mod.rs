//! What regions are worth, and who gets the points.

mod farmers;
pub(super) mod report;

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use crate::carcassonne::map::meeples::Claim;
use crate::carcassonne::map::regions::RegionId;
use crate::carcassonne::{FarmerEdition, Map, PlayerId, RegionKind};

/// Points by player. Only players who score appear.
pub type Scores = BTreeMap<PlayerId, u64>;

/// A meeple's say in who gets a region's points.
pub(crate) type Vote = (RegionId, PlayerId);

/// How many of a region's votes, which must be sorted, each player has.
pub(crate) fn tally(votes: &[Vote]) -> impl Iterator<Item = (PlayerId, usize)> + Clone {
    votes.chunk_by(|a, b| a == b).map(|own| (own[0].1, own.len()))
}

/// The players with the highest count.
pub(crate) fn leaders(
    counts: impl Iterator<Item = (PlayerId, usize)> + Clone,
) -> impl Iterator<Item = PlayerId> {
    let most = counts.clone().map(|(_, count)| count).max();
    counts.filter(move |&(_, count)| Some(count) == most).map(|(player, _)| player)
}

/// The players with the most of a region's votes, which must be sorted.
pub(crate) fn majority(votes: &[Vote]) -> impl Iterator<Item = PlayerId> {
    leaders(tally(votes))
}

/// Sorts the votes and splits them by region.
fn by_region(votes: &mut [Vote]) -> impl Iterator<Item = (RegionId, &[Vote])> {
    votes.sort_unstable();
    votes.chunk_by(|a, b| a.0 == b.0).map(|votes| (votes[0].0, votes))
}

fn collect(award_all: impl FnOnce(&mut dyn FnMut(PlayerId, u64))) -> Scores {
    let mut scores = Scores::new();
    award_all(&mut |player, points| *scores.entry(player).or_default() += points);
    scores
}

impl Map {
    /// The points for the regions that the just-placed tile completed.
    pub fn score_completed(&self) -> Scores {
        collect(|award| self.award_completed(award))
    }

    /// The points for fields and incomplete regions, as if the game were over.
    pub fn score_final(&self) -> Scores {
        collect(|award| self.award_final(award))
    }

    /// What a region pays its majority: in full if it is complete, else at the end.
    pub(crate) fn points(&self, region: RegionId) -> u64 {
        let tally = self.joins().tally(region);
        let (tiles, pennants) = (u64::from(tally.tiles), u64::from(tally.pennants));
        match (tally.kind, tally.is_complete()) {
            (RegionKind::Road | RegionKind::Cloister | RegionKind::Garden, _) => tiles,
            (RegionKind::City, false) => tiles + pennants,
            (RegionKind::City, true) if tiles == 2 => self.rules.small_city_points().into(),
            (RegionKind::City, true) => 2 * (tiles + pennants),
            (RegionKind::Field, _) => {
                self.points_per_city() * self.joins().completed_cities_beside(region).len() as u64
            }
        }
    }

    pub(crate) fn points_per_city(&self) -> u64 {
        match self.rules.farmers() {
            FarmerEdition::First => 4,
            FarmerEdition::Second | FarmerEdition::Third => 3,
        }
    }

    pub(crate) fn completed_now(&self) -> ArrayVec<RegionId, 18> {
        self.joins().completed_by(&self.grid, self.turn.tile)
    }

    /// The meeples that score in a region completed this turn, recovered or not.
    pub(crate) fn scorers_in(&self, region: RegionId) -> Vec<Claim> {
        if self.joins().tally(region).meeples > 0 {
            return self.claims_in(region).collect();
        }
        let here = |claim: &Claim| self.joins().region_of(claim.part) == region;
        self.turn.lifted.iter().copied().filter(here).collect()
    }

    #[inline]
    pub(crate) fn award_completed(&self, mut award: impl FnMut(PlayerId, u64)) {
        if !self.joins().has_finished() && self.turn.lifted.is_empty() {
            return;
        }
        let mut votes = Vec::new();
        for region in self.completed_now() {
            votes.extend(self.scorers_in(region).iter().map(|claim| (region, claim.player)));
        }
        for (region, votes) in by_region(&mut votes) {
            majority(votes).for_each(|player| award(player, self.points(region)));
        }
    }

    pub(crate) fn award_final(&self, mut award: impl FnMut(PlayerId, u64)) {
        let joins = self.joins();
        let vote = |claim: &Claim| (joins.region_of(claim.part), claim.player);
        let mut votes: Vec<Vote> = self.claims.values().map(vote).collect();
        let is_by_city = self.rules.farmers() != FarmerEdition::Third;
        let mut fields = Vec::new();
        for (region, votes) in by_region(&mut votes) {
            let tally = joins.tally(region);
            if tally.kind == RegionKind::Field && is_by_city {
                fields.push(votes);
            } else if !tally.is_complete() {
                let points = self.points(region);
                majority(votes).filter(|_| points > 0).for_each(|player| award(player, points));
            }
        }
        if !fields.is_empty() {
            self.award_by_city(&fields, award);
        }
    }
}
