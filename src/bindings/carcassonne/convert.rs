//! Squares, sides, spots and traces, to and from Python.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PySet, PyString};

use crate::bindings::args::{self, Any};
use crate::bindings::errors::wrong_type;
use crate::carcassonne::{Edge, RoadStep, Rotation, Side, Spot, Square};

#[inline]
pub fn square(x: &Any<'_>, y: &Any<'_>) -> PyResult<Square> {
    Ok(Square::new(args::int(x, "x")?, args::int(y, "y")?))
}

#[inline]
pub fn side(value: &Any<'_>) -> PyResult<Side> {
    Ok(Side::new(args::int(value, "a side")?)?)
}

pub fn rotation(value: &Any<'_>) -> PyResult<Rotation> {
    Ok(Rotation::new(args::rotation(value)?)?)
}

/// A spot, or the rule that it breaks. Wrong types come first, as the outer error.
pub fn try_spot(
    edge: &Any<'_>,
    number: Option<&Any<'_>>,
) -> PyResult<Result<Spot, crate::carcassonne::Error>> {
    let number = number
        .filter(|number| !number.is_none())
        .map(|number| args::int(number, "number"))
        .transpose()?;
    let edge = match edge.cast::<PyString>() {
        Ok(name) => Edge::from_name(&name.to_string_lossy()),
        Err(_) => Edge::from_number(
            args::int(edge, "edge").map_err(|_| wrong_type("edge", "a str or an int", edge))?,
        ),
    };
    Ok(edge.and_then(|edge| Spot::new(edge, number)))
}

pub fn spot(edge: &Any<'_>, number: Option<&Any<'_>>) -> PyResult<Spot> {
    Ok(try_spot(edge, number)??)
}

pub type SpotPair = (&'static str, Option<u8>);

pub fn spot_pair(spot: Spot) -> SpotPair {
    (spot.edge().name(), spot.number())
}

/// -1 is the centre.
pub fn side_number(side: Option<Side>) -> i64 {
    side.map_or(-1, |side| side as i64)
}

pub fn square_set(
    py: Python<'_>,
    squares: impl Iterator<Item = Square>,
) -> PyResult<Bound<'_, PySet>> {
    PySet::new(py, squares.map(|Square { x, y }| (x, y)))
}

/// The edges of one tile share its two int objects, which counts in a city of a million tiles.
pub fn edge_set<'py>(py: Python<'py>, edges: &[(Square, Side)]) -> PyResult<Bound<'py, PySet>> {
    let set = PySet::empty(py)?;
    for tile in edges.chunk_by(|a, b| a.0 == b.0) {
        let (x, y) = (PyInt::new(py, tile[0].0.x), PyInt::new(py, tile[0].0.y));
        tile.iter().try_for_each(|&(_, side)| set.add((&x, &y, side as i64)))?;
    }
    Ok(set)
}

pub fn road_list(py: Python<'_>, steps: Vec<RoadStep>) -> PyResult<Bound<'_, PyList>> {
    let plain = |step: RoadStep| {
        (step.square.x, step.square.y, side_number(step.from), side_number(step.to))
    };
    PyList::new(py, steps.into_iter().map(plain))
}

pub fn square_pair(pair: &Any<'_>) -> PyResult<Square> {
    let [x, y] = args::unpack(pair, "a square", "(x, y)")?;
    square(&x, &y)
}
