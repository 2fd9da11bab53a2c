//! Tsuro's saved games.
//!
//! A usual colour is stored as `"color"` and read in any letter case. Any other name is the
//! user's own text: it is stored as `"name"` and kept exactly.

use super::{COLORS, Color, Game, Position, Tile};
use crate::saved::{self, Field};
use crate::words::quoted;
use crate::{FormatError, Random};

const FORMAT: &str = "tilerules-tsuro";

impl Game {
    /// The set-up and moves, as JSON with one item a line.
    pub fn to_json(&self) -> String {
        let setup = &self.seated.setup;
        let write_tile = |tile: Tile| saved::string(&tile.to_string());
        let players = self.colors.iter().zip(&setup.starts).map(|(color, start)| {
            let key = if COLORS.contains(&color.name()) { "color" } else { "name" };
            let (name, (x, y, port)) = (saved::string(color.name()), start.numbers());
            format!(r#"{{"{key}": {name}, "x": {x}, "y": {y}, "port": {port}}}"#)
        });
        saved::write(
            FORMAT,
            &[
                ("players", saved::list(players)),
                ("pile", saved::list(setup.pile.into_iter().map(write_tile))),
                ("moves", saved::list(self.seated.played.iter().map(|turn| write_tile(turn.tile)))),
            ],
        )
    }

    /// Loads a saved game, checking every move.
    ///
    /// # Errors
    /// If the text is not a saved game of this kind, or holds an illegal move.
    pub fn from_json(text: &str) -> Result<Self, FormatError> {
        let document = saved::read(text)?;
        let root = Field::root(&document, FORMAT, &["players", "pile", "moves"])?;
        let starts =
            root.items("players", "player")?.map(read_player).collect::<Result<Vec<_>, _>>()?;
        let pile = root.items("pile", "pile tile")?.map(|tile| read_tile(&tile));
        let pile = pile.collect::<Result<Vec<_>, _>>()?;
        let colors = starts.iter().map(|(color, _)| color.clone()).collect();
        let mut game =
            root.check(Self::new(colors, Some(&starts), Some(&pile), &mut Random::new(0, 0)))?;
        for entry in root.moves()? {
            entry.check(game.play(read_tile(&entry)?))?;
        }
        Ok(game)
    }
}

fn read_tile(field: &Field<'_>) -> Result<Tile, FormatError> {
    field.text()?.parse().map_err(|error| field.error(error))
}

fn read_player(player: Field<'_>) -> Result<(Color, Position), FormatError> {
    let own_name = player.optional("name").is_some();
    let key = if own_name { "name" } else { "color" };
    let player = player.object(&[key, "x", "y", "port"])?;
    let mut name = player.get(key)?.text()?;
    if !own_name {
        name =
            COLORS.into_iter().find(|usual| usual.eq_ignore_ascii_case(name)).ok_or_else(|| {
                player
                    .error(format!("{} is not a usual colour; store it as \"name\"", quoted(name)))
            })?;
    }
    let number = |key| player.get(key)?.integer();
    let start = Position::new(number("x")?, number("y")?, number("port")?);
    Ok((player.check(Color::new(name))?, player.check(start)?))
}
