//! A move in words.

use crate::tsuro::{Game, Tile};

/// "tile ((0 5) (1 4) (2 7) (3 6)) on (0, 0), moving to port 0 of (0, 1)", for the mover of `game`.
pub fn move_in_words(game: &Game, tile: Tile) -> String {
    let way = || {
        let (color, before) = (game.current_player()?.color, game.board());
        let after = before.with_tile(&color, tile).ok()?;
        let end = match after.pawn(&color).filter(|_| after.is_in_play(&color)) {
            Some(at) => format!("moving to port {} of {}", at.port.index(), at.square),
            None => "moving off the board".to_owned(),
        };
        Some(format!(" on {}, {end}", before.pawn(&color)?.square))
    };
    format!("tile {tile}{}", way().unwrap_or_default())
}
