//! A save's messages, as turns.

use serde::Deserialize;

use super::file::Message;
use super::ids;
use crate::FormatError;
use crate::carcassonne::{
    Edge, Figure, FigureMove, Move, Position, RegionKind, Rotation, Side, Spot, Square, Tile,
    TileSet,
};
use crate::saved::Place;
use crate::words::quoted;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct PlaceTile {
    tile_id: String,
    rotation: String,
    position: [i64; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Deploy {
    pointer: Pointer,
    meeple_id: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Pointer {
    position: [i64; 2],
    feature: Option<String>,
    location: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Return {
    pointer: MeeplePointer,
    source: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct MeeplePointer {
    meeple_id: String,
}

/// What was done once the tile was laid.
enum Deed {
    Pass,
    Put { seat: usize, figure: Figure, spot: Spot },
    Recall { seat: usize },
}

pub(super) struct Turn {
    /// The tile's id, as the save spells it.
    pub id: String,
    /// As it was laid.
    pub tile: Tile,
    pub square: Square,
    deed: Option<Deed>,
    pub is_finished: bool,
    /// What decides the next draw.
    pub random: Option<f64>,
}

#[derive(Default)]
pub(super) struct Record {
    pub turns: Vec<Turn>,
    /// Whether the save itself says so.
    pub is_over: bool,
}

pub(super) fn read(messages: &[Message], tiles: &TileSet) -> Result<Record, FormatError> {
    let mut record = Record::default();
    Place::top().each("replay", messages, |message, place| record.take(message, tiles, place))?;
    Ok(record)
}

impl Record {
    fn take(
        &mut self,
        message: &Message,
        tiles: &TileSet,
        place: &Place,
    ) -> Result<(), FormatError> {
        let (kind, payload) = (message.r#type.as_str(), &message.payload);
        let open = self.turns.last_mut().filter(|turn| !turn.is_finished);
        match (kind, open) {
            _ if self.is_over => return Err(place.error("it comes after GAME_OVER")),
            ("PLACE_TILE", None) => self.turns.push(Turn::new(place.read(payload)?, tiles, place)?),
            ("GAME_OVER", open) => {
                // A game that is ended in mid-turn is scored with what has been laid.
                open.into_iter().for_each(|turn| turn.is_finished = true);
                self.is_over = true;
            }
            ("DEPLOY_MEEPLE", Some(turn @ Turn { deed: None, .. })) => {
                turn.deed = Some(turn.put(&place.read(payload)?, place)?);
            }
            ("RETURN_MEEPLE", Some(turn @ Turn { deed: None, .. })) => {
                turn.deed = Some(recall(&place.read(payload)?, place)?);
            }
            ("PASS", Some(turn @ Turn { deed: None, .. })) => turn.deed = Some(Deed::Pass),
            ("COMMIT", Some(turn)) => {
                (turn.is_finished, turn.random) = (true, payload["random"].as_f64());
            }
            ("UNDO", Some(Turn { deed: None, .. })) => drop(self.turns.pop()),
            ("UNDO", Some(turn)) => turn.deed = None,
            ("PLACE_TILE" | "DEPLOY_MEEPLE" | "RETURN_MEEPLE" | "PASS" | "COMMIT" | "UNDO", _) => {
                return Err(place.error(format!("{kind} cannot come at this point of a turn")));
            }
            _ => return Err(place.error(format!("tilerules has no move {}", quoted(kind)))),
        }
        Ok(())
    }
}

/// Its y grows south.
fn square([x, y]: [i64; 2]) -> Square {
    Square::new(x, y.saturating_neg())
}

/// Reads `0.small.1`.
fn owner_and_figure(id: &str, place: &Place) -> Result<(usize, Figure), FormatError> {
    let mut parts = id.split('.');
    let seat = parts.next().and_then(|seat| seat.parse().ok());
    let name = parts.next().map(|name| if name == "small" { "meeple" } else { name });
    let found = seat.zip(name.and_then(|name| Figure::from_name(name).ok()));
    found.ok_or_else(|| place.error(format!("tilerules has no figure {}", quoted(id))))
}

fn recall(Return { pointer, source }: &Return, place: &Place) -> Result<Deed, FormatError> {
    match owner_and_figure(&pointer.meeple_id, place)? {
        (seat, Figure::Abbot) if source == "ABBOT_RETURN" => Ok(Deed::Recall { seat }),
        _ => Err(place
            .error(format!("only the recall of an abbot is supported, not {}", quoted(source)))),
    }
}

impl Pointer {
    /// `None` unless the tile has that kind of region there.
    fn spot_on(&self, tile: Tile) -> Option<Spot> {
        let side = |letter: u8| Side::from_letter(letter.into());
        let within = |edge| Spot::new(edge, None).ok();
        let is_inner = self
            .feature
            .as_deref()
            .map_or(tile.center_part().is_none(), |feature| ["Field", "Farm"].contains(&feature));
        let (spot, is_field) = match self.location.as_bytes() {
            b"I" if is_inner => return within(Edge::Inner),
            b"INNER_FARM" | b"INNER_FIELD" => return within(Edge::Inner),
            b"I" | b"CLOISTER" | b"MONASTERY" => return within(Edge::Center),
            &[letter, half @ (b'L' | b'R'), ..] => {
                let third = if half == b'L' { 0 } else { 2 };
                (Spot::new(Edge::Side(side(letter)?), Some(third)).ok()?, true)
            }
            &[b'_', letter] => (Spot::middle(side(letter)?.opposite()), false),
            &[letter, ..] => (Spot::middle(side(letter)?), false),
            [] => return None,
        };
        let kind = tile.parts()[tile.part_at(spot).ok()?].kind;
        ((kind == RegionKind::Field) == is_field).then_some(spot)
    }
}

impl Turn {
    fn new(message: PlaceTile, tiles: &TileSet, place: &Place) -> Result<Self, FormatError> {
        let tile = ids::tile(&message.tile_id).map_err(|problem| place.error(problem))?;
        let Some(turns) =
            ["R0", "R90", "R180", "R270"].iter().position(|&name| name == message.rotation)
        else {
            let found = quoted(&message.rotation);
            return Err(place.error(format!("a rotation is R0, R90, R180 or R270, not {found}")));
        };
        let tile = ids::in_box(tile, tiles).rotated(Rotation::ALL[turns]);
        let square = square(message.position);
        Ok(Self { id: message.tile_id, tile, square, deed: None, is_finished: false, random: None })
    }

    fn put(
        &self,
        Deploy { pointer, meeple_id }: &Deploy,
        place: &Place,
    ) -> Result<Deed, FormatError> {
        let (seat, figure) = owner_and_figure(meeple_id, place)?;
        if square(pointer.position) != self.square {
            return Err(place.error("the figure is not on the tile that was just laid"));
        }
        let spot = pointer.spot_on(self.tile).ok_or_else(|| {
            let (id, location) = (quoted(&self.id), quoted(&pointer.location));
            place.error(format!("tile {id} has no region at {location}"))
        })?;
        Ok(Deed::Put { seat, figure, spot })
    }

    pub fn read_move(&self, position: &Position, place: &Place) -> Result<Move, FormatError> {
        let mover = position.current_player();
        let (seat, figure) = match self.deed {
            None | Some(Deed::Pass) => (mover, FigureMove::Pass),
            Some(Deed::Put { seat, figure, spot }) => (seat, FigureMove::Put(figure, spot)),
            Some(Deed::Recall { seat }) => (seat, FigureMove::Recall),
        };
        if seat != mover {
            return Err(place
                .error(format!("the figure is player {seat}'s, but it is player {mover}'s turn")));
        }
        Ok(Move { rotation: self.tile.rotation(), square: self.square, figure })
    }
}
