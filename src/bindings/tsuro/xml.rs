//! `to_xml` and `from_xml`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString, PyTuple};

use super::board::PyBoard;
use super::plain_data::{is_plain, wrong_type};
use super::player::PyPlayer;
use super::tile::PyTile;
use crate::bindings::args::{self, Any, Document};
use crate::bindings::errors::rules_error;
use crate::tsuro::xml::{self, MAX_LIST_DEPTH, Place, Value};

const WANTED: &str =
    "a Tile, Board, Player, list, False, int, colour, (x, y) or (\"h\" or \"v\", a, b)";

/// `room` is how many more values may be read, which bounds lists that hold each other many times.
fn read(value: &Any<'_>, depth: usize, room: &mut usize) -> PyResult<Value> {
    *room = room
        .checked_sub(1)
        .ok_or_else(|| rules_error(format!("to_xml takes at most {} values", args::MAX_ITEMS)))?;
    let first =
        value.cast::<PyTuple>().ok().and_then(|tuple| Some((tuple.len(), tuple.get_item(0).ok()?)));
    Ok(if let Ok(tile) = value.cast::<PyTile>() {
        Value::Tile(tile.get().0)
    } else if let Ok(board) = value.cast::<PyBoard>() {
        Value::Board(Box::new(board.get().0.clone()))
    } else if let Ok(player) = value.cast::<PyPlayer>() {
        Value::Player(player.get().0.clone())
    } else if value.is_instance_of::<PyBool>() {
        (!value.is_truthy()?)
            .then_some(Value::False)
            .ok_or_else(|| rules_error("the course's XML has False, but no True"))?
    } else if value.is_instance_of::<PyInt>() {
        Value::Number(args::int_within(value, "a number", 0, u32::MAX.into())? as u32)
    } else if value.is_instance_of::<PyString>() {
        Value::Color(value.extract()?)
    } else if matches!(&first, Some((2, x)) if x.is_instance_of::<PyInt>()) {
        Value::Square(value.extract()?)
    } else if matches!(&first, Some((3, line)) if matches!(line.extract(), Ok("h" | "v"))) {
        let [direction, line, along] =
            args::unpack(value, "a pawn's place", "(\"h\" or \"v\", a, b)")?;
        let place = Place::new(
            direction.eq("h")?,
            args::int(&line, "a line")?,
            args::int(&along, "a place")?,
        );
        Value::Place(
            place.ok_or_else(|| {
                rules_error("a pawn's line must be 0 to 6, and its place 0 to 11")
            })?,
        )
    } else if is_plain(value)
        || !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>()
    {
        return Err(wrong_type("value", WANTED, value));
    } else if depth == MAX_LIST_DEPTH {
        return Err(rules_error(format!(
            "lists are nested too deep: the limit is {MAX_LIST_DEPTH}"
        )));
    } else {
        Value::List(args::each(value, "a list", |item| read(item, depth + 1, room))?)
    })
}

fn plain(py: Python<'_>, value: Value) -> PyResult<Any<'_>> {
    match value {
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Color(color) => color.name().into_bound_py_any(py),
        Value::Tile(tile) => tile.into_bound_py_any(py),
        Value::Square(square) => (square.x(), square.y()).into_bound_py_any(py),
        Value::Place(at) => {
            (if at.horizontal { "h" } else { "v" }, at.line, at.along).into_bound_py_any(py)
        }
        Value::Board(board) => PyBoard(*board).into_bound_py_any(py),
        Value::Player(player) => player.into_bound_py_any(py),
        Value::List(items) => items
            .into_iter()
            .map(|item| plain(py, item))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
        Value::False => false.into_bound_py_any(py),
    }
}

/// Writes a tile, a board, a player, a list of them, or False as one line of the course's XML.
///
/// >>> from tilerules.tsuro import Player, to_xml
/// >>> to_xml(Player("red"))
/// '<splayer-nodragon><color>red</color><set></set></splayer-nodragon>'
#[pyfunction]
pub fn to_xml(value: &Any<'_>) -> PyResult<String> {
    let mut room = args::MAX_ITEMS;
    Ok(xml::to_xml(&read(value, 0, &mut room)?)?)
}

/// Reads one line of the course's XML. Raises FormatError, which says where the mistake is.
///
/// >>> from tilerules.tsuro import TILES, from_xml, to_xml
/// >>> from_xml(to_xml(TILES[0]))
/// Tile(((0, 1), (2, 3), (4, 5), (6, 7)))
#[pyfunction]
pub fn from_xml(py: Python<'_>, text: Document) -> PyResult<Any<'_>> {
    plain(py, xml::from_xml(&text.0)?)
}
