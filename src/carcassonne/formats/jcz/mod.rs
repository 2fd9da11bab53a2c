//! JCloisterZone's saved games, from version 4 on.

mod deck;
mod file;
mod ids;
mod setup;
mod turns;

use self::file::{File, Heading};
use crate::FormatError;
use crate::carcassonne::{Game, Setup};
use crate::error::bounded;
use crate::saved::{self, Place};

/// # Errors
/// If the bytes begin as a save of version 3 or older does: gzipped, or as XML.
pub fn refuse_old_jcz(bytes: &[u8]) -> Result<(), FormatError> {
    if bytes.starts_with(b"\x1f\x8b") || bytes.trim_ascii_start().starts_with(b"<") {
        return Err(FormatError::new(
            "this is XML or gzip, the format of JCloisterZone 3 and older: tilerules reads the JSON of versions 4 to 6",
        ));
    }
    Ok(())
}

impl Game {
    /// Loads a JCloisterZone save, checking every move. A turn that is not finished is left out.
    ///
    /// # Errors
    /// If it is no such save, needs something that we lack, or holds an illegal move.
    pub fn from_jcz(text: &str) -> Result<Self, FormatError> {
        let (text, top) = (bounded(text)?, Place::top());
        refuse_old_jcz(text.as_bytes())?;
        let document: serde_json::Value = serde_json::from_str(text).map_err(saved::unreadable)?;
        if document.get("format").is_some() && document.get("appVersion").is_none() {
            return Err(top.error("this is not a JCloisterZone save: open it with from_json"));
        }
        let heading: Heading = top.read(&document)?;
        setup::check_known(&heading.setup)?;
        let version = heading.version()?;
        let (elements, file) =
            (setup::elements(&heading.setup, version)?, top.read::<File>(&document)?);
        let rules = setup::rules(&heading.setup, &elements, file.player_count())?;
        let record = turns::read(&file.replay, rules.tiles())?;
        let setup = top.check(Setup::new(file.players(), rules))?;
        let deck = deck::recover(&file, version, setup.rules(), &record)?;
        let mut game = top.check(Self::with_deck(setup, &deck))?;
        top.each("moves", &record.turns, |turn, place| {
            let action =
                place.check(game.position().check(turn.read_move(game.position(), place)?))?;
            if turn.is_finished {
                game.play_unchecked(action);
            }
            Ok(())
        })?;
        Ok(game)
    }
}
