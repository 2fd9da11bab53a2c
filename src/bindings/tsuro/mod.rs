//! Tsuro's classes and functions.

mod board;
mod game;
mod plain_data;
mod player;
mod referee;
mod simulate;
mod tile;
mod turn;
mod xml;

pub use game::PyGame;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::tsuro::{COLORS, Tile};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add_class::<tile::PyTile>()?;
    module.add_class::<player::PyPlayer>()?;
    module.add_class::<board::PyBoard>()?;
    module.add("TsuroGame", py.get_type::<game::PyGame>())?;
    module.add_function(wrap_pyfunction!(turn::legal_play, module)?)?;
    module.add_function(wrap_pyfunction!(turn::legal_plays, module)?)?;
    module.add_function(wrap_pyfunction!(turn::play_a_turn, module)?)?;
    module.add_function(wrap_pyfunction!(xml::to_xml, module)?)?;
    module.add_function(wrap_pyfunction!(xml::from_xml, module)?)?;
    module.add_function(wrap_pyfunction!(simulate::simulate_tsuro, module)?)?;
    module.add_function(wrap_pyfunction!(tile::tsuro_sheet, module)?)?;
    module.add_function(wrap_pyfunction!(board::tsuro_panel, module)?)?;
    referee::register(module)?;
    module.add("TSURO_TILES", PyTuple::new(py, Tile::ALL)?)?;
    module.add("COLORS", PyTuple::new(py, COLORS)?)
}
