//! The tiles that come with the package. They are read as a user's own are.

use std::sync::LazyLock;

use super::{Tile, kinds};
use crate::carcassonne::Rotation;

type Kinds = LazyLock<Vec<Tile>>;

macro_rules! kinds_in {
    ($file:literal) => {
        LazyLock::new(|| read(include_str!(concat!("sets/", $file, ".txt"))))
    };
}

pub(super) static BASE: Kinds = kinds_in!("base");
pub(super) static RIVER: Kinds = kinds_in!("river");
pub(super) static RIVER_ENDS: Kinds = kinds_in!("river_ends");
pub(super) static CLASSIC_ENDS: Kinds = kinds_in!("river_classic_ends");
pub(super) static INNS_CATHEDRALS: Kinds = kinds_in!("inns_cathedrals");
pub(super) static TRADERS_BUILDERS: Kinds = kinds_in!("traders_builders");
pub(super) static GARDENS: Kinds = kinds_in!("gardens");

/// The course's `tile01` to `tile16`, as a letter and quarter turns.
#[rustfmt::skip]
const COURSE_TILES: [(u8, usize); 16] = [
    (b'D', 0), (b'R', 0), (b'X', 0), (b'J', 0), (b'C', 0), (b'U', 0), (b'H', 1), (b'G', 0),
    (b'M', 1), (b'W', 0), (b'P', 0), (b'K', 0), (b'L', 0), (b'I', 0), (b'V', 0), (b'E', 0),
];

fn read(text: &str) -> Vec<Tile> {
    let define = |mut line: crate::text::Line| kinds::define(&line.expect("an id")?, &mut line);
    let kinds = crate::text::lines(text).and_then(|lines| lines.into_iter().map(define).collect());
    kinds.expect("the built-in tiles are sound")
}

/// Every kind, the base game's first. A set is read only when the search reaches it.
pub(super) fn all() -> impl Iterator<Item = Tile> {
    let sets =
        [&BASE, &RIVER, &RIVER_ENDS, &CLASSIC_ENDS, &INNS_CATHEDRALS, &TRADERS_BUILDERS, &GARDENS];
    sets.into_iter().flat_map(|set| set.iter().copied())
}

fn of_letter(letter: u8) -> Option<Tile> {
    BASE.get(usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A'))).copied()
}

/// The kind with this id, in any letter case.
pub(super) fn with_id(id: &str) -> Option<Tile> {
    match *id.as_bytes() {
        [letter] => of_letter(letter),
        // No id is a letter and a digit, so "D1" need not wake the other sets.
        [_, b'0'..=b'9'] => None,
        _ => all().find(|kind| kind.id().eq_ignore_ascii_case(id)),
    }
}

/// The course's tile with this number, from 1.
pub(super) fn course_tile(number: usize) -> Option<Tile> {
    let &(letter, turns) = COURSE_TILES.get(number.checked_sub(1)?)?;
    Some(of_letter(letter)?.rotated(Rotation::ALL[turns]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_set_has_as_many_tiles_as_its_box() {
        let size = |set: &Kinds| set.iter().map(|kind| kind.count_in_box()).sum::<usize>();
        let sets = [&BASE, &RIVER, &RIVER_ENDS, &INNS_CATHEDRALS, &TRADERS_BUILDERS, &GARDENS];
        assert_eq!(sets.map(size), [72, 10, 2, 18, 24, 13]);
    }

    #[test]
    fn every_kind_is_found_by_its_id_and_rebuilt_from_its_definition() {
        for kind in all() {
            assert_eq!(with_id(&kind.id().to_lowercase()), Some(kind));
            assert_eq!(Tile::define(&kind.definition()), Ok(kind));
        }
    }
}
