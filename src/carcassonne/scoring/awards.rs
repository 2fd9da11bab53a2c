//! Every point with its reason.

use std::collections::HashMap;
use std::sync::Arc;

use super::goods::{POINTS_FOR_MOST, richest};
use super::report::Reporter;
use super::{Payment, Source};
use crate::carcassonne::map::regions::RegionId;
use crate::carcassonne::{Goods, Map, Mark, PlayerId, Region, RegionKind};
use crate::words::counted;

/// When points were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Start,
    Completed,
    Recalled,
    End,
}

impl Occasion {
    pub const fn name(self) -> &'static str {
        ["start", "completed", "recalled", "end"][self as usize]
    }
}

/// Points for one player, for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    pub player: PlayerId,
    pub points: u64,
    /// A kind of region, one of the goods, or "start".
    pub kind: &'static str,
    pub occasion: Occasion,
    /// The region that paid. Where a city pays the farmers round it, that city.
    pub region: Option<Arc<Region>>,
    /// All who were paid for the same thing, sorted.
    pub winners: Arc<[PlayerId]>,
    /// In words, without the points.
    pub reason: String,
}

impl Award {
    /// The score that a player had in the position where a game began.
    pub(crate) fn at_start(player: PlayerId, points: u32) -> Self {
        Self {
            player,
            points: points.into(),
            kind: "start",
            occasion: Occasion::Start,
            region: None,
            winners: [player].into(),
            reason: "held at the start".to_owned(),
        }
    }

    pub(crate) fn for_goods(held: &[Goods]) -> Vec<Self> {
        let mut awards = Vec::new();
        for (index, good) in Mark::GOODS.into_iter().enumerate() {
            let winners: Arc<[PlayerId]> = richest(held, index).collect();
            awards.extend(winners.iter().map(|&player| {
                let tokens = counted(held[player as usize][index] as usize, "token");
                Self {
                    player,
                    points: POINTS_FOR_MOST.into(),
                    kind: good.name(),
                    occasion: Occasion::End,
                    region: None,
                    winners: winners.clone(),
                    reason: format!("the most {}, with {tokens}", good.name()),
                }
            }));
        }
        awards
    }
}

/// Turns payments into awards.
struct Ledger<'a> {
    map: &'a Map,
    reporter: Reporter<'a>,
    occasion: Occasion,
    /// By region, and whether that paid the farmers round it.
    awards: HashMap<(RegionId, bool), Vec<Award>>,
}

impl<'a> Ledger<'a> {
    fn new(map: &'a Map, reporter: Reporter<'a>, occasion: Occasion) -> Self {
        Self { map, reporter, occasion, awards: HashMap::new() }
    }

    fn enter(&mut self, Payment { player, points, source }: Payment<'_>) {
        match source {
            Source::Region(region) => {
                let award = self.award(region, false, player, points);
                if award.region.as_ref().is_some_and(|region| points > region.points) {
                    award.reason += ", with a pig";
                }
            }
            Source::Recall(abbot) => {
                let region = self.map.partition().region_of(abbot.part);
                let award = self.award(region, false, player, points);
                award.occasion = Occasion::Recalled;
                award.reason.insert_str(0, "abbot recalled from the ");
            }
            Source::Cities(cities) => {
                for &city in cities {
                    let award = self.award(city, true, player, self.map.points_per_city());
                    award.kind = RegionKind::Field.name();
                    award.reason.insert_str(0, "farmers beside the ");
                }
            }
        }
    }

    fn award(
        &mut self,
        id: RegionId,
        to_farmers: bool,
        player: PlayerId,
        points: u64,
    ) -> &mut Award {
        let region = self.reporter.region(id);
        let shared = self.awards.entry((id, to_farmers)).or_default();
        shared.push(Award {
            player,
            points,
            kind: region.kind.name(),
            occasion: self.occasion,
            winners: Arc::default(),
            reason: region.description(),
            region: Some(region),
        });
        shared.last_mut().expect("it was just pushed")
    }

    /// Sorted by region, then by player.
    fn close(self) -> Vec<Award> {
        let mut all = Vec::new();
        for shared in self.awards.into_values() {
            let winners: Arc<[PlayerId]> = shared.iter().map(|award| award.player).collect();
            all.extend(shared.into_iter().map(|award| Award { winners: winners.clone(), ..award }));
        }
        all.sort_by_key(|award| {
            (award.region.as_ref().map(|region| region.spots[0]), award.player)
        });
        all
    }
}

impl Map {
    /// The reasons for [`score_completed`](Self::score_completed).
    pub fn turn_awards(&self) -> Vec<Award> {
        let mut ledger = Ledger::new(self, Reporter::of_turn(self), Occasion::Completed);
        self.pay_turn(|payment| ledger.enter(payment));
        ledger.close()
    }

    /// The reasons for [`score_final`](Self::score_final).
    pub fn final_awards(&self) -> Vec<Award> {
        let mut ledger = Ledger::new(self, Reporter::new(self), Occasion::End);
        self.pay_final(|payment| ledger.enter(payment));
        ledger.close()
    }
}
