//! Filling a table on several threads.
//!
//! The threads live for one call. A pool would be lost in a forked child process.

use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Rows that a thread takes at a time: few enough to share the work out evenly.
const ROWS_PER_TURN: usize = 32;

/// Rows that are filled alone, to see how long a row takes.
const FIRST_ROWS: usize = 4;

/// Less work than this is done sooner than threads are counted and started.
const WORTH_SHARING: Duration = Duration::from_micros(300);

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each state at once: on this thread for the first, and on a new one for each other.
fn on_threads<State: Send>(states: &mut [State], work: impl Fn(&mut State) + Sync) {
    let Some((own, others)) = states.split_first_mut() else { return };
    std::thread::scope(|scope| {
        for state in others {
            // If the system has no more threads to give, the others do the work.
            if std::thread::Builder::new().spawn_scoped(scope, || work(state)).is_err() {
                break;
            }
        }
        work(own);
    });
}

fn next_job<Jobs: Iterator>(queue: &Mutex<Jobs>) -> Option<Jobs::Item> {
    queue.lock().ok()?.next()
}

/// Calls `fill(number, row)` for each row of `width` items, on at most `threads` threads. With
/// `None` it uses all cores, if the first rows show that the work is worth it.
pub fn fill_rows<T: Send>(
    table: &mut [T],
    width: usize,
    threads: Option<usize>,
    fill: impl Fn(usize, &mut [T]) + Sync,
) {
    let fill_all = |first: usize, rows: &mut [T]| {
        (first..).zip(rows.chunks_mut(width)).for_each(|(number, row)| fill(number, row))
    };
    let (tried, rest) = table.split_at_mut(table.len().min(width * FIRST_ROWS));
    let began = Instant::now();
    fill_all(0, tried);
    let is_long =
        began.elapsed().mul_f64((rest.len() / width) as f64 / FIRST_ROWS as f64) > WORTH_SHARING;
    let all_cores = || if is_long { cores() } else { 1 };
    let chunks = rest.chunks_mut(width * ROWS_PER_TURN);
    let threads =
        if chunks.len() > 1 { threads.unwrap_or_else(all_cores).min(chunks.len()) } else { 1 };
    let queue = Mutex::new((FIRST_ROWS..).step_by(ROWS_PER_TURN).zip(chunks));
    on_threads(&mut vec![(); threads], |()| {
        while let Some((first, chunk)) = next_job(&queue) {
            fill_all(first, chunk);
        }
    });
}

/// Does each job, on at most `threads` threads.
pub fn for_each_job<Job>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) + Sync,
) {
    let threads = threads.min(jobs.len());
    let queue = Mutex::new(jobs);
    on_threads(&mut vec![(); threads], |()| {
        while let Some(job) = next_job(&queue) {
            work(job);
        }
    });
}

/// Sets each item to `work(state, index)`, on a thread for each of the states.
pub fn share_out<State: Send, T: Send>(
    states: &mut [State],
    items: &mut [T],
    work: impl Fn(&mut State, usize) -> T + Sync,
) {
    let threads = states.len().min(items.len());
    let queue = Mutex::new(items.iter_mut().enumerate());
    on_threads(&mut states[..threads], |state| {
        while let Some((index, item)) = next_job(&queue) {
            *item = work(state, index);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_gets_its_own_number() {
        for (rows, threads) in [(0, 4), (1, 4), (1000, 1), (1000, 7)] {
            let mut table = vec![0; rows * 2];
            fill_rows(&mut table, 2, Some(threads), |number, row| row.fill(number + 1));
            assert!(table.iter().enumerate().all(|(index, &value)| value == index / 2 + 1));
        }
    }
}
