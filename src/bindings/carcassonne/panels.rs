//! What the Carcassonne widgets draw.

use pyo3::prelude::*;

use super::convert::read_spot;
use super::game::PyGame;
use super::map::PyMap;
use super::names::Names;
use super::tile::GivenTile;
use super::view;
use crate::bindings::args::{self, Any};
use crate::carcassonne::{Map, Move, Rules, Square};
use crate::render::Panel;
use crate::render::carcassonne::{editor_svg, hand_svg, panel};

/// The board with squares to click, the status, the standings, and the turns after the first `since`.
#[pyfunction]
pub fn carcassonne_panel(
    game: &PyGame,
    preview: Option<Move>,
    squares: Vec<Square>,
    since: usize,
    counts: bool,
) -> Panel {
    panel(&game.0.read(), preview, &squares.into_boxed_slice(), since, counts)
}

/// The tile in hand as a move would lay it, with spots to click.
#[pyfunction]
pub fn carcassonne_hand(
    game: &PyGame,
    preview: Option<Move>,
    spots: Vec<(Any<'_>, Any<'_>)>,
) -> PyResult<String> {
    let spots = spots.into_iter().map(|(edge, number)| read_spot(&edge, &number));
    let spots = spots.collect::<PyResult<Vec<_>>>()?;
    Ok(hand_svg(&game.0.read(), preview, &spots))
}

/// A table as it lies, where only the tile on `changed` must fit. `players` get their colours in
/// this order.
#[pyfunction]
pub fn editor_map(
    tiles: &Any<'_>,
    meeples: &Any<'_>,
    rules: Rules,
    players: &Any<'_>,
    changed: Option<Square>,
) -> PyResult<PyMap> {
    let names = Names::new(tiles.py());
    args::each(players, "players", |name| names.read_id(name))?;
    let tiles = args::entries(tiles, "tiles", |square, tile| {
        Ok((square.extract::<Square>()?, tile.extract::<GivenTile>()?.under(&rules)?))
    })?;
    let meeples = names.read_meeples(meeples, args::MAX_ITEMS)?;
    Ok(PyMap::named(Map::edited(rules, tiles, meeples, changed)?, names))
}

/// A map to click, and each player's label as HTML. A `tool` acts on whole tiles, and `wrong` is a
/// square to mark in red.
#[pyfunction]
pub fn editor_picture(
    py: Python<'_>,
    map: &PyMap,
    highlight: Option<&Any<'_>>,
    tool: Option<&str>,
    wrong: Option<Square>,
) -> PyResult<(String, Vec<String>)> {
    let (land, names) = (map.map.copy(), map.names.copy(py)?);
    let view = view::view(highlight, None, None, &names)?;
    let roster = names.roster(py);
    Ok((editor_svg(&land, &roster, &view.highlights, tool, wrong), roster.labels()))
}
