//! Writing a map's notation.

use std::collections::{BTreeSet, HashMap};

use super::{Glossary, PlayerName, grid};
use crate::MAX_TEXT_BYTES;
use crate::carcassonne::{Error, Map, Meeple, Options, Rules, Snapshot, Tile};
use crate::text::{as_word, in_quotes};

pub(super) fn write(map: &Map, names: &[PlayerName]) -> Result<String, Error> {
    // A tile takes three bytes or more, so a huge map is refused before it is written out.
    if map.tile_count() > MAX_TEXT_BYTES / 3 {
        return Err(Error::NotationTooLong);
    }
    let (mut text, mut glossary) = (rules_lines(map.rules()), in_box(map));
    let kinds: BTreeSet<Tile> = map.tiles().map(|(_, tile)| tile.upright()).collect();
    let mut ids = BTreeSet::new();
    for kind in kinds {
        if !ids.insert(kind.id().to_uppercase()) {
            return Err(Error::IdShared(kind.id()));
        }
        if map.rules().tile(&kind.exact_name()) != Ok(kind) {
            glossary.define(kind);
            text += &format!("tile {}\n", kind.definition());
        }
    }
    text += &table_lines(map, &glossary, names);
    if text.len() > MAX_TEXT_BYTES { Err(Error::NotationTooLong) } else { Ok(text) }
}

/// Without the rules, for a map whose tiles are all in its box.
pub(crate) fn write_boxed(map: &Map, names: &[PlayerName]) -> String {
    table_lines(map, &in_box(map), names)
}

fn in_box(map: &Map) -> Glossary<'_> {
    Glossary { rules: map.rules(), defined: HashMap::new() }
}

/// Only what differs from the default.
fn rules_lines(rules: &Rules) -> String {
    let (options, usual, mut words) = (rules.options(), Options::default(), Vec::new());
    if options.farmer_edition != usual.farmer_edition {
        words.push(format!("farmer_edition={}", options.farmer_edition));
    }
    if options.small_city_points != usual.small_city_points {
        words.push(format!("small_city_points={}", options.small_city_points));
    }
    words.extend(options.expansions.names().map(str::to_owned));
    words.extend(options.without.iter().map(|figure| format!("without={}", figure.name())));
    words.extend((!options.farmers).then(|| "farmers=false".to_owned()));
    words.extend(options.river_clearance.then(|| "river_clearance".to_owned()));
    let mut text =
        if words.is_empty() { String::new() } else { format!("rules {}\n", words.join(" ")) };
    if let Some(tiles) = &options.tiles {
        text.extend(tiles.to_string().lines().map(|line| format!("box {line}\n")));
    }
    text
}

fn table_lines(map: &Map, glossary: &Glossary<'_>, names: &[PlayerName]) -> String {
    let Snapshot { tiles, meeples, last, recovered, recalled, .. } = map.snapshot();
    let is_forced = tiles.iter().any(|&(square, _)| map.check_edges(square).is_err());
    let mut text = if is_forced { "forced\n".to_owned() } else { String::new() };
    let name = |tile: Tile| {
        let short = format!("{tile:?}");
        if glossary.tile(&short) == Ok(tile) { short } else { tile.exact_name() }
    };
    text += &grid::write(tiles.into_iter().map(|(square, tile)| (square, name(tile))).collect());
    let line = |start: &str, Meeple { square, spot, player, figure }| {
        format!(
            "{start}{} {} {square} {spot}\n",
            figure.name(),
            player_word(&names[player as usize])
        )
    };
    text.extend(meeples.into_iter().map(|meeple| line("", meeple)));
    text.extend(last.map(|square| format!("last {square}\n")));
    text.extend(recalled.map(|abbot| line("recalled ", abbot)));
    text.extend(recovered.as_ref().filter(|all| all.is_empty()).map(|_| "recovered\n"));
    text.extend(recovered.into_iter().flatten().map(|meeple| line("recovered ", meeple)));
    text
}

fn player_word(name: &PlayerName) -> String {
    match name {
        PlayerName::Number(number) => number.to_string(),
        PlayerName::Text(text)
            if text.parse::<i64>().is_ok() || text.eq_ignore_ascii_case("meeple") =>
        {
            in_quotes(text)
        }
        PlayerName::Text(text) => as_word(text),
    }
}
