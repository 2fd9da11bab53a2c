//! Carcassonne's saved games.

use crate::FormatError;
use crate::carcassonne::{Edge, Game, Move, Rotation, Rules, Spot, Square, Tile, Turn};
use crate::saved::{self, Field};

const FORMAT: &str = "tilerules-carcassonne";

impl Game {
    /// The set-up and moves, as JSON with one move a line.
    pub fn to_json(&self) -> String {
        let rules = self.map.rules;
        let rules = format!(
            r#"{{"farmer_edition": {}, "small_city_points": {}}}"#,
            rules.farmers() as u8,
            rules.small_city_points()
        );
        let deck: String = self.deck.iter().map(|tile| tile.id()).collect();
        saved::write(
            FORMAT,
            &[
                ("players", self.players().to_string()),
                ("rules", rules),
                ("deck", saved::string(&deck)),
                ("moves", saved::list(self.history().iter().map(write_move))),
            ],
        )
    }

    /// Loads a saved game, checking every move.
    ///
    /// # Errors
    /// If the text is not a saved game of this kind, or holds an illegal move.
    pub fn from_json(text: &str) -> Result<Self, FormatError> {
        let document = saved::read(text)?;
        let root = Field::root(&document, FORMAT, &["players", "rules", "deck", "moves"])?;
        let options = root.get("rules")?.object(&["farmer_edition", "small_city_points"])?;
        let (farmers, small_city) =
            (options.get("farmer_edition")?, options.get("small_city_points")?);
        let rules = options.check(Rules::new(farmers.integer()?, small_city.integer()?))?;
        let players = root.get("players")?;
        players.check(Self::player_count(players.integer()?))?;
        let deck = root.get("deck")?;
        let letters = deck.check(Tile::from_letters(deck.text()?))?;
        let mut game = deck.check(Self::with_deck(players.integer()?, rules, &letters))?;
        for entry in root.moves()? {
            let entry = entry.object(&["tile", "rotation", "x", "y", "meeple"])?;
            let named = entry.get("tile")?;
            let tile = named.check(Tile::from_name(named.text()?))?;
            if let Some(drawn) = game.current_tile().filter(|&drawn| drawn != tile.upright()) {
                let (drawn, named) = (drawn.id(), tile.id());
                return Err(entry.error(format!("the tile drawn is {drawn}, not {named}")));
            }
            let mut played = read_move(&entry)?;
            // A course's name may stand for a tile that is turned already, as in `add_tile`.
            played.rotation = tile.rotated(played.rotation).rotation();
            entry.check(game.play(played))?;
        }
        Ok(game)
    }
}

fn write_move(turn: &Turn) -> String {
    let Move { rotation, square: Square { x, y }, meeple } = turn.played;
    let meeple = meeple.map_or_else(String::new, |spot| {
        let number = spot.number.map_or_else(String::new, |n| format!(r#", "number": {n}"#));
        format!(r#", "meeple": {{"edge": "{}"{number}}}"#, spot.edge.name())
    });
    let (tile, rotation) = (turn.tile.id(), rotation.turns());
    format!(r#"{{"tile": "{tile}", "rotation": {rotation}, "x": {x}, "y": {y}{meeple}}}"#)
}

fn read_move(entry: &Field<'_>) -> Result<Move, FormatError> {
    Ok(Move {
        rotation: entry.check(Rotation::new(entry.get("rotation")?.integer()?))?,
        square: Square::new(entry.get("x")?.integer()?, entry.get("y")?.integer()?),
        meeple: entry.optional("meeple").map(read_spot).transpose()?,
    })
}

fn read_spot(meeple: Field<'_>) -> Result<Spot, FormatError> {
    let meeple = meeple.object(&["edge", "number"])?;
    let edge = meeple.check(Edge::from_name(meeple.get("edge")?.text()?))?;
    let number = meeple.optional("number").map(|number| number.integer()).transpose()?;
    meeple.check(Spot::new(edge, number))
}
