//! Long work without the GIL that still stops on Ctrl-C.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::search::Clock;

/// Python sees Ctrl-C this often.
const SLICE: Duration = Duration::from_millis(50);

/// Runs `work` with a clock that is up after `limit`, or once a signal has raised an exception.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    limit: Option<Duration>,
    work: impl FnOnce(&Clock<'_>) -> T + Send,
) -> PyResult<T> {
    let (caller, checked, error) =
        (thread::current().id(), Mutex::new(Instant::now()), OnceLock::new());
    let is_cancelled = || {
        if thread::current().id() == caller
            && let Ok(mut checked) = checked.lock()
            && checked.elapsed() > SLICE
        {
            if let Err(raised) = Python::attach(|py| py.check_signals()) {
                error.get_or_init(|| raised);
            }
            *checked = Instant::now();
        }
        error.get().is_some()
    };
    let result = py.detach(|| work(&Clock::start(limit, &is_cancelled)));
    error.into_inner().map_or(Ok(result), Err)
}
