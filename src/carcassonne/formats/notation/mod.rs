//! A map as text that reads like the map.
//!
//! ```text
//! x:  0  1
//! 1:  E2 .
//! 0:  D0 U1
//! meeple red (0, 1) bottom
//! last (1, 0)
//! ```

mod grid;
mod read;
mod write;

use std::collections::HashMap;

pub(super) use read::read;
pub(super) use write::write_boxed;

use crate::FormatError;
use crate::carcassonne::tiles::with_turns;
use crate::carcassonne::{Error, Map, Rules, Tile};

/// What a caller calls a player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerName {
    Number(i64),
    Text(String),
}

/// What the names of tiles mean in one text.
struct Glossary<'a> {
    rules: &'a Rules,
    /// The kinds that the text defines itself, by their ids in upper case.
    defined: HashMap<String, Tile>,
}

impl Glossary<'_> {
    fn tile(&self, name: &str) -> Result<Tile, Error> {
        let defined = |id: &str| self.defined.get(&id.to_uppercase()).copied();
        defined(name)
            .or_else(|| with_turns(name, defined))
            .map_or_else(|| self.rules.tile(name), Ok)
    }

    /// Returns whether the id was free.
    fn define(&mut self, kind: Tile) -> bool {
        self.defined.insert(kind.id().to_uppercase(), kind).is_none()
    }
}

impl Map {
    /// The map, and its players' names by number. `rules` serves a text that names none.
    ///
    /// # Errors
    /// At the first word that is wrong.
    pub fn from_notation(
        text: &str,
        rules: Option<Rules>,
    ) -> Result<(Self, Vec<PlayerName>), FormatError> {
        read(text, rules)
    }

    /// A text that gives an equal map. `names` has an item for each player.
    ///
    /// # Errors
    /// If the text would be too long to read, or two kinds of tile share an id.
    pub fn to_notation(&self, names: &[PlayerName]) -> Result<String, Error> {
        write::write(self, names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carcassonne::{Scores, Square};

    #[test]
    fn what_is_written_reads_back_as_the_same_text() {
        for text in [
            "x: 0\n0: D0\nlast (0, 0)\n",
            "x: -1 0\n1: .  E2\n0: U1 D0\nmeeple 7 (-1, 0) right 1\nmeeple \"7\" (0, 1) bottom\n",
            "rules farmer_edition=2 abbot farmers=false\nx: 3\n7: B0\nlast (3, 7)\nrecalled abbot red (3, 7) center\n",
            "tile A 1 garden\nforced\nx: 0  1\n0: A0 C0\nx: 900\n-900: B0\nrecovered\n",
            "box Z 2 city N\nbox start Z:0\nx: 0\n0: Z0\n",
        ] {
            let (map, names) = Map::from_notation(text, None).unwrap();
            let written = map.to_notation(&names).unwrap();
            let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
            assert_eq!(words(&written), words(text));
        }
    }

    #[test]
    fn with_no_labels_the_bottom_left_square_is_the_origin() {
        let (map, _) = Map::from_notation("e2 .\ntile01 u1\nMeeple a 0 1 BOTTOM", None).unwrap();
        assert_eq!(map.get(Square::new(1, 0)), Tile::from_name("U1").ok());
        assert_eq!(map.score_completed(), Scores::from([(0, 4)]));
    }

    #[test]
    fn faults_are_told_with_their_place() {
        for (text, message) in [
            ("D0 C0", "line 1, column 4: tile C0 does not fit at (1, 0): its west"),
            ("E2\nD0 U1", "line 2, column 1: this row has 2 squares, but the first has 1"),
            ("0: B\n1: B", "line 2, column 1: y grows north"),
            ("x: 0 2\nB B", "line 1, column 6: expected 1"),
            ("x: 0 1\nB B B", "line 1, column 1: there are 2 columns here"),
            ("D0 Z9", "line 1, column 4: no tile is called \"Z9\""),
            ("D0\nmeeple red (1, 0) top", "line 2, column 1: there is no tile at (1, 0)"),
            ("D0\nmeeple red (0, 0) up", "line 2, column 19: \"up\" is not an edge"),
            ("D0\nbig red (0, 0) top", "line 2, column 1: on (0, 0): these rules have no big"),
            ("D0\nmeple red (0, 0) top", "line 2, column 1: expected a row of tiles, or a line"),
            ("rules tower\nD0", "line 1, column 7: no expansion is called"),
            ("# nothing", "the text has no tile"),
        ] {
            let error = Map::from_notation(text, None).unwrap_err().message;
            assert!(error.starts_with(message), "{text}: {error}");
        }
    }
}
