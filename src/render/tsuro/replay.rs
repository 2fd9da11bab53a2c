//! A Tsuro game, turn by turn.

use super::art;
use super::moves::move_in_words;
use super::picture::{blank, board_svg, laid_tiles, pawns};
use super::text::{Cast, status};
use crate::render::graph::Graph;
use crate::render::html::{self, Panel, Step, target};
use crate::render::replay::{Mistake, layer};
use crate::render::{Replay, Verdict, svg};
use crate::tsuro::{Board, Color, Game, Tile, Turn};
use crate::words::counted;

/// The board, with these shapes on the square that the mover of `game` faces.
fn board_with(game: &Game, board: &Board, shapes: &str, size: Option<u32>) -> String {
    let faced = game.current_player().and_then(|mover| game.board().pawn(&mover.color));
    let marks: String =
        faced.iter().map(|at| svg::placed(art::corner(at.square), shapes)).collect();
    let (mut canvas, origin) = blank(board);
    let (players, tiles) = (game.players(), laid_tiles(board));
    canvas.draw(&svg::placed(origin, tiles + &marks + &pawns(&Cast::new(board, &players))));
    canvas.finish(size)
}

/// A game for a widget, in which `board` may have a tile in preview. It shows no hand, and tells
/// the turns after the first `since`.
pub fn panel(game: &Game, board: &Board, since: usize) -> Panel {
    let shape = svg::filled(svg::square(0), "transparent")
        + &svg::dashed(svg::square(3), svg::ACCENT, 4.0, "9 6");
    let drawing = board_with(game, board, &target("turn", "turn the tile", &shape), None);
    let steps = game.steps();
    let turns: Vec<_> =
        steps[(since + 1).min(steps.len() - 1)..].iter().copied().map(describe).collect();
    html::panel(drawing, &turns, &Cast::new(&game.board(), &[]).badges(game.colors()))
}

fn mistake(before: &Game, played: Tile, verdict: &Verdict<Tile>) -> Option<Mistake> {
    let (best, mut after) = (verdict.best, before.clone());
    after.play(best).ok()?;
    let frame = svg::stroked(svg::square(0), svg::ACCENT, 6.0);
    let better = board_with(before, &after.board(), &frame, Some(40));
    Some(Mistake::new(verdict, [played, best].map(|tile| move_in_words(before, tile)), better))
}

/// Tsuro has no scores, so only an analysis gives a graph.
pub fn replay(game: &Game, verdicts: &[Verdict<Tile>]) -> Replay {
    let (last, end) = (game.moves().len(), game.board());
    let (mut tiles, mut marks, mut steps) = (String::new(), String::new(), Vec::new());
    let mut faced = None;
    for (step, now) in game.steps().into_iter().enumerate() {
        let (board, players) = (now.board(), now.players());
        let cast = Cast::new(&board, &players);
        let turn = now.last_turn();
        let mut frame = String::new();
        if let Some((turn, corner)) = turn.as_ref().zip(faced) {
            tiles += &layer(step..=last, last, &svg::placed(corner, art::tile(turn.tile)));
            frame = svg::placed(corner, svg::stroked(svg::square(0), svg::ACCENT, 4.0));
        }
        marks += &layer(step..=step, last, &(frame + &pawns(&cast)));
        steps.push(describe(now));
        faced = now
            .current_player()
            .and_then(|mover| board.pawn(&mover.color))
            .map(|at| art::corner(at.square));
    }
    let (mut canvas, origin) = blank(&end);
    canvas.draw(&svg::placed(origin, tiles + &marks));
    let (cast, before) = (Cast::new(&end, &[]), game.steps());
    let (costly, moves) = (verdicts.iter().filter(|verdict| verdict.is_costly), game.moves());
    let mistakes = costly.filter_map(|one| mistake(before[one.turn - 1], moves[one.turn - 1], one));
    Replay {
        title: "A game of Tsuro",
        board: canvas.finish(None),
        still: board_svg(&end, &[], None, None),
        badges: cast.badges(game.colors()),
        steps,
        graphs: Graph::of_chances(verdicts, game.colors().len()).into_iter().collect(),
        unfinished: (!game.is_over()).then(|| "This game is not finished.".to_owned()),
        has_points: false,
        is_analysed: !verdicts.is_empty(),
        mistakes: mistakes.collect(),
    }
}

/// "knocked out by red's tile".
fn knocked_out(color: &Color, turn: &Turn, cast: &Cast<'_>) -> String {
    if *color == turn.color {
        return "knocked out by their own tile".to_owned();
    }
    format!("knocked out by {}'s tile", cast.badge(&turn.color).name)
}

/// Pawns whose paths join each end where the other began.
fn way_out(color: &Color, turn: &Turn, cast: &Cast<'_>) -> String {
    let start = |at| cast.board.trail(at).last().copied();
    let began = cast.board.pawn(color).and_then(start);
    let met =
        turn.eliminated.iter().find(|other| began.is_some() && cast.board.pawn(other) == began);
    match met {
        Some(other) => format!("the path runs into {}'s", cast.badge(other).name),
        None => "the path leads off the board".to_owned(),
    }
}

fn describe(now: &Game) -> Step {
    let (board, players, history) = (now.board(), now.players(), now.history());
    let cast = &Cast::new(&board, &players);
    let headline = history.last().map_or("The start marks".to_owned(), |turn| {
        let words = move_in_words(now.steps()[history.len() - 1], turn.tile);
        format!("Turn {}: {} lays {words}", history.len(), cast.badge(&turn.color).name)
    });
    let reasons = history.last().into_iter().flat_map(|turn| {
        turn.eliminated.iter().map(move |color| {
            let (by, way) = (knocked_out(color, turn, cast), way_out(color, turn, cast));
            format!("{} is {by}: {way}", cast.badge(color).name)
        })
    });
    let standing = |color| {
        let went_out = (1..).zip(&history).find(|(_, turn)| turn.eliminated.contains(color));
        match (cast.player(color), went_out) {
            (Some(player), _) => {
                format!(
                    "{} in hand, at {}",
                    counted(player.hand.len(), "tile"),
                    cast.standing(color)
                )
            }
            (None, Some((number, turn))) => {
                format!("{} in turn {number}", knocked_out(color, turn, cast))
            }
            (None, None) => cast.standing(color),
        }
    };
    Step {
        status: status(now, cast),
        headline,
        reasons: reasons.collect(),
        standings: now.colors().iter().map(standing).collect(),
        scores: Vec::new(),
    }
}
