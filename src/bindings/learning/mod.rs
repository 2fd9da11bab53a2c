//! The work of `tilerules.learning`, which lays numpy arrays over these bytes.

mod batch;
mod encoder;
mod lending;

use pyo3::prelude::*;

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

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("ENCODING_VERSION", crate::learning::VERSION)?;
    module.add_class::<encoder::Encoder>()?;
    module.add_class::<batch::Rows>()
}
