//! The tile file: a line for each kind, and a few that say what else is in the box.

use std::fmt;

use super::kinds::{self, MAX_COUNT};
use super::set::Contents;
use super::tile::with_turns;
use super::{Tile, TileSet, built_in};
use crate::FormatError;
use crate::carcassonne::{Expansion, Expansions};
use crate::text::{Line, Word, as_word, lines};
use crate::words::{joined, quoted};

#[derive(Default)]
struct Reader {
    contents: Contents,
    /// Starts the map, unless the file or a built-in box names another.
    first_kind: Option<Tile>,
}

impl Reader {
    fn read_line(&mut self, mut line: Line) -> Result<(), FormatError> {
        let first = line.expect("a tile's id")?;
        match first.text.to_ascii_lowercase().as_str() {
            "use" => self.read_use(&first, &mut line)?,
            "count" => self.read_count(&mut line)?,
            "remove" => self.read_remove(&mut line)?,
            "start" => self.contents.start = Some(self.read_held(&mut line)?),
            "name" => self.read_names(&mut line)?,
            "rotation" => self.read_direction(&mut line)?,
            _ => self.read_kind(&first, &mut line)?,
        }
        line.finish()?;
        let size: u16 = self.contents.kinds.values().map(|&(_, count)| count).sum();
        if size > MAX_COUNT {
            return Err(first.error(format!("a tile set holds at most {MAX_COUNT} tiles")));
        }
        Ok(())
    }

    fn read_use(&mut self, keyword: &Word, line: &mut Line) -> Result<(), FormatError> {
        if self.contents != Contents::default() {
            return Err(keyword.error("\"use\" comes once, before the other lines"));
        }
        let first = line.expect("base, or the name of an expansion")?;
        let mut expansions = Expansions::default();
        for word in [first].into_iter().chain(line).filter(|word| !word.is(",")) {
            if word.is("base") {
                self.contents.add_base();
            } else {
                let expansion = word.check(Expansion::from_name(&word.text))?;
                expansions = word.check(expansions.with(expansion))?;
            }
        }
        self.contents.add_expansions(expansions);
        Ok(())
    }

    fn read_kind(&mut self, id: &Word, line: &mut Line) -> Result<(), FormatError> {
        let kind = kinds::define(id, line)?;
        if self.contents.kind(kind.id()).is_some() {
            return Err(id.error(format!("tile {} is already in the tile set", kind.id())));
        }
        self.put(id, kind, kind.count_in_box() as u16)
    }

    /// Refuses an id that could be read as another tile.
    fn put(&mut self, id: &Word, kind: Tile, count: u16) -> Result<(), FormatError> {
        let shorter = with_turns(kind.id(), |id| self.contents.kind(id));
        let longer = (0..4).find_map(|turns| self.contents.kind(&format!("{}{turns}", kind.id())));
        if let Some(other) = shorter.or(longer) {
            let (own, other) = (kind.id(), other.id());
            return Err(id.error(format!(
                "tiles {own} and {other} cannot share a tile set: one id could mean the other tile with a rotation"
            )));
        }
        if self.contents.names.contains_key(&kind.id().to_uppercase()) {
            return Err(id.error(format!("{} is the name of another tile", kind.id())));
        }
        self.contents.set_count(kind, count);
        self.first_kind.get_or_insert(kind);
        Ok(())
    }

    fn read_count(&mut self, line: &mut Line) -> Result<(), FormatError> {
        let id = line.expect("a tile's id")?;
        let kind = id.check(self.contents.tile(&id.text))?.upright();
        if self.contents.kind(kind.id()).is_some_and(|other| other != kind) {
            return Err(id.error(format!("another tile {} is already in the tile set", kind.id())));
        }
        self.put(&id, kind, kinds::read_count(line, 0)?)
    }

    fn read_remove(&mut self, line: &mut Line) -> Result<(), FormatError> {
        loop {
            let kind = self.read_held(line)?.upright();
            self.contents.set_count(kind, 0);
            line.skip_comma();
            if line.peek().is_none() {
                return Ok(());
            }
        }
    }

    /// A tile of a kind that the box holds.
    fn read_held(&self, line: &mut Line) -> Result<Tile, FormatError> {
        let name = line.expect("a tile's id")?;
        let tile = name.check(self.contents.tile(&name.text))?;
        if self.contents.count(tile.upright()) == 0 {
            let advice = "define it first, or begin with \"use base\"";
            let typed = crate::carcassonne::tile_called(&name.text);
            return Err(name.error(format!("{typed} is not in the tile set: {advice}")));
        }
        Ok(tile)
    }

    fn read_names(&mut self, line: &mut Line) -> Result<(), FormatError> {
        let tile = self.read_held(line)?;
        let first = line.expect("what the course calls it")?;
        for name in [first].into_iter().chain(line).filter(|word| !word.is(",")) {
            name.check(self.contents.add_name(&name.text, tile))?;
        }
        Ok(())
    }

    fn read_direction(&mut self, line: &mut Line) -> Result<(), FormatError> {
        let wanted = "clockwise or anticlockwise";
        let word = line.expect(wanted)?;
        self.contents.is_anticlockwise = match word.text.to_lowercase().replace('-', "").as_str() {
            "clockwise" => false,
            "anticlockwise" | "counterclockwise" => true,
            _ => return Err(word.expected(wanted)),
        };
        Ok(())
    }

    fn finish(self) -> Result<TileSet, FormatError> {
        let Self { contents, first_kind } = self;
        let Some(any) = contents.kinds.values().next().map(|&(kind, _)| kind) else {
            let advice = "define one, as in \"Z 2 city N, road EW\", or write \"use base\"";
            return Err(FormatError::new(format!("the tile set has no tiles: {advice}")));
        };
        let start = contents.start.or(first_kind).unwrap_or(any);
        let is_gone = |tile: Tile| contents.count(tile.upright()) == 0;
        if is_gone(start) {
            return Err(FormatError::new(format!(
                "the start tile, {}, was removed: choose another with \"start\"",
                start.id()
            )));
        }
        if let Some((name, tile)) = contents.names.values().find(|&&(_, tile)| is_gone(tile)) {
            let (name, id) = (quoted(name), tile.id());
            return Err(FormatError::new(format!("{name} names tile {id}, which was removed")));
        }
        Ok(TileSet::new(contents, start))
    }
}

impl TileSet {
    /// # Errors
    /// At the first line that is wrong, or if the box has no start tile.
    pub fn from_text(text: &str) -> Result<Self, FormatError> {
        Self::from_lines(lines(text)?)
    }

    pub(crate) fn from_lines(lines: Vec<Line>) -> Result<Self, FormatError> {
        let mut reader = Reader::default();
        lines.into_iter().try_for_each(|line| reader.read_line(line))?;
        reader.finish()
    }
}

/// A tile file that gives the same box. Equal boxes give equal text.
impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = Contents::default();
        if built_in::BASE.iter().all(|&kind| self.count(kind) > 0) {
            written.add_base();
            writeln!(f, "use base")?;
        }
        // Built-in kinds come first, so that no id of the box's own can hide them.
        let (built_in, own): (Vec<_>, Vec<_>) = self.counts().partition(|e| e.0.is_built_in());
        for (kind, count) in built_in.into_iter().chain(own) {
            if !kind.is_built_in() {
                written.add_all(&[kind]);
                writeln!(f, "{}", kind.definition())?;
            }
            if usize::from(written.count(kind)) != count {
                writeln!(f, "count {} {count}", kind.id())?;
            }
        }
        writeln!(f, "start {}", self.start().exact_name())?;
        if self.is_anticlockwise() {
            writeln!(f, "rotation anticlockwise")?;
        }
        let mut names: Vec<_> = self.contents().names.values().map(|e| (e.1, &e.0)).collect();
        names.sort_by_key(|&(tile, name)| (tile, name.len()));
        for own in names.chunk_by(|a, b| a.0 == b.0) {
            let words = joined(own.iter().map(|(_, name)| as_word(name)), " ");
            writeln!(f, "name {} {words}", own[0].0.exact_name())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COURSE: &str = "use base, abbot\nremove C\ncount U 2\nZ 3 city NS, road E, road W\n\
                          start Z1\nrotation counter-clockwise\nname H1 7 \"two caps\"\nname B A";

    #[test]
    fn a_file_changes_a_built_in_box() {
        let set = TileSet::from_text(COURSE).unwrap();
        let count = |name| set.count(set.tile(name).unwrap());
        assert_eq!([count("C"), count("u"), count("Z"), count("U+g")], [0, 2, 3, 1]);
        assert_eq!((set.start().id(), set.start().rotation().turns()), ("Z", 1));
        assert_eq!(set.tile("Two Caps"), Tile::from_name("H1"));
        assert_eq!([set.tile("A"), set.tile("A:0")], ["B", "A"].map(Tile::from_name));
        assert!(set.is_anticlockwise());
    }

    #[test]
    fn the_written_text_gives_the_same_box() {
        for text in [COURSE, "use base river_classic", "A 2 cloister\ncount A 5\ncount D 1"] {
            let set = TileSet::from_text(text).unwrap();
            assert_eq!(TileSet::from_text(&set.to_string()), Ok(set));
        }
    }

    #[test]
    fn a_wrong_file_is_refused_where_it_goes_wrong() {
        for (text, message) in [
            ("# nothing", "the tile set has no tiles"),
            ("use base\nA 1 cloister", "line 2, column 1: tile A is already in the tile set"),
            ("use base\nA1 1 cloister", "line 2, column 1: tiles A1 and A cannot share a tile set"),
            ("Z 1 cloister\nuse base", "line 2, column 1: \"use\" comes once"),
            ("use river river_classic", "line 1, column 11: "),
            ("use base\nremove D", "the start tile, D, was removed"),
            ("use base\nname A 1\nname B 1", "line 3, column 8: the name \"1\" is already used"),
            ("name A 1", "line 1, column 6: tile A is not in the tile set"),
            ("use base\ncount A 999", "line 2, column 1: a tile set holds at most 1000"),
            ("use base\nstart A B", "line 2, column 9: expected the end of the line"),
        ] {
            let error = TileSet::from_text(text).unwrap_err().message;
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
