//! The work of `tilerules.referee`: the referee itself, and the protocol's messages.
//!
//! In Python a call is its name in the protocol and a tuple of its arguments.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::PyGame;
use super::board::{BoardRef, PyBoard};
use super::tile::tiles;
use crate::bindings::args::{self, Any, Seed};
use crate::bindings::errors::rules_error;
use crate::bindings::shared::Shared;
use crate::tsuro::xml::first_message;
use crate::tsuro::{Call, Color, Referee, Reply, player_count};

type Named<'py> = (&'static str, Bound<'py, PyTuple>);

fn show_call(py: Python<'_>, call: Call) -> PyResult<Named<'_>> {
    let (name, names) =
        (call.name(), |colors: Vec<Color>| colors.iter().map(Color::to_string).collect::<Vec<_>>());
    let arguments = match call {
        Call::GetName => Ok(PyTuple::empty(py)),
        Call::Initialize { color, colors } => (color.name(), names(colors)).into_pyobject(py),
        Call::PlacePawn { board } => (PyBoard(board),).into_pyobject(py),
        Call::PlayTurn { board, hand, pile_size } => {
            (PyBoard(board), hand, pile_size).into_pyobject(py)
        }
        Call::EndGame { board, winners } => (PyBoard(board), names(winners)).into_pyobject(py),
    };
    Ok((name, arguments?))
}

fn take_call(name: &str, arguments: &[Any<'_>]) -> PyResult<Call> {
    let board = |value: &Any<'_>| PyResult::Ok(value.extract::<BoardRef<'_>>()?.0.clone());
    let colors = |value: &Any<'_>| args::each(value, "colors", |color| color.extract());
    Ok(match (name, arguments) {
        ("get-name", []) => Call::GetName,
        ("initialize", [color, all]) => {
            Call::Initialize { color: color.extract()?, colors: colors(all)? }
        }
        ("place-pawn", [laid]) => Call::PlacePawn { board: board(laid)? },
        ("play-turn", [laid, hand, pile_size]) => Call::PlayTurn {
            board: board(laid)?,
            hand: tiles(hand, "hand", "each tile of a hand")?,
            pile_size: pile_size.extract()?,
        },
        ("end-game", [laid, winners]) => {
            Call::EndGame { board: board(laid)?, winners: colors(winners)? }
        }
        _ => return Err(rules_error("the protocol has no such call")),
    })
}

fn take_reply(call: &str, value: &Any<'_>) -> PyResult<Reply> {
    Ok(match call {
        "get-name" => Reply::name(args::text(value, "a player's name")?),
        "place-pawn" => Reply::Pawn(value.extract()?),
        "play-turn" => Reply::Tile(value.extract()?),
        _ => Reply::Void,
    })
}

/// One line of XML for a call.
#[pyfunction]
fn write_call(name: &str, arguments: Vec<Any<'_>>) -> PyResult<String> {
    Ok(take_call(name, &arguments)?.to_xml()?)
}

/// The name and the arguments of a call.
#[pyfunction]
fn read_call<'py>(py: Python<'py>, message: &[u8]) -> PyResult<Named<'py>> {
    show_call(py, Call::from_xml(&String::from_utf8_lossy(message))?)
}

/// One line of XML for what a player returned from the call of this name.
#[pyfunction]
fn write_reply(call: &str, value: &Any<'_>) -> PyResult<String> {
    Ok(take_reply(call, value)?.to_xml())
}

/// The value of a reply to the call of this name.
#[pyfunction]
fn read_reply<'py>(py: Python<'py>, call: &str, message: &[u8]) -> PyResult<Any<'py>> {
    match Reply::from_xml(call, &String::from_utf8_lossy(message))? {
        Reply::Name(name) => name.into_bound_py_any(py),
        Reply::Void => Ok(py.None().into_bound(py)),
        Reply::Pawn(at) => at.numbers().into_bound_py_any(py),
        Reply::Tile(tile) => tile.into_bound_py_any(py),
    }
}

/// Where the first whole message begins and ends, or None if more must come.
#[pyfunction]
fn message_span(received: &[u8]) -> PyResult<Option<(usize, usize)>> {
    Ok(first_message(received)?)
}

/// Says whom to ask what in one game, and judges the replies.
#[pyclass(name = "Referee", module = "tilerules._native", frozen)]
struct PyReferee(Shared<Referee>);

#[pymethods]
impl PyReferee {
    #[new]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = args::players)] seats: i64,
        seed: Option<Seed>,
    ) -> PyResult<Self> {
        Ok(Self(Shared::new(Referee::new(player_count(seats)?, args::random(py, seed)?))))
    }

    /// `(seat, (name, arguments))`, or None once everyone has heard the end.
    fn next_call<'py>(&self, py: Python<'py>) -> PyResult<Option<(usize, Named<'py>)>> {
        let next = self.0.read().next_call();
        next.map(|(seat, call)| Ok((seat, show_call(py, call)?))).transpose()
    }

    /// Takes what the player returned from that call.
    fn answer(&self, py: Python<'_>, value: &Any<'_>) -> PyResult<()> {
        let Some((_, call)) = self.0.read().next_call() else { return Ok(()) };
        match take_reply(call.name(), value) {
            Ok(reply) => self.0.write().answer(&reply),
            Err(error) if error.is_instance_of::<PyException>(py) => {
                self.replace("unreadable", &error.value(py).to_string())
            }
            Err(interrupt) => return Err(interrupt),
        }
        Ok(())
    }

    /// Replaces the player who is being asked.
    fn replace(&self, reason: &str, message: &str) {
        self.0.write().replace(reason, message);
    }

    /// `(seat, call, turns, reason, message)` for each player who was replaced.
    fn faults(&self) -> Vec<(usize, &'static str, usize, String, String)> {
        let faults = self.0.read().faults().to_vec();
        faults
            .into_iter()
            .map(|one| (one.seat, one.call, one.turns, one.reason, one.message))
            .collect()
    }

    /// The game, once the pawns are placed.
    fn game(&self) -> Option<PyGame> {
        self.0.read().game().cloned().map(PyGame::from)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyReferee>()?;
    module.add_function(wrap_pyfunction!(write_call, module)?)?;
    module.add_function(wrap_pyfunction!(read_call, module)?)?;
    module.add_function(wrap_pyfunction!(write_reply, module)?)?;
    module.add_function(wrap_pyfunction!(read_reply, module)?)?;
    module.add_function(wrap_pyfunction!(message_span, module)?)
}
