//! Reading the arguments of `to_svg`.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

use super::convert::{read_edge, read_square};
use super::moves::PyMove;
use super::names::Names;
use super::region::PyRegion;
use super::tile::GivenTile;
use crate::bindings::args::{self, Any, Size, argument, pixels};
use crate::bindings::errors::{rules_error, wrong_type};
use crate::carcassonne::{City, Placement, RoadStep};
use crate::render::carcassonne::{Highlight, Item, View, Window, highlights};

const WANTED: &str =
    "the result of a trace, or one or more regions, moves, meeples, placements or squares";
const MAX_REGIONS: usize = 1000;
const MAX_HIGHLIGHT: usize = 10_000_000;

argument!(Window, |value| {
    let [west, south, east, north] = args::unpack(value, "window", "(x_min, y_min, x_max, y_max)")?;
    Self::new(read_square(&west, &south)?, read_square(&east, &north)?).ok_or_else(|| {
        let most = Self::MAX_SPAN;
        rules_error(format!(
            "window must be (x_min, y_min, x_max, y_max), and from 1 to {most} squares wide and high"
        ))
    })
});

/// The players of highlighted regions are added to `names`.
pub fn view(
    highlight: Option<&Any<'_>>,
    window: Option<Window>,
    size: Option<Size>,
    names: &Names,
) -> PyResult<View> {
    let highlights = highlight.map_or(Ok(Vec::new()), |value| read_highlights(value, names))?;
    Ok(View { highlights, placements: None, window, size: pixels(size) })
}

/// Numbers the players of highlighted regions by other names, to which they are added.
pub fn adopt(py: Python<'_>, view: &mut View, from: &Names, to: &Names) -> PyResult<()> {
    for highlight in &mut view.highlights {
        if let Highlight::Region(region) = highlight {
            *region = to.adopt(py, region, from)?.into();
        }
    }
    Ok(())
}

fn read_highlights(value: &Any<'_>, names: &Names) -> PyResult<Vec<Highlight>> {
    if let Some(city) = read_city(value)? {
        return Ok(vec![Highlight::City(city)]);
    }
    if value.is_instance_of::<PyDict>() {
        let chances = args::entries_within(value, "highlight", MAX_REGIONS, |region, chance| {
            let Item::Region(region) = read_item(region, names)? else {
                return Err(wrong_type("each key of highlight", "a Region", region));
            };
            let chance = chance.extract().ok().filter(|chance| (0.0..=1.0).contains(chance));
            Ok((
                region,
                chance.ok_or_else(|| rules_error("a chance must be a number from 0 to 1"))?,
            ))
        })?;
        return Ok(vec![Highlight::Chances(chances)]);
    }
    let is_single = value.is_instance_of::<PyRegion>()
        || value.is_instance_of::<PyMove>()
        || value.is_instance_of::<PyTuple>() && value.get_item(0).is_ok_and(is_plain);
    let items = if is_single {
        vec![read_item(value, names)?]
    } else if value.try_iter().is_ok() {
        // Each region is copied as it is read, so they are counted first.
        let mut regions = 0;
        args::each_within(value, "highlight", MAX_HIGHLIGHT, |item| {
            regions += usize::from(item.is_instance_of::<PyRegion>());
            if regions > MAX_REGIONS {
                return Err(rules_error(format!("highlight takes at most {MAX_REGIONS} regions")));
            }
            read_item(item, names)
        })?
    } else {
        return Err(wrong_type("highlight", WANTED, value));
    };
    highlights(&items).map_err(rules_error)
}

fn is_plain(value: Any<'_>) -> bool {
    value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>()
}

/// The tile of `placements=` on a map, where False means none.
pub fn tile_to_place(value: &Any<'_>) -> PyResult<Option<GivenTile>> {
    match value.extract::<bool>() {
        Ok(true) => Err(rules_error(
            "a map has no current tile: give one, as in placements=\"E\". Only a Game takes placements=True",
        )),
        Ok(false) => Ok(None),
        Err(_) => value.extract(),
    }
}

/// What `trace_city` returns.
fn read_city(value: &Any<'_>) -> PyResult<Option<City>> {
    if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        let first = value.try_iter()?.next().transpose()?;
        if first.is_some_and(|first| first.cast::<PyTuple>().is_ok_and(|first| first.len() == 3)) {
            return Err(rules_error("to highlight a city, pass the whole result of trace_city"));
        }
    }
    let is_pair = (value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>())
        && value.len()? == 2;
    if !is_pair || !value.get_item(0)?.is_instance_of::<PyBool>() {
        return Ok(None);
    }
    let edges = args::each_within(&value.get_item(1)?, "a city's edges", MAX_HIGHLIGHT, read_edge)?;
    Ok(Some(City { complete: value.get_item(0)?.is_truthy()?, edges }))
}

fn read_item(value: &Any<'_>, names: &Names) -> PyResult<Item> {
    if let Ok(region) = value.cast::<PyRegion>() {
        return Ok(Item::Region(region.get().among(value.py(), names)?.into()));
    } else if value.is_instance_of::<PyMove>() {
        return Ok(Item::Move(value.extract()?));
    }
    let end = |side: &Any<'_>| {
        let is_center = args::int(side, "a side").is_ok_and(|number| number == -1);
        (!is_center).then(|| side.extract()).transpose()
    };
    let is_sequence = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    let values =
        if is_sequence { args::each(value, "an item", |one| Ok(one.clone()))? } else { Vec::new() };
    Ok(match values.as_slice() {
        [x, y] => Item::Square(read_square(x, y)?),
        [turns, x, y] => {
            Item::Placement(Placement { rotation: turns.extract()?, square: read_square(x, y)? })
        }
        [x, y, from, to] => {
            Item::Step(RoadStep { square: read_square(x, y)?, from: end(from)?, to: end(to)? })
        }
        [_, _, _, _, _] | [_, _, _, _, _, _] => Item::Meeple(names.read_meeple(value)?),
        _ => {
            return Err(wrong_type(
                "each item of highlight",
                "a region, step, placement, move, meeple or square",
                value,
            ));
        }
    })
}
