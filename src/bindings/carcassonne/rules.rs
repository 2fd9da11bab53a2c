//! `Rules`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use super::tile_set::PyTileSet;
use crate::bindings::args::{self, Any, argument, plain_arguments};
use crate::bindings::errors::wrong_type;
use crate::bindings::pickles::{Reduced, pickle_version, reduce, unpickle};
use crate::carcassonne::{Expansions, Figure, Figures, Options, Rules, TileSet};

/// The rules that differ between editions and expansions. The default is today's base game.
///
/// `expansions` lists any of "river", "river_classic", "abbot", "inns_cathedrals" and
/// "traders_builders". `without` lists figures of those expansions to leave out. `tiles` is a
/// TileSet that replaces all the tiles of the game.
///
/// >>> from tilerules.carcassonne import Game, Rules
/// >>> game = Game(rules=Rules(expansions=["river", "abbot"]))
/// >>> game.rules.figures
/// ['meeple', 'abbot']
#[pyclass(name = "Rules", module = "tilerules.carcassonne", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

argument!(Rules, |value| {
    let rules =
        value.cast::<PyRules>().map_err(|_| wrong_type("rules", "a Rules or None", value))?;
    Ok(rules.get().0.clone())
});

argument!(Expansions, |value| {
    let name = |name: &Any<'_>| Ok(args::text(name, "an expansion")?.to_owned());
    let is_one = value.is_instance_of::<PyString>();
    let names = if is_one { vec![name(value)?] } else { args::each(value, "expansions", name)? };
    Ok(Self::from_names(&names)?)
});

argument!(Figures, |value| {
    if value.is_instance_of::<PyString>() {
        return Ok(Self::default().with(value.extract()?));
    }
    Ok(args::each(value, "without", |name| name.extract::<Figure>())?.into_iter().collect())
});

plain_arguments! {
    OwnTiles(Arc<TileSet>) = |value| {
        let tiles = value.cast::<PyTileSet>();
        tiles.map_err(|_| wrong_type("tiles", "a TileSet or None", value))?.get().0.clone()
    };
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(
        signature = (
            farmer_edition=3, small_city_points=4, *,
            expansions=Expansions::default(), without=Figures::default(),
            farmers=true, river_clearance=false, tiles=None
        ),
        text_signature = "(farmer_edition=3, small_city_points=4, *, expansions=(), without=(), farmers=True, river_clearance=False, tiles=None)"
    )]
    fn new(
        #[pyo3(from_py_with = args::farmer_edition)] farmer_edition: i64,
        #[pyo3(from_py_with = args::small_city_points)] small_city_points: i64,
        expansions: Expansions,
        without: Figures,
        #[pyo3(from_py_with = args::farmers)] farmers: bool,
        #[pyo3(from_py_with = args::river_clearance)] river_clearance: bool,
        tiles: Option<OwnTiles>,
    ) -> PyResult<Self> {
        let tiles = tiles.map(|tiles| tiles.0);
        let options = Options {
            farmer_edition,
            small_city_points,
            expansions,
            without,
            farmers,
            river_clearance,
            tiles,
        };
        Ok(Self(Rules::new(options)?))
    }

    /// Which edition's rule scores the farmers.
    ///
    /// In edition 3, a field gives 3 points for each completed city that it touches. Edition 2 is
    /// the same, but each city counts only once for each player. In edition 1, each completed city
    /// gives 4 points to the players with the most farmers in all the fields that touch it.
    #[getter]
    fn farmer_edition(&self) -> i64 {
        self.0.options().farmer_edition
    }

    /// What a completed city of two tiles is worth: 4, or 2 under the old rule.
    #[getter]
    fn small_city_points(&self) -> i64 {
        self.0.options().small_city_points
    }

    /// The names of the expansions in play, as a tuple in a fixed order.
    #[getter]
    fn expansions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.options().expansions.names().collect::<Vec<_>>())
    }

    /// The names of the expansions' figures that are left out, as a tuple in a fixed order.
    #[getter]
    fn without<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.options().without.iter().map(Figure::name).collect::<Vec<_>>())
    }

    /// Whether figures may stand on fields.
    #[getter]
    fn farmers(&self) -> bool {
        self.0.options().farmers
    }

    /// Whether the river follows JCloisterZone's stricter rule.
    #[getter]
    fn river_clearance(&self) -> bool {
        self.0.options().river_clearance
    }

    /// The TileSet in use: the one that was given, or else the base game with its expansions.
    #[getter]
    fn tiles(&self) -> PyTileSet {
        self.own_tiles().unwrap_or_else(|| PyTileSet(self.0.tiles().clone().into()))
    }

    /// The kinds of figure that each player has.
    #[getter]
    fn figures(&self) -> Vec<&'static str> {
        self.0.figures().map(Figure::name).collect()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (edition, small_city) = (self.farmer_edition(), self.small_city_points());
        let mut text = format!("Rules(farmer_edition={edition}, small_city_points={small_city}");
        if !self.0.options().expansions.is_empty() {
            text += &format!(", expansions={}", self.expansions(py)?.repr()?);
        }
        if !self.0.options().without.is_empty() {
            text += &format!(", without={}", self.without(py)?.repr()?);
        }
        text.extend((!self.farmers()).then_some(", farmers=False"));
        text.extend(self.river_clearance().then_some(", river_clearance=True"));
        text.extend(self.own_tiles().map(|tiles| format!(", tiles={}", tiles.__repr__())));
        Ok(text + ")")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let (edition, small_city) = (self.farmer_edition(), self.small_city_points());
        if self.0.is_base_game() {
            return reduce::<Self>(py, None, (edition, small_city));
        }
        let (expansions, clearance) = (self.expansions(py)?, self.river_clearance());
        let (farmers, tiles, without) = (self.farmers(), self.own_tiles(), self.without(py)?);
        let state = (3, edition, small_city, expansions, farmers, clearance, tiles, without);
        reduce::<Self>(py, Some("_restore"), (state,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Self> {
        let ([_, edition, small_city, expansions, farmers, clearance, tiles], without) =
            if pickle_version(state)? == 2 {
                (unpickle(state)?, Figures::default())
            } else {
                let [first @ .., without] = unpickle::<8>(state)?;
                (first, without.extract()?)
            };
        Self::new(
            edition.extract()?,
            small_city.extract()?,
            expansions.extract()?,
            without,
            farmers.extract()?,
            clearance.extract()?,
            tiles.extract()?,
        )
    }
}

impl PyRules {
    fn own_tiles(&self) -> Option<PyTileSet> {
        self.0.options().tiles.clone().map(PyTileSet)
    }
}
