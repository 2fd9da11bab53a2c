//! Refusing plain data, which graders print and students then paste into the library.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::bindings::args::Any;
use crate::bindings::errors::wrong_type_with_hint;

/// The error for a value that is no Tile, Player or Board.
#[cold]
pub fn wrong_type(what: &str, wanted: &str, found: &Any<'_>) -> PyErr {
    let could_be_plain = found.is_instance_of::<PyTuple>()
        || found.is_instance_of::<PyList>()
        || found.is_instance_of::<PyDict>();
    let hint = ". If this is plain data, convert it first with tilerules.tsuro.from_plain";
    wrong_type_with_hint(what, wanted, found, if could_be_plain { hint } else { "" })
}

/// Whether it has the shape that `to_plain` gives a tile, a player or a board.
pub fn is_plain(value: &Any<'_>) -> bool {
    let is_tile = |paths: [[u8; 2]; 4]| (0..8).all(|port| paths.as_flattened().contains(&port));
    value.extract().is_ok_and(is_tile)
        || value.extract::<(String, Bound<'_, PyList>, bool)>().is_ok()
        || value.extract::<(Bound<'_, PyDict>, Bound<'_, PyDict>)>().is_ok()
}
