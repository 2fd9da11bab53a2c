//! Tsuro's `simulate`.

use pyo3::prelude::*;

use crate::Random;
use crate::bindings::args::{self, Any};
use crate::bindings::simulation::{Games, Progress, Run, Threads};
use crate::tsuro::{SeatedGame, player_count};

pub fn winner_table<'py>(
    py: Python<'py>,
    run: &Run,
    players: usize,
    play: impl Fn(&mut Random) -> SeatedGame + Sync,
) -> PyResult<Any<'py>> {
    run.table(py, players, "bool", |random, row| {
        play(random).winning_seats().for_each(|seat| row[seat] = [1]);
    })
}

/// The work of `tilerules.tsuro.simulate`.
#[pyfunction]
pub fn simulate_tsuro<'py>(
    py: Python<'py>,
    games: Games,
    #[pyo3(from_py_with = args::players)] players: i64,
    #[pyo3(from_py_with = args::seed)] seed: u64,
    #[pyo3(from_py_with = args::start)] start: u64,
    threads: Option<Threads>,
    progress: Option<Progress>,
) -> PyResult<Any<'py>> {
    let run = Run::new(games, seed, start, threads, progress)?;
    let players = player_count(players)?;
    winner_table(py, &run, players, |random| SeatedGame::simulated(players, random))
}
