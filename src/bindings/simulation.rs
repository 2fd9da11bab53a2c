//! Running many games into a numpy array.
//!
//! The games run in short batches without the GIL. Between batches Python sees Ctrl-C and the
//! progress bar moves.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice};

use super::args::{self, Any, plain_arguments};
use super::errors::rules_error;
use super::package::package;
use crate::{Random, fill_rows};

const MAX_GAMES: i64 = 1 << 32;
const MAX_THREADS: i64 = 1024;
const FIRST_BATCH: usize = 1024;
/// Batches grow until one takes about this long.
const BATCH_TIME: Duration = Duration::from_millis(120);

plain_arguments! {
    Games(u64) = |value| args::int_within(value, "the number of games", 0, MAX_GAMES)? as u64;
    Threads(usize) = |value| args::int_within(value, "threads", 1, MAX_THREADS)? as usize;
    /// Whether to show a bar.
    Progress(bool) = |value| args::flag(value, "progress")?;
}

pub struct Run {
    games: usize,
    seed: u64,
    start: u64,
    threads: Option<usize>,
    progress: Option<bool>,
}

impl Run {
    pub fn new(
        Games(games): Games,
        seed: u64,
        start: u64,
        threads: Option<Threads>,
        progress: Option<Progress>,
    ) -> PyResult<Self> {
        if start.checked_add(games.saturating_sub(1)).is_none() {
            return Err(rules_error("start + games must be at most 2**64"));
        }
        let threads = threads.map(|threads| threads.0);
        Ok(Self { games: games as usize, seed, start, threads, progress: progress.map(|it| it.0) })
    }

    /// An array with a row for each game, which `play` fills with the bytes of each item.
    pub fn table<'py, const ITEM_BYTES: usize>(
        &self,
        py: Python<'py>,
        width: usize,
        dtype: &str,
        play: impl Fn(&mut Random, &mut [[u8; ITEM_BYTES]]) + Sync,
    ) -> PyResult<Any<'py>> {
        let numpy = py.import("numpy")?;
        let table = numpy.call_method1("empty", ((self.games, width), dtype)).map_err(|error| {
            if !error.is_instance_of::<PyMemoryError>(py) {
                return error;
            }
            rules_error(format!(
                "the results of {} games do not fit in memory; split the run with start=",
                self.games
            ))
        })?;
        let is_watched = self.progress.unwrap_or(self.games > FIRST_BATCH);
        let watcher = Watcher::new(py, is_watched, self)?;
        let (mut done, mut batch) = (0, FIRST_BATCH);
        while done < self.games {
            watcher.tell(done)?;
            let (rows, began) = (batch.min(self.games - done), Instant::now());
            let mut items = vec![[0; ITEM_BYTES]; rows * width];
            py.detach(|| {
                fill_rows(&mut items, width, self.threads, |number, row| {
                    play(&mut Random::new(self.seed, self.start + (done + number) as u64), row);
                });
            });
            py.check_signals()?;
            let flat = numpy
                .call_method1("frombuffer", (PyBytes::new(py, items.as_flattened()), dtype))?;
            let place = PySlice::new(py, done as isize, (done + rows) as isize, 1);
            table.set_item(place, flat.call_method1("reshape", (rows, width))?)?;
            done += rows;
            let growth = BATCH_TIME.div_duration_f64(began.elapsed()).min(16.0);
            batch = ((rows as f64 * growth) as usize).max(FIRST_BATCH);
        }
        watcher.tell(done)?;
        Ok(table)
    }
}

/// The package's callback for how many games are done. It decides whether a bar shows.
struct Watcher<'py>(Option<Any<'py>>);

impl<'py> Watcher<'py> {
    fn new(py: Python<'py>, is_watched: bool, run: &Run) -> PyResult<Self> {
        let watch = || package(py)?.watcher.bind(py).call1((run.games, run.progress));
        Ok(Self(is_watched.then(watch).transpose()?))
    }

    fn tell(&self, done: usize) -> PyResult<()> {
        self.0.iter().try_for_each(|callback| callback.call1((done,)).map(drop))
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        if let Some(callback) = &self.0 {
            // A bar that cannot be closed must not hide the run's own result.
            let _ = callback.call_method0("close");
        }
    }
}
