//! A quick guess at which placements are worth a full look, made without laying the tile.
//!
//! A look ahead rates only the best few, which makes it several times as fast.

use arrayvec::ArrayVec;

use super::border::{Gap, gaps_beside};
use super::inputs::{Effect, Placement};
use super::network::{Row, Subject};
use super::odds::Odds;
use super::rows::{POINTS, View, raise};
use super::survey::{Cities, SiteId};
use super::table::Claim;
use crate::bits::ones;
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::{Action, Mark, Marks, Part, RegionKind, Side, Tile};
use crate::search::inputs::flag;

/// The regions that one part of the tile would join, taken together.
#[derive(Clone, Copy, Debug, Default)]
struct Joined {
    claim: Claim,
    cities: Cities,
    marks: Marks,
    is_old: bool,
    /// What they would pay: in full, and to the mover's lead as they are.
    points: f32,
    lead: f32,
    /// The squares that they need besides this one, and those that the part adds.
    other_squares: f32,
    new_ends: f32,
}

/// A placement's row while it is being made.
struct Sketch<'a> {
    view: View<'a>,
    odds: &'a Odds,
    mover: usize,
    tile: Tile,
    /// By part of the tile.
    joined: ArrayVec<Joined, 16>,
    placement: Placement,
    /// On the mover's regions, on the rivals', and on free ones.
    effects: [Effect; 3],
}

/// The indexes into [`Sketch::effects`] for a region. A shared one has two.
#[inline]
fn sides_of(claim: &Claim, mover: usize) -> std::ops::Range<usize> {
    match claim.strengths.margin(mover) {
        _ if claim.holders == 0 => 2..3,
        0 => 0..2,
        1.. => 0..1,
        _ => 1..2,
    }
}

/// `view` is of the position before the move.
pub(super) fn row_of_placement(
    view: View<'_>,
    odds: &Odds,
    Action { cell, tile, .. }: Action,
) -> Row {
    let (mover, joined) = (view.position.current_player(), ArrayVec::new());
    let (placement, effects) = Default::default();
    let mut sketch = Sketch { view, odds, mover, tile, joined, placement, effects };
    sketch.joined.extend(tile.parts().iter().map(|_| Joined::default()));
    if let Some(gap) = &view.survey.gaps()[cell as usize] {
        sketch.join(gap);
        tile.parts().iter().enumerate().for_each(|(index, part)| sketch.add_part(index, part));
        sketch.add_cloisters(cell);
        for (side, next, gap) in gaps_beside(view.position.map(), view.survey.gaps(), cell) {
            sketch.add_gap_beside(side, next, gap);
        }
    }
    let meeples = view.table.holdings[mover].meeples;
    let (meeples, has_no_meeple) = (f32::from(meeples) / 7.0, flag(meeples == 0));
    let placement = Placement { meeples, has_no_meeple, ..sketch.placement }.values();
    let ([own, rival, free], stage) = (sketch.effects.map(Effect::values), view.stage(mover));
    Row::new(Subject::Placement, &[&stage.values(), &placement, &own, &rival, &free])
}

impl Sketch<'_> {
    fn site_behind(&self, gap: &Gap, end: usize) -> SiteId {
        self.view.survey.site_of(self.view.position.map().partition().region_of(gap.parts[end]))
    }

    fn join(&mut self, gap: &Gap) {
        let mut seen = ArrayVec::<SiteId, 12>::new();
        for (index, end) in self.odds.of(gap.pattern).ends.iter().enumerate() {
            let id = self.site_behind(gap, index);
            let (site, claim) = (&self.view.survey.sites[id], &self.view.table.claims[id]);
            let joined = &mut self.joined[usize::from(self.tile.rim(end.side)[end.third])];
            joined.is_old = true;
            if !seen.contains(&id) {
                seen.push(id);
                let points = if site.kind == RegionKind::Field { site.hoped } else { site.full };
                joined.claim.strengths = joined.claim.strengths.with(claim.strengths);
                joined.claim.holders |= claim.holders;
                joined.claim.specialists |= claim.specialists;
                joined.cities |= site.cities;
                joined.marks |= self.view.position.map().partition().tally(site.region).marks;
                joined.points += points * POINTS;
                joined.lead += points * POINTS * claim.strengths.margin(self.mover).signum() as f32;
                joined.other_squares += site.prospect.squares - 1.0;
            }
        }
        let sides = Side::ALL.into_iter().filter(|&side| !gap.pattern.is_open(side));
        let filled = sides.fold(0, |all, side| all | 1 << side.index());
        for (joined, part) in self.joined.iter_mut().zip(self.tile.parts()) {
            joined.new_ends = ones(part.sides & !filled).count() as f32;
        }
        self.placement.neighbours = ones(filled).count() as f32 / 4.0;
    }

    fn add_part(&mut self, index: usize, part: &Part) {
        let (joined, placement) = (self.joined[index], &mut self.placement);
        let standing = joined.claim.strengths.margin(self.mover).signum() as f32;
        if part.kind == RegionKind::Field {
            let points = self.view.survey.yield_of(joined.cities).1 * POINTS;
            let is_new = |&city: &usize| !self.joined[city].is_old;
            let new_cities = ones(part.cities).filter(is_new).count() as f32;
            placement.lead_by_fields += standing * points - joined.lead;
            placement.new_cities_for_farmers += standing * new_cities;
            if joined.claim.holders == 0 {
                raise(&mut placement.best_free_field, points + new_cities * POINTS);
            }
            return;
        }
        if part.kind.is_central() {
            return;
        }
        placement.lead_by_joins += standing * joined.points - joined.lead;
        let completes = flag(joined.new_ends + joined.other_squares == 0.0);
        placement.goods += completes * flag(joined.marks.has_goods() || part.marks.has_goods());
        placement.extends_builder += flag(joined.claim.specialists >> self.mover & 1 == 1);
        for player in 0..self.view.position.players() {
            let feeds = flag(joined.cities & self.view.table.holdings[player].farmed != 0);
            placement.completes_for_farmers +=
                completes * if player == self.mover { feeds } else { -feeds };
        }
        let is_risky = part.marks.has(Mark::Inn) || part.marks.has(Mark::Cathedral);
        for effect in &mut self.effects[sides_of(&joined.claim, self.mover)] {
            effect.roads += flag(part.kind == RegionKind::Road);
            effect.cities += flag(part.kind == RegionKind::City);
            effect.closed_points += joined.points * flag(joined.new_ends == 0.0);
            effect.widened_points += joined.points * flag(joined.new_ends > 1.0);
            effect.completed += completes;
            effect.completed_points += joined.points * completes;
            effect.points_at_risk += joined.points * flag(is_risky);
        }
    }

    fn add_cloisters(&mut self, cell: CellId) {
        for id in self.view.survey.cloisters_round(cell) {
            let (placement, claim) = (&mut self.placement, &self.view.table.claims[id]);
            let standing = claim.strengths.margin(self.mover).signum() as f32;
            placement.cloisters_helped += standing;
            placement.cloisters_completed +=
                standing * flag(self.view.survey.sites[id].prospect.squares == 1.0);
        }
        if self.tile.center_part().is_some() {
            let grid = self.view.position.map().grid();
            let around = Side::ALL.map(|side| grid.square(cell).beyond(side));
            let corners = Side::ALL.map(|side| around[side.index()].beyond(side.clockwise()));
            let cells = around.into_iter().chain(corners).filter_map(|square| grid.find(square));
            self.placement.new_cloister =
                cells.filter_map(|cell| grid.laid(cell)).count() as f32 / 4.0;
        }
    }

    /// The tile narrows the choice for an empty square beside it, and may come up to the regions there.
    fn add_gap_beside(&mut self, side: Side, cell: CellId, gap: &Gap) {
        let (View { survey, table, .. }, mover) = (self.view, self.mover);
        let (chances, back) = (self.odds.of(gap.pattern), side.opposite().index());
        let fit = chances.showing[back][self.tile.edge(side) as usize];
        let mut narrow = |claim: &Claim, points: f32, ever: f32, next: f32| {
            for effect in &mut self.effects[sides_of(claim, mover)] {
                effect.narrowed_points += (points + 0.5) * (ever - fit.ever);
                effect.slowed_points += (points + 0.5) * (next - fit.next);
            }
        };
        let (ever, next) = (chances.fitting.ever, chances.fitting.next);
        for id in survey.cloisters_round(cell) {
            narrow(&table.claims[id], survey.sites[id].full * POINTS, ever, next);
        }
        let middle = usize::from(self.tile.rim(side)[1]);
        if self.tile.parts()[middle].sides >> side.index() & 1 == 1 {
            narrow(&self.joined[middle].claim, self.joined[middle].points, 1.0, 0.5);
        }
        for (index, end) in chances.ends.iter().enumerate() {
            let id =
                survey.site_of(self.view.position.map().partition().region_of(gap.parts[index]));
            let (site, theirs) = (&survey.sites[id], &table.claims[id]);
            if site.kind != RegionKind::Field {
                narrow(theirs, site.full * POINTS, ever, next);
            }
            let points = site.hoped * POINTS * end.reaching[back].ever;
            let parts = self.tile.rim(side).map(usize::from);
            for own in parts.into_iter().filter(|&part| self.tile.parts()[part].kind == end.kind) {
                let (ours, placement) = (&self.joined[own], &mut self.placement);
                let margins = [&ours.claim, theirs].map(|claim| claim.strengths.margin(mover));
                match (ours.claim.holders, theirs.holders, margins) {
                    (_, 0, _) => {}
                    (0, _, [_, there]) if there > 0 => raise(&mut placement.free_meets_own, points),
                    (0, ..) if end.kind == RegionKind::Field => {
                        raise(&mut placement.free_meets_rival_field, points);
                    }
                    (0, ..) => raise(&mut placement.free_meets_rival, points),
                    (.., [here, there]) => {
                        let swing = (there - here).signum() as f32;
                        placement.held_meets_held += swing * (ours.points * fit.ever - points);
                    }
                }
            }
        }
    }
}
