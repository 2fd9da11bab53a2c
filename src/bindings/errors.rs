//! The one place where Rust's errors become Python's.

use pyo3::PyErrArguments;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::package::{Package, package};
use crate::words::clipped;
use crate::{Refusal, carcassonne, learning, tsuro};

/// An instance of one of the package's error classes.
#[cold]
fn raised(
    class: impl FnOnce(&Package) -> &Py<PyType>,
    arguments: impl PyErrArguments + 'static,
) -> PyErr {
    Python::attach(|py| match package(py) {
        Ok(package) => PyErr::from_type(class(package).bind(py).clone(), arguments),
        Err(error) => error,
    })
}

pub fn rules_error(message: impl Into<String>) -> PyErr {
    raised(|package| &package.rules_error, message.into())
}

/// With its module, where the class has the very name that is wanted, as a student's own may.
fn type_name(wanted: &str, found: &Bound<'_, PyAny>) -> PyResult<String> {
    let (class, mut words) = (found.get_type(), wanted.split(|one: char| !one.is_alphanumeric()));
    let name = class.name()?.to_string_lossy().into_owned();
    Ok(if found.is_none() {
        "None".to_owned()
    } else if words.any(|word| word == name) {
        class.fully_qualified_name()?.to_string_lossy().into_owned()
    } else {
        name
    })
}

/// "x must be an int, not str".
#[cold]
pub fn wrong_type(what: &str, wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    wrong_type_with_hint(what, wanted, found, "")
}

/// As [`wrong_type`], with more text after it.
#[cold]
pub fn wrong_type_with_hint(
    what: &str,
    wanted: &str,
    found: &Bound<'_, PyAny>,
    hint: &str,
) -> PyErr {
    let name = match type_name(wanted, found) {
        Ok(name) => clipped(&name, 60),
        Err(error) => return error,
    };
    PyTypeError::new_err(format!("{what} must be {wanted}, not {name}{hint}"))
}

fn refused(refusal: &impl Refusal) -> PyErr {
    match refusal.reason() {
        Some(reason) => {
            raised(|package| &package.illegal_move_error, (refusal.to_string(), reason))
        }
        None => rules_error(refusal.to_string()),
    }
}

impl From<carcassonne::Error> for PyErr {
    fn from(error: carcassonne::Error) -> Self {
        refused(&error)
    }
}

impl From<tsuro::Error> for PyErr {
    fn from(error: tsuro::Error) -> Self {
        refused(&error)
    }
}

impl From<learning::Error> for PyErr {
    fn from(error: learning::Error) -> Self {
        refused(&error)
    }
}

impl From<crate::FormatError> for PyErr {
    fn from(crate::FormatError { message, reason }: crate::FormatError) -> Self {
        match reason {
            Some(reason) => raised(|package| &package.saved_move_error, (message, reason)),
            None => raised(|package| &package.format_error, message),
        }
    }
}
