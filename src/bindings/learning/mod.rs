//! The work of `tilerules.learning`, which lays numpy arrays over these bytes.

mod batch;
mod encoder;
mod lending;

use pyo3::prelude::*;

use super::args::Any;
use super::errors::wrong_type;

/// Something that there is for each game.
#[derive(Clone)]
enum PerGame<C, T> {
    Carcassonne(C),
    Tsuro(T),
}

/// Runs the same code on whichever it is.
macro_rules! either {
    ($value:expr, |$inner:ident| $work:expr) => {
        match $value {
            PerGame::Carcassonne($inner) => $work,
            PerGame::Tsuro($inner) => $work,
        }
    };
}
use either;

/// Python counts a bool as an int. Here it is an item of a mask, given in place of its index.
fn not_bool<'a, 'py>(value: &'a Any<'py>, what: &str) -> PyResult<&'a Any<'py>> {
    let is_bool = value.extract::<bool>().is_ok();
    if is_bool { Err(wrong_type(what, "an int", value)) } else { Ok(value) }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("ENCODING_VERSION", crate::learning::VERSION)?;
    module.add_class::<encoder::Encoder>()?;
    module.add_class::<batch::Rows>()
}
