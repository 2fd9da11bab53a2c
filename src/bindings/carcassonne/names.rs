//! The caller's names for the players whom a map knows by number.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString};

use super::convert::{spot, spot_pair, square};
use crate::bindings::args::{self, Any};
use crate::bindings::errors::wrong_type;
use crate::bindings::plain::Record;
use crate::carcassonne::{Meeple, PlayerId, Scores};
use crate::render::Roster;

static MEEPLE: Record = Record::new("Meeple");

pub struct Names {
    names: Vec<Py<PyAny>>,
    ids: Py<PyDict>,
}

/// An int or a str, as given.
pub fn player<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    let refused = || wrong_type("player", "an int or a str", value);
    if value.is_instance_of::<PyBool>() {
        Err(refused())
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>() {
        Ok(value.clone())
    } else {
        args::index(value, "player").map_err(|_| refused())
    }
}

impl Names {
    /// Players 0 to `count - 1`, named by their numbers.
    pub fn numbered(py: Python<'_>, count: usize) -> PyResult<Self> {
        let mut names = Self { names: Vec::new(), ids: PyDict::new(py).unbind() };
        for number in 0..count {
            names.id(PyInt::new(py, number).as_any())?;
        }
        Ok(names)
    }

    pub fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let names = self.names.iter().map(|name| name.clone_ref(py)).collect();
        Ok(Self { names, ids: self.ids.bind(py).copy()?.unbind() })
    }

    /// The number that a name has, or will get.
    pub fn peek(&self, name: &Any<'_>) -> PyResult<PlayerId> {
        self.ids
            .bind(name.py())
            .get_item(name)?
            .map_or(Ok(self.names.len() as PlayerId), |id| id.extract())
    }

    pub fn id(&mut self, name: &Any<'_>) -> PyResult<PlayerId> {
        let id = self.peek(name)?;
        if id as usize == self.names.len() {
            self.ids.bind(name.py()).set_item(name, id)?;
            self.names.push(name.clone().unbind());
        }
        Ok(id)
    }

    pub fn name<'py>(&self, py: Python<'py>, id: PlayerId) -> &Any<'py> {
        self.names[id as usize].bind(py)
    }

    /// For each of these players, the number that `other` has for the same name.
    pub fn ids_in(&self, py: Python<'_>, other: &Self) -> PyResult<Vec<PlayerId>> {
        self.names.iter().map(|name| other.peek(name.bind(py))).collect()
    }

    pub fn roster(&self, py: Python<'_>) -> Roster {
        let label = |name: &Py<PyAny>| {
            let text = name.bind(py).cast::<PyString>().cloned().or_else(|_| name.bind(py).str());
            text.map_or_else(|_| "?".to_owned(), |text| text.to_string_lossy().into_owned())
        };
        Roster::new(&self.names.iter().map(label).collect::<Vec<_>>())
    }

    pub fn scores<'py>(&self, py: Python<'py>, scores: Scores) -> PyResult<Bound<'py, PyDict>> {
        let named = PyDict::new(py);
        scores
            .into_iter()
            .try_for_each(|(id, points)| named.set_item(self.name(py, id), points))?;
        Ok(named)
    }

    /// The players in ascending order, numbers first.
    pub fn sorted<'py>(&self, py: Python<'py>, ids: &[PlayerId]) -> PyResult<Any<'py>> {
        let (numbers, words) = (PyList::empty(py), PyList::empty(py));
        for name in ids.iter().map(|&id| self.name(py, id)) {
            if name.is_instance_of::<PyString>() { &words } else { &numbers }.append(name)?;
        }
        numbers.sort()?;
        words.sort()?;
        numbers.add(words)
    }

    pub fn meeples<'py>(&self, py: Python<'py>, meeples: &[Meeple]) -> PyResult<Vec<Any<'py>>> {
        let record = |meeple: &Meeple| {
            let (edge, number) = spot_pair(meeple.spot);
            MEEPLE.make(
                py,
                (self.name(py, meeple.player), meeple.square.x, meeple.square.y, edge, number),
            )
        };
        meeples.iter().map(record).collect()
    }

    /// The reverse of [`meeples`](Self::meeples).
    pub fn read_meeples(&mut self, meeples: &Any<'_>) -> PyResult<Vec<Meeple>> {
        args::each_within(meeples, "meeples", usize::MAX, |meeple| {
            let [name, x, y, edge, number] =
                args::unpack(meeple, "a meeple", "(player, x, y, edge, number)")?;
            Ok(Meeple {
                square: square(&x, &y)?,
                spot: spot(&edge, Some(&number))?,
                player: self.id(&player(&name)?)?,
            })
        })
    }
}
