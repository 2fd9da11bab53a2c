//! The one place where Rust's errors become Python's.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::words::clipped;
use crate::{Refusal, carcassonne, tsuro};

mod python {
    pyo3::import_exception!(tilerules._errors, RulesError);
    pyo3::import_exception!(tilerules._errors, IllegalMoveError);
    pyo3::import_exception!(tilerules._errors, FormatError);
    pyo3::import_exception!(tilerules._errors, SavedMoveError);
}

pub fn rules_error(message: impl Into<String>) -> PyErr {
    python::RulesError::new_err(message.into())
}

/// "x must be an int, not str".
#[cold]
pub fn wrong_type(what: &str, wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let name = match found.get_type().name() {
        _ if found.is_none() => "None".to_owned(),
        Ok(name) => clipped(&name.to_string_lossy(), 60),
        Err(error) => return error,
    };
    PyTypeError::new_err(format!("{what} must be {wanted}, not {name}"))
}

fn refused(refusal: &impl Refusal) -> PyErr {
    match refusal.reason() {
        Some(reason) => python::IllegalMoveError::new_err((refusal.to_string(), reason)),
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

impl From<crate::FormatError> for PyErr {
    fn from(crate::FormatError { message, reason }: crate::FormatError) -> Self {
        match reason {
            Some(reason) => python::SavedMoveError::new_err((message, reason)),
            None => python::FormatError::new_err(message),
        }
    }
}
