//! The caller's names for the players whom a map knows by number.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PySequence, PyString};

use super::convert::{read_spot, read_square, spot_pair};
use crate::bindings::args::{self, Any, plain_arguments};
use crate::bindings::errors::{rules_error, wrong_type};
use crate::bindings::plain::record;
use crate::carcassonne::{Figure, Meeple, PlayerId, PlayerName, Players, Region, Scores};
use crate::render::Roster;

/// Names are only ever added, so a map's regions can share its list.
pub struct Names {
    names: Py<PyList>,
    ids: Py<PyDict>,
}

plain_arguments! {
    /// An int or a str, as given.
    Player(Py<PyAny>) = |value| read_player(value)?.unbind();
}

fn read_player<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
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
    pub fn new(py: Python<'_>) -> Self {
        Self { names: PyList::empty(py).unbind(), ids: PyDict::new(py).unbind() }
    }

    pub fn of(py: Python<'_>, given: &[PlayerName]) -> PyResult<Self> {
        let names = Self::new(py);
        for name in given {
            names.id(&match name {
                PlayerName::Number(number) => number.into_bound_py_any(py)?,
                PlayerName::Text(text) => text.into_bound_py_any(py)?,
            })?;
        }
        Ok(names)
    }

    /// A game's players by seat: their names, or else their numbers.
    pub fn of_seats(py: Python<'_>, players: &Players) -> PyResult<Self> {
        let names: Vec<_> = match players {
            &Players::Count(count) => (0..count).map(PlayerName::Number).collect(),
            Players::Named(names) => names.iter().cloned().map(PlayerName::Text).collect(),
        };
        Self::of(py, &names)
    }

    /// The reverse of [`of`](Self::of).
    pub fn plain(&self, py: Python<'_>) -> PyResult<Vec<PlayerName>> {
        let plain = |name: Any<'_>| {
            if name.is_instance_of::<PyString>() {
                return Ok(PlayerName::Text(args::text(&name, "a player's name")?.to_owned()));
            }
            let too_large = |_| rules_error("a player's number must fit in 64 bits");
            name.extract().map(PlayerName::Number).map_err(too_large)
        };
        self.names.bind(py).iter().map(plain).collect()
    }

    pub fn share(&self, py: Python<'_>) -> Self {
        Self { names: self.names.clone_ref(py), ids: self.ids.clone_ref(py) }
    }

    pub fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let names = Self::new(py);
        self.names.bind(py).iter().try_for_each(|name| names.id(&name).map(drop))?;
        Ok(names)
    }

    /// The number that a name has, or would get now.
    pub fn peek(&self, name: &Any<'_>) -> PyResult<PlayerId> {
        let unused = self.names.bind(name.py()).len() as PlayerId;
        self.ids.bind(name.py()).get_item(name)?.map_or(Ok(unused), |id| id.extract())
    }

    pub fn id(&self, name: &Any<'_>) -> PyResult<PlayerId> {
        let (names, ids) = (self.names.bind(name.py()), self.ids.bind(name.py()));
        with_critical_section(ids, || {
            let id = self.peek(name)?;
            if id as usize == names.len() {
                names.append(name)?;
                ids.set_item(name, id)?;
            }
            Ok(id)
        })
    }

    /// As [`id`](Self::id), for a name that is not yet checked.
    pub fn read_id(&self, name: &Any<'_>) -> PyResult<PlayerId> {
        self.id(&read_player(name)?)
    }

    pub fn name<'py>(&self, py: Python<'py>, id: PlayerId) -> PyResult<Any<'py>> {
        self.names.bind(py).get_item(id as usize)
    }

    /// The number that `other` has for one of these players; an unused one if it has none.
    pub fn id_in(&self, py: Python<'_>, other: &Self, id: PlayerId) -> PlayerId {
        self.name(py, id).and_then(|name| other.peek(&name)).unwrap_or(PlayerId::MAX)
    }

    /// A region whose players `from` names, with their numbers here.
    pub fn adopt(&self, py: Python<'_>, region: &Region, from: &Self) -> PyResult<Region> {
        let owners = region.meeples.iter().map(|meeple| meeple.player);
        for player in owners.chain(region.winners.iter().copied()) {
            self.id(&from.name(py, player)?)?;
        }
        Ok(region.renumbered(|player| from.id_in(py, self, player)))
    }

    pub fn roster(&self, py: Python<'_>) -> Roster {
        let label = |name: Any<'_>| {
            let text = name.cast::<PyString>().cloned().or_else(|_| name.str());
            text.map_or_else(|_| "?".to_owned(), |text| text.to_string_lossy().into_owned())
        };
        Roster::new(&self.names.bind(py).iter().map(label).collect::<Vec<_>>())
    }

    pub fn scores<'py>(&self, py: Python<'py>, scores: Scores) -> PyResult<Bound<'py, PyDict>> {
        let named = PyDict::new(py);
        scores
            .into_iter()
            .try_for_each(|(id, points)| named.set_item(self.name(py, id)?, points))?;
        Ok(named)
    }

    /// The players in ascending order, numbers first.
    pub fn sorted<'py>(&self, py: Python<'py>, ids: &[PlayerId]) -> PyResult<Bound<'py, PyList>> {
        let (numbers, words) = (PyList::empty(py), PyList::empty(py));
        for &id in ids {
            let name = self.name(py, id)?;
            if name.is_instance_of::<PyString>() { &words } else { &numbers }.append(name)?;
        }
        numbers.sort()?;
        words.sort()?;
        Ok(numbers.add(words)?.cast_into()?)
    }

    pub fn meeple<'py>(&self, py: Python<'py>, meeple: &Meeple) -> PyResult<Any<'py>> {
        let (name, (edge, number)) = (self.name(py, meeple.player)?, spot_pair(meeple.spot));
        let (x, y) = (meeple.square.x, meeple.square.y);
        if meeple.figure == Figure::Meeple {
            return record(py, |package| &package.meeple, (name, x, y, edge, number));
        }
        let fields = (name, x, y, edge, number, meeple.figure.name());
        record(py, |package| &package.other_figure, fields)
    }

    pub fn meeples<'py>(&self, py: Python<'py>, meeples: &[Meeple]) -> PyResult<Vec<Any<'py>>> {
        meeples.iter().map(|meeple| self.meeple(py, meeple)).collect()
    }

    /// A `Meeple`, or its five values and perhaps its figure.
    pub fn read_meeple(&self, meeple: &Any<'_>) -> PyResult<Meeple> {
        let shape = "(player, x, y, edge), then perhaps a number or None, and a figure";
        let ([name, x, y, edge, number], figure) =
            match meeple.cast::<PySequence>().map(|all| all.len()) {
                Ok(Ok(4)) => {
                    let [name, x, y, edge] = args::unpack(meeple, "a meeple", shape)?;
                    ([name, x, y, edge, meeple.py().None().into_bound(meeple.py())], None)
                }
                Ok(Ok(6)) => {
                    let [values @ .., figure] = args::unpack::<6>(meeple, "a meeple", shape)?;
                    (values, Some(figure))
                }
                _ => (args::unpack(meeple, "a meeple", shape)?, None),
            };
        Ok(Meeple {
            square: read_square(&x, &y)?,
            spot: read_spot(&edge, &number)?,
            player: self.read_id(&name)?,
            figure: figure.map_or(Ok(Figure::Meeple), |figure| figure.extract())?,
        })
    }

    pub fn read_meeples(&self, meeples: &Any<'_>, limit: usize) -> PyResult<Vec<Meeple>> {
        args::each_within(meeples, "meeples", limit, |meeple| self.read_meeple(meeple))
    }
}
