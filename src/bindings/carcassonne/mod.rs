//! Carcassonne's classes and functions.

mod awards;
mod chances;
mod convert;
mod game;
mod map;
mod map_pickles;
mod moves;
mod names;
mod panels;
mod region;
mod region_pickles;
mod rules;
mod setup;
mod simulate;
mod tile;
mod tile_set;
mod view;

pub use game::PyGame;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::carcassonne::Tile;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add_class::<tile::PyTile>()?;
    module.add_class::<map::PyMap>()?;
    module.add_class::<moves::PyMove>()?;
    module.add_class::<region::PyRegion>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<tile_set::PyTileSet>()?;
    module.add("CarcassonneGame", py.get_type::<game::PyGame>())?;
    module.add_function(wrap_pyfunction!(simulate::simulate_carcassonne, module)?)?;
    module.add_function(wrap_pyfunction!(tile::carcassonne_sheet, module)?)?;
    module.add_function(wrap_pyfunction!(panels::carcassonne_panel, module)?)?;
    module.add_function(wrap_pyfunction!(panels::carcassonne_hand, module)?)?;
    module.add_function(wrap_pyfunction!(panels::editor_map, module)?)?;
    module.add_function(wrap_pyfunction!(panels::editor_picture, module)?)?;
    let course: Vec<_> = Tile::course_tiles().map(|(_, tile)| tile).collect();
    module.add("COURSE_TILES", PyTuple::new(py, course)?)?;
    module.add("CARCASSONNE_TILES", PyTuple::new(py, Tile::kinds().collect::<Vec<_>>())?)
}
