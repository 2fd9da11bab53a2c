//! A save's sets, elements and rules, as our rules.
//!
//! JCloisterZone switches each figure and symbol apart from the tiles. A figure that is off is
//! left out of the rules, and a symbol that is off is left off its tiles.

use std::collections::BTreeSet;

use serde_json::Value;

use super::file::{GameSetup, StartTile, Version};
use super::ids;
use crate::FormatError;
use crate::carcassonne::{Expansion, Expansions, Figure, Options, Rotation, Rules, Tile, TileSet};
use crate::saved::Place;
use crate::words::{joined, quoted};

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

/// The element of each of [`Figure::ALL`].
const FIGURES: [&str; 5] = ["small-follower", "big-follower", "abbot", "builder", "pig"];

const MAX_COPIES: i64 = 8;
const MAX_NAMED: usize = 100;

type Elements = BTreeSet<&'static str>;

fn lacking(what: &str, name: &str) -> FormatError {
    Place::top().key("setup").error(format!("tilerules does not have the {what} {}", quoted(name)))
}

fn switched_off(element: &str) -> FormatError {
    Place::top().key("setup").error(format!(
        "the element \"{element}\" is switched off, and tilerules cannot play without it"
    ))
}

/// The entry of a name such as "basic:2", and whether that edition has gardens.
fn known_set(full_name: &str) -> Option<(&'static str, Option<Expansion>, bool)> {
    let (name, edition) = full_name.split_once(':').unwrap_or((full_name, "1"));
    let &(_, _, prefix, part) = SETS.iter().find(|set| [set.0, set.1].contains(&name))?;
    ["1", "2"].contains(&edition).then_some((prefix, part, edition == "2"))
}

fn is_on(value: &Value) -> bool {
    !value.is_null() && value != false && value != 0
}

/// Refuses by name all the sets and elements that we lack.
pub(super) fn check_known(setup: &GameSetup) -> Result<(), FormatError> {
    let sets =
        setup.sets.iter().filter(|&(name, &copies)| copies != 0 && known_set(name).is_none());
    let elements = setup
        .elements
        .iter()
        .filter(|&(name, value)| is_on(value) && ELEMENTS.iter().all(|entry| entry.0 != name));
    let capabilities = (setup.capabilities.iter())
        .filter(|&name| name.is_empty() || ELEMENTS.iter().all(|entry| entry.1 != name));
    let unknown: Vec<String> = (sets.map(|set| ("set", set.0)))
        .chain(elements.map(|element| ("element", element.0)))
        .chain(capabilities.map(|name| ("capability", name)))
        .map(|(what, name)| format!("the {what} {}", quoted(name)))
        .take(MAX_NAMED)
        .collect();
    if unknown.is_empty() {
        return Ok(());
    }
    Err(Place::top()
        .key("setup")
        .error(format!("tilerules does not have {}", joined(unknown, ", "))))
}

pub(super) fn rules(
    setup: &GameSetup,
    elements: &Elements,
    players: usize,
) -> Result<Rules, FormatError> {
    let (place, (tiles, mut parts)) = (Place::top().key("setup"), tile_set(setup, elements)?);
    let is_used = |figure: Figure| elements.contains(FIGURES[figure as usize]);
    parts.extend(Figure::ALL.into_iter().filter(|&one| is_used(one)).filter_map(Figure::expansion));
    parts.extend((players == 6).then_some(Expansion::InnsCathedrals));
    let expansions =
        place.check(parts.into_iter().try_fold(Expansions::default(), Expansions::with))?;
    let is_brought = |figure: Figure| figure.expansion().is_some_and(|one| expansions.has(one));
    let end_rule = "inn-and-cathedral-final-scoring";
    let has_them = elements.contains("inn") || elements.contains("cathedral");
    if let Some(other) = setup.rules.get(end_rule).filter(|&value| has_them && value != "zero") {
        return Err(lacking("rule", &format!("{end_rule}: {}", plain(other))));
    }
    if !elements.contains(FIGURES[Figure::Meeple as usize]) {
        return Err(switched_off(FIGURES[Figure::Meeple as usize]));
    }
    // From version 5 on, a save does not list the river's rule: it comes with the tiles.
    let is_river_listed = !setup.capabilities.is_empty() || setup.elements.contains_key("river");
    if expansions.has_river() && is_river_listed && !elements.contains("river") {
        return Err(switched_off("river"));
    }
    place.check(Rules::new(Options {
        small_city_points: small_city_points(setup)?,
        expansions,
        without: Figure::ALL.into_iter().filter(|&one| is_brought(one) && !is_used(one)).collect(),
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

/// Those that are on, of the ones that we have.
pub(super) fn elements(setup: &GameSetup, version: Version) -> Result<Elements, FormatError> {
    let mut on = Elements::new();
    for (name, capability, usual) in ELEMENTS {
        if let Some(value) = setup.elements.get(name).filter(|value| is_on(value)) {
            if value.as_bool().map(i64::from).or(value.as_i64()) != Some(usual) {
                return Err(lacking("element", &format!("{name}: {}", plain(value))));
            }
            on.insert(name);
        }
        on.extend(setup.capabilities.iter().any(|own| own == capability).then_some(name));
    }
    // Before 4.6 every game had farmers.
    if version < (4, 6) || setup.rules.get("FARMERS").is_some_and(|value| value == true) {
        on.insert("farmers");
    }
    Ok(on)
}

/// Whether this word of a tile's description is a symbol that does not count in the game.
fn is_switched_off(word: &str, elements: &Elements) -> bool {
    match word {
        "inn" | "cathedral" => !elements.contains(word),
        "wine" | "grain" | "cloth" => !elements.contains("traders"),
        // Without the abbot a garden changes nothing, so it can stay.
        "garden" => elements.contains("abbot") && !elements.contains(word),
        _ => false,
    }
}

/// The line of a tile file for `count` tiles of a kind, without its symbols that are off.
fn box_line(kind: Tile, count: i64, elements: &Elements) -> String {
    let (id, whole) = (kind.id(), kind.description().to_string());
    let feature =
        |text: &str| joined(text.split(' ').filter(|w| !is_switched_off(w, elements)), " ");
    let shown = joined(whole.split(", ").map(feature).filter(|text| !text.is_empty()), ", ");
    if shown == whole { format!("count {id} {count}\n") } else { format!("{id} {count} {shown}\n") }
}

/// The box, and the expansions that its tiles come from.
fn tile_set(
    setup: &GameSetup,
    elements: &Elements,
) -> Result<(TileSet, Vec<Expansion>), FormatError> {
    let (mut counts, mut parts) = (std::collections::BTreeMap::new(), Vec::new());
    for (full_name, &copies) in setup.sets.iter().filter(|&(_, &copies)| copies != 0) {
        let (prefix, part, has_gardens) =
            known_set(full_name).ok_or_else(|| lacking("set", full_name))?;
        let most = if part == Some(Expansion::RiverClassic) { 1 } else { MAX_COPIES };
        if !(1..=most).contains(&copies) {
            return Err(lacking("set", &format!("{full_name} × {copies}")));
        }
        parts.extend(part.into_iter().chain(has_gardens.then_some(Expansion::Abbot)));
        for (_, tile) in ids::all().filter(|(id, _)| id.starts_with(prefix)) {
            let count = tile.count_in_box() as i64 * copies;
            match tile.id().strip_suffix("+g") {
                None => *counts.entry(tile.id()).or_default() += count,
                Some(plain) if has_gardens => {
                    *counts.entry(tile.id()).or_default() += count;
                    *counts.entry(plain).or_insert(0) -= count;
                }
                Some(_) => {}
            }
        }
    }
    let start = start_tile(setup, parts.contains(&Expansion::RiverClassic))?;
    let in_box = |(_, tile): (_, Tile)| {
        let count = counts.get(tile.id()).filter(|&&count| count > 0)?;
        Some(box_line(tile.upright(), *count, elements))
    };
    let lines: String = ids::all().filter_map(in_box).collect();
    let tiles = TileSet::from_text(&format!("{lines}start {}", start.exact_name()));
    let unsound = |_| {
        Place::top()
            .key("setup")
            .error("its sets do not include the start tile, or have more than 1000 tiles")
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
        Some(_) => return Err(place.error("tilerules needs exactly one start tile, at (0, 0)")),
    };
    let tile = ids::tile(id).map_err(|problem| place.error(problem))?;
    Ok(tile.rotated(place.check(Rotation::new(degrees / 90))?))
}
