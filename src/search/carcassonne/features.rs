//! A position as the networks see it: a row for each player, and one for each stake in a region.
//!
//! The points that a region would pay now are counted outright. The networks add what it will gain,
//! and what it costs to keep a figure there.

use arrayvec::ArrayVec;

use super::odds::{Odds, Pattern};
use super::share;
use super::survey::{Claim, Prospect, Survey};
use crate::bits::ones;
use crate::carcassonne::map::regions::{RegionId, Tally};
use crate::carcassonne::{Figure, MAX_PLAYERS, Map, Position, RegionKind, Side, Square};
use crate::search::Row;
use crate::search::network::flag;

/// For a field, a road, a city, a cloister or garden, and a player.
pub(super) const NETWORKS: usize = 5;
const PLAYER: usize = 4;

/// The most claims: every figure of every player in a region of its own.
const MAX_CLAIMS: usize = MAX_PLAYERS * 11;

/// Inputs are kept near the range from 0 to 1.
const POINTS: f32 = 0.1;

/// What a claim's region pays now, and how it may go on.
#[derive(Clone, Copy, Debug, Default)]
struct Forecast {
    now: f32,
    /// A guess at what it will pay.
    hoped: f32,
    inputs: [f32; 8],
}

fn full_value(map: &Map, region: RegionId, prospect: &Prospect) -> f32 {
    let tally = map.partition().tally(region);
    map.points_of(&Tally { tiles: tally.tiles + u32::from(prospect.squares), open: 0, ..*tally })
        as f32
}

fn road_or_city(map: &Map, region: RegionId, prospect: &Prospect) -> Forecast {
    let tally = map.partition().tally(region);
    let (now, full) = (map.points_of(tally) as f32, full_value(map, region, prospect));
    let Prospect { squares, close, fit, close_next, .. } = *prospect;
    let gain = (full - now) * (close + fit) / 2.0;
    let next = close_next * flag(squares == 1);
    let inputs = [
        full * POINTS,
        gain * POINTS,
        close,
        fit,
        next * 3.0,
        f32::from(squares) / 4.0,
        flag(fit == 0.0),
        flag(tally.marks.has_goods()),
    ];
    Forecast { now, hoped: now + gain, inputs }
}

fn cloister(map: &Map, region: RegionId, odds: &mut Odds) -> Forecast {
    let (tally, mut all, mut sum) = (map.partition().tally(region), 1.0, 0.0);
    let center = map
        .partition()
        .parts(region)
        .next()
        .map_or(Square::ORIGIN, |part| map.square_of(part.tile()));
    let around = Side::ALL
        .into_iter()
        .flat_map(|side| [center.beyond(side), center.beyond(side).beyond(side.clockwise())]);
    for cell in around.map(|square| map.grid().find(square)) {
        if cell.is_none_or(|cell| map.grid().laid(cell).is_none()) {
            let fit = odds
                .chances(cell.map(|cell| Pattern::of(map.grid(), cell)).unwrap_or_default())
                .fit;
            (all, sum) = (all * fit, sum + fit);
        }
    }
    let now = map.points_of(tally) as f32;
    let inputs = [
        sum / 8.0,
        all,
        flag(all == 0.0),
        flag(tally.open == 1),
        flag(tally.open <= 2),
        0.0,
        0.0,
        0.0,
    ];
    Forecast { now, hoped: now, inputs }
}

fn field(map: &Map, region: RegionId, prospects: &mut [Prospect], claim: u8) -> Forecast {
    let (partition, squares) = (map.partition(), prospects[region as usize].squares);
    let [mut complete, mut close, mut fit, mut held, mut near] = [0.0; 5];
    for part in partition.parts(region) {
        for city in
            ones(partition.part(part).cities).map(|city| partition.regions_on(part.tile())[city])
        {
            let (prospect, tally) = (&mut prospects[city as usize], partition.tally(city));
            if std::mem::replace(&mut prospect.counted_by, claim) == claim {
                continue;
            } else if tally.is_complete() {
                complete += 1.0;
            } else {
                (close, fit) = (close + prospect.close, fit + prospect.fit);
                held += prospect.close * flag(tally.pieces > 0);
                near += prospect.close * flag(prospect.squares == 1);
            }
        }
    }
    let each = map.points_per_city() as f32;
    let inputs = [
        close / 3.0,
        fit / 3.0,
        held / 3.0,
        near / 3.0,
        f32::from(squares) / 12.0,
        flag(squares == 0),
        each - 3.0,
        0.0,
    ];
    Forecast { now: complete * each, hoped: (complete + close / 2.0) * each, inputs }
}

/// By how much a player is stronger than the strongest other.
fn margin(strengths: &[u8; MAX_PLAYERS], player: usize) -> f32 {
    let others = (0..MAX_PLAYERS).filter(|&other| other != player).map(|other| strengths[other]);
    f32::from(strengths[player]) - f32::from(others.max().unwrap_or(0))
}

fn sign(number: f32) -> f32 {
    number.clamp(-1.0, 1.0)
}

/// What a player stands to win and to lose if the claim is joined to another, and how likely those
/// joins and the others are.
fn joins(survey: &Survey, forecasts: &[Forecast], index: usize, player: usize) -> [f32; 5] {
    let (own, mut inputs) = (&survey.claims[index], [0.0; 5]);
    for contact in survey.contacts.iter().filter(|contact| contact.claims.contains(&index)) {
        let its_index = contact.claims[0] + contact.claims[1] - index;
        let other = &survey.claims[its_index];
        let joined = sign(margin(
            &std::array::from_fn(|seat| own.strengths[seat] + other.strengths[seat]),
            player,
        ));
        let change = |claim: &Claim, index: usize| {
            (joined - sign(margin(&claim.strengths, player))) * forecasts[index].hoped
        };
        let gain = (change(own, index) + change(other, its_index)) * contact.chance * POINTS;
        let (size, likelihood) = if gain > 0.0 { (0, 1) } else { (2, 3) };
        if gain == 0.0 {
            inputs[4] += contact.chance;
        } else {
            (inputs[size], inputs[likelihood]) =
                (gain.abs().max(inputs[size]), inputs[likelihood] + contact.chance);
        }
    }
    inputs
}

/// The inputs that all of a player's rows share.
fn circumstances(position: &Position, player: usize) -> [f32; 8] {
    let (players, left) = (position.players(), position.meeples_left());
    let wait = (player + players - position.current_player()) % players;
    let turns = (position.unseen().len() + players - wait) / players;
    let others =
        left.iter().enumerate().filter(|&(other, _)| other != player).map(|(_, &count)| count);
    let (own, most) = (f32::from(left[player]), f32::from(others.max().unwrap_or(0)));
    let turns = turns.min(70) as f32;
    [
        turns / 35.0,
        turns.min(10.0) / 10.0,
        turns.min(2.0) / 2.0,
        own / 7.0,
        own.min(2.0) / 2.0,
        most.min(3.0) / 3.0,
        flag(wait == 0),
        (players - 2) as f32 / 3.0,
    ]
}

/// What the regions without figures offer whoever has the right tile.
fn openings(map: &Map, survey: &Survey) -> [f32; 4] {
    let mut inputs = [0.0_f32; 4];
    for &region in &survey.free {
        let (prospect, tally) = (&survey.prospects[region as usize], map.partition().tally(region));
        let (full, offset) = (
            full_value(map, region, prospect) * POINTS,
            2 * usize::from(tally.kind == RegionKind::City),
        );
        inputs[offset] = inputs[offset].max(full * prospect.close);
        inputs[offset + 1] += full * prospect.close_next * flag(prospect.squares == 1);
    }
    inputs
}

fn holdings(position: &Position, player: usize) -> [f32; 13] {
    let (mut inputs, goods, left) = ([0.0; 13], position.goods(), position.meeples_left()[player]);
    (inputs[0], inputs[1], inputs[2]) =
        (flag(left == 0), flag(left == 1), f32::from(left.min(4)) / 4.0);
    position.figures_left(player).for_each(|figure| inputs[2 + figure as usize] = 1.0);
    for good in 0..3 {
        let others =
            (0..goods.len()).filter(|&other| other != player).map(|other| goods[other][good]);
        let (own, most) = (goods[player][good] as f32, others.max().unwrap_or(0) as f32);
        inputs[7] += flag(own > 0.0 && own >= most);
        inputs[8] += (own - most).clamp(-3.0, 3.0) / 3.0;
    }
    inputs[9] = flag(position.is_second_turn());
    inputs[10] = flag(position.map().rules().has_figure(Figure::Builder));
    inputs[11] = flag(position.map().rules().options().farmers);
    inputs[12] = flag(position.map().rules().options().small_city_points == 2);
    inputs
}

/// Emits the rows, and returns what the regions would pay now, as a lead for the seat.
pub(super) fn describe(
    position: &Position,
    survey: &mut Survey,
    odds: &mut Odds,
    seat: usize,
    mut emit: impl FnMut(&Row),
) -> f32 {
    let (map, players, mut outright) = (position.map(), position.players(), 0.0);
    let kind = |claim: &Claim| map.partition().tally(claim.region).kind;
    let forecast = |(claim, index): (&Claim, u8)| match kind(claim) {
        RegionKind::Field => field(map, claim.region, &mut survey.prospects, index),
        RegionKind::Road | RegionKind::City => {
            road_or_city(map, claim.region, &survey.prospects[claim.region as usize])
        }
        RegionKind::Cloister | RegionKind::Garden => cloister(map, claim.region, odds),
    };
    let forecasts: ArrayVec<Forecast, MAX_CLAIMS> =
        survey.claims.iter().zip(0..).map(forecast).collect();
    let openings = openings(map, survey);
    for player in 0..players {
        let (common, share) = (circumstances(position, player), share(player, seat, players));
        emit(&Row::new(PLAYER, share, &[&common, &openings, &holdings(position, player)]));
        for (index, claim) in
            survey.claims.iter().enumerate().filter(|(_, claim)| claim.strengths[player] > 0)
        {
            let (margin, Forecast { now, inputs, .. }) =
                (margin(&claim.strengths, player), forecasts[index]);
            outright += share * now * flag(margin >= 0.0);
            let has = |players: u8| flag(players >> player & 1 == 1);
            let extra = f32::from(claim.strengths[player] - 1);
            let stake = [
                now * POINTS,
                flag(margin == 0.0),
                flag(margin < 0.0),
                flag(margin > 1.0),
                extra,
                has(claim.helpers | claim.abbots),
                now * POINTS * flag(margin <= 0.0),
            ];
            let joins = joins(survey, &forecasts, index, player);
            emit(&Row::new(
                (kind(claim) as usize).min(3),
                share,
                &[&common, &stake, &inputs, &joins],
            ));
        }
    }
    outright
}
