//! A Carcassonne game, turn by turn, with the reason for every point.

use std::collections::BTreeMap;

use super::highlight::{Scene, names};
use super::picture::{blank, land, whole_window};
use super::text::{roster, standing, status};
use super::{Highlight, View, Window, art, map_svg, moves};
use crate::carcassonne::{Award, Game, Meeple, Move, Occasion, Square, Turn};
use crate::render::graph::Graph;
use crate::render::html::Step;
use crate::render::replay::{Mistake, layer};
use crate::render::svg::{self, Point};
use crate::render::{Replay, Roster, Verdict};
use crate::words::{counted, joined};

/// The board's layers, from the bottom up.
#[derive(Default)]
struct Layers {
    tiles: String,
    ground: String,
    /// The steps during which each figure stands.
    stays: BTreeMap<Meeple, (usize, usize)>,
    labels: String,
}

impl Layers {
    fn add(&mut self, now: &Game, scene: &Scene<'_>, last: usize) {
        let (step, map) = (now.turns_played(), now.position().map());
        let new_tiles =
            map.tiles().filter(|&(square, _)| step == 0 || map.last_square() == Some(square));
        let drawn: String =
            new_tiles.map(|(square, tile)| scene.on(square, || art::tile(tile))).collect();
        self.tiles += &layer(step..=last, last, &drawn);
        for meeple in map.meeples() {
            self.stays.entry(meeple).or_insert((step, step)).1 = step;
        }
        let mut scored: Vec<_> =
            now.last_awards().into_iter().filter_map(|award| award.region).collect();
        scored.dedup();
        let highlights: Vec<_> = scored.into_iter().map(Highlight::Region).collect();
        let mut marks: String = highlights.iter().map(|one| one.ground(scene)).collect();
        let frame = || svg::cased(svg::square(0), svg::INK, "#fff", 4.0);
        marks.extend(map.last_square().map(|square| scene.on(square, frame)));
        self.ground += &layer(step..=step, last, &marks);
        let labels: String = highlights.iter().map(|one| one.labels(scene)).collect();
        self.labels += &layer(step..=step, last, &labels);
    }

    fn drawing(self, scene: &Scene<'_>, last: usize) -> String {
        let stay = |(meeple, &(from, to))| layer(from..=to, last, &scene.meeple(meeple));
        let meeples: String = self.stays.iter().map(stay).collect();
        self.tiles + &self.ground + &meeples + &self.labels
    }
}

/// The better move in the position before the turn, among the squares round it.
fn mistake(before: &Game, verdict: &Verdict<Move>, roster: &Roster) -> Option<Mistake> {
    let &Verdict { seat, best, chance_lost, .. } = verdict;
    let (map, tile) = (before.position().map(), before.position().current_tile());
    let shifted = |by| Square::new(best.square.x + by, best.square.y + by);
    let scene = Scene { map, window: Window::new(shifted(-1), shifted(1))?, roster };
    let (mut canvas, origin) = blank(map, scene.window);
    let drawing = land(&scene, &[Highlight::Moves(vec![best], tile, Some(seat))]);
    canvas.draw(&svg::placed(origin, drawing));
    let (loss, chance) = (verdict.loss_in_words(1.0, " points"), chance_lost.max(0.0) * 100.0);
    let cost = format!("{loss}, and {chance:.0}% of a win");
    Some(Mistake::new(verdict, cost, moves::in_words(best, tile), canvas.finish(None)))
}

/// On the board after a costly move: the square of the better one.
fn better_square(verdict: &Verdict<Move>, scene: &Scene<'_>, last: usize) -> String {
    let mark = || {
        svg::tinted(svg::square(0), 0.3)
            + &svg::cased(svg::square(0), svg::ACCENT, "#fff", 8.0)
            + &svg::pill(Point(50, -8), 26, "better")
    };
    layer(verdict.turn..=verdict.turn, last, &scene.on(verdict.best.square, mark))
}

fn unfinished(game: &Game, roster: &Roster) -> Option<String> {
    let score = |(player, points)| format!("{points} for {}", roster.badge(player).name);
    let scores = joined(game.position().final_scores().into_iter().enumerate().map(score), ", ");
    let words = format!("This game is not finished. If it ended now, it would be {scores}.");
    (!game.position().is_over()).then_some(words)
}

/// Each verdict's move must be legal at its turn.
pub fn replay(game: &Game, verdicts: &[Verdict<Move>]) -> Replay {
    let (map, history, last) = (game.position().map(), game.history(), game.turns_played());
    let roster = roster(game);
    let costly = || verdicts.iter().filter(|verdict| verdict.is_costly);
    let better: Vec<_> = costly().map(|verdict| verdict.best.square).collect();
    let scene = Scene { map, window: whole_window(map, &better), roster: &roster };
    let (mut layers, mut steps, mut mistakes) = (Layers::default(), Vec::new(), Vec::new());
    game.replay(last, |now| {
        layers.add(now, &scene, last);
        let turn = now.turns_played().checked_sub(1).map(|turn| &history[turn]);
        steps.push(describe(now, turn, &roster));
        let next = costly().find(|verdict| verdict.turn == now.turns_played() + 1);
        mistakes.extend(next.and_then(|verdict| mistake(now, verdict, &roster)));
    });
    let line = |seat: usize| steps.iter().map(|step| step.scores[seat]).enumerate().collect();
    let seats = game.position().players();
    let scores = Graph::of_scores((0..seats).map(line).collect());
    let (mut canvas, origin) = blank(map, scene.window);
    let marks: String = costly().map(|verdict| better_square(verdict, &scene, last)).collect();
    canvas.draw(&svg::placed(origin, layers.drawing(&scene, last) + &marks));
    Replay {
        title: "A game of Carcassonne",
        board: canvas.finish_within(600.0),
        still: map_svg(map, &roster, &View::default()),
        badges: roster.badges().to_vec(),
        steps,
        graphs: Graph::of_chances(verdicts, seats).into_iter().chain([scores]).collect(),
        unfinished: unfinished(game, &roster),
        mistakes,
    }
}

fn headline(number: usize, turn: &Turn, roster: &Roster) -> String {
    let name = &roster.badge(turn.player).name;
    format!("Turn {number}: {name} lays {}", moves::in_words(turn.played, Some(turn.tile)))
}

pub(super) fn describe(now: &Game, turn: Option<&Turn>, roster: &Roster) -> Step {
    let (position, mut reasons) = (now.position(), Vec::new());
    if let Some(turn) = turn.filter(|turn| !turn.discarded.is_empty()) {
        let letters = joined(turn.discarded.iter().map(|tile| tile.id()), ", ");
        reasons.push(format!("discarded first, as it fitted nowhere: {letters}"));
    }
    reasons.extend(explained(&now.last_awards(), roster));
    if position.is_over() {
        reasons.extend(explained(&now.final_awards(), roster));
    } else if position.is_second_turn() {
        reasons.push("the builder earns a second turn".to_owned());
    } else if reasons.is_empty() && turn.is_some() {
        reasons.push("nothing scores".to_owned());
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
