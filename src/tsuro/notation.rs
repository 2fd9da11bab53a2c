//! Tiles as the assignment writes them: `((0 1) (2 3) (4 5) (6 7))`.

use std::fmt;
use std::str::FromStr;

use super::{Port, Tile};
use crate::FormatError;
use crate::error::bounded;
use crate::words::joined;

/// What each visible character must be; `p` is a port.
const SHAPE: &str = "((pp)(pp)(pp)(pp))";

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths = self.paths().map(|(a, b)| format!("({} {})", a.index(), b.index()));
        write!(f, "({})", joined(paths, " "))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Tile {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let text = bounded(text)?;
        let mut visible = text.char_indices().filter(|(_, character)| !character.is_whitespace());
        let unexpected = |wanted: &str, found: Option<(usize, char)>| {
            let (offset, found) = found.map_or_else(
                || (text.len(), "the end".to_owned()),
                |(offset, character)| (offset, format!("{character:?}")),
            );
            let example = Self::ALL[0];
            let problem = format!("expected {wanted}, found {found}; a tile looks like {example}");
            FormatError::at(text, offset, problem)
        };
        let mut ports: Vec<(usize, Port)> = Vec::new();
        for wanted in SHAPE.chars() {
            match (wanted, visible.next()) {
                ('p', found @ Some((offset, digit @ '0'..='7'))) => {
                    if ports.last().is_some_and(|&(earlier, _)| earlier + 1 == offset) {
                        return Err(unexpected("a space between two ports", found));
                    }
                    ports.push((offset, Port::wrapping(digit as u8 - b'0')));
                }
                ('p', found) => return Err(unexpected("a port from 0 to 7", found)),
                (_, Some((_, found))) if found == wanted => {}
                (_, found) => return Err(unexpected(&format!("{wanted:?}"), found)),
            }
        }
        if let found @ Some(_) = visible.next() {
            return Err(unexpected("the end", found));
        }
        let paths: Vec<_> = ports.chunks(2).map(|pair| (pair[0].1, pair[1].1)).collect();
        Self::new(&paths).map_err(|error| {
            let repeats =
                |&index: &usize| ports[..index].iter().any(|seen| seen.1 == ports[index].1);
            FormatError::at(
                text,
                (0..ports.len()).find(repeats).map_or(0, |index| ports[index].0),
                error,
            )
        })
    }
}
