//! Filling the rows of a table on several threads.
//!
//! The threads live for one call. A pool would be lost in a forked child process.

use std::sync::Mutex;

/// Rows that a thread takes at a time: few enough to share the work out evenly.
const ROWS_PER_TURN: usize = 32;

/// Calls `fill(number, row)` for each row of `width` items, on at most `threads` threads.
pub fn fill_rows<T: Send>(
    table: &mut [T],
    width: usize,
    threads: usize,
    fill: impl Fn(usize, &mut [T]) + Sync,
) {
    let chunks = table.chunks_mut(width * ROWS_PER_TURN);
    let helpers = threads.min(chunks.len()).saturating_sub(1);
    let queue = Mutex::new(chunks.enumerate());
    let work = || {
        while let Some((turn, chunk)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            for (offset, row) in chunk.chunks_mut(width).enumerate() {
                fill(turn * ROWS_PER_TURN + offset, row);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system has no more threads to give, the others do the work.
            if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_gets_its_own_number() {
        for (rows, threads) in [(0, 4), (1, 4), (1000, 1), (1000, 7)] {
            let mut table = vec![0; rows * 2];
            fill_rows(&mut table, 2, threads, |number, row| row.fill(number + 1));
            assert!(table.iter().enumerate().all(|(index, &value)| value == index / 2 + 1));
        }
    }
}
