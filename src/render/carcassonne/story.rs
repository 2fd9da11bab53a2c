//! A turn in words: the move, the reason for every point, and what else came of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::highlight::names;
use super::moves;
use super::text::{standing, status};
use crate::carcassonne::{Award, Game, Mark, Occasion, Region, RegionKind, Turn};
use crate::render::Roster;
use crate::render::html::Step;
use crate::words::{counted, joined};

fn headline(number: usize, turn: &Turn, roster: &Roster) -> String {
    let name = &roster.badge(turn.player).name;
    format!("Turn {number}: {name} lays {}", moves::move_in_words(turn.played, Some(turn.tile)))
}

/// The game just after the last of the turns in `history`, with the draw that followed it.
pub(super) fn describe(now: &Game, history: &[Turn], roster: &Roster) -> Step {
    let (position, turn, awards) = (now.position(), history.last(), now.last_awards());
    let mut reasons = explained(&awards, roster);
    if let Some(turn) = turn {
        let completed = position.map().completed_regions();
        reasons.extend(unpaid(&completed, &awards, Occasion::Completed, roster));
        if reasons.is_empty() && !position.is_over() {
            reasons.push("nothing scores".to_owned());
        }
        reasons.extend(goods_taken(&completed, &roster.badge(turn.player).name));
    }
    if position.is_second_turn() {
        reasons.push("the builder earns a second turn".to_owned());
    }
    let told = history.iter().map(|turn| turn.discarded.len()).sum();
    for tile in now.discarded().into_iter().skip(told) {
        reasons.push(format!("tile {} is drawn next, fits nowhere and is discarded", tile.id()));
    }
    if position.is_over() {
        let awards = now.final_awards();
        reasons.extend(explained(&awards, roster));
        reasons.extend(unpaid(&position.map().regions(), &awards, Occasion::End, roster));
    }
    let start = if now.setup().position().is_some() {
        "The position at the start"
    } else {
        "The start tile"
    };
    Step {
        status: status(position, roster),
        headline: turn.map_or(start.to_owned(), |turn| headline(now.turns_played(), turn, roster)),
        reasons,
        standings: (0..position.players()).map(|player| standing(position, player)).collect(),
        scores: position.scores().to_vec(),
    }
}

/// A line for each award, or for several that differ only in their player.
fn explained(awards: &[Award], roster: &Roster) -> Vec<String> {
    let are_alike =
        |a: &Award, b: &Award| (a.points, &a.reason, &a.region) == (b.points, &b.reason, &b.region);
    let line = |alike: &[Award]| {
        let (award, players) =
            (&alike[0], alike.iter().map(|award| award.player).collect::<Vec<_>>());
        let points = counted(award.points as usize, "point");
        let line = format!("{}: {points} for {}", award.reason, names(&players, roster));
        let region = award.region.iter();
        let mut squares: Vec<_> =
            region.clone().flat_map(|region| &region.meeples).map(|meeple| meeple.square).collect();
        squares.extend(
            region.filter(|region| region.meeples.is_empty()).map(|region| region.squares[0]),
        );
        match award.occasion {
            Occasion::End if squares.is_empty() => format!("at the end, {line}"),
            Occasion::End => format!("at the end, {line} (see {})", joined(squares, ", ")),
            _ => line,
        }
    };
    awards.chunk_by(are_alike).map(line).collect()
}

/// A line for each player who has a figure in one of the regions, and gets nothing for it.
fn unpaid(
    regions: &[Arc<Region>],
    awards: &[Award],
    occasion: Occasion,
    roster: &Roster,
) -> Vec<String> {
    let mut lines = Vec::new();
    for region in regions.iter().filter(|region| !region.meeples.is_empty()) {
        let mut seen: BTreeSet<_> =
            awards.iter().filter(|award| is_for(award, region)).map(|award| award.player).collect();
        for meeple in region.meeples.iter().filter(|meeple| seen.insert(meeple.player)) {
            let is_outnumbered = region.points > 0 && !region.winners.contains(&meeple.player);
            let why = if is_outnumbered { ", who is outnumbered" } else { "" };
            let name = &roster.badge(meeple.player as usize).name;
            let line = format!("{}: 0 points for {name}{why}", region.description());
            lines.push(match occasion {
                Occasion::End => format!("at the end, {line} (see {})", meeple.square),
                _ => line,
            });
        }
    }
    lines
}

/// In the first two editions, a farmer's award is for a city beside the field.
fn is_for(award: &Award, region: &Region) -> bool {
    let is_paid = |own: &Region| award.region.iter().any(|paid| paid.spots[0] == own.spots[0]);
    let mut cities = region.borders.iter().flat_map(|borders| &borders.cities);
    is_paid(region) || (award.kind == RegionKind::Field.name() && cities.any(|city| is_paid(city)))
}

fn goods_taken(completed: &[Arc<Region>], name: &str) -> Option<String> {
    let taken = Mark::GOODS.into_iter().enumerate().filter_map(|(index, good)| {
        let count: u32 = completed.iter().map(|region| region.goods[index]).sum();
        (count > 0).then(|| format!("{count} {}", good.name()))
    });
    let taken = joined(taken, " and ");
    (!taken.is_empty()).then(|| format!("{name} takes {taken}"))
}
