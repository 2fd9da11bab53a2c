//! Reading a map's notation.

use std::collections::HashMap;

use super::grid::Block;
use super::{Glossary, PlayerName};
use crate::FormatError;
use crate::carcassonne::tiles::define;
use crate::carcassonne::{
    Edge, Error, Expansion, Figure, Map, Meeple, Options, PlayerId, Rules, Spot, Square, TileSet,
    tile_called,
};
use crate::text::{Line, Word, lines};

/// The lines of a text by what they say, so that their order does not matter.
#[derive(Default)]
struct Sections {
    /// The first word that says anything of the rules.
    rules_word: Option<Word>,
    options: Options,
    box_lines: Vec<Line>,
    definitions: Vec<Line>,
    blocks: Vec<Block>,
    is_forced: bool,
    /// The figures and the turn under way, each line with its first word.
    figures: Vec<(Word, Line)>,
}

impl Sections {
    fn take(&mut self, mut line: Line) -> Result<(), FormatError> {
        let first = line.expect("a tile")?;
        if first.is("rules") || first.is("box") {
            self.rules_word.get_or_insert_with(|| first.clone());
        }
        let keyword = if first.is_quoted { String::new() } else { first.text.to_ascii_lowercase() };
        match keyword.as_str() {
            "rules" => read_options(&mut self.options, line)?,
            "box" => self.box_lines.push(line),
            "tile" => self.definitions.push(line),
            "forced" => self.is_forced = line.finish().map(|()| true)?,
            "x:" => self.blocks.push(Block::with_header(first, line)?),
            "last" | "recovered" | "recalled" => self.figures.push((first, line)),
            _ if Figure::from_name(&keyword).is_ok() => self.figures.push((first, line)),
            _ => {
                let mut block = self.blocks.pop().unwrap_or_default();
                block.add_row(first, line)?;
                self.blocks.push(block);
            }
        }
        Ok(())
    }

    fn rules(&mut self, given: Option<Rules>) -> Result<Rules, FormatError> {
        let Some(word) = &self.rules_word else { return Ok(given.unwrap_or_default()) };
        if !self.box_lines.is_empty() {
            self.options.tiles = Some(TileSet::from_lines(self.box_lines.split_off(0))?.into());
        }
        let rules = word.check(Rules::new(self.options.clone()))?;
        if given.is_some_and(|given| given != rules) {
            return Err(word.error("the rules in the text differ from the argument rules="));
        }
        Ok(rules)
    }
}

fn read_options(options: &mut Options, mut line: Line) -> Result<(), FormatError> {
    while let Some(word) = line.next() {
        let mut number = || line.expect("a number")?.integer("a number");
        match word.text.to_ascii_lowercase().as_str() {
            "farmer_edition" => options.farmer_edition = number()?,
            "small_city_points" => options.small_city_points = number()?,
            "farmers" => options.farmers = read_flag(&mut line),
            "river_clearance" => options.river_clearance = read_flag(&mut line),
            "without" => {
                let word = line.expect("a figure, such as builder")?;
                options.without = options.without.with(word.check(Figure::from_name(&word.text))?);
            }
            "," => {}
            _ => {
                let expansion = word.check(Expansion::from_name(&word.text))?;
                options.expansions = word.check(options.expansions.with(expansion))?;
            }
        }
    }
    Ok(())
}

/// An option that is named with no value is on.
fn read_flag(line: &mut Line) -> bool {
    line.next_if(|word| word.is("true") || word.is("false")).is_none_or(|word| word.is("true"))
}

fn read_square(line: &mut Line) -> Result<Square, FormatError> {
    let mut number = |what| {
        line.skip_comma();
        line.expect(what)?.integer(what)
    };
    Ok(Square::new(
        number("a square's x, as in meeple red (0, 0) top")?,
        number("a square's y, as in meeple red (0, 0) top")?,
    ))
}

fn read_spot(line: &mut Line) -> Result<Spot, FormatError> {
    line.skip_comma();
    let word = line.expect("an edge, such as top")?;
    let edge = word.check(Edge::from_name(&word.text))?;
    line.skip_comma();
    let Some(word) = line.next() else { return word.check(Spot::new(edge, None)) };
    word.check(Spot::new(edge, Some(word.integer("0, 1 or 2")?)))
}

/// The players' numbers, in the order in which the text names them.
#[derive(Default)]
struct Roll(HashMap<PlayerName, PlayerId>);

impl Roll {
    /// Reads what follows the name of a figure.
    fn read_meeple(&mut self, figure: &Word, line: &mut Line) -> Result<Meeple, FormatError> {
        let figure = figure.check(Figure::from_name(&figure.text))?;
        line.next_if(|word| figure == Figure::Big && word.is("meeple"));
        let word = line.expect("a player")?;
        let name = match word.text.parse() {
            Ok(number) if !word.is_quoted => PlayerName::Number(number),
            _ => PlayerName::Text(word.text),
        };
        let unused = self.0.len() as PlayerId;
        let player = *self.0.entry(name).or_insert(unused);
        Ok(Meeple { square: read_square(line)?, spot: read_spot(line)?, player, figure })
    }

    fn names(self) -> Vec<PlayerName> {
        let mut names: Vec<_> = self.0.into_iter().collect();
        names.sort_unstable_by_key(|&(_, number)| number);
        names.into_iter().map(|(name, _)| name).collect()
    }
}

fn read_figure(
    map: &mut Map,
    roll: &mut Roll,
    first: &Word,
    mut line: Line,
) -> Result<(), FormatError> {
    let restored = if first.is("last") {
        map.restore_last(read_square(&mut line)?)
    } else if first.is("recalled") {
        map.restore_recalled(&roll.read_meeple(&line.expect("abbot")?, &mut line)?)
    } else if first.is("recovered") {
        map.restore_recovery();
        let Some(figure) = line.next() else { return Ok(()) };
        map.restore_recovered(&roll.read_meeple(&figure, &mut line)?)
    } else {
        map.restore_meeple(&roll.read_meeple(first, &mut line)?)
    };
    first.check(restored)?;
    line.finish()
}

pub(crate) fn read(
    text: &str,
    rules: Option<Rules>,
) -> Result<(Map, Vec<PlayerName>), FormatError> {
    let mut sections = Sections::default();
    lines(text)?.into_iter().try_for_each(|line| sections.take(line))?;
    let rules = sections.rules(rules)?;
    let mut glossary = Glossary { rules: &rules, defined: HashMap::new() };
    for mut line in sections.definitions {
        let id = line.expect("a tile's id")?;
        if !glossary.define(define(&id, &mut line)?) {
            return Err(id.error(format!("tile {} is defined twice", id.text)));
        }
    }
    let (mut map, mut roll) = (Map::empty(rules.clone()), Roll::default());
    for block in sections.blocks {
        for (square, word) in block.tiles(|name| glossary.tile(name).is_ok())? {
            word.check(map.restore_tile(square, word.check(glossary.tile(&word.text))?))?;
            if !sections.is_forced {
                let as_typed = |error: Error| error.called(tile_called(&word.text));
                word.check(map.check_edges(square).map_err(as_typed))?;
            }
        }
    }
    if map.tile_count() == 0 {
        return Err(FormatError::new("the text has no tile: write rows such as \"D0 U1\""));
    }
    for (first, line) in sections.figures {
        read_figure(&mut map, &mut roll, &first, line)?;
    }
    Ok((map, roll.names()))
}
