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

/// A whole game of Tsuro.
///
/// `players` is a count from 2 to 8, or a list of colours. `starts` is `{color: (x, y, port)}`, and
/// `pile` is all 35 tiles before they are dealt. If you leave these out, they are chosen at random,
/// and the same `seed` gives the same choice.
///
/// >>> from tilerules.tsuro import Game
/// >>> game = Game(["red", "blue"], seed=1)
/// >>> while not game.is_over:
/// ...     game.play(game.legal_moves()[0])
/// >>> [player.color for player in game.winners]
/// ['red']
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

    /// Starts a game from a position, given like the first four results of `play_a_turn`.
    ///
    /// The position must have all 35 tiles. If `pile` is None, the missing tiles are shuffled with
    /// `seed`. They fill up the hands, and the rest become the pile.
    ///
    /// >>> from tilerules.tsuro import Board, Game, Player
    /// >>> board = Board(pawns={"red": (0, 0, 0), "blue": (5, 5, 4)})
    /// >>> len(Game.from_position(None, [Player("red"), Player("blue")], [], board).pile)
    /// 29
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

    /// The finished game whose winners are row `index` of `simulate` with the same arguments.
    ///
    /// >>> from tilerules.tsuro import Game, simulate
    /// >>> Game.simulated(3, seed=7).results, simulate(5, seed=7)[3].tolist()
    /// ([0.0, 1.0], [False, True])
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

    /// The players who are still in the game. It is the first one's turn.
    #[getter]
    fn players(&self) -> Vec<Player> {
        self.0.read().players()
    }

    /// The players who are out, in the order in which they were eliminated.
    #[getter]
    fn eliminated(&self) -> Vec<Player> {
        self.0.read().eliminated()
    }

    /// The tiles and pawns.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.read().board())
    }

    /// The players who have won. The list is empty until the game is over.
    #[getter]
    fn winners(&self) -> Vec<Player> {
        self.0.read().winners()
    }

    /// The Player whose turn it is, or None when the game is over.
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

    /// Every tile and rotation that the current player may place, always in the same order.
    /// Rotations that look the same are listed once.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> print(Game(seed=1).legal_moves()[0])
    /// ((0 4) (1 5) (2 7) (3 6))
    fn legal_moves(&self) -> Vec<Tile> {
        self.0.read().seated().legal_moves()
    }

    /// Whether `play` would accept this tile, in this rotation.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> game.is_legal(game.legal_moves()[0]), game.is_legal(game.pile[0])
    /// (True, False)
    fn is_legal(&self, tile: Tile) -> bool {
        self.0.read().check(tile).is_ok()
    }

    /// Plays a whole turn. An illegal move raises IllegalMoveError and changes nothing.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(["red", "blue"], seed=1)
    /// >>> game.play(game.legal_moves()[0])
    /// >>> game.current_player.color
    /// 'blue'
    fn play(&self, tile: Tile) -> PyResult<()> {
        Ok(self.0.write().play(tile)?)
    }

    /// Takes back the last move and returns its tile.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> game.play(game.legal_moves()[0])
    /// >>> game.undo() == game.legal_moves()[0]
    /// True
    fn undo(&self) -> PyResult<Tile> {
        Ok(self.0.write().undo()?)
    }

    /// Moves this tile to the top of the pile, so that it is drawn next.
    ///
    /// The tile may be in any rotation. Raises RulesError if it is not in the pile.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> last = game.pile[-1]
    /// >>> game.set_next_draw(last)
    /// >>> game.pile[0] == last
    /// True
    fn set_next_draw(&self, tile: Tile) -> PyResult<()> {
        Ok(self.0.write().set_next_draw(tile)?)
    }

    /// The number of players, including those who are out.
    #[getter]
    fn seats(&self) -> usize {
        self.0.read().colors().len()
    }

    /// The seat of the player whose turn it is, or None when the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.read().seated().to_move()
    }

    /// Each seat's share of the win: 1 for a single winner, equal parts in a tie, and 0 for the
    /// others. It is None until the game is over.
    #[getter]
    fn results(&self) -> Option<Vec<f64>> {
        let game = self.0.read();
        game.is_over().then(|| {
            crate::shares(game.colors().len(), &game.seated().winning_seats().collect::<Vec<_>>())
        })
    }

    /// The same move, written as `legal_moves` writes it. Raises IllegalMoveError if it is not
    /// legal.
    fn canonical(&self, r#move: Tile) -> PyResult<Tile> {
        Ok(self.0.read().check(r#move).map(|()| r#move)?)
    }

    /// A 64-bit number for the position, to use as a key in a dict or a set.
    ///
    /// It does not depend on the moves that led to the position, or on the hidden order of the
    /// pile.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> game.key() == game.copy().key()
    /// True
    fn key(&self) -> u64 {
        self.0.read().key()
    }

    /// A copy of the game in which the pile and the other players' hands are shuffled together and
    /// dealt again, so that a bot cannot look at them. The same `seed` gives the same copy.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> game.determinized(seed=2).current_player == game.current_player
    /// True
    #[pyo3(signature = (seed=None))]
    fn determinized(&self, py: Python<'_>, seed: Option<Seed>) -> PyResult<Self> {
        let mut random = args::random(py, seed)?;
        Ok(self.0.read().determinized(&mut random).into())
    }

    /// Finishes the game `n` times with random moves, and returns who won as `simulate` does.
    ///
    /// The pile and the other players' hands are shuffled again each time, and this game does not
    /// change. With `first`, each playout begins with that tile.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> Game(3, seed=1).playouts(10).shape
    /// (10, 3)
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

    /// The game's set-up and moves as JSON text, which `from_json` can load.
    ///
    /// >>> import json
    /// >>> from tilerules.tsuro import Game
    /// >>> json.loads(Game(seed=1).to_json())["format"]
    /// 'tilerules-tsuro'
    fn to_json(&self) -> String {
        self.0.read().to_json()
    }

    /// Loads a saved game and checks every move. Raises FormatError at the first mistake.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> Game.from_json(game.to_json()) == game
    /// True
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: Document) -> PyResult<Self> {
        Ok(Game::from_json(&text.0)?.into())
    }

    /// A picture of the board, the hands and the dragon, with `size` pixels for each tile. If
    /// `viewer` is a player's colour, the other players' tiles are face down.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> Game(["red", "blue"], seed=1).to_svg(viewer="red").save("game.svg")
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

    /// The board as `print` shows it, followed by the hands. If `viewer` is a player's colour, only
    /// that player's hand is shown.
    #[pyo3(signature = (*, viewer=None))]
    fn to_text(&self, viewer: Option<Color>) -> PyResult<String> {
        let game = self.0.read();
        check_viewer(viewer.as_ref(), game.colors())?;
        Ok(text_with_hands(&game, viewer.as_ref()))
    }

    /// The game so far as an HTML page, with a slider to step through the turns.
    ///
    /// To mark the costly moves, give the result of `bots.analyze(game, turns=True)` as `analysis`.
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> Game.simulated(0).replay().save("game.html")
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
    ///
    /// >>> from tilerules.tsuro import Game
    /// >>> game = Game(seed=1)
    /// >>> game.copy().play(game.legal_moves()[0])
    /// >>> game.history
    /// []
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
