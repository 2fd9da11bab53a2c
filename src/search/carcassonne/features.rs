//! A position as the networks see it: a row for each player, and one for each stake in a region.
//!
//! The points that the regions would pay now are counted outright. The networks add what each will
//! gain, and what it costs to keep a figure there.

use super::forecast::{Forecast, POINTS, full_value};
use super::odds::Odds;
use super::survey::Survey;
use crate::bits::ones;
use crate::carcassonne::map::regions::RegionId;
use crate::carcassonne::{
    Expansion, FarmerEdition, Figure, Figures, MAX_PLAYERS, Position, RegionKind,
};
use crate::search::network::{Row, flag};

/// The networks are for a field, a road, a city, a cloister or garden, and then this one.
const PLAYER_NETWORK: usize = 4;

const UNCLAIMED: u8 = u8::MAX;

pub(super) type BySeat<T> = [T; MAX_PLAYERS];

/// What each player's followers count in one region.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strengths(u64);

impl Strengths {
    /// Each player has a byte.
    #[inline]
    fn of(self, player: usize) -> u8 {
        (self.0 >> (8 * player)) as u8
    }

    /// By how much a player is stronger than the strongest other.
    #[inline]
    pub fn margin(self, player: usize) -> i32 {
        let (mut others, mut strongest) = (self.0 & !(0xff << (8 * player)), 0);
        while others != 0 {
            (strongest, others) = (strongest.max(others as u8), others >> 8);
        }
        i32::from(self.of(player)) - i32::from(strongest)
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// A region with figures in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub region: RegionId,
    pub kind: RegionKind,
    pub strengths: Strengths,
    /// A bit for each player with a follower there.
    holders: u8,
    /// A bit for each player with a builder, pig or abbot there.
    specialists: u8,
    /// Whether one tile could join it to another claim.
    has_contact: bool,
    pub forecast: Forecast,
}

impl Claim {
    /// The points of lead that a player gains if it is joined to another.
    pub fn gain_by_joining(&self, other: &Self, player: usize) -> f32 {
        let joined = self.strengths.with(other.strengths).margin(player).signum();
        let change = |claim: &Self| {
            (joined - claim.strengths.margin(player).signum()) as f32 * claim.forecast.hoped
        };
        change(self) + change(other)
    }
}

/// What joins with other claims may bring one player's stake: the largest gain and loss, weighted
/// by their chances, and how likely each kind of join is.
#[derive(Clone, Copy, Debug, Default)]
struct Joins {
    gain: f32,
    gaining: f32,
    loss: f32,
    losing: f32,
    neutral: f32,
}

/// Who has figures where, after a move.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub claims: Vec<Claim>,
    /// By region: its index among the claims.
    claim_of: Vec<u8>,
    meeples: BySeat<u8>,
    figures: BySeat<Figures>,
    /// The pairs of claims that one tile could join, with its chance.
    contacts: Vec<([usize; 2], f32)>,
    /// The open roads and cities without figures, and what each adds to [`Self::openings`].
    free: Vec<(RegionId, [f32; 4])>,
    cities: Vec<RegionId>,
}

/// What it takes to undo [`Table::put`].
pub(super) struct Before(Option<Claim>, RegionId, BySeat<u8>, BySeat<Figures>);

impl Table {
    pub fn read(&mut self, position: &Position, survey: &Survey, odds: &mut Odds) {
        let map = position.map();
        self.claims.clear();
        self.claim_of.clear();
        self.claim_of.resize(map.partition().numbers_used(), UNCLAIMED);
        for piece in map.pieces().iter() {
            let region = map.partition().region_of(piece.part);
            self.stand(position, survey, odds, (piece.player as usize, piece.figure, region));
        }
        // The figures come in no set order, and sums of floats depend on theirs.
        self.claims.sort_unstable_by_key(|claim| claim.region);
        (0..)
            .zip(&self.claims)
            .for_each(|(index, claim)| self.claim_of[claim.region as usize] = index);
        self.free.clear();
        for &region in
            survey.open.iter().filter(|&&region| self.claim_of[region as usize] == UNCLAIMED)
        {
            let (prospect, tally) =
                (&survey.prospects[region as usize], map.partition().tally(region));
            let full = full_value(map, tally, prospect) * POINTS;
            let (hope, next) = (
                full * prospect.close,
                if prospect.squares == 1 { full * prospect.close_next } else { 0.0 },
            );
            let is_city = tally.kind == RegionKind::City;
            self.free.push((
                region,
                if is_city { [0.0, 0.0, hope, next] } else { [hope, next, 0.0, 0.0] },
            ));
        }
        for (player, &meeples) in position.meeples_left().iter().enumerate() {
            self.meeples[player] = meeples;
            self.figures[player] = position.figures_left(player).collect();
        }
    }

    pub fn claim(&self, region: RegionId) -> Option<&Claim> {
        self.claims.get(usize::from(self.claim_of[region as usize]))
    }

    fn stand(
        &mut self,
        position: &Position,
        survey: &Survey,
        odds: &mut Odds,
        (player, figure, region): (usize, Figure, RegionId),
    ) {
        let (map, index) = (position.map(), &mut self.claim_of[region as usize]);
        if *index == UNCLAIMED {
            *index = self.claims.len() as u8;
            self.cities.clear();
            self.claims.push(Claim {
                region,
                kind: map.partition().tally(region).kind,
                strengths: Strengths::default(),
                holders: 0,
                specialists: 0,
                has_contact: false,
                forecast: Forecast::of(map, region, survey, odds, &mut self.cities),
            });
        }
        let claim = &mut self.claims[usize::from(*index)];
        claim.strengths.0 += u64::from(figure.strength()) << (8 * player);
        claim.holders |= u8::from(figure.is_follower()) << player;
        claim.specialists |= u8::from(!matches!(figure, Figure::Meeple | Figure::Big)) << player;
    }

    /// Moves a figure from a supply to an incomplete region, which is far quicker than playing the
    /// turn again with it.
    pub fn put(
        &mut self,
        position: &Position,
        survey: &Survey,
        odds: &mut Odds,
        (player, figure, region): (usize, Figure, RegionId),
    ) -> Before {
        let before = Before(self.claim(region).copied(), region, self.meeples, self.figures);
        self.stand(position, survey, odds, (player, figure, region));
        self.meeples[player] -= u8::from(figure == Figure::Meeple);
        self.figures[player] = self.figures[player].without(figure);
        before
    }

    pub fn take_back(&mut self, Before(claim, region, meeples, figures): Before) {
        (self.meeples, self.figures) = (meeples, figures);
        match claim {
            Some(claim) => self.claims[usize::from(self.claim_of[region as usize])] = claim,
            None => {
                self.claims.pop();
                self.claim_of[region as usize] = UNCLAIMED;
            }
        }
    }

    /// Whether the claims alone tell what the game would pay if it ended now.
    pub fn tells_the_scores(position: &Position) -> bool {
        let rules = position.map().rules();
        rules.farmer_edition() == FarmerEdition::Third
            && !rules.options().expansions.has(Expansion::TradersBuilders)
            && rules.options().tiles.is_none()
    }

    /// Emits each row with its player. Returns the scores if the game ended now.
    #[inline]
    pub fn describe(
        &mut self,
        position: &Position,
        survey: &Survey,
        odds: &mut Odds,
        mut emit: impl FnMut(usize, &Row),
    ) -> BySeat<f32> {
        self.find_contacts(survey);
        let (openings, mut scores) = (self.openings(), [0.0; MAX_PLAYERS]);
        let mut circumstances = [[0.0; 9]; MAX_PLAYERS];
        for (player, &score) in position.scores().iter().enumerate() {
            (scores[player], circumstances[player]) =
                (score as f32, self.circumstances(position, player));
            let (supply, goods) = (self.supply(position, player), goods(position, player));
            emit(
                player,
                &Row::new(PLAYER_NETWORK, &[&circumstances[player], &openings, &supply, &goods]),
            );
        }
        let pays_once = position.map().rules().farmer_edition() != FarmerEdition::Third;
        for index in 0..self.claims.len() {
            for player in ones(self.claims[index].holders) {
                let forecast = match self.claims[index].kind {
                    RegionKind::Field if pays_once => {
                        self.further_field(position, survey, odds, index, player)
                    }
                    _ => self.claims[index].forecast,
                };
                let (claim, now) = (&self.claims[index], forecast.now);
                let margin = claim.strengths.margin(player);
                scores[player] += if margin >= 0 { now } else { 0.0 };
                let (spare, at_stake) =
                    (claim.strengths.of(player) - 1, if margin <= 0 { now } else { 0.0 });
                let stake = [
                    now * POINTS,
                    flag(margin == 0),
                    flag(margin < 0),
                    flag(margin > 1),
                    spare.into(),
                    flag(claim.specialists >> player & 1 == 1),
                    at_stake * POINTS,
                ];
                let Joins { gain, gaining, loss, losing, neutral } = self.joins(index, player);
                let joins = [gain, gaining, loss, losing, neutral];
                let network = (claim.kind as usize).min(RegionKind::Cloister as usize);
                emit(
                    player,
                    &Row::new(network, &[&circumstances[player], &stake, &forecast.inputs, &joins]),
                );
            }
        }
        if Self::tells_the_scores(position) {
            return scores;
        }
        position.with_end_scoring().map(|score| score as f32)
    }

    /// Under the old editions a city pays a player once, so this leaves out the cities of the
    /// earlier fields that the player leads.
    #[cold]
    fn further_field(
        &mut self,
        position: &Position,
        survey: &Survey,
        odds: &mut Odds,
        index: usize,
        player: usize,
    ) -> Forecast {
        let leads =
            |claim: &&Claim| claim.kind == RegionKind::Field && claim.strengths.margin(player) >= 0;
        let cities = &mut self.cities;
        cities.clear();
        let fields = self.claims[..index].iter().filter(leads).chain([&self.claims[index]]);
        let forecast =
            |claim: &Claim| Forecast::of(position.map(), claim.region, survey, odds, cities);
        fields.map(forecast).fold(Forecast::default(), |_, last| last)
    }

    fn find_contacts(&mut self, survey: &Survey) {
        self.contacts.clear();
        self.claims.iter_mut().for_each(|claim| claim.has_contact = false);
        for contact in &survey.contacts {
            let claim = |end: usize| self.claim_of[contact.ends[end] as usize];
            if claim(0) != UNCLAIMED && claim(1) != UNCLAIMED {
                let claims = [claim(0).into(), claim(1).into()];
                claims.into_iter().for_each(|index: usize| self.claims[index].has_contact = true);
                self.contacts.push((claims, contact.chance));
            }
        }
    }

    #[inline]
    fn joins(&self, index: usize, player: usize) -> Joins {
        let mut joins = Joins::default();
        if !self.claims[index].has_contact {
            return joins;
        }
        for &([a, b], chance) in self.contacts.iter().filter(|contact| contact.0.contains(&index)) {
            let gain = self.claims[a].gain_by_joining(&self.claims[b], player) * chance * POINTS;
            if gain > 0.0 {
                (joins.gain, joins.gaining) = (joins.gain.max(gain), joins.gaining + chance);
            } else if gain < 0.0 {
                (joins.loss, joins.losing) = (joins.loss.max(-gain), joins.losing + chance);
            } else {
                joins.neutral += chance;
            }
        }
        joins
    }

    /// The inputs that all of a player's rows share.
    #[inline]
    fn circumstances(&self, position: &Position, player: usize) -> [f32; 9] {
        let (players, mover) = (position.players() as u32, position.current_player() as u32);
        let wait = (player as u32 + players - mover) % players;
        let turns = ((position.unseen().len() as u32 + players - wait) / players).min(70);
        let mut others = self.meeples;
        let own = std::mem::take(&mut others[player]);
        [
            turns as f32 / 35.0,
            turns.min(10) as f32 / 10.0,
            turns.min(3) as f32 / 3.0,
            flag(turns == 0),
            f32::from(own) / 7.0,
            f32::from(own.min(2)) / 2.0,
            f32::from(others.into_iter().fold(0, u8::max).min(3)) / 3.0,
            flag(wait == 0),
            (players - 2) as f32 / 3.0,
        ]
    }

    /// What the roads and the cities without figures offer whoever has the right tile: the best of
    /// them, and the points that the next tile will close.
    fn openings(&self) -> [f32; 4] {
        let (mut most, mut sum) = ([0.0; 4], [0.0; 4]);
        for (_, own) in self.free.iter().filter(|free| self.claim_of[free.0 as usize] == UNCLAIMED)
        {
            for lane in 0..4 {
                most[lane] = if own[lane] > most[lane] { own[lane] } else { most[lane] };
                sum[lane] += own[lane];
            }
        }
        let ([best_road, _, best_city, _], [_, next_roads, _, next_cities]) = (most, sum);
        [best_road, next_roads, best_city, next_cities]
    }

    #[inline]
    fn supply(&self, position: &Position, player: usize) -> [f32; 12] {
        let (meeples, rules) = (self.meeples[player], position.map().rules());
        let has = |figure| flag(self.figures[player].has(figure));
        [
            flag(meeples == 0),
            flag(meeples == 1),
            f32::from(meeples.min(4)) / 4.0,
            has(Figure::Big),
            has(Figure::Abbot),
            has(Figure::Builder),
            has(Figure::Pig),
            flag(position.is_second_turn()),
            flag(rules.has_figure(Figure::Builder)),
            flag(rules.options().farmers),
            flag(rules.options().small_city_points == 2),
            flag(rules.farmer_edition() != FarmerEdition::Third),
        ]
    }
}

/// In how many of the goods a player leads, and by how much in all.
#[inline]
fn goods(position: &Position, player: usize) -> [f32; 2] {
    let (held, mut leads, mut lead) = (position.goods(), 0.0, 0.0);
    if held.as_flattened().iter().all(|&count| count == 0) {
        return [0.0; 2];
    }
    for good in 0..3 {
        let others =
            (0..held.len()).filter(|&other| other != player).map(|other| held[other][good]);
        let (own, most) = (held[player][good] as f32, others.max().unwrap_or(0) as f32);
        leads += flag(own > 0.0 && own >= most);
        lead += (own - most).clamp(-3.0, 3.0) / 3.0;
    }
    [leads, lead]
}
