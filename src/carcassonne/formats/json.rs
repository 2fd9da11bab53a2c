//! Carcassonne's saved games.
//!
//! Version 1 holds a base game. Version 2 adds the keys that have a default here, but for
//! `without`, which is of version 3.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::notation::{self, PlayerName};
use crate::FormatError;
use crate::carcassonne::{
    Edge, Error, Expansions, Figure, FigureMove, Game, Move, Options, Players, Progress, Rotation,
    Rules, Setup, Spot, Square, TileSet, Turn, tile_called,
};
use crate::saved::{self, Place, is_default};
use crate::words::joined;

const FORMAT: &str = "tilerules-carcassonne";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedGame {
    /// A count, or a list of names.
    players: Value,
    rules: SavedRules,
    /// The lines of a tile file.
    #[serde(skip_serializing_if = "is_default")]
    tiles: Option<Vec<String>>,
    /// The lines of a map's notation.
    #[serde(skip_serializing_if = "is_default")]
    position: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    start: Option<Progress>,
    deck: String,
    /// How many tiles `set_current_tile` has discarded since the last move.
    #[serde(default, skip_serializing_if = "is_default")]
    named_discards: usize,
    moves: Vec<SavedMove>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedRules {
    farmer_edition: i64,
    small_city_points: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    expansions: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    without: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    farmers: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    river_clearance: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedMove {
    tile: String,
    rotation: Option<i64>,
    x: Option<i64>,
    y: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meeple: Option<SavedMeeple>,
    #[serde(default, skip_serializing_if = "is_default")]
    recall: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct SavedMeeple {
    edge: String,
    #[serde(skip_serializing_if = "is_default")]
    number: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    figure: Option<String>,
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

impl Game {
    /// The set-up and moves, as JSON with one move a line.
    pub fn to_json(&self) -> String {
        let (setup, rules) = (self.setup(), self.setup().rules());
        let (names, (table, start)) = (setup.players().names(), setup.position().unzip());
        let named_discards = self.named_discards();
        let is_first_version =
            rules.is_base_game() && names.is_none() && table.is_none() && named_discards == 0;
        let seats = (0..).map(PlayerName::Number).take(setup.player_count()).collect::<Vec<_>>();
        let deck = self.position().deck().iter().map(|&kind| rules.tiles().name_of_kind(kind));
        let game = SavedGame {
            players: names.map_or(setup.player_count().into(), Value::from),
            rules: SavedRules::new(rules),
            tiles: rules.options().tiles.as_ref().map(|tiles| lines_of(&tiles.to_string())),
            position: table.map(|table| lines_of(&notation::write_boxed(table, &seats))),
            start,
            deck: joined(deck, if rules.is_base_game() { "" } else { " " }),
            named_discards,
            moves: self.history().iter().map(|turn| SavedMove::new(turn, rules.tiles())).collect(),
        };
        let later_version = if rules.options().without.is_empty() { 2 } else { 3 };
        saved::write(FORMAT, if is_first_version { 1 } else { later_version }, &game)
    }

    /// Loads a saved game, checking every move.
    ///
    /// # Errors
    /// If the text is not a saved game of this kind, or holds an illegal move.
    pub fn from_json(text: &str) -> Result<Self, FormatError> {
        let saved: SavedGame = saved::read(text, FORMAT)?;
        let (setup, deck) = (saved.setup()?, Place::top().key("deck"));
        let rules = setup.rules().clone();
        let game = rules.tiles().tiles(&saved.deck).and_then(|all| Self::with_deck(setup, &all));
        let as_typed = |error: Error| error.as_typed_in(&saved.deck, rules.tiles());
        let mut game = deck.check(game.map_err(as_typed))?;
        Place::top().each("moves", &saved.moves, |entry, place| {
            let played = entry.read(&game, place)?;
            place.check(game.play(played))
        })?;
        game.settle_discards(saved.named_discards).ok_or_else(|| {
            Place::top().key("named_discards").error("this turn did not have so many discards")
        })?;
        Ok(game)
    }
}

impl SavedGame {
    fn setup(&self) -> Result<Setup, FormatError> {
        let top = Place::top();
        let tiles = self.tiles.as_ref().map(|lines| TileSet::from_text(&lines.join("\n")));
        let tiles = top.key("tiles").check(tiles.transpose())?;
        let rules = top.key("rules").check(self.rules.read(tiles))?;
        let players = match &self.players {
            names @ Value::Array(_) => {
                Players::Named(top.key("players").read::<Vec<_>>(names)?.into())
            }
            count => Players::Count(top.key("players").read(count)?),
        };
        top.key("players").check(players.count(&rules))?;
        match (&self.position, &self.start) {
            (None, None) => top.check(Setup::new(players, rules)),
            (None, Some(_)) => Err(top.error("\"start\" needs a \"position\"")),
            (Some(lines), start) => {
                let place = top.key("position");
                let (map, names) = place.check(notation::read(&lines.join("\n"), Some(rules)))?;
                let seated = place.check(players.seat(&map, &names))?;
                let start = start.clone().unwrap_or_default();
                place.check(Setup::from_position(players, &seated, &start))
            }
        }
    }
}

impl SavedRules {
    fn new(rules: &Rules) -> Self {
        let options = rules.options();
        Self {
            farmer_edition: options.farmer_edition,
            small_city_points: options.small_city_points,
            expansions: options.expansions.names().map(str::to_owned).collect(),
            without: options.without.iter().map(|figure| figure.name().to_owned()).collect(),
            farmers: (!options.farmers).then_some(false),
            river_clearance: options.river_clearance,
        }
    }

    fn read(&self, tiles: Option<TileSet>) -> Result<Rules, Error> {
        let without = self.without.iter().map(|name| Figure::from_name(name));
        Rules::new(Options {
            farmer_edition: self.farmer_edition,
            small_city_points: self.small_city_points,
            expansions: Expansions::from_names(&self.expansions)?,
            without: without.collect::<Result<_, _>>()?,
            farmers: self.farmers.unwrap_or(true),
            river_clearance: self.river_clearance,
            tiles: tiles.map(Into::into),
        })
    }
}

impl SavedMove {
    fn new(turn: &Turn, tiles: &TileSet) -> Self {
        let Move { rotation, square, figure } = turn.played;
        let meeple = figure.put().map(|(figure, spot)| SavedMeeple {
            edge: spot.edge().name().to_owned(),
            number: spot.number().map(i64::from),
            figure: (figure != Figure::Meeple).then(|| figure.name().to_owned()),
        });
        Self {
            tile: tiles.name_of_kind(turn.tile),
            rotation: Some(rotation.turns().into()),
            x: Some(square.x),
            y: Some(square.y),
            meeple,
            recall: figure == FigureMove::Recall,
        }
    }

    fn read(&self, game: &Game, place: &Place) -> Result<Move, FormatError> {
        let tile = place.key("tile").check(game.setup().rules().tile(&self.tile))?;
        let drawn = game.position().current_tile();
        if let Some(drawn) = drawn.filter(|&drawn| drawn != tile.upright()) {
            let drawn = tile_called(&game.setup().rules().tiles().name_of_kind(drawn));
            return Err(place.error(format!("{drawn} was drawn, not {}", tile_called(&self.tile))));
        }
        let rotation = place.check(Rotation::new(place.required(self.rotation, "rotation")?))?;
        let meeple = self.meeple.as_ref().map(SavedMeeple::read).transpose();
        let (spot, figure) = place.key("meeple").check(meeple)?.unzip();
        Ok(Move {
            // A course's name may stand for a tile that is turned already, as in `add_tile`.
            rotation: tile.rotated(rotation).rotation(),
            square: Square::new(place.required(self.x, "x")?, place.required(self.y, "y")?),
            figure: place.check(FigureMove::new(spot, figure.unwrap_or_default(), self.recall))?,
        })
    }
}

impl SavedMeeple {
    fn read(&self) -> Result<(Spot, Figure), Error> {
        let figure = self.figure.as_deref().map_or(Ok(Figure::Meeple), Figure::from_name)?;
        Ok((Spot::new(Edge::from_name(&self.edge)?, self.number)?, figure))
    }
}
