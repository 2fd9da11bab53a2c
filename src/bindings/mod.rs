//! The Python extension module: convert, call, convert back.

#![allow(
    clippy::doc_lazy_continuation,
    reason = "these are Python's docstrings, where `>>>` begins an example and not a quotation"
)]

mod analysis;
mod args;
mod bots;
mod carcassonne;
mod errors;
mod interrupts;
mod learning;
mod package;
mod pickles;
mod plain;
mod shared;
mod simulation;
mod tsuro;

use pyo3::prelude::*;

/// The format that a saved game names.
#[pyfunction]
fn saved_format(text: args::Document) -> PyResult<String> {
    Ok(crate::format_of(&text.0)?)
}

/// The text of a file in UTF-8 or UTF-16.
#[pyfunction]
fn decode(data: &[u8]) -> PyResult<String> {
    Ok(crate::error::decode_any_size(data)?)
}

/// One of our pictures as an HTML image.
#[pyfunction]
fn image_tag(svg: &str) -> String {
    crate::render::image(svg)
}

/// The compiled part of tilerules. Import from `tilerules.carcassonne` and `tilerules.tsuro`.
#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_TEXT_BYTES", crate::MAX_TEXT_BYTES)?;
    module.add_function(wrap_pyfunction!(saved_format, module)?)?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(package::connect, module)?)?;
    module.add_function(wrap_pyfunction!(image_tag, module)?)?;
    bots::register(module)?;
    carcassonne::register(module)?;
    learning::register(module)?;
    tsuro::register(module)
}
