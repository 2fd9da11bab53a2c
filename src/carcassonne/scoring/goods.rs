//! Trade goods: tokens for completing a city, and points for having the most.

use super::majority::leaders;
use crate::carcassonne::map::regions::RegionId;
use crate::carcassonne::{Goods, Map, Mark, PlayerId};

pub(crate) const POINTS_FOR_MOST: u32 = 10;

/// Those who hold the most of one of the goods, by its index.
pub(crate) fn richest(held: &[Goods], good: usize) -> impl Iterator<Item = PlayerId> {
    leaders((0..).zip(held).map(move |(player, goods)| (player, goods[good])))
}

impl Map {
    pub(super) fn goods_in(&self, region: RegionId) -> Goods {
        let mut goods = Goods::default();
        if self.partition().tally(region).marks.has_goods() {
            for part in self.partition().parts(region).map(|part| self.partition().part(part)) {
                for (count, good) in goods.iter_mut().zip(Mark::GOODS) {
                    *count += u32::from(part.marks.has(good));
                }
            }
        }
        goods
    }

    /// Adds the tokens of the cities that the just-placed tile completed.
    pub(crate) fn collect_goods(&self, held: &mut Goods) {
        let regions = self.last_tile().map_or(&[][..], |tile| self.partition().regions_on(tile));
        for (index, &region) in regions.iter().enumerate() {
            if self.partition().tally(region).is_complete() && !regions[..index].contains(&region) {
                held.iter_mut().zip(self.goods_in(region)).for_each(|(held, more)| *held += more);
            }
        }
    }
}
