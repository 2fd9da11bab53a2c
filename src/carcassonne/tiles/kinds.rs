//! Defining a kind of tile, from a line such as `D 4 city N, road EW`.
//!
//! A kind lives as long as the process, so that a [`Tile`] is a plain pointer. Equal definitions
//! share one kind, and there is a limit on how many there are.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::Tile;
use super::description::Description;
use super::face::{Face, period};
use crate::FormatError;
use crate::text::{Line, Word};

const MAX_KINDS: usize = 65_536;
const MAX_ID_LENGTH: usize = 12;

/// The most tiles in a box, and so of one kind.
pub(super) const MAX_COUNT: u16 = 1000;

/// The words that begin other lines of a tile file or of a map's notation.
const KEYWORDS: &str = "use count remove start name rotation rules box tile last forced \
                        recovered recalled meeple big abbot builder pig";

/// A kind's id, count and description.
type Definition = (String, u16, Description);

static KINDS: LazyLock<Mutex<HashMap<Definition, Tile>>> = LazyLock::new(Mutex::default);

pub(super) fn read_count(line: &mut Line, least: u16) -> Result<u16, FormatError> {
    let wanted = format!("the number of copies, from {least} to {MAX_COUNT}");
    let word = line.expect(&wanted)?;
    let count = word.text.parse().ok().filter(|count| (least..=MAX_COUNT).contains(count));
    count.ok_or_else(|| word.expected(&wanted))
}

fn check_id(id: &Word) -> Result<(), FormatError> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "+-_".contains(letter);
    let is_well_formed = id.text.starts_with(|first: char| first.is_ascii_alphabetic())
        && id.text.len() <= MAX_ID_LENGTH
        && id.text.chars().all(is_allowed);
    if !is_well_formed {
        return Err(id.expected(&format!(
            "a tile's id: a letter from A to Z, then letters, digits, +, - or _, {MAX_ID_LENGTH} in all at most"
        )));
    }
    if KEYWORDS.split(' ').any(|keyword| id.text.eq_ignore_ascii_case(keyword)) {
        return Err(id.error(format!("\"{}\" is a keyword, and cannot be a tile's id", id.text)));
    }
    Ok(())
}

/// The kind, at rotation 0, that the rest of a line defines.
pub(crate) fn define(id: &Word, line: &mut Line) -> Result<Tile, FormatError> {
    check_id(id)?;
    let named = |error: FormatError| FormatError::new(format!("tile {}, {error}", id.text));
    let count = read_count(line, 1).map_err(named)?;
    let definition = (id.text.clone(), count, Description::read(id, line).map_err(named)?);
    let mut kinds = KINDS.lock().unwrap_or_else(PoisonError::into_inner);
    if kinds.len() == MAX_KINDS && !kinds.contains_key(&definition) {
        return Err(id.error(format!("one process can define at most {MAX_KINDS} kinds of tile")));
    }
    Ok(*kinds.entry(definition).or_insert_with_key(build))
}

fn build((id, count, upright): &Definition) -> Tile {
    let faces = (0..period(upright)).map(|turns| Face::new(id, *count, upright, turns));
    let faces: &'static [Face] = faces.collect::<Vec<_>>().leak();
    for (turns, face) in faces.iter().enumerate() {
        let further = |more: usize| Tile(&faces[(turns + more) % faces.len()]);
        face.turned.get_or_init(|| std::array::from_fn(further));
    }
    Tile(&faces[0])
}
