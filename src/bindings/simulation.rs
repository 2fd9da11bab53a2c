//! Running many games into a numpy array.
//!
//! The games run in short batches without the GIL. Between batches Python sees Ctrl-C and the
//! progress bar moves.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PySlice};

use super::args::{self, Any};
use super::errors::rules_error;
use crate::{Random, fill_rows};

const MAX_GAMES: i64 = 1 << 32;
const MAX_THREADS: i64 = 1024;
const FIRST_BATCH: usize = 1024;
/// Batches grow until one takes about this long.
const BATCH_TIME: Duration = Duration::from_millis(120);
/// A run is long once it has taken this much time.
const LONG_RUN: Duration = Duration::from_secs(1);

pub struct Run {
    games: usize,
    seed: u64,
    start: u64,
    threads: usize,
    progress: Option<bool>,
}

impl Run {
    pub fn new(
        games: &Any<'_>,
        seed: u64,
        start: u64,
        threads: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let games = args::int_within(games, "the number of games", 0, MAX_GAMES)? as u64;
        if start.checked_add(games.saturating_sub(1)).is_none() {
            return Err(rules_error("start + games must be at most 2**64"));
        }
        let threads = match threads {
            Some(threads) => args::int_within(threads, "threads", 1, MAX_THREADS)? as usize,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        let progress = progress.map(|progress| args::flag(progress, "progress")).transpose()?;
        Ok(Self { games: games as usize, seed, start, threads, progress })
    }

    /// An array with a row for each game, which `play` fills with the bytes of each item.
    pub fn table<'py, const ITEM_BYTES: usize, E: Into<PyErr> + Send + Sync>(
        &self,
        py: Python<'py>,
        width: usize,
        dtype: &str,
        play: impl Fn(&mut Random, &mut [[u8; ITEM_BYTES]]) -> Result<(), E> + Sync,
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
        let mut progress =
            Progress { run: self, began: Instant::now(), bar: None, declined: false };
        let (mut done, mut batch) = (0, FIRST_BATCH);
        while done < self.games {
            progress.show(py, done)?;
            let (rows, began) = (batch.min(self.games - done), Instant::now());
            let (mut items, failure) = (vec![[0; ITEM_BYTES]; rows * width], OnceLock::new());
            py.detach(|| {
                fill_rows(&mut items, width, self.threads, |number, row| {
                    let mut random = Random::new(self.seed, self.start + (done + number) as u64);
                    if let Err(error) = play(&mut random, row) {
                        failure.get_or_init(|| error);
                    }
                });
            });
            if let Some(error) = failure.into_inner() {
                return Err(error.into());
            }
            py.check_signals()?;
            let flat = numpy
                .call_method1("frombuffer", (PyBytes::new(py, items.as_flattened()), dtype))?;
            let place = PySlice::new(py, done as isize, (done + rows) as isize, 1);
            table.set_item(place, flat.call_method1("reshape", (rows, width))?)?;
            done += rows;
            let growth = BATCH_TIME.div_duration_f64(began.elapsed()).min(16.0);
            batch = ((rows as f64 * growth) as usize).max(FIRST_BATCH);
        }
        progress.show(py, done)?;
        Ok(table)
    }
}

struct Progress<'a, 'py> {
    run: &'a Run,
    began: Instant,
    bar: Option<Any<'py>>,
    /// Nobody is watching, so there is no need to ask again.
    declined: bool,
}

impl<'py> Progress<'_, 'py> {
    fn show(&mut self, py: Python<'py>, done: usize) -> PyResult<()> {
        if let Some(bar) = &self.bar {
            bar.call_method1("update", (done - bar.getattr("n")?.extract::<usize>()?,))?;
        } else if !self.declined
            && self.run.progress.unwrap_or_else(|| self.began.elapsed() > LONG_RUN)
        {
            let options = [("always", self.run.progress.is_some())].into_py_dict(py)?;
            let bar = py.import("tilerules._progress")?.call_method(
                "progress_bar",
                (self.run.games, "game", done),
                Some(&options),
            )?;
            self.declined = bar.is_none();
            self.bar = (!self.declined).then_some(bar);
        }
        Ok(())
    }
}

impl Drop for Progress<'_, '_> {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            // A bar that cannot be closed must not hide the run's own result.
            let _ = bar.call_method0("close");
        }
    }
}
