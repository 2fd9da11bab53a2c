//! A save's sets, elements and rules, as our rules.
//!
//! JCloisterZone switches each figure and symbol apart from the tiles. Any part of an expansion
//! turns all of ours on, which changes nothing that was played, unless a symbol that is off was laid.

use std::collections::BTreeSet;

use serde_json::Value;

use super::file::{File, GameSetup, StartTile, Version};
use super::ids;
use super::turns::Turn;
use crate::FormatError;
use crate::carcassonne::{
    Expansion, Expansions, Figure, Mark, Options, Rotation, Rules, Tile, TileSet,
};
use crate::saved::Place;
use crate::words::quoted;

/// Each set's name, its name in version 4, how its tiles' ids begin, and our name for it.
const SETS: [(&str, &str, &str, Option<Expansion>); 4] = [
    ("basic", "BASIC", "BA", None),
    ("river/1", "RIVER", "RI", Some(Expansion::RiverClassic)),
    ("inns-and-cathedrals", "INNS_AND_CATHEDRALS", "IC", Some(Expansion::InnsCathedrals)),
    ("traders-and-builders", "TRADERS_AND_BUILDERS", "TB", Some(Expansion::TradersBuilders)),
];

/// Each element's name, its capability in version 4, and how many of it a player has.
const ELEMENTS: [(&str, &str, i64); 12] = [
    ("small-follower", "StandardGame", 7),
    ("big-follower", "BigFollower", 1),
    ("abbot", "", 1),
    ("builder", "Builder", 1),
    ("pig", "Pig", 1),
    ("farmers", "", 1),
    ("garden", "", 1),
    ("inn", "Inn", 1),
    ("cathedral", "Cathedral", 1),
    ("traders", "TradeGoods", 1),
    ("pig-herd", "PigHerd", 1),
    ("river", "River", 1),
];

/// The element of each of [`Figure::ALL`], and our expansion that has it.
const FIGURES: [&str; 5] = ["small-follower", "big-follower", "abbot", "builder", "pig"];

const MAX_COPIES: i64 = 8;

type Elements = BTreeSet<&'static str>;

fn lacking(what: &str, name: &str) -> FormatError {
    Place::top().key("setup").error(format!("tilerules does not have the {what} {}", quoted(name)))
}

pub(super) fn rules(file: &File, version: Version, turns: &[Turn]) -> Result<Rules, FormatError> {
    let (setup, place) = (&file.setup, Place::top().key("setup"));
    let (tiles, mut parts) = tile_set(setup)?;
    let elements = if version.0 == 4 { capabilities(setup, version)? } else { elements(setup)? };
    check_used(&elements, turns)?;
    parts.extend(
        Figure::ALL
            .into_iter()
            .filter(|&figure| elements.contains(FIGURES[figure as usize]))
            .filter_map(Figure::expansion),
    );
    parts.extend((file.player_count() == 6).then_some(Expansion::InnsCathedrals));
    let expansions =
        place.check(parts.into_iter().try_fold(Expansions::default(), Expansions::with))?;
    let end_rule = "inn-and-cathedral-final-scoring";
    let has_them = elements.contains("inn") || elements.contains("cathedral");
    if let Some(other) = setup.rules.get(end_rule).filter(|&value| has_them && value != "zero") {
        return Err(lacking("rule", &format!("{end_rule}: {}", plain(other))));
    }
    place.check(Rules::new(Options {
        small_city_points: small_city_points(setup)?,
        expansions,
        farmers: elements.contains("farmers"),
        river_clearance: expansions.has_river(),
        tiles: (tiles != *TileSet::built_in(expansions)).then(|| tiles.into()),
        ..Options::default()
    }))
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn small_city_points(setup: &GameSetup) -> Result<i64, FormatError> {
    let rule = setup.rules.get("tiny-city-scoring").or(setup.rules.get("TINY_CITY_2_POINTS"));
    match rule.map(plain).as_deref() {
        None | Some("4" | "false") => Ok(4),
        Some("2" | "true") => Ok(2),
        Some(other) => Err(lacking("rule", &format!("tiny-city-scoring: {other}"))),
    }
}

fn elements(setup: &GameSetup) -> Result<Elements, FormatError> {
    let mut on = Elements::new();
    for (name, value) in &setup.elements {
        let count = value.as_bool().map(i64::from).or(value.as_i64());
        if count == Some(0) || value.is_null() {
            continue;
        }
        match ELEMENTS.iter().find(|entry| entry.0 == name) {
            Some(&(name, _, usual)) if count == Some(usual) => on.insert(name),
            Some(_) => return Err(lacking("element", &format!("{name}: {}", plain(value)))),
            None => return Err(lacking("element", name)),
        };
    }
    Ok(on)
}

fn capabilities(setup: &GameSetup, version: Version) -> Result<Elements, FormatError> {
    let element = |name: &String| {
        let entry = ELEMENTS.iter().find(|entry| entry.1 == name && !name.is_empty());
        entry.map(|entry| entry.0).ok_or_else(|| lacking("capability", name))
    };
    let mut on: Elements = setup.capabilities.iter().map(element).collect::<Result<_, _>>()?;
    // Before 4.6 every game had farmers.
    if version < (4, 6) || setup.rules.get("FARMERS").is_some_and(|value| value == true) {
        on.insert("farmers");
    }
    Ok(on)
}

/// Refuses a figure that was not in the game, and a symbol that did not count in it.
fn check_used(elements: &Elements, turns: &[Turn]) -> Result<(), FormatError> {
    for (index, turn) in turns.iter().enumerate() {
        let marks = Mark::ALL.into_iter().filter(|&mark| turn.tile.has_mark(mark));
        let symbols = marks.filter_map(|mark| match mark {
            Mark::Pennant => None,
            Mark::Inn | Mark::Cathedral => Some(mark.name()),
            Mark::Wine | Mark::Grain | Mark::Cloth => Some("traders"),
        });
        let figure = turn.figure().map(|figure: Figure| FIGURES[figure as usize]);
        if let Some(name) = symbols.chain(figure).find(|name| !elements.contains(name)) {
            return Err(Place::top().item("moves", index).error(format!(
                "the element \"{name}\" is switched off, and tilerules cannot play this move without it"
            )));
        }
    }
    Ok(())
}

/// The box, and the expansions that its tiles come from.
fn tile_set(setup: &GameSetup) -> Result<(TileSet, Vec<Expansion>), FormatError> {
    let (mut counts, mut parts) = (std::collections::BTreeMap::new(), Vec::new());
    for (full_name, &copies) in setup.sets.iter().filter(|&(_, &copies)| copies != 0) {
        let (name, edition) = full_name.split_once(':').unwrap_or((full_name, "1"));
        let entry =
            SETS.iter().find(|set| [set.0, set.1].contains(&name) && ["1", "2"].contains(&edition));
        let &(_, _, prefix, part) = entry.ok_or_else(|| lacking("set", full_name))?;
        let most = if part == Some(Expansion::RiverClassic) { 1 } else { MAX_COPIES };
        if !(1..=most).contains(&copies) {
            return Err(lacking("set", &format!("{full_name} × {copies}")));
        }
        parts.extend(part.into_iter().chain((edition == "2").then_some(Expansion::Abbot)));
        for (_, tile) in ids::all().filter(|(id, _)| id.starts_with(prefix)) {
            let count = tile.count_in_box() as i64 * copies;
            match tile.id().strip_suffix("+g") {
                None => *counts.entry(tile.id()).or_default() += count,
                Some(plain) if edition == "2" => {
                    *counts.entry(tile.id()).or_default() += count;
                    *counts.entry(plain).or_insert(0) -= count;
                }
                Some(_) => {}
            }
        }
    }
    let start = start_tile(setup, parts.contains(&Expansion::RiverClassic))?;
    let lines: String = counts.iter().map(|(id, count)| format!("count {id} {count}\n")).collect();
    let tiles = TileSet::from_text(&format!("{lines}start {}", start.exact_name()));
    let unsound = |_| {
        Place::top().key("setup").error("its sets lack the start tile, or have over 1000 tiles")
    };
    Ok((tiles.map_err(unsound)?, parts))
}

fn start_tile(setup: &GameSetup, has_river: bool) -> Result<Tile, FormatError> {
    let place = Place::top().key("setup").key("start");
    let (id, degrees) = match setup.start.as_deref() {
        None => (if has_river { "RI/s" } else { "BA/RCr" }, 0),
        Some([StartTile { tile, x: 0, y: 0, rotation }]) if rotation % 90 == 0 => {
            (&**tile, *rotation)
        }
        Some(_) => return Err(place.error("tilerules starts from one tile at (0, 0)")),
    };
    let tile = ids::tile(id).map_err(|problem| place.error(problem))?;
    Ok(tile.rotated(place.check(Rotation::new(degrees / 90))?))
}
