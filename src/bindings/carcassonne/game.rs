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

/// A whole game of Carcassonne.
///
/// `players` is a count from 2 to 5, or a list of names. Each player has 7 meeples and a seat,
/// which is a number from 0. `deck` lists the tiles in the order in which they are drawn, without
/// the start tile. With no `deck`, the tiles are shuffled, and the same `seed` gives the same
/// order.
///
/// >>> from tilerules.carcassonne import Game
/// >>> game = Game(players=2, seed=1)
/// >>> while not game.is_over:
/// ...     game.play(game.legal_moves()[-1])
/// >>> game.scores
/// [22, 9]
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

    /// Starts a game from a map, between two turns. The game uses the map's rules.
    ///
    /// The players on the map must be seat numbers, or names that are listed in `players`. `scores`
    /// and `goods` have one item for each seat. With no `deck`, the tiles that are not on the map
    /// are shuffled.
    ///
    /// >>> from tilerules.carcassonne import CarcassonneMap, Game
    /// >>> land = CarcassonneMap.from_notation("D0 U1 \n meeple red (0, 0) top")
    /// >>> Game.from_position(land, ["red", "blue"], scores=[10, 12]).final_scores()
    /// [11, 12]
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

    /// The finished game whose scores are row `index` of `simulate` with the same arguments.
    ///
    /// >>> from tilerules.carcassonne import Game, simulate
    /// >>> Game.simulated(3, seed=7).scores == simulate(5, seed=7)[3].tolist()
    /// True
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

    /// The players' names in seat order, or None if the game was given only a count.
    #[getter]
    fn names(&self) -> Option<Vec<String>> {
        self.0.read().setup().players().names().map(<[_]>::to_vec)
    }

    /// The rules that this game uses.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.read().setup().rules().clone())
    }

    /// The seat of the player whose turn it is.
    #[getter]
    fn current_player(&self) -> usize {
        self.0.read().position().current_player()
    }

    /// The tile to place, at rotation 0; None once the game is over.
    #[getter]
    fn current_tile(&self) -> Option<Tile> {
        self.0.read().position().current_tile()
    }

    /// Whether this is an extra turn, earned by the current player's builder.
    #[getter]
    fn is_second_turn(&self) -> bool {
        self.0.read().position().is_second_turn()
    }

    /// How many ordinary meeples each player can still place.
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

    /// Each player's goods tokens, as `{"wine": 0, "grain": 2, "cloth": 1}`.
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

    /// The tiles in `tiles_left` that fit on this square now, as `{letter: count}`.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game(deck="UEEV").fits(0, 1)
    /// {'E': 2}
    fn fits<'py>(&self, py: Python<'py>, x: X, y: Y) -> PyResult<Bound<'py, PyDict>> {
        let fitting: Vec<_> = self.0.read().position().fits(square(x, y)).collect();
        counts(py, fitting, self.rules().0.tiles())
    }

    /// The `(x, y)` of each empty square next to the map that can never be filled, because neither
    /// the current tile nor any tile in the deck fits there.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game(deck="UV").dead_squares()
    /// {(0, 1)}
    fn dead_squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        let dead: Vec<_> = self.0.read().position().dead_squares().collect();
        square_set(py, dead.into_iter())
    }

    /// The chance that each incomplete road, city, cloister and garden will be completed, as
    /// `{region: chance}`.
    ///
    /// `bots.Greedy` players finish the game `playouts` times, each time with the deck shuffled
    /// again. A chance is the fraction of those games in which the region was completed.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> chances = Game(deck="UV").completion_chances(playouts=10)
    /// >>> {region.kind: chance for region, chance in chances.items()}
    /// {'city': 0.0, 'road': 0.0}
    #[pyo3(signature = (playouts=Playouts(200), *, seed=0), text_signature = "($self, playouts=200, *, seed=0)")]
    fn completion_chances<'py>(
        &self,
        py: Python<'py>,
        playouts: Playouts,
        #[pyo3(from_py_with = args::seed)] seed: u64,
    ) -> PyResult<Bound<'py, PyDict>> {
        completion_chances(py, &self.0.copy(), playouts, seed)
    }

    /// The letters of the tiles that were discarded because they did not fit anywhere.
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

    /// The seats of the players with the most points. The list is empty until the game is over.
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

    /// The reason for every point, as a list of `Award` that adds up to `scores`. With
    /// `final=True`, it adds up to `final_scores()`.
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> game = Game(deck="EU")
    /// >>> game.play(Move(2, 0, 1, meeple=("bottom", None)))
    /// >>> [(award.player, award.points, award.reason) for award in game.awards()]
    /// [(0, 4, 'complete city of 2 tiles')]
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

    /// Each player's points so far. When the game is over, they include the final scoring.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.0.read().position().scores().to_vec()
    }

    /// Each player's points if the game ended now.
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> game = Game(deck="UV")
    /// >>> game.play(Move(1, 1, 0, meeple=("left", 1)))
    /// >>> game.scores, game.final_scores()
    /// ([0, 0], [2, 0])
    fn final_scores(&self) -> Vec<u32> {
        self.0.read().position().final_scores()
    }

    /// A list of the legal moves, always in the same order. Each distinct move is listed once.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game(deck="C").legal_moves()
    /// [Move(0, 0, 1), Move(0, 0, 1, ('top', None))]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = legal_moves(py, self.0.read().position())?;
        PyList::new(py, moves)
    }

    /// Whether `play` would accept the move. It need not be written as `legal_moves` writes it.
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> game = Game(deck="U")
    /// >>> game.is_legal(Move(0, 1, 0)), game.is_legal(Move(1, 1, 0))
    /// (False, True)
    fn is_legal(&self, r#move: Move) -> bool {
        self.0.read().position().is_legal(r#move)
    }

    /// Plays a whole turn. An illegal move raises IllegalMoveError and changes nothing.
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> game = Game(deck="EU")
    /// >>> game.play(Move(rotation=2, x=0, y=1, meeple=("bottom", None)))
    /// >>> game.scores, game.current_player
    /// ([4, 0], 1)
    fn play(&self, r#move: Move) -> PyResult<()> {
        self.0.write().play(r#move).map_err(refused(r#move))
    }

    /// Takes back the last move and returns it.
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> game = Game(deck="UV")
    /// >>> game.play(Move(1, 1, 0))
    /// >>> game.undo()
    /// Move(1, 1, 0)
    fn undo(&self) -> PyResult<Move> {
        Ok(self.0.write().undo()?)
    }

    /// The number of players.
    #[getter]
    fn seats(&self) -> usize {
        self.0.read().position().players()
    }

    /// The seat of the player whose turn it is, or None when the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.read().position().to_move()
    }

    /// Each seat's share of the win: 1 for a single winner, equal parts in a tie, and 0 for the
    /// others. It is None until the game is over.
    #[getter]
    fn results(&self) -> Option<Vec<f64>> {
        let game = self.0.read();
        game.position()
            .is_over()
            .then(|| crate::shares(game.position().players(), &game.position().winners()))
    }

    /// The same move, written as `legal_moves` writes it. Raises IllegalMoveError if it is not
    /// legal.
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> Game(deck="U").canonical(Move(3, 1, 0, ("left", 1)))
    /// Move(1, 1, 0, ('right', 1))
    fn canonical(&self, r#move: Move) -> PyResult<Move> {
        let game = self.0.read();
        Ok(game.position().spell(game.position().check(r#move).map_err(refused(r#move))?))
    }

    /// A 64-bit number for the position, to use as a key in a dict or a set.
    ///
    /// It does not depend on the moves that led to the position, or on the hidden order of the
    /// deck.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game(deck="EUV").key() == Game(deck="EVU").key()
    /// True
    fn key(&self) -> u64 {
        self.0.read().key()
    }

    /// A copy of the game with the deck shuffled again, so that a bot cannot look ahead at the real
    /// order. The same `seed` gives the same order.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> game = Game(seed=1)
    /// >>> game.determinized(seed=2).tiles_left == game.tiles_left
    /// True
    #[pyo3(signature = (seed=None))]
    fn determinized(&self, py: Python<'_>, seed: Option<Seed>) -> PyResult<Self> {
        let mut random = args::random(py, seed)?;
        Ok(self.0.read().determinized(&mut random).into())
    }

    /// Takes a tile of this kind from the deck and makes it the current tile. The old current tile
    /// goes back into the deck.
    ///
    /// If the new tile does not fit anywhere, it is discarded and the next one is drawn, as in a
    /// normal turn.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> game = Game(seed=1)
    /// >>> game.set_current_tile("X")
    /// >>> game.current_tile
    /// CarcassonneTile('X', rotation=0)
    fn set_current_tile(&self, tile: GivenTile) -> PyResult<()> {
        let mut game = self.0.write();
        let kind = tile.under(game.setup().rules())?;
        let result = game.set_current_tile(kind);
        Ok(result.map_err(|error| error.as_typed(tile.typed(), game.setup().rules().tiles()))?)
    }

    /// Finishes the game `n` times with random moves, and returns the final scores as `simulate`
    /// does.
    ///
    /// The deck is shuffled again each time, and this game does not change. With `first`, each
    /// playout begins with that move.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game(seed=1).playouts(10).shape
    /// (10, 2)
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

    /// The game's set-up and moves as JSON text, which `from_json` can load.
    ///
    /// >>> import json
    /// >>> from tilerules.carcassonne import Game
    /// >>> json.loads(Game(deck="EUV").to_json())["deck"]
    /// 'EUV'
    fn to_json(&self) -> String {
        self.0.read().to_json()
    }

    /// Loads a saved game and checks every move. Raises FormatError at the first mistake.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> game = Game(seed=1)
    /// >>> Game.from_json(game.to_json()) == game
    /// True
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: Document) -> PyResult<Self> {
        Ok(Game::from_json(&text.0)?.into())
    }

    /// Loads a game that JCloisterZone 4 to 6 saved, and checks every move.
    ///
    /// `text` is the contents of the file. An unfinished turn is left out. Raises FormatError at
    /// the first mistake, or if the game uses something that tilerules does not have.
    #[classmethod]
    fn from_jcz(_class: &Bound<'_, PyType>, text: &Any<'_>) -> PyResult<Self> {
        if let Ok(bytes) = text.cast::<PyBytes>() {
            refuse_old_jcz(bytes.as_bytes())?;
        }
        Ok(Game::from_jcz(&args::document(text)?)?.into())
    }

    /// A picture of the map and the scores.
    ///
    /// `placements=True` marks where the current tile fits. `counts=True` shows how many of the
    /// remaining tiles fit each square. `highlight` may also be the result of `completion_chances`
    /// for this position. The other arguments are as for `CarcassonneMap.to_svg`.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game(seed=1).to_svg(placements=True).save("game.svg")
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

    /// The game so far as an HTML page, with a slider to step through the turns.
    ///
    /// To mark the costly moves, give the result of `bots.analyze(game, turns=True)` as `analysis`.
    ///
    /// >>> from tilerules.carcassonne import Game
    /// >>> Game.simulated(0).replay().save("game.html")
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
    ///
    /// >>> from tilerules.carcassonne import Game, Move
    /// >>> game = Game(deck="UV")
    /// >>> game.copy().play(Move(1, 1, 0))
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
