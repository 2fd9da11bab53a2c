//! One game at a time as numbers.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::{PerGame, either, not_bool};
use crate::bindings::args::{self, Any, plain_arguments};
use crate::bindings::errors::rules_error;
use crate::bindings::{carcassonne, tsuro};
use crate::carcassonne::{Action, Players, Rules, Setup};
use crate::learning::{self, Carcassonne, Encoding, Observed, Tsuro};
use crate::tsuro::{SeatedGame, Tile, player_count};

plain_arguments! {
    Window(usize) = |value| args::int_within(value, "window", 3, Carcassonne::MAX_WINDOW as i64)? as usize;
    Placed(i64) = |value| args::int(not_bool(value, "placed")?, "placed")?;
}

/// Between an encoding's positions and moves, and Python's.
trait Bridge: Encoding {
    fn position(&self, game: &Any<'_>) -> PyResult<Self::Position>;

    /// Raises IllegalMoveError as the game would.
    fn read_move(game: &Any<'_>, given: &Any<'_>) -> PyResult<Self::Move>;

    fn write_move<'py>(
        py: Python<'py>,
        position: &Self::Position,
        chosen: Self::Move,
    ) -> PyResult<Any<'py>>;
}

fn check_fit(fits: bool) -> PyResult<()> {
    fits.then_some(())
        .ok_or_else(|| rules_error("the game has other rules or players than its encoding"))
}

impl Bridge for Carcassonne {
    fn position(&self, game: &Any<'_>) -> PyResult<Observed> {
        let position = game.cast::<carcassonne::PyGame>()?.get().0.read().position().clone();
        check_fit(position.players() == self.seats() && position.map().rules() == self.rules())?;
        Ok(self.observed(position))
    }

    fn read_move(game: &Any<'_>, given: &Any<'_>) -> PyResult<Action> {
        let chosen = given.extract()?;
        Ok(game.cast::<carcassonne::PyGame>()?.get().0.read().position().check(chosen)?)
    }

    fn write_move<'py>(py: Python<'py>, observed: &Observed, chosen: Action) -> PyResult<Any<'py>> {
        observed.position().spell(chosen).into_bound_py_any(py)
    }
}

impl Bridge for Tsuro {
    fn position(&self, game: &Any<'_>) -> PyResult<SeatedGame> {
        let position = game.cast::<tsuro::PyGame>()?.get().0.read().seated().clone();
        check_fit(position.seat_count() == self.seats())?;
        Ok(position)
    }

    fn read_move(game: &Any<'_>, given: &Any<'_>) -> PyResult<Tile> {
        let chosen = given.extract()?;
        game.cast::<tsuro::PyGame>()?.get().0.read().check(chosen)?;
        Ok(chosen)
    }

    fn write_move<'py>(py: Python<'py>, _: &SeatedGame, chosen: Tile) -> PyResult<Any<'py>> {
        chosen.into_bound_py_any(py)
    }
}

/// A game's position, and the first step of its turn if that is taken.
fn state<E: Bridge>(
    encoding: &E,
    game: &Any<'_>,
    placed: Option<Placed>,
) -> PyResult<(E::Position, Option<E::Move>)> {
    let position = encoding.position(game)?;
    let placed = placed.map(|action| learning::place(encoding, &position, action.0)).transpose()?;
    Ok((position, placed))
}

fn encode<E: Bridge>(encoding: &E, game: &Any<'_>, given: &Any<'_>) -> PyResult<Vec<usize>> {
    Ok(learning::encode(encoding, &encoding.position(game)?, E::read_move(game, given)?)?)
}

fn decode<'py, E: Bridge>(encoding: &E, game: &Any<'py>, actions: &[i64]) -> PyResult<Any<'py>> {
    let position = encoding.position(game)?;
    E::write_move(game.py(), &position, learning::decode(encoding, &position, actions)?)
}

/// The encoding of Carcassonne under some rules, or with None for them of Tsuro.
#[pyclass(module = "tilerules._native", frozen)]
pub struct Encoder(pub(super) PerGame<Carcassonne, Tsuro>);

#[pymethods]
impl Encoder {
    #[new]
    fn new(
        #[pyo3(from_py_with = args::players)] players: i64,
        rules: Option<Rules>,
        window: Option<Window>,
    ) -> PyResult<Self> {
        Ok(Self(match rules {
            Some(rules) => {
                let setup = Setup::new(Players::Count(players), rules)?;
                PerGame::Carcassonne(Carcassonne::new(setup, window.map(|window| window.0)))
            }
            None => PerGame::Tsuro(Tsuro::new(player_count(players)?)),
        }))
    }

    /// The name and shape of each section of an observation.
    fn layout(&self) -> Vec<(&'static str, Vec<usize>)> {
        either!(&self.0, |encoding| encoding.layout().sections.clone())
    }

    /// The names of the planes of the first section.
    fn planes(&self) -> Vec<String> {
        either!(&self.0, |encoding| encoding.planes())
    }

    /// How many actions there are.
    fn action_count(&self) -> usize {
        either!(&self.0, |encoding| encoding.action_count())
    }

    /// What a seat sees.
    fn observe<'py>(
        &self,
        game: &Any<'py>,
        placed: Option<Placed>,
        seat: &Any<'_>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        either!(&self.0, |encoding| {
            let (position, placed) = state(encoding, game, placed)?;
            let seat =
                args::int_within(not_bool(seat, "seat")?, "seat", 0, encoding.seats() as i64 - 1)?
                    as usize;
            PyByteArray::new_with(game.py(), encoding.layout().size(), |row| {
                Ok(learning::observe(encoding, position, placed, seat, row)?)
            })
        })
    }

    /// The legal actions.
    fn legal(&self, game: &Any<'_>, placed: Option<Placed>) -> PyResult<Vec<usize>> {
        either!(&self.0, |encoding| {
            let (position, placed) = state(encoding, game, placed)?;
            Ok(learning::legal(encoding, &position, placed)?.iter().map(|one| one.0).collect())
        })
    }

    /// The actions that make a move.
    fn encode(&self, game: &Any<'_>, r#move: &Any<'_>) -> PyResult<Vec<usize>> {
        either!(&self.0, |encoding| encode(encoding, game, r#move))
    }

    /// The move that some actions make.
    fn decode<'py>(&self, game: &Any<'py>, actions: &Any<'_>) -> PyResult<Any<'py>> {
        let read = |action: &Any<'_>| args::int(not_bool(action, "an action")?, "an action");
        let actions = args::each(actions, "actions", read)?;
        either!(&self.0, |encoding| decode(encoding, game, &actions))
    }
}
