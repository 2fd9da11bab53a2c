//! Values to XML.

use std::fmt::Display;

use super::{Place, Value};
use crate::tsuro::error::named;
use crate::tsuro::{Board, Color, Error, Player, Square, Tile};

/// One line of XML, without a line ending.
///
/// # Errors
/// If a pawn's place would not read back as it is, or a colour cannot be written.
pub fn to_xml(value: &Value) -> Result<String, Error> {
    Ok(match value {
        Value::Number(number) => tag("n", number),
        Value::Color(name) => color(name)?,
        Value::Tile(face) => tile(*face),
        Value::Square(at) => square(*at),
        Value::Place(at) => place(*at),
        Value::Board(whole) => board(whole)?,
        Value::Player(who) => player(who)?,
        Value::List(items) => tag("list", items.iter().map(to_xml).collect::<Result<String, _>>()?),
        Value::False => tag("false", ""),
    })
}

pub(super) fn tag(name: &str, content: impl Display) -> String {
    format!("<{name}>{content}</{name}>")
}

pub(super) fn color(color: &Color) -> Result<String, Error> {
    let name = color.name();
    let core = name.len() - name.trim_start().len()..name.trim_end().len();
    let mut text = String::new();
    for (index, character) in name.char_indices() {
        if !crate::words::is_xml_char(character) {
            return Err(Error::UnwritableColor(named(color)));
        }
        // References keep the value on one line, and keep outer spaces from being trimmed.
        if character.is_whitespace() && (character != ' ' || !core.contains(&index)) {
            text += &format!("&#{};", u32::from(character));
        } else {
            text += &quick_xml::escape::partial_escape(character.to_string());
        }
    }
    Ok(tag("color", text))
}

pub(super) fn tile(tile: Tile) -> String {
    let paths =
        tile.paths().map(|(a, b)| tag("connect", tag("n", a.index()) + &tag("n", b.index())));
    tag("tile", paths.collect::<String>())
}

fn square(square: Square) -> String {
    tag("xy", tag("x", square.x()) + &tag("y", square.y()))
}

pub(super) fn place(Place { horizontal, line, along }: Place) -> String {
    tag(
        "pawn-loc",
        tag(if horizontal { "h" } else { "v" }, "") + &tag("n", line) + &tag("n", along),
    )
}

pub(super) fn board(board: &Board) -> Result<String, Error> {
    let tiles: String =
        board.tiles().map(|(at, face)| tag("ent", square(at) + &tile(face))).collect();
    let mut pawns = String::new();
    for (name, at) in board.pawns_in_order() {
        let point = Place::of(*at);
        match point.position(|square| board.tile(square).is_some()) {
            Ok(read_back) if read_back == *at => pawns += &tag("ent", color(name)? + &place(point)),
            other => {
                let why = other.err().unwrap_or("it is on an inner port of a filled square");
                return Err(Error::UncertainPlace(named(name), why));
            }
        }
    }
    Ok(tag("board", tag("map", tiles) + &tag("map", pawns)))
}

fn player(player: &Player) -> Result<String, Error> {
    let name = if player.has_dragon { "splayer-dragon" } else { "splayer-nodragon" };
    let hand: String = player.hand.iter().map(|&held| tile(held)).collect();
    Ok(tag(name, color(&player.color)? + &tag("set", hand)))
}
