//! What the Carcassonne widgets draw.

use pyo3::prelude::*;

use super::convert::read_spot;
use super::game::PyGame;
use super::map::PyMap;
use super::view;
use crate::bindings::args::Any;
use crate::carcassonne::{Move, Square};
use crate::render::Panel;
use crate::render::carcassonne::{editor_svg, panel};

/// The board with squares and spots to click, the standings, and the last turn.
#[pyfunction]
pub fn carcassonne_panel(
    game: &PyGame,
    preview: Option<Move>,
    squares: Vec<Square>,
    spots: Vec<(Any<'_>, Any<'_>)>,
) -> PyResult<Panel> {
    let spots = spots.into_iter().map(|(edge, number)| read_spot(&edge, &number));
    let (spots, squares) = (spots.collect::<PyResult<Vec<_>>>()?, squares.into_boxed_slice());
    Ok(panel(&game.0.read(), preview, &squares, &spots))
}

/// A map on which these squares can be clicked, and the regions of all other tiles.
#[pyfunction]
pub fn editor_picture(
    py: Python<'_>,
    map: &PyMap,
    highlight: Option<&Any<'_>>,
    squares: Vec<Square>,
) -> PyResult<String> {
    let (land, names, squares) = (map.map.copy(), map.names.copy(py)?, squares.into_boxed_slice());
    let view = view::view(highlight, None, None, &names)?;
    Ok(editor_svg(&land, &names.roster(py), &view.highlights, &squares))
}
