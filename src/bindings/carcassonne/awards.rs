//! Awards as flat records.

use std::collections::HashMap;
use std::sync::Arc;

use pyo3::prelude::*;

use super::names::Names;
use super::region::PyRegion;
use crate::bindings::args::Any;
use crate::bindings::plain::record;
use crate::carcassonne::Award;

/// `players` names those who are paid, and `on_map` those inside the regions.
pub fn records<'py>(
    py: Python<'py>,
    awards: &[(Option<usize>, Award)],
    players: &Names,
    on_map: &Names,
) -> PyResult<Vec<Any<'py>>> {
    let mut records = Vec::with_capacity(awards.len());
    // Tied players share one tuple of winners, which would otherwise take quadratic room.
    for tied in awards.chunk_by(|a, b| Arc::ptr_eq(&a.1.winners, &b.1.winners)) {
        let Award { region, winners, .. } = &tied[0].1;
        let winners = players.sorted(py, winners)?.to_tuple();
        let (x, y) =
            region.as_ref().map(|region| (region.spots[0].0.x, region.spots[0].0.y)).unzip();
        let tiles = region.as_ref().map(|region| region.squares.len());
        let region = region.clone().map(|region| Py::new(py, PyRegion::new(py, region, on_map)));
        let region = region.transpose()?;
        let by_player: HashMap<_, _> = tied.iter().map(|entry| (entry.1.player, entry)).collect();
        for player in &winners {
            let (turn, Award { points, kind, occasion, reason, .. }) =
                by_player[&players.peek(&player)?];
            let when = occasion.name();
            let fields = (turn, player, points, kind, when, x, y, tiles, &winners, reason, &region);
            records.push(record(py, |package| &package.award, fields)?);
        }
    }
    Ok(records)
}
