//! What regions are worth, and who gets the points.

pub(super) mod awards;
mod farmers;
pub(super) mod goods;
pub(super) mod majority;
pub(super) mod report;

use std::collections::BTreeMap;

use self::majority::majority;
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::map::regions::{RegionId, Tally};
use crate::carcassonne::{FarmerEdition, Map, Mark, PlayerId, RegionKind};

/// Points by player. Only players who score appear.
pub type Scores = BTreeMap<PlayerId, u64>;

/// Points, more than none, for one player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payment<'a> {
    pub player: PlayerId,
    pub points: u64,
    pub source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    Region(RegionId),
    /// The abbot who left his region.
    Recall(Piece),
    /// Cities that each pay the farmers round them the same.
    Cities(&'a [RegionId]),
}

fn add_to(scores: &mut Scores) -> impl FnMut(Payment<'_>) {
    |payment| *scores.entry(payment.player).or_default() += payment.points
}

impl Map {
    /// The points for the regions that the just-placed tile completed, and for a recalled abbot.
    /// With no turn under way, all completed regions count.
    pub fn score_completed(&self) -> Scores {
        let mut scores = Scores::new();
        self.pay_turn(add_to(&mut scores));
        scores
    }

    /// The points for fields and incomplete regions, as if the game were over.
    pub fn score_final(&self) -> Scores {
        let mut scores = Scores::new();
        self.pay_final(add_to(&mut scores));
        scores
    }

    /// What a region pays its majority: in full if it is complete, else at the end.
    pub(crate) fn points(&self, region: RegionId) -> u64 {
        match self.partition().tally(region) {
            Tally { kind: RegionKind::Field, .. } => {
                self.points_per_city() * self.completed_cities_beside(region).len() as u64
            }
            tally => self.points_of(tally),
        }
    }

    /// [`points`](Self::points) for all regions, by their numbers. It is quicker, since it finds the
    /// fields from the few completed cities.
    pub(crate) fn points_by_region(&self) -> Vec<u64> {
        let partition = self.partition();
        let mut points = vec![0; partition.numbers_used()];
        let mut last_city = vec![None; partition.numbers_used()];
        for region in partition.all() {
            let tally = partition.tally(region);
            if tally.kind != RegionKind::Field {
                points[region as usize] = self.points_of(tally);
            }
            if tally.kind == RegionKind::City && tally.is_complete() {
                for field in partition.fields_beside(region).map(|field| field as usize) {
                    if last_city[field].replace(region) != Some(region) {
                        points[field] += self.points_per_city();
                    }
                }
            }
        }
        points
    }

    /// As [`points`](Self::points), for any region but a field.
    #[inline]
    pub(crate) fn points_of(&self, tally: &Tally) -> u64 {
        let (tiles, size) = (u64::from(tally.tiles), u64::from(tally.tiles + tally.pennants));
        let is_all_or_nothing = tally.marks.has(Mark::Inn) || tally.marks.has(Mark::Cathedral);
        match tally.kind {
            _ if is_all_or_nothing && !tally.is_complete() => 0,
            RegionKind::Road if is_all_or_nothing => 2 * tiles,
            RegionKind::City if is_all_or_nothing => 3 * size,
            RegionKind::City if !tally.is_complete() => size,
            RegionKind::City if tiles == 2 && self.rules().options().small_city_points == 2 => size,
            RegionKind::City => 2 * size,
            _ => tiles,
        }
    }

    /// Calls `visit` with each region that has figures, and each player who has its majority.
    pub(crate) fn for_each_owner(&self, mut visit: impl FnMut(RegionId, PlayerId)) {
        for (region, pieces) in self.by_region(&mut Vec::from_iter(self.pieces().iter())) {
            majority(pieces).for_each(|player| visit(region, player));
        }
    }

    /// The regions that this turn completed. With no turn under way, all completed ones.
    pub(crate) fn completed_now(&self) -> Vec<RegionId> {
        let partition = self.partition();
        match self.last_tile() {
            Some(tile) => partition.completed_by(self.grid(), tile).to_vec(),
            None => partition.all().filter(|&one| partition.tally(one).is_complete()).collect(),
        }
    }

    /// The figures that score this turn, recovered or not.
    fn scorers(&self) -> Vec<Piece> {
        let mut pieces = self.lifted().to_vec();
        if self.partition().has_finished() {
            self.completed_now().into_iter().for_each(|one| pieces.extend(self.pieces_in(one)));
        }
        pieces
    }

    /// Sorts the pieces, and splits them by region.
    fn by_region<'a>(
        &self,
        pieces: &'a mut [Piece],
    ) -> impl Iterator<Item = (RegionId, &'a [Piece])> {
        let partition = self.partition();
        let region = move |piece: &Piece| partition.region_of(piece.part);
        pieces.sort_unstable_by_key(|piece| (region(piece), piece.player));
        pieces.chunk_by(move |a, b| region(a) == region(b)).map(move |own| (region(&own[0]), own))
    }

    fn pay_majority(&self, region: RegionId, pieces: &[Piece], pay: &mut impl FnMut(Payment<'_>)) {
        let points = self.points(region);
        for player in majority(pieces).filter(|_| points > 0) {
            pay(Payment { player, points, source: Source::Region(region) });
        }
    }

    #[inline(always)]
    pub(crate) fn pay_turn(&self, mut pay: impl FnMut(Payment<'_>)) {
        if let Some(abbot) = self.recalled() {
            let points = self.points(self.partition().region_of(abbot.part));
            pay(Payment { player: abbot.player, points, source: Source::Recall(abbot) });
        }
        if self.partition().has_finished() || !self.lifted().is_empty() {
            for (region, pieces) in self.by_region(&mut self.scorers()) {
                self.pay_majority(region, pieces, &mut pay);
            }
        }
    }

    pub(crate) fn pay_final(&self, mut pay: impl FnMut(Payment<'_>)) {
        let (mut pieces, mut old_farms) = (Vec::from_iter(self.pieces().iter()), Vec::new());
        // Most figures are alone in their regions, and need no sorting.
        let (partition, mut lone) = (self.partition(), 0);
        for index in 0..pieces.len() {
            if partition.tally(partition.region_of(pieces[index].part)).pieces == 1 {
                pieces.swap(lone, index);
                lone += 1;
            }
        }
        let (lone, others) = pieces.split_at_mut(lone);
        let lone = lone.chunks(1).map(|own| (partition.region_of(own[0].part), own));
        for (region, pieces) in lone.chain(self.by_region(others)) {
            let tally = self.partition().tally(region);
            match (tally.kind, self.rules().farmer_edition()) {
                (RegionKind::Field, FarmerEdition::Third) => {
                    self.pay_field((region, pieces), &mut pay);
                }
                (RegionKind::Field, _) => old_farms.push((region, pieces)),
                _ if tally.is_complete() => {}
                _ => self.pay_majority(region, pieces, &mut pay),
            }
        }
        if !old_farms.is_empty() {
            self.pay_by_city(&old_farms, &mut pay);
        }
    }
}
