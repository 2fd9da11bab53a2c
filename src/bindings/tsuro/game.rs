//! Tsuro's `Game`.

use pyo3::prelude::*;
use pyo3::types::PyType;

use super::board::{BoardRef, PyBoard, Starts, check_viewer};
use super::player::{Eliminated, Players};
use super::simulate::winner_table;
use super::tile::Pile;
use crate::Random;
use crate::bindings::analysis::read_verdicts;
use crate::bindings::args::{self, Any, Document, Index, Seed, Size, pixels};
use crate::bindings::errors::wrong_type;
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::{self, picture, record};
use crate::bindings::shared::Shared;
use crate::bindings::simulation::{Games, Progress, Run, Threads};
use crate::render::image;
use crate::render::tsuro::{game_svg, game_text, replay, text_with_hands};
use crate::tsuro::{Color, Game, Player, Table, Tile, Turn, player_count};
use crate::words::{counted, quoted};

/// A whole game for 2 to 8 players, given as a count or a list of colours.
///
/// `starts` is `{color: (x, y, port)}`, and `pile` is all 35 tiles before dealing. What is not
/// given is picked at random, the same way each time for the same `seed`.
#[pyclass(name = "Game", module = "tilerules.tsuro", frozen)]
pub struct PyGame(pub Shared<Game>);

impl From<Game> for PyGame {
    fn from(game: Game) -> Self {
        Self(Shared::new(game))
    }
}

fn read_colors(value: &Any<'_>) -> PyResult<Vec<Color>> {
    match args::players(value) {
        Ok(count) => Ok(Color::usual(player_count(count)?)),
        Err(_) if value.try_iter().is_ok() => args::each(value, "players", |color| color.extract()),
        Err(_) => Err(wrong_type("players", "a count or a list of colours", value)),
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (players=Color::usual(2), *, seed=None, starts=None, pile=None),
        text_signature = "(players=2, *, seed=None, starts=None, pile=None)"
    )]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = read_colors)] players: Vec<Color>,
        seed: Option<Seed>,
        starts: Option<Starts>,
        pile: Option<Pile>,
    ) -> PyResult<Self> {
        let (starts, pile) = (starts.map(|starts| starts.0), pile.map(|pile| pile.0));
        let mut random = args::random(py, seed)?;
        Ok(Game::new(players, starts.as_deref(), pile.as_deref(), &mut random)?.into())
    }

    /// A game that goes on from the first four results of `play_a_turn`, or from a state like them.
    ///
    /// It needs all 35 tiles. With None as the pile, those that are missing are shuffled, by `seed`
    /// if given, and dealt to the short hands and then to the pile.
    #[staticmethod]
    #[pyo3(signature = (pile, players, eliminated, board, *, seed=None))]
    fn from_position(
        py: Python<'_>,
        pile: Option<Pile>,
        players: Players,
        eliminated: Eliminated,
        board: BoardRef<'_>,
        seed: Option<Seed>,
    ) -> PyResult<Self> {
        let (is_whole, pile) = (pile.is_some(), pile.map(|pile| pile.0.into()).unwrap_or_default());
        let mut table =
            Table { pile, players: players.0, eliminated: eliminated.0, board: board.0.clone() };
        if !is_whole {
            table.deal_the_rest(&mut args::random(py, seed)?)?;
        }
        Ok(Game::from_position(&table)?.into())
    }

    /// The finished game behind row `index` of `simulate` with the same arguments.
    #[staticmethod]
    #[pyo3(signature = (index, players=2, *, seed=0))]
    fn simulated(
        index: Index,
        #[pyo3(from_py_with = args::players)] players: i64,
        #[pyo3(from_py_with = args::seed)] seed: u64,
    ) -> PyResult<Self> {
        Ok(Game::simulated(player_count(players)?, &mut Random::new(seed, index.0)).into())
    }

    /// Every colour in seat order, which is the order of the columns of `playouts`.
    #[getter]
    fn colors(&self) -> Vec<String> {
        self.0.read().colors().iter().map(Color::to_string).collect()
    }

    /// The tiles to be drawn, the next one first.
    #[getter]
    fn pile(&self) -> Vec<Tile> {
        self.0.read().pile()
    }

    /// The players in play; the first is to move.
    #[getter]
    fn players(&self) -> Vec<Player> {
        self.0.read().players()
    }

    /// The players who are out, in the order in which they went.
    #[getter]
    fn eliminated(&self) -> Vec<Player> {
        self.0.read().eliminated()
    }

    /// The tiles and pawns.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.read().board())
    }

    /// The players who have won; empty until the end.
    #[getter]
    fn winners(&self) -> Vec<Player> {
        self.0.read().winners()
    }

    /// The Player to move; None once the game is over.
    #[getter]
    fn current_player(&self) -> Option<Player> {
        self.0.read().current_player()
    }

    /// Whether the game has winners.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.read().is_over()
    }

    /// The turns played, each with `color`, `tile` and `eliminated` (colours).
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let entry = |turn: Turn| {
            let out: Vec<&str> = turn.eliminated.iter().map(Color::name).collect();
            record(py, |package| &package.tsuro_turn, (turn.color.name(), turn.tile, out))
        };
        let history = self.0.read().history();
        history.into_iter().map(entry).collect()
    }

    /// Every tile and rotation that the mover may place, in a stable order. Rotations that look
    /// alike are listed once.
    fn legal_moves(&self) -> Vec<Tile> {
        self.0.read().seated().legal_moves()
    }

    /// Whether `play` would take the tile as it lies.
    fn is_legal(&self, tile: Tile) -> bool {
        self.0.read().check(tile).is_ok()
    }

    /// Plays a whole turn, or raises IllegalMoveError and changes nothing.
    fn play(&self, tile: Tile) -> PyResult<()> {
        Ok(self.0.write().play(tile)?)
    }

    /// Takes back the last move and returns its tile.
    fn undo(&self) -> PyResult<Tile> {
        Ok(self.0.write().undo()?)
    }

    /// Makes this tile the next to be drawn, by moving it to the top of the pile.
    ///
    /// Any rotation names it. Raises RulesError if it is not in the pile.
    fn set_next_draw(&self, tile: Tile) -> PyResult<()> {
        Ok(self.0.write().set_next_draw(tile)?)
    }

    /// How many seats there are.
    #[getter]
    fn seats(&self) -> usize {
        self.0.read().colors().len()
    }

    /// The seat that is to move; None once the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.read().seated().to_move()
    }

    /// Each seat's share of the win, in equal parts for a tie; None until the game is over.
    #[getter]
    fn results(&self) -> Option<Vec<f64>> {
        let game = self.0.read();
        game.is_over().then(|| {
            crate::shares(game.colors().len(), &game.seated().winning_seats().collect::<Vec<_>>())
        })
    }

    /// The move as `legal_moves` lists it. Raises IllegalMoveError if it is not legal.
    fn canonical(&self, r#move: Tile) -> PyResult<Tile> {
        Ok(self.0.read().check(r#move).map(|()| r#move)?)
    }

    /// A number that stands for the position, to use as a key in a dict or a set.
    ///
    /// It has 64 bits, and is the same however the position was reached. The hidden order of the
    /// tiles still to be drawn does not count.
    fn key(&self) -> u64 {
        self.0.read().key()
    }

    /// A copy in which all that the mover cannot see is reshuffled, the same way for the same `seed`.
    #[pyo3(signature = (seed=None))]
    fn determinized(&self, py: Python<'_>, seed: Option<Seed>) -> PyResult<Self> {
        let mut random = args::random(py, seed)?;
        Ok(self.0.read().determinized(&mut random).into())
    }

    /// Plays on at random `n` times, reshuffling the pile and the other hands each time, and
    /// returns who won as `simulate` does. With `first`, each playout begins with that tile.
    #[pyo3(signature = (n, *, seed=0, threads=None, first=None, progress=None))]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        n: Games,
        #[pyo3(from_py_with = args::seed)] seed: u64,
        threads: Option<Threads>,
        first: Option<Tile>,
        progress: Option<Progress>,
    ) -> PyResult<Any<'py>> {
        let game = self.0.copy();
        first.map(|first| game.check(first)).transpose()?;
        let run = Run::new(n, seed, 0, threads, progress)?;
        winner_table(py, &run, game.colors().len(), |random| game.seated().playout(first, random))
    }

    /// The set-up and moves as readable JSON.
    fn to_json(&self) -> String {
        self.0.read().to_json()
    }

    /// Loads a saved game, checking every move. Raises FormatError at the first fault.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: Document) -> PyResult<Self> {
        Ok(Game::from_json(&text.0)?.into())
    }

    /// A picture of the board, the hands and the dragon, `size` pixels a tile. `viewer` is the colour
    /// of a player, who sees only the backs of the others' tiles.
    #[pyo3(signature = (*, viewer=None, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        viewer: Option<Color>,
        size: Option<Size>,
    ) -> PyResult<Any<'py>> {
        let game = self.0.copy();
        check_viewer(viewer.as_ref(), game.colors())?;
        picture(py, game_svg(&game, viewer.as_ref(), pixels(size)))
    }

    /// What `print` shows, and then the hands: all of them, or only that of the colour `viewer`.
    #[pyo3(signature = (*, viewer=None))]
    fn to_text(&self, viewer: Option<Color>) -> PyResult<String> {
        let game = self.0.read();
        check_viewer(viewer.as_ref(), game.colors())?;
        Ok(text_with_hands(&game, viewer.as_ref()))
    }

    /// The game so far as self-contained HTML, with a slider to step through it.
    ///
    /// With `analysis`, the list that `bots.analyze` gives for its turns, costly moves are marked.
    #[pyo3(signature = (analysis=None))]
    fn replay<'py>(&self, py: Python<'py>, analysis: Option<&Any<'_>>) -> PyResult<Any<'py>> {
        let game = self.0.copy();
        let (steps, moves) = (game.steps(), game.moves());
        let verdicts = read_verdicts(analysis, &moves, |turn, best| {
            let mover = steps[turn].current_player().filter(|_| steps[turn].check(best).is_ok())?;
            game.colors().iter().position(|color| *color == mover.color)
        })?;
        plain::replay(py, &replay(&game, &verdicts))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        game_svg(&self.0.read(), None, None)
    }

    fn __str__(&self) -> String {
        game_text(&self.0.read())
    }

    fn __repr__(&self) -> String {
        let game = self.0.read();
        let to_move = |mover: Player| format!("{} to move", quoted(mover.color.name()));
        let state = game.current_player().map_or("over".to_owned(), to_move);
        let (turns, playing) = (counted(game.moves().len(), "turn"), game.players().len());
        format!("<Tsuro Game: {turns}, {playing} of {} in play, {state}>", game.colors().len())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.copy() == *other.0.read()
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        self.0.copy().into()
    }

    fn __copy__(&self) -> Self {
        self.0.copy().into()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Any<'_>) -> Self {
        self.0.copy().into()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, Some("from_json"), (self.to_json(),))
    }
}
