//! Tsuro's saved games.
//!
//! A usual colour is stored as `"color"` and read in any letter case. Any other name is the
//! user's own text: it is stored as `"name"` and kept exactly.
//!
//! Version 1 holds a game from its deal. Version 2 can hold one from a position: it adds the
//! `"board"`, and each player's `"hand"` and `"dragon"` or that they are `"out"`. It
//! also lists as `"forced"` the moves that went out by force before the hands were reshuffled.
//! Version 3 adds the `"draws"`: the pile, after each turn at which a draw was named.

use serde::{Deserialize, Serialize};

use super::setup::Start;
use super::{Board, COLORS, Color, Error, Game, Player, Position, Square, Table, Tile};
use crate::saved::{self, Place, is_default};
use crate::words::quoted;
use crate::{FormatError, Random};

const FORMAT: &str = "tilerules-tsuro";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedGame {
    players: Vec<SavedPlayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<SavedTile>>,
    pile: Vec<String>,
    moves: Vec<String>,
    /// Counted from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    forced: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    draws: Vec<SavedPile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedPile {
    /// How many moves were played.
    after: usize,
    pile: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedPlayer {
    #[serde(skip_serializing_if = "is_default")]
    color: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    x: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    y: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    port: Option<i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    hand: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    dragon: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    out: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedTile {
    x: i64,
    y: i64,
    tile: String,
}

fn write_tiles<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> Vec<String> {
    tiles.into_iter().map(Tile::to_string).collect()
}

fn read_tiles(place: &Place, key: &str, tiles: &[String]) -> Result<Vec<Tile>, FormatError> {
    place.each(key, tiles, |tile, place| place.check(tile.parse()))
}

impl Game {
    /// The set-up and moves, as JSON with one item a line.
    pub fn to_json(&self) -> String {
        let (steps, tiles) = (self.steps(), self.moves());
        let is_forced = |&number: &usize| steps[number - 1].check(tiles[number - 1]).is_err();
        let forced: Vec<usize> = (1..=tiles.len()).filter(is_forced).collect();
        let reordered = |(after, pile)| SavedPile { after, pile: write_tiles(&pile) };
        let draws = self.reordered_piles().into_iter().map(reordered).collect();
        let saved = SavedGame { moves: write_tiles(&tiles), forced, draws, ..self.saved_start() };
        saved::write(FORMAT, saved.version(), &saved)
    }

    fn saved_start(&self) -> SavedGame {
        let first = Self::begin(self.colors().into(), self.start().clone());
        let board = first.board();
        let at_start = |color| SavedPlayer::new(color, board.pawn(color));
        if let Start::Deal(deal) = self.start() {
            let players = self.colors().iter().map(at_start).collect();
            return SavedGame { players, pile: write_tiles(&deal.pile), ..SavedGame::default() };
        }
        let (in_play, out) = (first.players(), first.eliminated());
        let players = in_play.iter().chain(&out).map(|player| SavedPlayer {
            hand: write_tiles(&player.hand),
            dragon: player.has_dragon,
            out: out.contains(player),
            ..at_start(&player.color)
        });
        let laid = |(at, tile): (Square, Tile)| SavedTile {
            x: at.x().into(),
            y: at.y().into(),
            tile: tile.to_string(),
        };
        let (players, board) = (players.collect(), Some(board.tiles().map(laid).collect()));
        SavedGame { players, board, pile: write_tiles(&first.pile()), ..SavedGame::default() }
    }

    /// Loads a saved game, checking every move.
    ///
    /// # Errors
    /// If the text is not a saved game of this kind, or holds an illegal move.
    pub fn from_json(text: &str) -> Result<Self, FormatError> {
        let (saved, top): (SavedGame, _) = (saved::read(text, FORMAT)?, Place::top());
        let mut game = match &saved.board {
            None => saved.deal()?,
            Some(tiles) => top.check(Self::from_position(&saved.table(tiles)?))?,
        };
        let mut draws = saved.draws.iter().enumerate().peekable();
        let mut reorder = |game: &mut Self, played| {
            let Some((index, draw)) = draws.next_if(|(_, draw)| draw.after == played) else {
                return Ok(());
            };
            let place = top.item("draws", index);
            place.check(game.reorder_pile(&read_tiles(&place, "pile", &draw.pile)?))
        };
        reorder(&mut game, 0)?;
        for (index, tile) in saved.moves.iter().enumerate() {
            let place = top.item("moves", index);
            let tile = place.check(tile.parse())?;
            match game.check(tile) {
                Err(Error::SelfElimination(..)) if saved.forced.contains(&(index + 1)) => {}
                verdict => place.check(verdict)?,
            }
            game.play_unchecked(tile);
            reorder(&mut game, index + 1)?;
        }
        if let Some((index, _)) = draws.next() {
            let problem = "\"after\" must be larger in each draw than in the one before, and at most the number of moves";
            return Err(top.item("draws", index).error(problem));
        }
        Ok(game)
    }
}

impl SavedGame {
    /// The oldest that can hold it.
    fn version(&self) -> i64 {
        if !self.draws.is_empty() {
            3
        } else if self.board.is_some() || !self.forced.is_empty() {
            2
        } else {
            1
        }
    }

    fn deal(&self) -> Result<Game, FormatError> {
        let top = Place::top();
        let starts = top.each("players", &self.players, |player, place| {
            if player.out || player.dragon || !player.hand.is_empty() {
                return Err(place.error("a game with no \"board\" begins before the tiles are dealt, so its players hold nothing"));
            }
            Ok((player.color(place)?, player.position(place)?))
        })?;
        let (colors, pile) =
            (starts.iter().map(|start| start.0.clone()), read_tiles(&top, "pile", &self.pile)?);
        top.check(Game::new(colors.collect(), Some(&starts), Some(&pile), &mut Random::new(0, 0)))
    }

    fn table(&self, tiles: &[SavedTile]) -> Result<Table, FormatError> {
        let (top, mut pawns, mut players, mut eliminated) =
            (Place::top(), Vec::new(), Vec::new(), Vec::new());
        top.each("players", &self.players, |saved, place| {
            let (color, hand) = (saved.color(place)?, read_tiles(place, "hand", &saved.hand)?);
            if !saved.out || saved.x.or(saved.y).or(saved.port).is_some() {
                pawns.push((color.clone(), saved.position(place)?));
            }
            let player = place.check(Player::new(color, &hand, saved.dragon))?;
            if saved.out { &mut eliminated } else { &mut players }.push(player);
            Ok(())
        })?;
        let tiles = top.each("board", tiles, |laid, place| {
            Ok((place.check(Square::new(laid.x, laid.y))?, place.check(laid.tile.parse())?))
        })?;
        let board = top.key("board").check(Board::new(&tiles, pawns))?;
        Ok(Table { pile: read_tiles(&top, "pile", &self.pile)?.into(), players, eliminated, board })
    }
}

impl SavedPlayer {
    fn new(color: &Color, at: Option<Position>) -> Self {
        let (name, is_usual) = (color.name().to_owned(), COLORS.contains(&color.name()));
        let (color, name) = if is_usual { (Some(name), None) } else { (None, Some(name)) };
        let numbers = at.map(|at| <[u8; 3]>::from(at.numbers()).map(|number| Some(number.into())));
        let [x, y, port] = numbers.unwrap_or_default();
        Self { color, name, x, y, port, hand: Vec::new(), dragon: false, out: false }
    }

    fn color(&self, place: &Place) -> Result<Color, FormatError> {
        let name = match (&self.color, &self.name) {
            (None, Some(name)) => name,
            (Some(color), None) => {
                let usual = COLORS.into_iter().find(|usual| usual.eq_ignore_ascii_case(color));
                let advice = "is not a usual colour; store it as \"name\"";
                usual.ok_or_else(|| place.error(format!("{} {advice}", quoted(color))))?
            }
            (None, None) => return Err(place.error("\"color\" is missing")),
            (Some(_), Some(_)) => return Err(place.error("give \"color\" or \"name\", not both")),
        };
        place.check(Color::new(name))
    }

    fn position(&self, place: &Place) -> Result<Position, FormatError> {
        let (x, y) = (place.required(self.x, "x")?, place.required(self.y, "y")?);
        place.check(Position::new(x, y, place.required(self.port, "port")?))
    }
}
