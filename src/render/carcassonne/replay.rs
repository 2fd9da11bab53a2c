//! A Carcassonne game, turn by turn, with the reason for every point.

use std::collections::BTreeMap;

use super::highlight::Scene;
use super::picture::{blank, land, whole_window};
use super::story::describe;
use super::text::roster;
use super::{Highlight, View, Window, art, map_svg, moves};
use crate::carcassonne::{Game, Meeple, Move, Square};
use crate::render::graph::Graph;
use crate::render::replay::{Mistake, layer};
use crate::render::svg::{self, Point};
use crate::render::{Replay, Roster, Verdict};
use crate::words::joined;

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
fn mistake(
    before: &Game,
    played: Move,
    verdict: &Verdict<Move>,
    roster: &Roster,
) -> Option<Mistake> {
    let &Verdict { seat, best, .. } = verdict;
    let (map, tile) = (before.position().map(), before.position().current_tile());
    let shifted = |by| Square::new(best.square.x + by, best.square.y + by);
    let scene = Scene { map, window: Window::new(shifted(-1), shifted(1))?, roster };
    let (mut canvas, origin) = blank(map, scene.window);
    let drawing = land(&scene, &[Highlight::Moves(vec![best], tile, Some(seat))]);
    canvas.draw(&svg::placed(origin, drawing));
    let words = [played, best].map(|one| moves::move_in_words(one, tile));
    Some(Mistake::new(verdict, words, canvas.finish(None)))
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
        steps.push(describe(now, &history[..now.turns_played()], &roster));
        let next = costly().find(|verdict| verdict.turn == now.turns_played() + 1);
        mistakes
            .extend(next.and_then(|one| mistake(now, history[one.turn - 1].played, one, &roster)));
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
        has_points: true,
        is_analysed: !verdicts.is_empty(),
        mistakes,
    }
}
