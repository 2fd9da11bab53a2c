//! A Tsuro game, turn by turn.

use super::art;
use super::picture::{blank, board_svg, pawns};
use super::text::{Cast, status};
use crate::render::replay::{Step, layer};
use crate::render::{Replay, svg};
use crate::tsuro::{Game, Turn};
use crate::words::counted;

pub fn replay(game: &Game) -> Replay {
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
    let cast = Cast::new(&end, &[]);
    Replay {
        title: "A game of Tsuro",
        board: canvas.finish(None),
        still: board_svg(&end, &[], None),
        badges: game.colors().iter().map(|color| cast.badge(color).clone()).collect(),
        steps,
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
    }
}
