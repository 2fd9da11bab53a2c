//! The work of `tilerules.bots`, for either game.

use std::num::NonZeroU16;
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::args::{Any, Seed, argument};
use super::errors::wrong_type;
use super::interrupts::interruptibly;
use crate::key::Key;
use crate::search::{self, Budget, Node, Settings};
use crate::{Random, carcassonne, render, tsuro};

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

    fn reason(&self, moves: [<Self::Node as Node>::Move; 2]) -> String;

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

    fn reason(&self, [worse, better]: [carcassonne::Action; 2]) -> String {
        let numbered =
            || (0..self.position().players()).map(|seat| format!("player {seat}")).collect();
        let names: Vec<_> = self.setup().players().names().map_or_else(numbered, <[_]>::to_vec);
        search::carcassonne::reason(self.position(), worse, better, &names)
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
        let tile = value.extract()?;
        Ok(self.check(tile).map(|()| tile)?)
    }

    fn show_move<'py>(&self, py: Python<'py>, chosen: tsuro::Tile) -> PyResult<Any<'py>> {
        chosen.into_bound_py_any(py)
    }

    fn reason(&self, [worse, better]: [tsuro::Tile; 2]) -> String {
        let names: Vec<_> = self.colors().iter().map(ToString::to_string).collect();
        search::tsuro::reason(self.seated(), worse, better, &names)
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

/// A move, its value, its chance to win, the standard error of its loss, its samples, and whether
/// it is exact.
type Rated<'py> = (Any<'py>, f64, f64, f64, usize, bool);

/// `(move, value, chance, error, samples, exact)` for every legal move, the best first. `kept` is
/// tried to the end. The package has checked the numbers.
#[pyfunction]
fn search_moves<'py>(
    py: Python<'py>,
    game: AnyGame,
    seconds: Option<f64>,
    iterations: Option<u32>,
    seed: Seed,
    threads: NonZeroU16,
    kept: Option<&Any<'_>>,
) -> PyResult<Vec<Rated<'py>>> {
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let (budget, threads) =
        (Budget { time, iterations: iterations.map(u64::from) }, threads.get().into());
    either!(game, |game| {
        let kept = kept.map(|kept| game.read_move(kept)).transpose()?;
        let settings = Settings { budget, seed: game.seed(seed), threads, kept };
        let ratings =
            interruptibly(py, time, |clock| search::search(game.node(), settings, clock))?;
        let rated = |search::Rating { chosen, worth, error, samples, is_exact }| {
            Ok((game.show_move(py, chosen)?, worth.value, worth.chance, error, samples, is_exact))
        };
        ratings.into_iter().map(rated).collect()
    })
}

/// For each of the `worse` moves and each deal in a range, the value and the share of the win that
/// `better` gains over it when the game is played out greedily.
#[pyfunction]
fn play_out(
    py: Python<'_>,
    game: AnyGame,
    worse: Vec<Any<'_>>,
    better: &Any<'_>,
    deals: (u64, u64),
    seed: Seed,
    threads: NonZeroU16,
) -> PyResult<Vec<Vec<(f64, f64)>>> {
    either!(game, |game| {
        let moves = [better].into_iter().chain(&worse).map(|one| game.read_move(one));
        // The search chose `better` on the deals of the seed itself, so these are others.
        let (moves, deals) =
            (moves.collect::<PyResult<Vec<_>>>()?, (!game.seed(seed), deals.0..deals.1));
        let results = interruptibly(py, None, |clock| {
            search::play_out(&game.node(), &moves, deals.clone(), threads.get().into(), clock)
        })?;
        let gains = |index: usize| {
            let gains = results.iter().map(|deal| deal[0] - deal[index]);
            gains.map(|gain| (gain.value, gain.chance)).collect()
        };
        Ok((1..moves.len()).map(gains).collect())
    })
}

/// A sentence on what `better` does that `worse` does not; empty if nothing shows at once.
#[pyfunction]
fn reason_for(game: AnyGame, worse: &Any<'_>, better: &Any<'_>) -> PyResult<String> {
    either!(game, |game| Ok(game.reason([game.read_move(worse)?, game.read_move(better)?])))
}

/// A move of the player whose turn it is, in words. Whether it is legal is not checked.
#[pyfunction]
fn move_words(game: AnyGame, chosen: &Any<'_>) -> PyResult<String> {
    Ok(match game {
        AnyGame::Carcassonne(game) => {
            render::carcassonne::move_in_words(chosen.extract()?, game.position().current_tile())
        }
        AnyGame::Tsuro(game) => render::tsuro::move_in_words(&game, chosen.extract()?),
    })
}

/// How many threads this process can run at once.
#[pyfunction]
fn cores() -> usize {
    crate::parallel::cores().min(1024)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    super::analysis::register(module)?;
    module.add("CHANCE_A_POINT", search::CHANCE_A_POINT)?;
    module.add_function(wrap_pyfunction!(move_words, module)?)?;
    module.add_function(wrap_pyfunction!(random_move, module)?)?;
    module.add_function(wrap_pyfunction!(greedy_move, module)?)?;
    module.add_function(wrap_pyfunction!(search_moves, module)?)?;
    module.add_function(wrap_pyfunction!(cores, module)?)?;
    module.add_function(wrap_pyfunction!(play_out, module)?)?;
    module.add_function(wrap_pyfunction!(reason_for, module)?)
}
