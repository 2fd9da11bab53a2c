//! The games of a `Batch`. Their work is done without the GIL.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::encoder::Encoder;
use super::lending::{Lender, Loan};
use super::{PerGame, either, not_bool};
use crate::bindings::args::{self, Any, plain_arguments};
use crate::bindings::errors::rules_error;
use crate::bindings::shared::Shared;
use crate::bindings::simulation::Threads;
use crate::bindings::{carcassonne, tsuro};
use crate::learning::{Batch, Carcassonne, Encoding, Outcome, Tsuro};

const MAX_SIZE: i64 = 1_000_000;
/// Of one step's observations.
const MAX_BYTES: usize = 1 << 31;

plain_arguments! {
    Size(u32) = |value| args::int_within(not_bool(value, "size")?, "size", 1, MAX_SIZE)? as u32;
    ReadOnly(bool) = |value| args::flag(value, "read_only")?;
}

type Bytes<'py> = Bound<'py, PyByteArray>;

/// The rewards as float32, whether each game is done, and each truncated row with its cause.
type Stepped<'py> = (Bytes<'py>, Bytes<'py>, Vec<(usize, String)>);

fn step<'py, E: Encoding + Send>(
    py: Python<'py>,
    batch: &mut Batch<E>,
    actions: &[i64],
) -> PyResult<Stepped<'py>> {
    if actions.len() != batch.size() {
        let (size, given) = (batch.size(), actions.len());
        return Err(rules_error(format!("a batch of {size} takes as many actions, not {given}")));
    }
    py.detach(|| batch.step(actions))?;
    let seats = batch.encoding().seats();
    let (mut rewards, mut done, mut truncated) =
        (vec![[0; 4]; batch.size() * seats], Vec::new(), Vec::new());
    for (row, outcome) in batch.outcomes().enumerate() {
        done.push(u8::from(*outcome != Outcome::GoesOn));
        match outcome {
            Outcome::GoesOn => {}
            Outcome::Over(shares) => (rewards[row * seats..].iter_mut().zip(shares))
                .for_each(|(reward, &share)| *reward = (share as f32).to_ne_bytes()),
            Outcome::Truncated(cause) => truncated.push((row, cause.to_string())),
        }
    }
    Ok((PyByteArray::new(py, rewards.as_flattened()), PyByteArray::new(py, &done), truncated))
}

fn pick<E: Encoding>(batch: &Batch<E>, row: usize, last: bool) -> Option<E::Game> {
    match (row < batch.size(), last) {
        (false, _) => None,
        (true, false) => Some(batch.game(row)),
        (true, true) => batch.last_game(row),
    }
}

/// Games of one encoding that step together.
#[pyclass(module = "tilerules._native", frozen)]
pub struct Rows {
    games: Shared<PerGame<Batch<Carcassonne>, Batch<Tsuro>>>,
    observations: Lender,
    masks: Lender,
}

#[pymethods]
impl Rows {
    #[new]
    fn new(
        py: Python<'_>,
        encoder: &Encoder,
        size: Size,
        seed: &Any<'_>,
        threads: &Any<'_>,
        read_only: ReadOnly,
    ) -> PyResult<Self> {
        let seed = args::seed(not_bool(seed, "seed")?)?;
        let threads: Threads = not_bool(threads, "threads")?.extract()?;
        let (width, actions) =
            either!(&encoder.0, |encoding| (encoding.layout().size(), encoding.action_count()));
        let most = MAX_BYTES / width;
        if size.0 as usize > most {
            return Err(rules_error(format!(
                "size must be at most {most} here, for a step's observations to fit in 2 GiB"
            )));
        }
        let batch = py.detach(|| match encoder.0.clone() {
            PerGame::Carcassonne(own) => {
                Batch::new(own, size.0, seed, threads.0).map(PerGame::Carcassonne)
            }
            PerGame::Tsuro(own) => Batch::new(own, size.0, seed, threads.0).map(PerGame::Tsuro),
        });
        Ok(Self {
            games: Shared::new(batch?),
            observations: Lender::new(size.0 as usize, width, "|u1", read_only.0),
            masks: Lender::new(size.0 as usize, actions, "|b1", read_only.0),
        })
    }

    /// Takes int64 actions. Gives float32 rewards, done flags, and each truncated row with its cause.
    fn step<'py>(&self, py: Python<'py>, actions: &[u8]) -> PyResult<Stepped<'py>> {
        let actions: Vec<i64> =
            actions.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect();
        either!(&mut *self.games.write(), |batch| step(py, batch, &actions))
    }

    /// What each mover sees, for `numpy.asarray`.
    fn observations(&self, py: Python<'_>) -> PyResult<Loan> {
        either!(&*self.games.read(), |batch| self
            .observations
            .lend(py, |table| batch.observe(table)))
    }

    /// A flag for each action of each row, for `numpy.asarray`.
    fn masks(&self, py: Python<'_>) -> PyResult<Loan> {
        either!(&*self.games.read(), |batch| self.masks.lend(py, |table| batch.mask(table)))
    }

    /// Each row's seat to move.
    fn to_move(&self) -> Vec<u8> {
        either!(&*self.games.read(), |batch| batch.to_move().map(|seat| seat as u8).collect())
    }

    /// A row's game, or the one that ended there last. None if there is none.
    fn game<'py>(&self, py: Python<'py>, row: usize, last: bool) -> PyResult<Any<'py>> {
        match &*self.games.read() {
            PerGame::Carcassonne(batch) => {
                pick(batch, row, last).map(carcassonne::PyGame::from).into_bound_py_any(py)
            }
            PerGame::Tsuro(batch) => {
                pick(batch, row, last).map(tsuro::PyGame::from).into_bound_py_any(py)
            }
        }
    }
}
