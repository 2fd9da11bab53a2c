//! What farmers are paid under the first two editions, which settle city by city.

use std::collections::{BTreeMap, BTreeSet};

use crate::carcassonne::scoring::{Vote, leaders, tally};
use crate::carcassonne::{FarmerEdition, Map, PlayerId};

impl Map {
    /// `fields` holds the sorted votes of each field that has a farmer.
    pub(crate) fn award_by_city(&self, fields: &[&[Vote]], mut award: impl FnMut(PlayerId, u64)) {
        // Each field is counted once, however many cities it borders.
        let tallies: Vec<Vec<(PlayerId, usize)>> =
            fields.iter().map(|votes| tally(votes).collect()).collect();
        for (beside, cities) in self.cities_by_fields(fields) {
            let tallies = beside.iter().map(|&field| &tallies[field]);
            let paid: BTreeSet<_> = if self.rules.farmers() == FarmerEdition::First {
                let mut pooled = BTreeMap::new();
                tallies
                    .flatten()
                    .for_each(|&(player, count)| *pooled.entry(player).or_default() += count);
                leaders(pooled.iter().map(|(&player, &count)| (player, count))).collect()
            } else {
                tallies.flat_map(|tally| leaders(tally.iter().copied())).collect()
            };
            paid.into_iter().for_each(|player| award(player, cities * self.points_per_city()));
        }
    }

    /// How many completed cities border each set of these fields, given by index. Cities with the
    /// same fields pay alike.
    fn cities_by_fields(&self, fields: &[&[Vote]]) -> BTreeMap<Vec<usize>, u64> {
        let mut borders = Vec::new();
        for (index, votes) in fields.iter().enumerate() {
            let cities = self.joins().completed_cities_beside(votes[0].0);
            borders.extend(cities.into_iter().map(|city| (city, index)));
        }
        borders.sort_unstable();
        let mut counts = BTreeMap::new();
        for city in borders.chunk_by(|a, b| a.0 == b.0) {
            *counts.entry(city.iter().map(|&(_, field)| field).collect()).or_default() += 1;
        }
        counts
    }
}
