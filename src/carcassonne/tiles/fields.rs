//! A tile's fields: worked out from what divides its grass, or listed by hand.

use super::RegionKind;
use super::description::{Description, Feature, middles, read_sides, side_letters, whole};
use crate::FormatError;
use crate::bits::ones;
use crate::carcassonne::Side;
use crate::text::{Line, Word};
use crate::words::joined;

const RIM: u16 = 0xfff;
const PLACE: &str = "a side such as N, half of one such as N0 or N2, or inner";

/// A `field` as it was written: `field E S0 beside N`.
pub(super) struct Listed {
    keyword: Word,
    /// None for an inner field.
    places: u16,
    beside: Option<u8>,
}

impl Listed {
    pub fn read(keyword: Word, line: &mut Line) -> Result<Self, FormatError> {
        let first = line.expect(PLACE)?;
        let mut places = 0;
        if !first.is("inner") {
            places = read_place(&first).ok_or_else(|| first.expected(PLACE))?;
            while let Some(more) = line.peek().and_then(read_place) {
                places |= more;
                line.next();
            }
        }
        let mut beside = None;
        if line.next_if(|word| word.is("beside")).is_some() {
            let first = line.expect("a side of each city that it borders, or nothing")?;
            let mut sides = if first.is("nothing") { 0 } else { read_sides(&first)? };
            while let Some(more) = line.peek().and_then(|word| read_sides(word).ok()) {
                sides |= more;
                line.next();
            }
            beside = Some(sides);
        }
        Ok(Self { keyword, places, beside })
    }
}

fn read_place(word: &Word) -> Option<u16> {
    if let Ok(sides) = read_sides(word) {
        return Some(whole(sides));
    }
    let &[letter, third @ (b'0' | b'2')] = word.text.as_bytes() else { return None };
    let side = Side::from_letter(letter.into())?.index();
    Some(1 << (3 * side + usize::from(third - b'0')))
}

/// The places on the rim that are grass.
fn grass(tile: &Description) -> u16 {
    RIM & !whole(tile.sides(RegionKind::City)) & !middles(tile.sides(RegionKind::Road) | tile.river)
}

/// All the sides of the cities that pass a test.
fn city_sides(tile: &Description, test: impl Fn(&Feature) -> bool) -> u8 {
    let cities = tile.of_kind(RegionKind::City).filter(|city| test(city));
    cities.fold(0, |sides, city| sides | city.sides())
}

/// The cities that a listed field borders unless it says otherwise: those that it meets on the
/// rim, or for an inner field all.
fn usual_cities(tile: &Description, places: u16) -> u8 {
    let reach = u32::from(places);
    let next_to = (reach << 1 | reach >> 1 | reach << 11 | reach >> 11) as u16;
    city_sides(tile, |city| places == 0 || city.places & next_to != 0)
}

/// What divides the grass, each as the places where it meets the rim. `None` if that is in doubt.
///
/// Roads that end on the tile meet each other. A lone one ends at the cloister, or else the city.
fn dividers(tile: &Description) -> Option<Vec<u16>> {
    let (ends, through): (Vec<&Feature>, Vec<_>) =
        tile.of_kind(RegionKind::Road).partition(|road| road.places.count_ones() == 1);
    let mut cities: Vec<u16> = tile.of_kind(RegionKind::City).map(|city| city.places).collect();
    let junction = ends.iter().fold(0, |places, road| places | road.places);
    if ends.len() == 1 && tile.of_kind(RegionKind::Cloister).next().is_none() {
        match cities.as_mut_slice() {
            [] => {}
            [city] => *city |= junction,
            _ => return None,
        }
    }
    let lines = through.iter().map(|road| road.places).chain([junction, middles(tile.river)]);
    Some(lines.chain(cities).filter(|&places| places != 0).collect())
}

/// The fields that meet the rim, if they follow from the rest of the tile.
fn worked_out(tile: &Description) -> Option<Vec<Feature>> {
    let dividers = dividers(tile)?;
    // A divider cuts the rim into stretches, and the first and the last are the same one.
    let stretch = |divider: u16, place: usize| {
        (divider & ((1 << place) - 1)).count_ones() % divider.count_ones()
    };
    let together = |a: usize, b: usize| {
        let mut others = dividers.iter().filter(|&&divider| divider & 1 << b == 0);
        others.all(|&divider| stretch(divider, a) == stretch(divider, b))
    };
    let (mut fields, mut rest) = (Vec::new(), grass(tile));
    while let Some(first) = ones(rest).next() {
        let members = ones(rest).filter(|&place| together(first, place));
        let places = members.fold(0, |places, place| places | 1 << place);
        let beside = city_sides(tile, |city| ones(city.places).any(|place| together(first, place)));
        fields.push(Feature { beside, ..Feature::new(RegionKind::Field, places) });
        rest &= !places;
    }
    Some(fields)
}

fn checked(tile: &Description, listed: &Listed) -> Result<Feature, FormatError> {
    let Listed { keyword, places, beside } = listed;
    let plain_sides = 0b1111 & !(tile.sides(RegionKind::Road) | tile.river);
    let touched = ones(*places).fold(0, |sides, place| sides | 1 << (place / 3));
    // Nothing divides a plain edge, so half of it stands for all.
    let places = places | whole(touched & plain_sides);
    if let Some(place) = ones(places & !grass(tile)).next() {
        let side = side_letters(1 << (place / 3));
        return Err(keyword.error(match plain_sides >> (place / 3) & 1 {
            1 => format!("side {side} is a city, not a field"),
            _ => format!("side {side} has two halves: write {side}0 or {side}2"),
        }));
    }
    let named = beside.unwrap_or_else(|| usual_cities(tile, places));
    if let Some(side) = ones(named & !tile.sides(RegionKind::City)).next() {
        return Err(keyword.error(format!("side {} has no city", side_letters(1 << side))));
    }
    let beside = city_sides(tile, |city| city.sides() & named != 0);
    Ok(Feature { beside, ..Feature::new(RegionKind::Field, places) })
}

/// All the fields of a tile that has none yet. If one on the rim is listed, all must be.
pub(super) fn complete(
    tile: &Description,
    id: &Word,
    listed: &[Listed],
) -> Result<Vec<Feature>, FormatError> {
    let (mut fields, mut covered) = (Vec::<Feature>::new(), 0);
    for entry in listed {
        let field = checked(tile, entry)?;
        if field.places & covered != 0 {
            let twice = place_names(field.places & covered);
            return Err(entry.keyword.error(format!("{twice} is in two fields")));
        }
        if fields.iter().any(|other| other.places == field.places) {
            return Err(entry.keyword.error("a tile has at most one inner field"));
        }
        covered |= field.places;
        fields.push(field);
    }
    if covered == 0 {
        let doubt = "its road could end at either city: list the fields, as in \"field S0\"";
        fields.extend(worked_out(tile).ok_or_else(|| id.error(doubt))?);
    } else if covered != grass(tile) {
        let left = place_names(grass(tile) & !covered);
        return Err(id.error(format!("no field has {left}: list all the fields or none")));
    }
    Ok(fields)
}

fn place_names(places: u16) -> String {
    let names = ones(places).filter_map(|place| {
        let (side, third) = (place / 3, place % 3);
        match (places & middles(1 << side) != 0, third) {
            (true, 1) => Some(side_letters(1 << side)),
            (true, _) => None,
            (false, _) => Some(format!("{}{third}", side_letters(1 << side))),
        }
    });
    joined(names, " ")
}

/// The `field` items that the tile's description needs.
pub(super) fn wording(tile: &Description) -> Vec<String> {
    let on_rim: Vec<_> = tile.features.iter().copied().filter(Feature::is_rim_field).collect();
    // A tile of nothing but grass must say so.
    let is_implied =
        worked_out(tile) == Some(on_rim) && (grass(tile) != RIM || tile.features.len() > 1);
    let needed = tile.of_kind(RegionKind::Field).filter(|field| !is_implied || field.places == 0);
    let word = |field: &Feature| {
        let places = if field.places == 0 { "inner".to_owned() } else { place_names(field.places) };
        match field.beside {
            usual if usual == usual_cities(tile, field.places) => format!("field {places}"),
            0 => format!("field {places} beside nothing"),
            sides => format!("field {places} beside {}", side_letters(sides)),
        }
    };
    needed.map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::super::description::tests::described;

    #[test]
    fn worked_out_fields_are_the_ones_that_a_person_would_list() {
        for (tile, fields) in [
            ("cloister, road S", "field N E S0 S2 W"),
            ("city N, road EW", "field E0 W2, field E2 S W0"),
            ("city N, road S", "field E S0, field S2 W"),
            ("city N, city E, city W", "field S beside N E W"),
            ("city N, city EW", "field S"),
            ("city EW, road N, road S", "field N0, field N2, field S0, field S2"),
            ("city EW, road NS", "field N0, field N2, field S0, field S2"),
            ("city N, road S, river EW", "field E0, field E2 S0, field S2 W0, field W2"),
        ] {
            assert_eq!(described(tile), described(&format!("{tile}, {fields}")), "{tile}");
        }
    }

    #[test]
    fn wrong_fields_are_refused() {
        for (text, message) in [
            ("city N, city E, road S", "could end at either city"),
            ("road NS, field N0 W S2", "no field has N2 E S0"),
            ("road NS, field N", "side N has two halves"),
            ("city N, field N", "side N is a city"),
            ("field N E, field E S W", "E is in two fields"),
            ("city N, field inner beside S", "side S has no city"),
            ("city N, field inner, field inner", "at most one inner field"),
        ] {
            let error = described(text).unwrap_err().message;
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
