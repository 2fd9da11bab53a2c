//! Squares, sides, spots and traces, to and from Python.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyInt, PyList, PySet, PyString};

use crate::bindings::args::{self, Any, X, Y, argument, plain_arguments};
use crate::bindings::errors::{wrong_type, wrong_type_with_hint};
use crate::carcassonne::{
    Edge, Error, Figure, Goods, Mark, RoadStep, Rotation, Side, Spot, Square,
};

argument!(Side, |value| {
    if value.is_instance_of::<PyString>() {
        let hint =
            ". Write N, E, S or W without quotes: they are constants in tilerules.carcassonne";
        return Err(wrong_type_with_hint("a side", "an int", value, hint));
    }
    Ok(Self::new(args::int(value, "a side")?)?)
});
argument!(Rotation, |value| Ok(Self::new(args::rotation(value)?)?));
argument!(Figure, |value| Ok(Self::from_name(args::text(value, "figure")?)?));
argument!(Square, |value| {
    let [x, y] = args::unpack(value, "a square", "(x, y)")?;
    read_square(&x, &y)
});

plain_arguments! {
    /// Only a wrong type is refused at once, since a turn's own refusal comes before a wrong name.
    EdgeName(Result<Edge, Error>) = |value| match value.cast::<PyString>() {
        Ok(name) => Edge::from_name(&name.to_string_lossy()),
        Err(_) => Edge::from_number(
            args::int(value, "edge").map_err(|_| wrong_type("edge", "a str or an int", value))?,
        ),
    };
    /// Which third of an edge.
    Third(i64) = |value| args::int(value, "number")?;
}

#[inline]
pub fn square(x: X, y: Y) -> Square {
    Square::new(x.0, y.0)
}

pub fn read_square(x: &Any<'_>, y: &Any<'_>) -> PyResult<Square> {
    Ok(square(x.extract()?, y.extract()?))
}

pub fn spot(edge: EdgeName, number: Option<Third>) -> Result<Spot, Error> {
    Spot::new(edge.0?, number.map(|number| number.0))
}

pub fn read_spot(edge: &Any<'_>, number: &Any<'_>) -> PyResult<Spot> {
    Ok(spot(edge.extract()?, number.extract()?)?)
}

/// `(x, y, side)`.
pub fn read_edge(value: &Any<'_>) -> PyResult<(Square, Side)> {
    let [x, y, side] = args::unpack(value, "a city's edge", "(x, y, side)")?;
    Ok((read_square(&x, &y)?, side.extract()?))
}

/// `{"wine": 0, "grain": 2, "cloth": 1}`.
pub fn goods_dict(py: Python<'_>, goods: Goods) -> PyResult<Bound<'_, PyDict>> {
    Mark::GOODS.map(Mark::name).into_iter().zip(goods).into_py_dict(py)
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

/// `(x, y, edge, number)`.
pub type Placed = (i64, i64, &'static str, Option<u8>);

pub fn spot_list(spots: &[(Square, Spot)]) -> Vec<Placed> {
    spots.iter().map(|&(at, spot)| (at.x, at.y, spot.edge().name(), spot.number())).collect()
}
