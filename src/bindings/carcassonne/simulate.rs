//! Carcassonne's `simulate`.

use pyo3::prelude::*;

use crate::Random;
use crate::bindings::args::{self, Any};
use crate::bindings::simulation::{self, Games, Run, Threads};
use crate::carcassonne::{Players, Position, Rules, Setup};

pub fn score_table<'py>(
    py: Python<'py>,
    run: &Run,
    players: usize,
    play: impl Fn(&mut Random) -> Position + Sync,
) -> PyResult<Any<'py>> {
    run.table(py, players, "int32", |random, row| {
        row.iter_mut()
            .zip(play(random).scores())
            .for_each(|(item, score)| *item = score.to_ne_bytes());
    })
}

/// The work of `tilerules.carcassonne.simulate`.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn simulate_carcassonne(
    py: Python<'_>,
    games: Games,
    #[pyo3(from_py_with = args::players)] players: i64,
    #[pyo3(from_py_with = args::seed)] seed: u64,
    #[pyo3(from_py_with = args::start)] start: u64,
    rules: Option<Rules>,
    threads: Option<Threads>,
    progress: Option<simulation::Progress>,
) -> PyResult<Any<'_>> {
    let run = Run::new(games, seed, start, threads, progress)?;
    let setup = Setup::new(Players::Count(players), rules.unwrap_or_default())?;
    score_table(py, &run, setup.player_count(), |random| Position::simulated(&setup, random))
}
