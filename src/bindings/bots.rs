//! The work of `tilerules.bots`, for either game.

use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::args::{Any, Seed, argument};
use super::errors::{rules_error, wrong_type};
use crate::key::Key;
use crate::search::{self, Budget, Networks, Node, Search};
use crate::{Random, carcassonne, tsuro};

/// Python sees Ctrl-C this often.
const SLICE: Duration = Duration::from_millis(50);

/// A copy of a game that is not over.
enum AnyGame {
    Carcassonne(Box<carcassonne::Game>),
    Tsuro(Box<tsuro::Game>),
}

argument!(AnyGame, |value| {
    if let Ok(game) = value.cast::<super::carcassonne::PyGame>() {
        let game = game.get().0.copy();
        game.position().to_move().ok_or(carcassonne::Error::GameOver)?;
        Ok(Self::Carcassonne(game.into()))
    } else if let Ok(game) = value.cast::<super::tsuro::PyGame>() {
        let game = game.get().0.copy();
        game.seated().to_move().ok_or(tsuro::Error::GameOver)?;
        Ok(Self::Tsuro(game.into()))
    } else {
        Err(wrong_type("game", "a Game of Carcassonne or Tsuro", value))
    }
});

/// What the bots need of a game, besides its node.
trait Playable {
    type Node: Node;

    fn node(&self) -> Self::Node;

    /// Differs from position to position, and tells nothing that is hidden.
    fn seen(&self) -> u64;

    fn read_move(&self, value: &Any<'_>) -> PyResult<<Self::Node as Node>::Move>;

    fn show_move<'py>(
        &self,
        py: Python<'py>,
        chosen: <Self::Node as Node>::Move,
    ) -> PyResult<Any<'py>>;

    fn seed(&self, seed: Seed) -> u64 {
        Key(seed.0).with(0).with(self.seen()).0
    }
}

impl Playable for carcassonne::Game {
    type Node = search::carcassonne::SearchNode;

    fn node(&self) -> Self::Node {
        Self::Node::new(self.position())
    }

    fn seen(&self) -> u64 {
        self.key()
    }

    fn read_move(&self, value: &Any<'_>) -> PyResult<carcassonne::Action> {
        Ok(self.position().check(value.extract()?)?)
    }

    fn show_move<'py>(&self, py: Python<'py>, chosen: carcassonne::Action) -> PyResult<Any<'py>> {
        self.position().spell(chosen).into_bound_py_any(py)
    }
}

impl Playable for tsuro::Game {
    type Node = search::tsuro::SearchNode;

    fn node(&self) -> Self::Node {
        Self::Node::new(self.seated())
    }

    fn seen(&self) -> u64 {
        self.seen_key()
    }

    fn read_move(&self, value: &Any<'_>) -> PyResult<tsuro::Tile> {
        value.extract()
    }

    fn show_move<'py>(&self, py: Python<'py>, chosen: tsuro::Tile) -> PyResult<Any<'py>> {
        chosen.into_bound_py_any(py)
    }
}

/// Runs the same code on whichever game it is.
macro_rules! either {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            AnyGame::Carcassonne($game) => $body,
            AnyGame::Tsuro($game) => $body,
        }
    };
}

const HAS_A_MOVE: &str = "a game that is not over has a legal move";

/// Any legal move.
#[pyfunction]
fn random_move(py: Python<'_>, game: AnyGame, seed: Seed) -> PyResult<Any<'_>> {
    either!(game, |game| {
        let chosen = search::random(&game.node(), &mut Random::new(game.seed(seed), 0));
        game.show_move(py, chosen.expect(HAS_A_MOVE))
    })
}

/// The move that looks best at once.
#[pyfunction]
fn greedy_move(py: Python<'_>, game: AnyGame, seed: Seed) -> PyResult<Any<'_>> {
    either!(game, |game| {
        let (node, seed) = (game.node(), game.seed(seed));
        game.show_move(py, py.detach(|| search::greedy(node, seed)).expect(HAS_A_MOVE))
    })
}

/// `(move, value, samples)` for every legal move, the best first. `kept` is tried to the end. The
/// package has checked the numbers.
#[pyfunction]
fn search_moves<'py>(
    py: Python<'py>,
    game: AnyGame,
    seconds: Option<f64>,
    iterations: Option<u32>,
    seed: Seed,
    threads: std::num::NonZeroU16,
    kept: Option<&Any<'_>>,
) -> PyResult<Vec<(Any<'py>, f32, u64)>> {
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let budget = Budget { time, iterations: iterations.map(u64::from) };
    either!(game, |game| {
        let (node, seed, kept) =
            (game.node(), game.seed(seed), kept.map(|kept| game.read_move(kept)).transpose()?);
        let mut search = py.detach(|| Search::new(node, budget, seed, threads.get().into(), kept));
        while !py.detach(|| search.advance(SLICE)) {
            py.check_signals()?;
        }
        search
            .verdicts()
            .into_iter()
            .map(|one| Ok((game.show_move(py, one.chosen)?, one.value, one.samples)))
            .collect()
    })
}

fn teach<N: Node>(
    node: N,
    weights: &str,
    noise: f32,
    seed: u64,
) -> Option<search::self_play::Lesson> {
    Some(search::self_play::play(
        node,
        &Networks::parse(weights, N::networks().count())?,
        noise,
        seed,
    ))
}

/// The rows and the turns of one greedy game under these weights, as float32 bytes, for tuning.
#[pyfunction]
fn self_play<'py>(
    py: Python<'py>,
    game: AnyGame,
    weights: &str,
    noise: f32,
    seed: Seed,
) -> PyResult<(Bound<'py, PyBytes>, Bound<'py, PyBytes>)> {
    let lesson = either!(game, |game| py.detach(|| teach(game.node(), weights, noise, seed.0)));
    let lesson = lesson.ok_or_else(|| rules_error("the weights do not fit the networks"))?;
    let bytes = |numbers: &[f32]| {
        PyBytes::new(py, &numbers.iter().flat_map(|one| one.to_ne_bytes()).collect::<Vec<_>>())
    };
    Ok((bytes(&lesson.rows), bytes(lesson.turns.as_flattened())))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(random_move, module)?)?;
    module.add_function(wrap_pyfunction!(greedy_move, module)?)?;
    module.add_function(wrap_pyfunction!(search_moves, module)?)?;
    module.add_function(wrap_pyfunction!(self_play, module)?)
}
