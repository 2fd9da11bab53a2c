//! Rows of bytes that are nearly all zero, and are written again at each step.

use std::collections::TryReserveError;
use std::ops::Range;

/// The parts of a row outside which it is zero.
pub type Written = Vec<Range<usize>>;

/// A row for each game. It knows what was written, so it need not clear the rest.
pub struct Table {
    bytes: Vec<u8>,
    width: usize,
    written: Vec<Written>,
}

/// Some rows of a [`Table`], for one thread.
pub(super) struct Chunk<'a> {
    bytes: &'a mut [u8],
    width: usize,
    written: &'a mut [Written],
}

impl Table {
    /// # Errors
    /// If there is not enough memory.
    pub fn zeros(rows: usize, width: usize) -> Result<Self, TryReserveError> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(rows * width)?;
        bytes.resize(rows * width, 0);
        Ok(Self { bytes, width, written: vec![Written::new(); rows] })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Since any byte may now change, the next writing clears them all.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        for written in &mut self.written {
            written.clear();
            written.push(0..self.width);
        }
        &mut self.bytes
    }

    pub(super) fn chunks(&mut self, rows: usize) -> impl ExactSizeIterator<Item = Chunk<'_>> {
        let width = self.width;
        let parts = self.bytes.chunks_mut(rows * width).zip(self.written.chunks_mut(rows));
        parts.map(move |(bytes, written)| Chunk { bytes, width, written })
    }
}

impl<'a> Chunk<'a> {
    /// Each row as zeros, with an empty list for what is then written. A row is cleared only when
    /// it is reached, so that it is still in the cache for the writing.
    pub fn cleared_rows(self) -> impl Iterator<Item = (&'a mut [u8], &'a mut Written)> {
        self.bytes.chunks_mut(self.width).zip(self.written).map(|(row, written)| {
            written.drain(..).for_each(|range| row[range].fill(0));
            (row, written)
        })
    }
}
