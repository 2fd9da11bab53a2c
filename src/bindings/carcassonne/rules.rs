//! `Rules`.

use pyo3::prelude::*;

use crate::bindings::args::{self, Any};
use crate::bindings::errors::wrong_type;
use crate::bindings::plain::{Reduced, reduce};
use crate::carcassonne::Rules;

/// The options on which editions differ. The defaults are today's rules.
#[pyclass(name = "Rules", module = "tilerules.carcassonne", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

pub fn rules(value: Option<&Any<'_>>) -> PyResult<Rules> {
    let Some(value) = value else { return Ok(Rules::default()) };
    Ok(value.cast::<PyRules>().map_err(|_| wrong_type("rules", "a Rules or None", value))?.get().0)
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (farmer_edition=3, small_city_points=4))]
    fn new(
        #[pyo3(from_py_with = args::farmer_edition)] farmer_edition: i64,
        #[pyo3(from_py_with = args::small_city_points)] small_city_points: i64,
    ) -> PyResult<Self> {
        Ok(Self(Rules::new(farmer_edition, small_city_points)?))
    }

    /// 3: a field pays 3 for each completed city beside it. 2: the same, but a city pays a player
    /// once. 1: a completed city pays 4 to the majority of all the farmers round it.
    #[getter]
    fn farmer_edition(&self) -> u8 {
        self.0.farmers() as u8
    }

    /// What a completed city of two tiles is worth: 4, or 2 under the old rule.
    #[getter]
    fn small_city_points(&self) -> u8 {
        self.0.small_city_points()
    }

    fn __repr__(&self) -> String {
        format!(
            "Rules(farmer_edition={}, small_city_points={})",
            self.farmer_edition(),
            self.small_city_points()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, None, (self.farmer_edition(), self.small_city_points()))
    }
}
