//! Reading the arguments of `to_svg`.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFrozenSet, PySet, PyTuple};

use super::convert::{rotation, side, square, square_pair};
use super::moves::PyMove;
use super::names::Names;
use super::region::{PyRegion, renumbered};
use crate::bindings::args::{self, Any};
use crate::bindings::errors::{rules_error, wrong_type};
use crate::carcassonne::{City, Placement, RoadStep, Side, Square};
use crate::render::carcassonne::{Highlight, View, Window};

const WANTED: &str =
    "the result of a trace, a Region, or a list of regions, placements, moves or squares";
const MAX_HIGHLIGHT: usize = 10_000_000;
const MAX_REGIONS: usize = 1000;

/// The players of highlighted regions are added to `names`.
pub fn view(
    highlight: Option<&Any<'_>>,
    window: Option<&Any<'_>>,
    size: Option<&Any<'_>>,
    names: &mut Names,
) -> PyResult<View> {
    Ok(View {
        highlights: highlight
            .map(|value| highlights(value, names))
            .transpose()?
            .unwrap_or_default(),
        placements: None,
        window: window.map(read_window).transpose()?,
        size: args::size(size)?,
    })
}

fn read_window(value: &Any<'_>) -> PyResult<Window> {
    let [west, south, east, north] = args::unpack(value, "window", "(x_min, y_min, x_max, y_max)")?;
    Window::new(square(&west, &south)?, square(&east, &north)?).ok_or_else(|| {
        let most = Window::MAX_SPAN;
        rules_error(format!(
            "window must be (x_min, y_min, x_max, y_max), from 1 to {most} squares each way"
        ))
    })
}

fn highlights(value: &Any<'_>, names: &mut Names) -> PyResult<Vec<Highlight>> {
    if value.is_instance_of::<PyRegion>() {
        return Ok(vec![region(value, names)?]);
    }
    if value.try_iter().is_err() {
        return Err(wrong_type("highlight", WANTED, value));
    }
    let items = args::each_within(value, "highlight", MAX_HIGHLIGHT, |item| Ok(item.clone()))?;
    let is_set = value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>();
    let Some(first) = items.first() else { return Ok(vec![Highlight::Squares(Vec::new())]) };
    let one = match (items.as_slice(), first.cast::<PyTuple>().map(|first| first.len())) {
        ([complete, edges], _) if complete.is_instance_of::<PyBool>() => Highlight::City(City {
            complete: complete.is_truthy()?,
            edges: args::each_within(edges, "a city's edges", MAX_HIGHLIGHT, city_edge)?,
        }),
        _ if first.is_instance_of::<PyRegion>() => {
            if items.len() > MAX_REGIONS {
                return Err(rules_error(format!("highlight takes at most {MAX_REGIONS} regions")));
            }
            return items.iter().map(|item| region(item, names)).collect();
        }
        (_, Ok(4)) => Highlight::Road(items.iter().map(road_step).collect::<PyResult<_>>()?),
        (_, Ok(3)) if is_set => {
            return Err(rules_error("to highlight a city, pass the whole result of trace_city"));
        }
        (_, length) if matches!(length, Ok(3)) || first.is_instance_of::<PyMove>() => {
            Highlight::Placements(items.iter().map(placement).collect::<PyResult<_>>()?)
        }
        (_, Ok(2)) => Highlight::Squares(items.iter().map(square_pair).collect::<PyResult<_>>()?),
        _ => return Err(wrong_type("highlight", WANTED, value)),
    };
    Ok(vec![one])
}

fn region(value: &Any<'_>, names: &mut Names) -> PyResult<Highlight> {
    let region =
        value.cast::<PyRegion>().map_err(|_| wrong_type("each item", "a Region", value))?.get();
    Ok(Highlight::Region(renumbered(value.py(), region.inner.clone(), &region.names, names)?))
}

fn city_edge(value: &Any<'_>) -> PyResult<(Square, Side)> {
    let [x, y, edge] = args::unpack(value, "a city's edge", "(x, y, side)")?;
    Ok((square(&x, &y)?, side(&edge)?))
}

fn road_step(value: &Any<'_>) -> PyResult<RoadStep> {
    let [x, y, from, to] = args::unpack(value, "a road's step", "(x, y, from_side, to_side)")?;
    let end =
        |value: &Any<'_>| (args::int(value, "a side")? != -1).then(|| side(value)).transpose();
    Ok(RoadStep { square: square(&x, &y)?, from: end(&from)?, to: end(&to)? })
}

fn placement(value: &Any<'_>) -> PyResult<Placement> {
    if let Ok(chosen) = value.cast::<PyMove>() {
        let chosen = chosen.get().inner;
        return Ok(Placement { rotation: chosen.rotation, square: chosen.square });
    }
    let [turns, x, y] = args::unpack(value, "a placement", "(rotation, x, y)")?;
    Ok(Placement { rotation: rotation(&turns)?, square: square(&x, &y)? })
}
