//! A position as the networks see it: a row for each stake in a region, and one for each free region
//! that is worth having.

use super::border::{Prospect, Relation};
use super::inputs::{Completion, Farm, Neighbours, Stage, Stake};
use super::network::{Row, Subject};
use super::odds::Notable;
use super::survey::{Cities, Site, SiteId, Survey};
use super::table::{BySeat, Claim, Strengths, Table};
use crate::bits::ones;
use crate::carcassonne::{FarmerEdition, Figure, Mark, Position, RegionKind};
use crate::search::inputs::flag;

/// Points are scaled by this.
pub(super) const POINTS: f32 = 0.1;

/// The larger of two numbers. It is quicker than `f32::max`, which must look out for NaN.
#[inline(always)]
pub(super) fn raise(most: &mut f32, other: f32) {
    *most = if other > *most { other } else { *most };
}

/// What stays the same, whatever figure is put on the tile that was laid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Setting {
    stages: BySeat<Stage>,
    pub left: Notable,
}

/// How many turns come before the next one of a player.
pub(super) fn wait(position: &Position, player: usize) -> usize {
    let mover = position.current_player();
    if player >= mover { player - mover } else { player + position.players() - mover }
}

impl Setting {
    pub fn read(&mut self, position: &Position, left: Notable) {
        let (players, rules) = (position.players() as u32, position.map().rules());
        for (player, stage) in self.stages[..players as usize].iter_mut().enumerate() {
            let wait = wait(position, player) as u32;
            let turns = ((position.unseen().len() as u32 + players - wait) / players).min(70);
            *stage = Stage {
                bias: 1.0,
                turns_left: turns as f32 / 35.0,
                turns_of_ten: turns.min(10) as f32 / 10.0,
                turns_of_three: turns.min(3) as f32 / 3.0,
                has_no_turn: flag(turns == 0),
                moves_next: flag(wait == 0),
                more_players: (players - 2) as f32 / 3.0,
                plays_with_big_meeples: flag(rules.has_figure(Figure::Big)),
                plays_with_builders: flag(rules.has_figure(Figure::Builder)),
                cathedrals_left: left.cathedrals.min(4.0) / 2.0,
            };
        }
        self.left = left;
    }
}

/// All that is known of a position after a move.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub position: &'a Position,
    pub setting: &'a Setting,
    pub survey: &'a Survey,
    pub table: &'a Table,
}

/// What a join would change for one player, in points.
struct Swing {
    lead: f32,
    own: f32,
    /// What the other region adds to this one.
    added: f32,
}

impl View<'_> {
    #[inline]
    pub fn stage(&self, player: usize) -> Stage {
        self.setting.stages[player]
    }

    /// Emits a site's rows. A stake comes with its player, and with what it would pay them now.
    #[inline]
    pub fn rows_of(&self, id: SiteId, mut emit: impl FnMut(Option<(usize, f32)>, &Row)) {
        let (site, claim) = (&self.survey.sites[id], &self.table.claims[id]);
        if claim.holders == 0 && self.is_worth_taking(site) {
            let player = self.position.current_player();
            let (points_now, points_hoped) = (site.now * POINTS, site.hoped * POINTS);
            emit(
                None,
                &self.row(id, player, Stake { points_now, points_hoped, ..Stake::default() }),
            );
        }
        for player in ones(claim.holders) {
            let (margin, (now, hoped)) = (claim.strengths.margin(player), self.pay(id, player));
            let stake = Stake {
                points_now: now * POINTS,
                points_hoped: hoped * POINTS,
                is_shared: flag(margin == 0),
                is_outnumbered: flag(margin < 0),
                leads_by_two: flag(margin > 1),
                trails_by_two: flag(margin < -1),
                spare_strength: f32::from(claim.strengths.of(player) - 1),
                has_big_meeple: flag(claim.big >> player & 1 == 1),
                has_specialist: flag(claim.specialists >> player & 1 == 1),
                rivals: ones(claim.holders).skip(1).count() as f32 / 2.0,
            };
            emit(Some((player, now * flag(margin >= 0))), &self.row(id, player, stake));
        }
    }

    #[inline]
    fn is_worth_taking(&self, site: &Site) -> bool {
        site.prospect.room > 0.0
            && match site.kind {
                RegionKind::Road | RegionKind::City => true,
                RegionKind::Field => {
                    site.hoped > 0.0 && self.position.map().rules().options().farmers
                }
                RegionKind::Cloister | RegionKind::Garden => false,
            }
    }

    /// What a region would pay a player who had its majority: now, and at a guess in the end.
    #[inline]
    fn pay(&self, id: SiteId, player: usize) -> (f32, f32) {
        let site = &self.survey.sites[id];
        if site.kind != RegionKind::Field {
            return (site.now, site.hoped);
        }
        if self.pays_a_city_once() {
            return self.survey.yield_of(self.paying_cities(id, player));
        }
        // A pig makes three points a city into four.
        let factor = 1.0 + flag(self.table.claims[id].specialists >> player & 1 == 1) / 3.0;
        (site.now * factor, site.hoped * factor)
    }

    pub fn pays_a_city_once(&self) -> bool {
        self.position.map().rules().farmer_edition() != FarmerEdition::Third
    }

    /// Under the old editions a city pays a player once, so this leaves out the cities of the
    /// earlier fields that pay the player.
    #[inline]
    fn paying_cities(&self, field: SiteId, player: usize) -> Cities {
        let mut cities = self.survey.sites[field].cities;
        if self.pays_a_city_once() {
            for (site, claim) in self.survey.sites[..field].iter().zip(&self.table.claims) {
                let is_paid = claim.holders != 0 && claim.strengths.margin(player) >= 0;
                cities &= if site.kind == RegionKind::Field && is_paid { !site.cities } else { !0 };
            }
        }
        cities
    }

    #[inline(always)]
    fn row(&self, id: SiteId, player: usize, stake: Stake) -> Row {
        let (kind, is_free) = (self.survey.sites[id].kind, self.table.claims[id].holders == 0);
        let subject = Subject::of_region(kind, is_free);
        let (stage, stake) = (self.stage(player).values(), stake.values());
        let neighbours = self.neighbours(id, player).values();
        match kind {
            RegionKind::Field => {
                Row::new(subject, &[&stage, &stake, &neighbours, &self.farm(id, player).values()])
            }
            _ => {
                let completion = self.completion(id, player).values();
                Row::new(subject, &[&stage, &stake, &neighbours, &completion])
            }
        }
    }

    /// What it would change for a player, if a site with these strengths were joined to another.
    #[inline]
    fn swing(&self, id: SiteId, strengths: Strengths, to: SiteId, player: usize) -> Swing {
        let (site, other) = (&self.survey.sites[id], &self.survey.sites[to]);
        let added = match site.kind {
            RegionKind::Field if site.cities & other.cities != 0 => {
                self.survey.yield_of(other.cities & !site.cities).1
            }
            _ => other.hoped,
        };
        let Claim { strengths: theirs, holders, .. } = self.table.claims[to];
        if holders == 0 {
            return Swing { lead: 0.0, own: 0.0, added };
        }
        let [joined, here, there] =
            [strengths.with(theirs), strengths, theirs].map(|one| one.margin(player));
        let change = |share: fn(i32) -> f32| {
            share(joined) * (site.hoped + added)
                - share(here) * site.hoped
                - share(there) * other.hoped
        };
        let lead = change(|margin| margin.signum() as f32);
        Swing { lead, own: change(|margin| flag(margin >= 0)), added }
    }

    fn neighbours(&self, id: SiteId, player: usize) -> Neighbours {
        /// A smaller change of the lead is only rounding.
        const SOME: f32 = 0.01;
        let (claim, mut all) = (&self.table.claims[id], Neighbours::default());
        let is_free = claim.holders == 0;
        let strengths =
            if is_free { Strengths::of_one(player, Figure::Meeple) } else { claim.strengths };
        for link in self.survey.links_of(id) {
            let other = &self.table.claims[link.to];
            if is_free && other.holders == 0 {
                continue;
            }
            let swing = || self.swing(id, strengths, link.to, player);
            match link.relation {
                Relation::SameGap if other.holders == 0 => {}
                Relation::SameGap => {
                    let points = self.survey.sites[link.to].full * POINTS;
                    let margin = other.strengths.margin(player);
                    all.own_points_at_gaps += points * flag(margin >= 0) / 2.0;
                    all.rival_points_at_gaps += points * flag(margin <= 0) / 2.0;
                }
                Relation::Near(chance) => {
                    let (Swing { lead, added, .. }, weight) = (swing(), chance * POINTS);
                    raise(&mut all.good_far_join, lead * weight);
                    raise(&mut all.bad_far_join, -lead * weight);
                    raise(&mut all.free_far_join, added * weight * flag(other.holders == 0));
                }
                Relation::Join { ever, next } => {
                    let (Swing { lead, own, added }, weight) = (swing(), ever * POINTS);
                    raise(&mut all.join_gain, own * weight);
                    raise(&mut all.join_loss, -own * weight);
                    if other.holders == 0 {
                        all.free_join_chance += ever / 2.0;
                        raise(&mut all.free_join_points, added * weight);
                        all.free_join_total += added * weight / 2.0;
                    } else if lead > SOME {
                        raise(&mut all.good_join, lead * weight);
                        all.good_join_chance += ever;
                        all.good_join_next += lead * next * POINTS;
                    } else if lead < -SOME {
                        raise(&mut all.bad_join, -lead * weight);
                        all.bad_join_chance += ever;
                        all.bad_join_next -= lead * next * POINTS;
                    } else {
                        all.even_join_chance += ever;
                        raise(&mut all.even_join_points, added * weight);
                    }
                }
            }
        }
        all
    }

    #[inline(always)]
    fn completion(&self, id: SiteId, player: usize) -> Completion {
        let Site { region, prospect, cities, full, .. } = &self.survey.sites[id];
        let marks = self.position.map().partition().tally(*region).marks;
        let (mut goods, mut contested_goods, mut farmed_by_rivals) = (0.0, 0.0, 0);
        if marks.has_goods() {
            for good in (0..Mark::GOODS.len()).filter(|&good| marks.has(Mark::GOODS[good])) {
                goods += 0.5;
                contested_goods += 1.0 / (1.0 + self.goods_margin(player, good).abs());
            }
        }
        for rival in self.rivals(player) {
            farmed_by_rivals |= self.table.holdings[rival].farmed;
        }
        Completion {
            points_if_complete: full * POINTS,
            squares_needed: prospect.squares / 4.0,
            needs_one_square: flag(prospect.squares == 1.0),
            is_blocked: flag(prospect.fit == 0.0),
            all_close: prospect.close,
            all_fit: prospect.fit,
            worst_close: prospect.worst_close,
            worst_fit: prospect.worst_fit,
            room: prospect.room / 4.0,
            fit_next: prospect.fit_next / 2.0,
            close_next: prospect.close_next,
            complete_next: prospect.close_next * flag(prospect.squares == 1.0) * 3.0,
            kill: prospect.kill * 2.0,
            squeeze: prospect.squeeze * 2.0,
            invasion: prospect.invasion,
            close_invasion: prospect.close_invasion,
            has_inn_or_cathedral: flag(marks.has(Mark::Inn) || marks.has(Mark::Cathedral)),
            goods,
            contested_goods,
            feeds_own_farmer: flag(cities & self.table.holdings[player].farmed != 0),
            feeds_rival_farmer: flag(cities & farmed_by_rivals != 0),
        }
    }

    #[inline(always)]
    fn farm(&self, id: SiteId, player: usize) -> Farm {
        let (Site { region, prospect, .. }, map) = (&self.survey.sites[id], self.position.map());
        let mut farm = Farm {
            squares: prospect.squares / 12.0,
            squares_of_four: prospect.squares.min(4.0) / 4.0,
            is_enclosed: flag(prospect.room == 0.0),
            room: prospect.room / 12.0,
            fit_next: prospect.fit_next / 6.0,
            size: map.partition().tally(*region).parts.min(30) as f32 / 20.0,
            invasion: prospect.invasion / 2.0,
            close_invasion: prospect.close_invasion / 4.0,
            pays_four: flag(map.rules().farmer_edition() == FarmerEdition::First),
            pays_a_city_once: flag(self.pays_a_city_once()),
            ..Farm::default()
        };
        self.survey.for_each_city(self.paying_cities(id, player), |city| {
            let Prospect { squares, close, fit, close_next, kill, .. } =
                self.survey.sites[city].prospect;
            if squares > 0.0 {
                let (holders, closing) = (self.table.claims[city].holders, close / 3.0);
                let is_own = holders >> player & 1 == 1;
                farm.cities_closing += closing;
                farm.cities_fitting += fit / 3.0;
                farm.cities_near += closing * flag(squares == 1.0);
                farm.cities_next += close_next * flag(squares == 1.0);
                farm.own_cities_closing += closing * flag(is_own);
                farm.rival_cities_closing += closing * flag(holders != 0 && !is_own);
                farm.cities_in_danger += close * kill;
            }
        });
        farm
    }

    #[inline]
    pub fn rivals(&self, player: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.position.players()).filter(move |&other| other != player)
    }
}
