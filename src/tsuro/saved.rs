//! Tsuro's saved games.
//!
//! A usual colour is stored as `"color"` and read in any letter case. Any other name is the
//! user's own text: it is stored as `"name"` and kept exactly.

use serde::{Deserialize, Serialize};

use super::{COLORS, Color, Game, Position, Tile};
use crate::saved::{self, Place, is_default};
use crate::words::quoted;
use crate::{FormatError, Random};

const FORMAT: &str = "tilerules-tsuro";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedGame {
    players: Vec<SavedPlayer>,
    pile: Vec<String>,
    moves: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedPlayer {
    #[serde(skip_serializing_if = "is_default")]
    color: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    x: i64,
    y: i64,
    port: i64,
}

impl Game {
    /// The set-up and moves, as JSON with one item a line.
    pub fn to_json(&self) -> String {
        let setup = &self.seated.setup;
        let players = self.colors.iter().zip(&setup.starts);
        let game = SavedGame {
            players: players.map(|(color, &start)| SavedPlayer::new(color, start)).collect(),
            pile: setup.pile.iter().map(Tile::to_string).collect(),
            moves: self.seated.played.iter().map(|turn| turn.tile.to_string()).collect(),
        };
        saved::write(FORMAT, 1, &game)
    }

    /// Loads a saved game, checking every move.
    ///
    /// # Errors
    /// If the text is not a saved game of this kind, or holds an illegal move.
    pub fn from_json(text: &str) -> Result<Self, FormatError> {
        let (saved, top): (SavedGame, _) = (saved::read(text, FORMAT)?, Place::top());
        let starts = top.each("players", &saved.players, SavedPlayer::read)?;
        let pile = top.each("pile", &saved.pile, |tile, place| place.check(tile.parse()))?;
        let colors = starts.iter().map(|(color, _)| color.clone()).collect();
        let mut game =
            top.check(Self::new(colors, Some(&starts), Some(&pile), &mut Random::new(0, 0)))?;
        top.each("moves", &saved.moves, |tile, place| {
            place.check(game.play(place.check(tile.parse())?))
        })?;
        Ok(game)
    }
}

impl SavedPlayer {
    fn new(color: &Color, at: Position) -> Self {
        let (name, is_usual) = (color.name().to_owned(), COLORS.contains(&color.name()));
        let (color, name) = if is_usual { (Some(name), None) } else { (None, Some(name)) };
        let (x, y, port) = at.numbers();
        Self { color, name, x: x.into(), y: y.into(), port: port.into() }
    }

    fn color(&self, place: &Place) -> Result<Color, FormatError> {
        let name = match (&self.color, &self.name) {
            (None, Some(name)) => name,
            (Some(color), None) => {
                let usual = COLORS.into_iter().find(|usual| usual.eq_ignore_ascii_case(color));
                let advice = "is not a usual colour; store it as \"name\"";
                usual.ok_or_else(|| place.error(format!("{} {advice}", quoted(color))))?
            }
            (None, None) => return Err(place.error("\"color\" is missing")),
            (Some(_), Some(_)) => return Err(place.error("give \"color\" or \"name\", not both")),
        };
        place.check(Color::new(name))
    }

    fn read(&self, place: &Place) -> Result<(Color, Position), FormatError> {
        Ok((self.color(place)?, place.check(Position::new(self.x, self.y, self.port))?))
    }
}
