//! Carcassonne's `Game`.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PySet, PyType};

use super::chances::{Playouts, completion_chances};
use super::convert::{goods_dict, square, square_set};
use super::map::PyMap;
use super::moves::{legal_moves, refused};
use super::names::Names;
use super::rules::PyRules;
use super::setup::{Deck, StartGoods, StartScores, begin};
use super::simulate::score_table;
use super::tile::{GivenTile, counts, ids};
use super::{awards, view};
use crate::Random;
use crate::bindings::analysis::read_verdicts;
use crate::bindings::args::{self, Any, Document, Index, Seed, Size, X, Y};
use crate::bindings::errors::{rules_error, wrong_type};
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::{self, picture, record};
use crate::bindings::shared::Shared;
use crate::bindings::simulation::{self, Games, Run, Threads};
use crate::carcassonne::{
    Figure, Game, Move, Players, Progress, Rules, Setup, Tile, Turn, refuse_old_jcz,
};
use crate::render::carcassonne::{Highlight, View, Window, game_svg, game_text, replay, roster};
use crate::render::image;
use crate::words::counted;

/// A whole game for 2 to 5 players, given as a count or a list of names. Each has a seat, numbered
/// from 0, and 7 meeples.
///
/// `deck` is the tiles in drawing order, without the start tile. Without it the box is shuffled,
/// the same way each time for the same `seed`.
#[pyclass(name = "Game", module = "tilerules.carcassonne", frozen)]
pub struct PyGame(pub Shared<Game>);

impl From<Game> for PyGame {
    fn from(game: Game) -> Self {
        Self(Shared::new(game))
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (players=Players::Count(2), *, seed=None, deck=None, rules=None),
        text_signature = "(players=2, *, seed=None, deck=None, rules=None)"
    )]
    fn new(
        py: Python<'_>,
        players: Players,
        seed: Option<Seed>,
        deck: Option<Deck>,
        rules: Option<Rules>,
    ) -> PyResult<Self> {
        let setup = Setup::new(players, rules.unwrap_or_default())?;
        Ok(begin(setup, deck, &mut args::random(py, seed)?)?.into())
    }

    /// A game that goes on from a map, with that map's rules, between two turns.
    ///
    /// The map's players are seats, or the names in `players`. `scores` and `goods` have an item
    /// for each seat. Without a `deck`, what the box has left is shuffled.
    #[staticmethod]
    #[pyo3(
        signature = (
            map, players=Players::Count(2), *,
            scores=None, current_player=0, goods=None, second_turn=false, seed=None, deck=None
        ),
        text_signature = "(map, players=2, *, scores=None, current_player=0, goods=None, second_turn=False, seed=None, deck=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn from_position(
        map: &Any<'_>,
        players: Players,
        scores: Option<StartScores>,
        #[pyo3(from_py_with = args::current_player)] current_player: i64,
        goods: Option<StartGoods>,
        #[pyo3(from_py_with = args::second_turn)] second_turn: bool,
        seed: Option<Seed>,
        deck: Option<Deck>,
    ) -> PyResult<Self> {
        let given =
            map.cast::<PyMap>().map_err(|_| wrong_type("map", "a CarcassonneMap", map))?.get();
        let table = players.seat(&given.map.read(), &given.names.plain(map.py())?)?;
        let (scores, goods) =
            (scores.map_or(Vec::new(), |all| all.0), goods.map_or(Vec::new(), |all| all.0));
        let setup = Setup::from_position(
            players,
            &table,
            &Progress { scores, goods, current_player, second_turn },
        )?;
        Ok(begin(setup, deck, &mut args::random(map.py(), seed)?)?.into())
    }

    /// The finished game behind row `index` of `simulate` with the same arguments.
    #[staticmethod]
    #[pyo3(
        signature = (index, players=Players::Count(2), *, seed=0, rules=None),
        text_signature = "(index, players=2, *, seed=0, rules=None)"
    )]
    fn simulated(
        index: Index,
        players: Players,
        #[pyo3(from_py_with = args::seed)] seed: u64,
        rules: Option<Rules>,
    ) -> PyResult<Self> {
        let setup = Setup::new(players, rules.unwrap_or_default())?;
        Ok(Game::simulated(setup, &mut Random::new(seed, index.0)).into())
    }

    /// The number of players.
    #[getter]
    fn players(&self) -> usize {
        self.0.read().position().players()
    }

    /// The players' names by seat; None if they were given as a count.
    #[getter]
    fn names(&self) -> Option<Vec<String>> {
        self.0.read().setup().players().names().map(<[_]>::to_vec)
    }

    /// The rules that it scores by.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.read().setup().rules().clone())
    }

    /// The number of the player to move.
    #[getter]
    fn current_player(&self) -> usize {
        self.0.read().position().current_player()
    }

    /// The tile to place, at rotation 0; None once the game is over.
    #[getter]
    fn current_tile(&self) -> Option<Tile> {
        self.0.read().position().current_tile()
    }

    /// Whether the mover's builder has earned this turn.
    #[getter]
    fn is_second_turn(&self) -> bool {
        self.0.read().position().is_second_turn()
    }

    /// Each player's supply of plain meeples.
    #[getter]
    fn meeples_left(&self) -> Vec<u32> {
        self.0.read().position().meeples_left().iter().map(|&count| count.into()).collect()
    }

    /// Each player's other figures that are not on the map, such as ["big", "pig"].
    #[getter]
    fn figures_left(&self) -> Vec<Vec<&'static str>> {
        let game = self.0.read();
        let left = |player| game.position().figures_left(player).map(Figure::name).collect();
        (0..game.position().players()).map(left).collect()
    }

    /// Each player's tokens, as `{"wine": 0, "grain": 2, "cloth": 1}`.
    #[getter]
    fn goods<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let goods = self.0.read().position().goods().to_vec();
        goods.into_iter().map(|held| goods_dict(py, held)).collect()
    }

    /// The tiles still to be drawn, as `{letter: count}`. The current tile is not among them.
    #[getter]
    fn tiles_left<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (unseen, rules) = (self.0.read().position().unseen().to_vec(), self.rules().0);
        counts(py, unseen, rules.tiles())
    }

    /// The tiles of `tiles_left` that could be laid on a square now, as `{letter: count}`.
    fn fits<'py>(&self, py: Python<'py>, x: X, y: Y) -> PyResult<Bound<'py, PyDict>> {
        let fitting: Vec<_> = self.0.read().position().fits(square(x, y)).collect();
        counts(py, fitting, self.rules().0.tiles())
    }

    /// The `(x, y)` of the empty squares beside the map that nothing can fill any more: neither the
    /// current tile nor one that is left.
    fn dead_squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        let dead: Vec<_> = self.0.read().position().dead_squares().collect();
        square_set(py, dead.into_iter())
    }

    /// The chance that each unfinished road, city, cloister and garden will be completed, as
    /// `{region: chance}`.
    ///
    /// It is the share of `playouts` reshuffled games between `bots.Greedy` players in which it was.
    #[pyo3(signature = (playouts=Playouts(200), *, seed=0), text_signature = "($self, playouts=200, *, seed=0)")]
    fn completion_chances<'py>(
        &self,
        py: Python<'py>,
        playouts: Playouts,
        #[pyo3(from_py_with = args::seed)] seed: u64,
    ) -> PyResult<Bound<'py, PyDict>> {
        completion_chances(py, &self.0.copy(), playouts, seed)
    }

    /// The letters of all tiles so far that fitted nowhere.
    #[getter]
    fn discarded<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let (discarded, rules) = (self.0.read().discarded(), self.rules().0);
        ids(py, &discarded, rules.tiles())
    }

    /// Whether the deck has run out.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.read().position().is_over()
    }

    /// The players with the most points; empty until the end.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.0.read().position().winners()
    }

    /// A copy of the map: changing it does not change the game.
    #[getter]
    fn map(&self, py: Python<'_>) -> PyResult<PyMap> {
        let game = self.0.read();
        Ok(PyMap::named(
            game.position().map().clone(),
            Names::of_seats(py, game.setup().players())?,
        ))
    }

    /// The turns played, each with `player`, `tile`, `move`, `points` and `discarded`.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let rules = self.rules().0;
        let entry = |turn: Turn| {
            let discarded = ids(py, &turn.discarded, rules.tiles())?;
            let points: BTreeMap<_, _> =
                turn.points.into_iter().enumerate().filter(|&(_, won)| won > 0).collect();
            let fields = (turn.player, turn.tile, turn.played, points, discarded);
            record(py, |package| &package.carcassonne_turn, fields)
        };
        let history = self.0.read().history();
        history.into_iter().map(entry).collect()
    }

    /// The reason for every point, as Award records that add up to `scores`. With `final=True`
    /// they add up to `final_scores()`.
    #[pyo3(signature = (*, r#final=false))]
    fn awards<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = args::as_if_over)] r#final: bool,
    ) -> PyResult<Vec<Any<'py>>> {
        let game = self.0.copy();
        let awards: Vec<_> =
            game.awards(r#final).into_iter().map(|(turn, award)| (Some(turn), award)).collect();
        let seats = Names::of_seats(py, &Players::Count(game.position().players() as i64))?;
        awards::records(py, &awards, &seats, &Names::of_seats(py, game.setup().players())?)
    }

    /// The totals so far, by player. They include the end scoring once the game is over.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.0.read().position().scores().to_vec()
    }

    /// The totals by player if the game ended now.
    fn final_scores(&self) -> Vec<u32> {
        self.0.read().position().final_scores()
    }

    /// Each distinct legal move once, in a stable order.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = legal_moves(py, self.0.read().position())?;
        PyList::new(py, moves)
    }

    /// Whether `play` would take the move, in any spelling.
    fn is_legal(&self, r#move: Move) -> bool {
        self.0.read().position().is_legal(r#move)
    }

    /// Plays a whole turn, or raises IllegalMoveError and changes nothing.
    fn play(&self, r#move: Move) -> PyResult<()> {
        self.0.write().play(r#move).map_err(refused(r#move))
    }

    /// Takes back the last move and returns it.
    fn undo(&self) -> PyResult<Move> {
        Ok(self.0.write().undo()?)
    }

    /// How many seats there are.
    #[getter]
    fn seats(&self) -> usize {
        self.0.read().position().players()
    }

    /// The seat that is to move; None once the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.read().position().to_move()
    }

    /// Each seat's share of the win, in equal parts for a tie; None until the game is over.
    #[getter]
    fn results(&self) -> Option<Vec<f64>> {
        let game = self.0.read();
        game.position()
            .is_over()
            .then(|| crate::shares(game.position().players(), &game.position().winners()))
    }

    /// The move as `legal_moves` lists it. Raises IllegalMoveError if it is not legal.
    fn canonical(&self, r#move: Move) -> PyResult<Move> {
        let game = self.0.read();
        Ok(game.position().spell(game.position().check(r#move).map_err(refused(r#move))?))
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

    /// Takes a tile of this kind from the deck as the current one, and puts the other back.
    ///
    /// If it fits nowhere it is discarded and the next is drawn, as in play.
    fn set_current_tile(&self, tile: GivenTile) -> PyResult<()> {
        let mut game = self.0.write();
        let kind = tile.under(game.setup().rules())?;
        let result = game.set_current_tile(kind);
        Ok(result.map_err(|error| error.as_typed(tile.typed(), game.setup().rules().tiles()))?)
    }

    /// Plays on at random `n` times, reshuffling the unseen tiles each time, and returns the
    /// final scores as `simulate` does. With `first`, each playout begins with that move.
    #[pyo3(signature = (n, *, seed=0, threads=None, first=None, progress=None))]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        n: Games,
        #[pyo3(from_py_with = args::seed)] seed: u64,
        threads: Option<Threads>,
        first: Option<Move>,
        progress: Option<simulation::Progress>,
    ) -> PyResult<Any<'py>> {
        let position = self.0.read().position().clone();
        let first = first.map(|first| position.check(first).map_err(refused(first))).transpose()?;
        let run = Run::new(n, seed, 0, threads, progress)?;
        score_table(py, &run, position.players(), |random| position.playout(first, random))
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

    /// Loads a save of JCloisterZone 4 to 6, checking every move. A turn that is not finished is
    /// left out. Raises FormatError at the first fault, or for anything that tilerules lacks.
    #[classmethod]
    fn from_jcz(_class: &Bound<'_, PyType>, text: &Any<'_>) -> PyResult<Self> {
        if let Ok(bytes) = text.cast::<PyBytes>() {
            refuse_old_jcz(bytes.as_bytes())?;
        }
        Ok(Game::from_jcz(&args::document(text)?)?.into())
    }

    /// A picture of the map and the scores. `placements=True` marks where the current tile fits,
    /// and `counts=True` how many of the tiles left fit each square. `highlight` may be what
    /// `completion_chances` gives. The rest is as for `CarcassonneMap.to_svg`.
    #[pyo3(signature = (highlight=None, *, placements=false, counts=false, window=None, size=None))]
    fn to_svg<'py>(
        &self,
        py: Python<'py>,
        highlight: Option<&Any<'_>>,
        #[pyo3(from_py_with = args::show_placements)] placements: bool,
        #[pyo3(from_py_with = args::counts)] counts: bool,
        window: Option<Window>,
        size: Option<Size>,
    ) -> PyResult<Any<'py>> {
        let game = self.0.copy();
        let names = Names::of_seats(py, game.setup().players())?;
        let mut view = view::view(highlight, window, size, &names)?;
        view.check(game.position().map()).map_err(rules_error)?;
        view.placements = game.position().current_tile().filter(|_| placements);
        view.highlights.extend(counts.then(|| Highlight::counts(game.position())));
        picture(py, game_svg(&game, &names.roster(py), &view))
    }

    /// The game so far as self-contained HTML, with a slider to step through it.
    ///
    /// With `analysis`, the list that `bots.analyze` gives for its turns, costly moves are marked.
    #[pyo3(signature = (analysis=None))]
    fn replay<'py>(&self, py: Python<'py>, analysis: Option<&Any<'_>>) -> PyResult<Any<'py>> {
        let game = self.0.copy();
        let moves: Vec<_> = game.history().iter().map(|turn| turn.played).collect();
        let verdicts = read_verdicts(analysis, &moves, |turn, best| {
            let before = game.replay(turn, |_| ());
            before.position().to_move().filter(|_| before.position().is_legal(best))
        })?;
        plain::replay(py, &replay(&game, &verdicts))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        let game = self.0.read();
        game_svg(&game, &roster(&game), &View::default())
    }

    fn __str__(&self) -> String {
        game_text(&self.0.read())
    }

    fn __repr__(&self) -> String {
        let game = self.0.read();
        let (turns, position) = (counted(game.turns_played(), "turn"), game.position());
        let state = if position.is_over() {
            "over".to_owned()
        } else {
            format!("player {} to move", position.current_player())
        };
        format!("<Carcassonne Game: {turns}, scores {:?}, {state}>", position.scores())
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
