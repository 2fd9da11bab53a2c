//! What fields pay, under each edition.

use std::collections::{BTreeMap, BTreeSet};

use super::majority::{leaders, majority, strengths};
use super::{Payment, Source};
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::map::regions::{RegionId, Tally};
use crate::carcassonne::{FarmerEdition, Figure, Map, PlayerId};

/// A field and its pieces, sorted by player.
pub(super) type Farm<'a> = (RegionId, &'a [Piece]);

/// Each player's strength in one field.
type Strengths = Vec<(PlayerId, u32)>;

/// The first edition: the farmers of all the fields round a city count together.
fn pooled_leaders<'a>(fields: impl Iterator<Item = &'a Strengths>) -> BTreeSet<PlayerId> {
    let mut pooled = BTreeMap::new();
    fields.flatten().for_each(|&(player, count)| *pooled.entry(player).or_default() += count);
    leaders(pooled.iter().map(|(&player, &count)| (player, count))).collect()
}

/// The second edition: whoever leads in any field round a city is paid, once.
fn each_fields_leaders<'a>(fields: impl Iterator<Item = &'a Strengths>) -> BTreeSet<PlayerId> {
    fields.flat_map(|field| leaders(field.iter().copied())).collect()
}

impl Map {
    pub(crate) fn points_per_city(&self) -> u64 {
        match self.rules().farmer_edition() {
            FarmerEdition::First => 4,
            FarmerEdition::Second | FarmerEdition::Third => 3,
        }
    }

    pub(super) fn completed_cities_beside(&self, field: RegionId) -> Vec<RegionId> {
        self.partition().cities_beside(field, Tally::is_complete)
    }

    /// The third edition: a field pays its majority for each city, and one more with a pig.
    pub(super) fn pay_field(&self, (field, pieces): Farm<'_>, pay: &mut impl FnMut(Payment<'_>)) {
        let cities = self.completed_cities_beside(field).len() as u64;
        for player in majority(pieces).filter(|_| cities > 0) {
            let pig = self.pieces().place_of(player, Figure::Pig);
            let has_pig = pig.is_some_and(|part| self.partition().region_of(part) == field);
            let points = cities * (self.points_per_city() + u64::from(has_pig));
            pay(Payment { player, points, source: Source::Region(field) });
        }
    }

    /// The first two editions settle city by city.
    pub(super) fn pay_by_city(&self, farms: &[Farm<'_>], pay: &mut impl FnMut(Payment<'_>)) {
        // Each field is counted once, however many cities it borders.
        let counted: Vec<Strengths> =
            farms.iter().map(|farm| strengths(farm.1).collect()).collect();
        for (beside, cities) in self.cities_by_farms(farms) {
            let fields = beside.iter().map(|&farm| &counted[farm]);
            let paid = match self.rules().farmer_edition() {
                FarmerEdition::First => pooled_leaders(fields),
                _ => each_fields_leaders(fields),
            };
            let points = cities.len() as u64 * self.points_per_city();
            for player in paid {
                pay(Payment { player, points, source: Source::Cities(&cities) });
            }
        }
    }

    /// The completed cities that border each set of these farms, given by index. Cities with the
    /// same farms pay alike.
    fn cities_by_farms(&self, farms: &[Farm<'_>]) -> BTreeMap<Vec<usize>, Vec<RegionId>> {
        let mut borders = Vec::new();
        for (index, &(field, _)) in farms.iter().enumerate() {
            let cities = self.completed_cities_beside(field);
            borders.extend(cities.into_iter().map(|city| (city, index)));
        }
        borders.sort_unstable();
        let mut cities = BTreeMap::<_, Vec<_>>::new();
        for city in borders.chunk_by(|a, b| a.0 == b.0) {
            cities.entry(city.iter().map(|&(_, farm)| farm).collect()).or_default().push(city[0].0);
        }
        cities
    }
}
