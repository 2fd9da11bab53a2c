//! A tree of elements to a value.

use super::tree::{self, Element};
use super::{Place, Value};
use crate::FormatError;
use crate::tsuro::error::named;
use crate::tsuro::{Board, Color, Error, Player, Port, Position, Square, Tile};
use crate::words::{counted, is_xml_char, quoted};

type Read<T> = Result<T, FormatError>;

/// Reads one value.
///
/// # Errors
/// If the text is not one value of the protocol, or is past the limits on size and depth.
pub fn from_xml(text: &str) -> Read<Value> {
    tree::parse(text)?.value()
}

impl Element<'_> {
    fn value(&self) -> Read<Value> {
        Ok(match self.name.as_str() {
            "n" => Value::Number(self.number("n")?),
            "color" => Value::Color(self.color()?),
            "tile" => Value::Tile(self.tile()?),
            "xy" => Value::Square(self.square()?),
            "pawn-loc" => Value::Place(self.place()?),
            "board" => Value::Board(Box::new(self.board()?)),
            "splayer-dragon" => Value::Player(self.player(true)?),
            "splayer-nodragon" => Value::Player(self.player(false)?),
            "list" | "set" => Value::List(self.list_or_set(Self::value)?),
            "false" => self.exactly::<0>("false").map(|_| Value::False)?,
            other => return Err(self.error(format!("<{other}> is not a value of the protocol"))),
        })
    }

    fn check<T>(&self, result: Result<T, Error>) -> Read<T> {
        result.map_err(|error| self.error(error))
    }

    fn expect(&self, name: &str) -> Read<()> {
        if self.name != name {
            return Err(self.error(format!("expected <{name}>, found <{}>", self.name)));
        }
        Ok(())
    }

    fn elements(&self, name: &str) -> Read<&[Self]> {
        self.expect(name)?;
        if !self.text.is_empty() {
            return Err(
                self.error(format!("<{name}> must not hold text, found {}", quoted(&self.text)))
            );
        }
        Ok(&self.children)
    }

    fn each<T>(&self, name: &str, read: impl Fn(&Self) -> Read<T>) -> Read<Vec<T>> {
        self.elements(name)?.iter().map(read).collect()
    }

    pub(super) fn list_or_set<T>(&self, read: impl Fn(&Self) -> Read<T>) -> Read<Vec<T>> {
        self.each(if self.name == "set" { "set" } else { "list" }, read)
    }

    pub(super) fn exactly<const COUNT: usize>(&self, name: &str) -> Read<&[Self; COUNT]> {
        self.elements(name)?.try_into().map_err(|_| {
            let wanted = counted(COUNT, "element");
            self.error(format!("<{name}> must hold {wanted}, found {}", self.children.len()))
        })
    }

    pub(super) fn content(&self, name: &str) -> Read<&str> {
        self.expect(name)?;
        match self.children.first() {
            Some(child) => {
                Err(child.error(format!("<{name}> must hold text, found <{}>", child.name)))
            }
            None => Ok(&self.text),
        }
    }

    pub(super) fn number(&self, name: &str) -> Read<u32> {
        let text = self.content(name)?;
        text.parse().map_err(|_| {
            self.error(format!(
                "<{name}> must hold a whole number from 0 to 2**32-1, found {}",
                quoted(text)
            ))
        })
    }

    pub(super) fn color(&self) -> Read<Color> {
        let color = self.check(Color::new(self.content("color")?))?;
        if !color.name().chars().all(is_xml_char) {
            return Err(self.error(Error::UnwritableColor(named(&color))));
        }
        Ok(color)
    }

    fn port(&self) -> Read<Port> {
        self.check(Port::new(self.number("n")?.into()))
    }

    pub(super) fn tile(&self) -> Read<Tile> {
        let paths = self.each("tile", |connect| {
            let [a, b] = connect.exactly("connect")?;
            Ok((a.port()?, b.port()?))
        })?;
        self.check(Tile::new(&paths))
    }

    fn square(&self) -> Read<Square> {
        let [x, y] = self.exactly("xy")?;
        self.check(Square::new(x.number("x")?.into(), y.number("y")?.into()))
    }

    pub(super) fn place(&self) -> Read<Place> {
        let [direction, line, along] = self.exactly("pawn-loc")?;
        if !matches!(direction.name.as_str(), "h" | "v") {
            return Err(direction.error(format!("expected <h> or <v>, found <{}>", direction.name)));
        }
        direction.exactly::<0>(&direction.name)?;
        let (line, along) = (line.number("n")?, along.number("n")?);
        Place::new(direction.name == "h", line.into(), along.into()).ok_or_else(|| {
            self.error(format!(
                "line {line}, place {along} is off the board: lines are 0 to 6, places 0 to 11"
            ))
        })
    }

    fn pawn(&self, tiles: &[(Square, Tile)]) -> Read<(Color, Position)> {
        let [color, place] = self.exactly("ent")?;
        let color = color.color()?;
        let position = place.place()?.position(|square| tiles.iter().any(|laid| laid.0 == square));
        let position = position.map_err(|why| Error::UncertainPlace(named(&color), why));
        Ok((color, place.check(position)?))
    }

    pub(super) fn board(&self) -> Read<Board> {
        let [tile_map, pawn_map] = self.exactly("board")?;
        let tiles = tile_map.each("map", |entry| {
            let [square, tile] = entry.exactly("ent")?;
            Ok((square.square()?, tile.tile()?))
        })?;
        tile_map.check(Board::<Color>::new(&tiles, Vec::new()))?;
        pawn_map.check(Board::new(&tiles, pawn_map.each("map", |entry| entry.pawn(&tiles))?))
    }

    fn player(&self, has_dragon: bool) -> Read<Player> {
        let [color, hand] = self.exactly(&self.name)?;
        hand.check(Player::new(color.color()?, &hand.each("set", Self::tile)?, has_dragon))
    }
}
