//! A Tsuro game, turn by turn.

use super::art;
use super::picture::{blank, board_svg, laid_tiles, pawns};
use super::text::{Cast, status};
use crate::render::html::{Panel, Step, target};
use crate::render::replay::{Mistake, layer};
use crate::render::{Replay, Verdict, svg};
use crate::tsuro::{Board, Game, Tile, Turn};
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

/// A game for a widget, in which `board` may have a tile in preview. It shows no hand.
pub fn panel(game: &Game, board: &Board) -> Panel {
    let shape = svg::filled(svg::square(0), "transparent")
        + &svg::dashed(svg::square(3), svg::ACCENT, 4.0, "9 6");
    let drawing = board_with(game, board, &target("turn", "turn the tile", &shape), None);
    let (board, players) = (game.board(), game.players());
    let cast = Cast::new(&board, &players);
    let step = describe(game, game.last_turn().as_ref(), &cast);
    (drawing, step.standings(&cast.badges(game.colors())), step.story())
}

fn mistake(before: &Game, verdict: &Verdict<Tile>) -> Option<Mistake> {
    let (&Verdict { turn, seat, best, .. }, mut after) = (verdict, before.clone());
    after.play(best).ok()?;
    let frame = svg::stroked(svg::square(0), svg::ACCENT, 6.0);
    let better = board_with(before, &after.board(), &frame, Some(40));
    let loss = verdict.loss_in_words(100.0, "% of a win");
    let words = format!("Better by {loss}: {best}. {}", verdict.reason);
    Some(Mistake { turn, seat, words, better })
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
        steps.push(describe(now, turn.as_ref(), &cast));
        faced = now
            .current_player()
            .and_then(|mover| board.pawn(&mover.color))
            .map(|at| art::corner(at.square));
    }
    let (mut canvas, origin) = blank(&end);
    canvas.draw(&svg::placed(origin, tiles + &marks));
    let (cast, before) = (Cast::new(&end, &[]), game.steps());
    let costly = verdicts.iter().filter(|verdict| verdict.is_costly);
    let line = |seat| {
        let own = verdicts.iter().filter(|verdict| verdict.seat == seat);
        own.map(|verdict| (verdict.turn, (verdict.win_chance * 100.0).round() as u32)).collect()
    };
    let lines = (0..game.colors().len()).map(line).collect();
    Replay {
        title: "A game of Tsuro",
        board: canvas.finish(None),
        still: board_svg(&end, &[], None, None),
        badges: cast.badges(game.colors()),
        steps,
        graph: (!verdicts.is_empty()).then_some(("each mover's chance, in percent", lines)),
        mistakes: costly.filter_map(|verdict| mistake(before[verdict.turn - 1], verdict)).collect(),
    }
}

fn describe(now: &Game, turn: Option<&Turn>, cast: &Cast<'_>) -> Step {
    let headline = turn.map_or("The start marks".to_owned(), |turn| {
        format!("Turn {}: {} lays {}", now.moves().len(), cast.badge(&turn.color).name, turn.tile)
    });
    let out = turn.iter().flat_map(|turn| &turn.eliminated);
    let reasons =
        out.map(|color| format!("{} is out: the path leads off the board", cast.badge(color).name));
    let standing = |color| match cast.player(color) {
        Some(player) => {
            format!("{} in hand, at {}", counted(player.hand.len(), "tile"), cast.standing(color))
        }
        None => cast.standing(color),
    };
    Step {
        headline,
        reasons: reasons.chain([status(now, cast)]).collect(),
        standings: now.colors().iter().map(standing).collect(),
        scores: Vec::new(),
    }
}
