//! A Carcassonne game, turn by turn, with the reason for every point.

use std::collections::BTreeMap;

use super::highlight::{Scene, reason};
use super::picture::{blank, whole_window};
use super::text::{standing, status};
use super::{Highlight, View, art, map_svg};
use crate::carcassonne::{FarmerEdition, Game, Meeple, Region, RegionKind, Tile, Turn};
use crate::render::replay::{Step, layer};
use crate::render::{Replay, Roster, svg};
use crate::words::joined;

pub fn replay(game: &Game) -> Replay {
    let (map, history, last) = (game.map(), game.history(), game.turns_played());
    let roster = Roster::numbered(game.players());
    let scene = Scene { map, window: whole_window(map, &[]), roster: &roster };
    let (mut tiles, mut ground, mut labels) = (String::new(), String::new(), String::new());
    let mut stays = BTreeMap::<Meeple, (usize, usize)>::new();
    let mut steps = Vec::new();
    for step in 0..=last {
        let now = game.after(step);
        let square = now.map().last_square();
        let tile = now.map().get(square).unwrap_or(Tile::start());
        tiles += &layer(step..=last, last, &scene.on(square, || art::tile(tile)));
        for meeple in now.map().meeples() {
            stays.entry(meeple).or_insert((step, step)).1 = step;
        }
        let mut scored = now.map().completed_regions();
        scored.retain(|region| !region.winners.is_empty());
        steps.push(describe(
            &now,
            step.checked_sub(1).map(|turn| &history[turn]),
            &scored,
            &roster,
        ));

        let highlights: Vec<_> = scored.into_iter().map(Highlight::Region).collect();
        let mut marks: String =
            highlights.iter().map(|highlight| highlight.ground(&scene)).collect();
        marks += &scene.on(square, || svg::cased(svg::square(0), svg::INK, "#fff", 4.0));
        ground += &layer(step..=step, last, &marks);
        labels += &layer(
            step..=step,
            last,
            &highlights.iter().map(|highlight| highlight.labels(&scene)).collect::<String>(),
        );
    }
    let meeples: String = stays
        .iter()
        .map(|(meeple, &(from, to))| layer(from..=to, last, &scene.meeple(meeple)))
        .collect();
    let (mut figure, origin) = blank(map, scene.window);
    figure.draw(&svg::placed(origin, tiles + &ground + &meeples + &labels));
    Replay {
        title: "A game of Carcassonne",
        board: figure.finish_within(600.0),
        still: map_svg(map, &roster, &View::default()),
        badges: (0..game.players()).map(|player| roster.badge(player).clone()).collect(),
        steps,
    }
}

fn describe(now: &Game, turn: Option<&Turn>, scored: &[Region], roster: &Roster) -> Step {
    let mut reasons = Vec::new();
    let headline = turn.map_or("The start tile".to_owned(), |turn| {
        if !turn.discarded.is_empty() {
            let letters = joined(turn.discarded.iter().map(|tile| tile.id()), ", ");
            reasons.push(format!("discarded first, as it fitted nowhere: {letters}"));
        }
        let meeple =
            turn.played.meeple.map_or_else(String::new, |spot| format!(", meeple on {spot}"));
        let (number, tile) = (now.turns_played(), turn.tile.rotated(turn.played.rotation));
        format!(
            "Turn {number}: player {} lays {tile} on {}{meeple}",
            turn.player, turn.played.square
        )
    });
    reasons.extend(scored.iter().map(|region| reason(region, roster)));
    if now.is_over() {
        reasons.extend(end_scoring(now, roster));
    } else if reasons.is_empty() {
        reasons.push("nothing scores".to_owned());
    }
    Step {
        headline,
        reasons,
        standings: (0..now.players()).map(|player| standing(now, player)).collect(),
    }
}

fn end_scoring(game: &Game, roster: &Roster) -> Vec<String> {
    let mut regions = game.map().regions();
    regions.retain(|region| !region.winners.is_empty() && region.points > 0);
    let line = |region: &Region| {
        let squares = joined(region.meeples.iter().map(|meeple| meeple.square), ", ");
        format!("at the end, {}, from {squares}", reason(region, roster))
    };
    let mut lines: Vec<_> = regions.iter().map(line).collect();
    let edition = game.map().rules().farmers();
    if edition != FarmerEdition::Third
        && regions.iter().any(|region| region.kind == RegionKind::Field)
    {
        lines.push(format!(
            "each field is listed alone; edition {} then settles the cities that fields share",
            edition as u8
        ));
    }
    lines.push(status(game));
    lines
}
