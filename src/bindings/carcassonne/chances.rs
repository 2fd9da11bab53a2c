//! Regions' chances of being completed.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::names::Names;
use super::region::PyRegion;
use crate::bindings::args::{self, plain_arguments};
use crate::bindings::interrupts::interruptibly;
use crate::carcassonne::{Game, RegionKind};
use crate::search::carcassonne::SearchNode;

plain_arguments! {
    Playouts(usize) = |value| args::int_within(value, "playouts", 1, 100_000)? as usize;
}

pub fn completion_chances<'py>(
    py: Python<'py>,
    game: &Game,
    Playouts(playouts): Playouts,
    seed: u64,
) -> PyResult<Bound<'py, PyDict>> {
    let mut regions = game.position().map().regions();
    regions.retain(|region| !region.complete && region.kind != RegionKind::Field);
    let spots: Vec<_> = regions.iter().map(|region| region.spots[0]).collect();
    let threads = crate::parallel::cores();
    let chances = interruptibly(py, None, |clock| {
        SearchNode::new(game.position()).completion_chances(
            &spots,
            (seed, playouts),
            threads,
            clock,
        )
    })?;
    let (names, by_region) = (Names::of_seats(py, game.setup().players())?, PyDict::new(py));
    for (region, chance) in regions.into_iter().zip(chances) {
        by_region.set_item(PyRegion::new(py, region, &names), chance)?;
    }
    Ok(by_region)
}
