//! Carcassonne's `Game` and `simulate`.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use super::map::PyMap;
use super::moves::{PyMove, chosen};
use super::names::Names;
use super::rules::{self, PyRules};
use super::{tile, view};
use crate::Random;
use crate::bindings::args::{self, Any};
use crate::bindings::errors::rules_error;
use crate::bindings::plain::{self, Record, Reduced, picture, reduce};
use crate::bindings::simulation::Run;
use crate::carcassonne::{Error, Game, Tile, Turn};
use crate::render::Roster;
use crate::render::carcassonne::{View, game_svg, game_text, replay};
use crate::words::counted;

static TURN: Record = Record::new("CarcassonneTurn");

/// A whole game for 2 to 5 players, numbered from 0, with 7 meeples each.
///
/// `deck` is the letters in drawing order, without the start tile. Without it the box is
/// shuffled, the same way each time for the same `seed`.
#[pyclass(name = "Game", module = "tilerules.carcassonne", eq)]
#[derive(Clone, PartialEq)]
pub struct PyGame(Game);

fn read_deck(deck: &Any<'_>) -> PyResult<Vec<Tile>> {
    if !deck.is_instance_of::<PyString>() {
        return args::each(deck, "deck", tile::tile);
    }
    if deck.len()? > args::MAX_ITEMS {
        return Err(rules_error(
            "the deck is too long: the box has 71 tiles besides the start tile",
        ));
    }
    Ok(Tile::from_letters(args::text(deck, "deck")?)?)
}

fn letters(tiles: &[Tile]) -> Vec<&'static str> {
    tiles.iter().map(|tile| tile.id()).collect()
}

fn score_table<'py>(
    py: Python<'py>,
    run: &Run,
    players: usize,
    play: impl Fn(&mut Random) -> Result<Game, Error> + Sync,
) -> PyResult<Any<'py>> {
    run.table(py, players, "int32", |random, row| {
        let game = play(random)?;
        row.iter_mut().zip(game.scores()).for_each(|(item, score)| *item = score.to_ne_bytes());
        Ok::<_, Error>(())
    })
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (players=2, *, seed=None, deck=None, rules=None))]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = args::players)] players: i64,
        seed: Option<&Any<'_>>,
        deck: Option<&Any<'_>>,
        rules: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let (rules, mut random) = (rules::rules(rules)?, args::random(py, seed)?);
        Ok(Self(match deck {
            Some(deck) => Game::with_deck(players, rules, &read_deck(deck)?)?,
            None => Game::shuffled(players, rules, &mut random)?,
        }))
    }

    /// The finished game behind row `index` of `simulate` with the same arguments.
    #[staticmethod]
    #[pyo3(signature = (index, players=2, *, seed=0, rules=None))]
    fn simulated(
        index: &Any<'_>,
        #[pyo3(from_py_with = args::players)] players: i64,
        #[pyo3(from_py_with = args::seed)] seed: u64,
        rules: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let mut random = Random::new(seed, args::unsigned(index, "index")?);
        Ok(Self(Game::simulated(players, rules::rules(rules)?, &mut random)?))
    }

    /// How many play.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// The rules that it scores by.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.map().rules())
    }

    /// The number of the player to move.
    #[getter]
    fn current_player(&self) -> usize {
        self.0.current_player()
    }

    /// The tile to place, at rotation 0; None once the game is over.
    #[getter]
    fn current_tile(&self) -> Option<Tile> {
        self.0.current_tile()
    }

    /// Each player's supply.
    #[getter]
    fn meeples_left(&self) -> Vec<u32> {
        self.0.meeples_left().iter().map(|&count| count.into()).collect()
    }

    /// `{letter: count}` of the tiles still to be drawn, without the current one.
    #[getter]
    fn tiles_left(&self) -> BTreeMap<&'static str, usize> {
        self.0.tiles_left().into_iter().map(|(tile, count)| (tile.id(), count)).collect()
    }

    /// The letters of all tiles so far that fitted nowhere.
    #[getter]
    fn discarded(&self) -> Vec<&'static str> {
        letters(&self.0.discarded())
    }

    /// Whether the deck has run out.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The players with the most points; empty until the end.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.0.winners()
    }

    /// A copy of the map: changing it does not change the game.
    #[getter]
    fn map(&self, py: Python<'_>) -> PyResult<PyMap> {
        Ok(PyMap { inner: self.0.map().clone(), names: Names::numbered(py, self.0.players())? })
    }

    /// The turns played, each with `player`, `tile`, `move`, `points` and `discarded`.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let record = |turn: Turn| {
            let points: BTreeMap<_, _> =
                turn.points.into_iter().enumerate().filter(|&(_, won)| won > 0).collect();
            TURN.make(
                py,
                (
                    turn.player,
                    turn.tile,
                    PyMove::from(turn.played),
                    points,
                    letters(&turn.discarded),
                ),
            )
        };
        self.0.history().into_iter().map(record).collect()
    }

    /// The totals so far, by player. They include the end scoring once the game is over.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.0.scores().to_vec()
    }

    /// The totals by player if the game ended now.
    fn final_scores(&self) -> Vec<u32> {
        self.0.final_scores()
    }

    /// Each distinct legal move once, in a stable order.
    fn legal_moves(&self) -> Vec<PyMove> {
        self.0.legal_moves().into_iter().map(PyMove::from).collect()
    }

    /// Whether `play` would take the move, in any spelling.
    fn is_legal(&self, r#move: &Any<'_>) -> PyResult<bool> {
        Ok(self.0.is_legal(chosen(r#move)?))
    }

    /// Plays a whole turn, or raises IllegalMoveError and changes nothing.
    fn play(&mut self, r#move: &Any<'_>) -> PyResult<()> {
        Ok(self.0.play(chosen(r#move)?)?)
    }

    /// Takes back the last move and returns it.
    fn undo(&mut self) -> PyResult<PyMove> {
        Ok(self.0.undo()?.into())
    }

    /// Plays on at random `n` times, reshuffling the unseen tiles each time, and returns the
    /// final scores as `simulate` does. With `first`, each playout begins with that move.
    #[pyo3(signature = (n, *, seed=0, threads=None, first=None, progress=None))]
    fn playouts<'py>(
        slf: &Bound<'py, Self>,
        n: &Any<'_>,
        #[pyo3(from_py_with = args::seed)] seed: u64,
        threads: Option<&Any<'_>>,
        first: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> PyResult<Any<'py>> {
        // A copy, so that other threads can use the game meanwhile.
        let (game, first) = (slf.try_borrow()?.0.clone(), first.map(chosen).transpose()?);
        if let Some(first) = first {
            game.clone().play(first)?;
        }
        let run = Run::new(n, seed, 0, threads, progress)?;
        score_table(slf.py(), &run, game.players(), |random| game.playout(first, random))
    }

    /// The set-up and moves as readable JSON.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Loads a saved game, checking every move. Raises FormatError at the first fault.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Any<'_>) -> PyResult<Self> {
        Ok(Self(Game::from_json(&args::document(text)?)?))
    }

    /// A picture of the map and the scores. `placements=True` marks where the current tile fits;
    /// the other arguments are as for `CarcassonneMap.to_svg`.
    #[pyo3(signature = (highlight=None, *, placements=false, window=None, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        highlight: Option<&Any<'_>>,
        #[pyo3(from_py_with = args::show_placements)] placements: bool,
        window: Option<&Any<'_>>,
        size: Option<&Any<'_>>,
    ) -> PyResult<Any<'py>> {
        let mut names = Names::numbered(py, self.0.players())?;
        let mut view = view::view(highlight, window, size, &mut names)?;
        view.placements = self.0.current_tile().filter(|_| placements);
        picture(py, game_svg(&self.0, &names.roster(py), &view))
    }

    /// The game so far as self-contained HTML, with a slider to step through it.
    fn replay<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        plain::replay(py, &replay(&self.0))
    }

    fn _repr_svg_(&self) -> String {
        game_svg(&self.0, &Roster::numbered(self.0.players()), &View::default())
    }

    fn __str__(&self) -> String {
        game_text(&self.0)
    }

    fn __repr__(&self) -> String {
        let state = if self.0.is_over() {
            "over".to_owned()
        } else {
            format!("player {} to move", self.0.current_player())
        };
        format!(
            "<Carcassonne Game: {}, scores {:?}, {state}>",
            counted(self.0.turns_played(), "turn"),
            self.0.scores()
        )
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Any<'_>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, Some("from_json"), (self.0.to_json(),))
    }
}

/// The work of `tilerules.carcassonne.simulate`.
#[pyfunction]
pub fn simulate_carcassonne<'py>(
    games: &Any<'py>,
    #[pyo3(from_py_with = args::players)] players: i64,
    #[pyo3(from_py_with = args::seed)] seed: u64,
    #[pyo3(from_py_with = args::start)] start: u64,
    rules: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> PyResult<Any<'py>> {
    let (run, rules) = (Run::new(games, seed, start, threads, progress)?, rules::rules(rules)?);
    score_table(games.py(), &run, Game::player_count(players)?, |random| {
        Game::simulated(players, rules, random)
    })
}
