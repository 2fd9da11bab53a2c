//! What a region pays now, and how it may go on.

use super::odds::{Odds, Pattern};
use super::survey::{Prospect, Survey};
use crate::carcassonne::map::regions::{RegionId, Tally};
use crate::carcassonne::{Map, RegionKind, Side};
use crate::search::network::flag;

/// Inputs are kept near the range from 0 to 1.
pub(super) const POINTS: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    pub now: f32,
    /// A guess at what it will pay.
    pub hoped: f32,
    pub inputs: [f32; 11],
}

/// What a road or city would pay with a tile on each square beside it.
pub(super) fn full_value(map: &Map, tally: &Tally, prospect: &Prospect) -> f32 {
    map.points_of(&Tally { tiles: tally.tiles + prospect.squares, open: 0, ..*tally }) as f32
}

impl Forecast {
    /// `counted` has the cities that a field is not to count, and gets those that it does.
    pub fn of(
        map: &Map,
        region: RegionId,
        survey: &Survey,
        odds: &mut Odds,
        counted: &mut Vec<RegionId>,
    ) -> Self {
        match map.partition().tally(region).kind {
            RegionKind::Field => Self::of_field(map, region, survey, counted),
            RegionKind::Road | RegionKind::City => {
                Self::of_road_or_city(map, region, &survey.prospects[region as usize])
            }
            RegionKind::Cloister | RegionKind::Garden => Self::of_cloister(map, region, odds),
        }
    }

    fn of_road_or_city(map: &Map, region: RegionId, prospect: &Prospect) -> Self {
        let tally = map.partition().tally(region);
        let (now, full) = (map.points_of(tally) as f32, full_value(map, tally, prospect));
        let Prospect { squares, close, fit, tightest, close_next, exposure } = *prospect;
        let gain = (full - now) * (close + fit) / 2.0;
        let closed_by_next_tile = if squares == 1 { close_next } else { 0.0 };
        let inputs = [
            full * POINTS,
            gain * POINTS,
            close,
            fit,
            tightest,
            closed_by_next_tile * 3.0,
            squares as f32 / 4.0,
            flag(fit == 0.0),
            flag(tally.marks.has_goods()),
            exposure,
            exposure.min(1.0) * full * POINTS,
        ];
        Self { now, hoped: now + gain, inputs }
    }

    fn of_cloister(map: &Map, region: RegionId, odds: &mut Odds) -> Self {
        let (tally, grid) = (map.partition().tally(region), map.grid());
        let center = map.square_of(tally.first.tile());
        let (mut all_fit, mut filled, mut tightest, mut hemmed) = (1.0, 0.0, 1.0_f32, 0.0);
        let around = Side::ALL
            .map(|side| [center.beyond(side), center.beyond(side).beyond(side.clockwise())]);
        for cell in around.as_flattened().iter().map(|&square| grid.find(square)) {
            if cell.is_none_or(|cell| grid.laid(cell).is_none()) {
                let pattern = cell.map(|cell| Pattern::of(grid, cell)).unwrap_or_default();
                let fit = odds.chances(pattern).fit;
                (all_fit, filled, tightest) = (all_fit * fit, filled + fit, tightest.min(fit));
                hemmed += flag(pattern.neighbours() > 1);
            }
        }
        let now = map.points_of(tally) as f32;
        let (is_blocked, lacks_one, lacks_two) = (all_fit == 0.0, tally.open == 1, tally.open <= 2);
        let some = [
            filled / 8.0,
            all_fit,
            tightest,
            hemmed / 3.0,
            flag(is_blocked),
            flag(lacks_one),
            flag(lacks_two),
        ];
        let mut inputs = [0.0; 11];
        inputs[..some.len()].copy_from_slice(&some);
        Self { now, hoped: now, inputs }
    }

    fn of_field(map: &Map, region: RegionId, survey: &Survey, counted: &mut Vec<RegionId>) -> Self {
        let (partition, Prospect { squares, exposure, .. }) =
            (map.partition(), survey.prospects[region as usize]);
        let [mut complete, mut close, mut fit, mut held, mut near] = [0.0; 5];
        for &[_, city] in survey.walls.iter().filter(|wall| wall[0] == region) {
            if counted.contains(&city) {
                continue;
            }
            counted.push(city);
            let (prospect, tally) = (&survey.prospects[city as usize], partition.tally(city));
            if tally.is_complete() {
                complete += 1.0;
            } else {
                (close, fit) = (close + prospect.close, fit + prospect.fit);
                held += if tally.pieces > 0 { prospect.close } else { 0.0 };
                near += if prospect.squares == 1 { prospect.close } else { 0.0 };
            }
        }
        let each = map.points_per_city() as f32;
        let (hoped, size) = ((complete + close / 2.0) * each, partition.tally(region).parts);
        let inputs = [
            close / 3.0,
            fit / 3.0,
            held / 3.0,
            near / 3.0,
            squares as f32 / 12.0,
            squares.min(4) as f32 / 4.0,
            flag(squares == 0),
            size.min(30) as f32 / 20.0,
            each - 3.0,
            exposure / 2.0,
            exposure.min(2.0) * hoped * POINTS / 2.0,
        ];
        Self { now: complete * each, hoped, inputs }
    }
}
