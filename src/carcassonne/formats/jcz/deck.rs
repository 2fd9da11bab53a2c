//! The deck behind a save, which lists only the tiles that were laid.

use std::collections::VecDeque;

use super::file::{File, Version};
use super::ids;
use super::turns::Record;
use crate::carcassonne::setup::shuffle_sorted;
use crate::carcassonne::tiles::sort_deck;
use crate::carcassonne::{Error, Map, Rules, Tile};
use crate::saved::Place;
use crate::words::quoted;
use crate::{FormatError, Random};

/// JCloisterZone's way of drawing.
#[derive(Clone)]
struct Pack {
    /// By stage, and then by its ids.
    left: Vec<Tile>,
    drawn: Vec<Tile>,
    forced: VecDeque<Tile>,
    /// How many draws end the game.
    limit: usize,
    /// From 0 to 1. `None` where the save does not say how the draws went.
    random: Option<f64>,
    /// Whether a discard is followed by a new random number.
    steps_on: bool,
}

/// The step of a linear congruential generator, from the number's low 48 bits.
fn next_random(random: f64) -> f64 {
    const MODULUS: u64 = 1 << 48;
    (random.to_bits().wrapping_mul(25_214_903_917).wrapping_add(11) % MODULUS) as f64
        / MODULUS as f64
}

impl Pack {
    fn new(file: &File, version: Version, rules: &Rules) -> Result<Self, FormatError> {
        let in_deck = |kind| rules.tiles().deck().iter().copied().filter(move |&own| own == kind);
        let kind = |tile| ids::in_box(tile, rules.tiles()).upright();
        let mut left: Vec<Tile> = ids::all().flat_map(|(_, tile)| in_deck(kind(tile))).collect();
        left.sort_by_key(|kind| kind.stage());
        let draws = file.forced_draws();
        let end = draws.draw_order.iter().position(|id| id == "#END");
        let listed = draws.draw_order.iter().take(end.unwrap_or(usize::MAX));
        let forced = listed.map(|id| ids::tile(id).map(kind)).collect::<Result<_, _>>();
        Ok(Self {
            limit: draws.end_turn.map(|limit| limit as usize).or(end).unwrap_or(left.len()),
            left,
            drawn: Vec::new(),
            forced: forced.map_err(|problem| Place::top().key("drawOrder").error(problem))?,
            random: file.initial_random,
            steps_on: version >= (5, 9),
        })
    }

    /// Returns whether the pack had one.
    fn take(&mut self, kind: Tile) -> bool {
        let index = self.left.iter().position(|&own| own == kind);
        index.map(|index| self.drawn.push(self.left.remove(index))).is_some()
    }

    /// `None` at the end of the game, and where the save does not say.
    fn draw(&mut self) -> Option<Tile> {
        if self.drawn.len() >= self.limit {
            return None;
        }
        let kind = self.forced.pop_front().or_else(|| {
            let (random, stage) = (self.random?, self.left.first()?.stage());
            let group = &self.left[..self.left.partition_point(|kind| kind.stage() == stage)];
            self.random = Some(if self.steps_on { next_random(random) } else { random });
            group.get((random * group.len() as f64) as usize).copied()
        })?;
        self.take(kind).then_some(kind)
    }

    /// Draws past the tiles that fit nowhere.
    fn draw_for(&mut self, map: &Map) -> Option<Tile> {
        std::iter::from_fn(|| self.draw()).find(|&kind| map.fits_somewhere(kind))
    }
}

/// The tiles as they were drawn, up to the one in hand; then the others, shuffled.
pub(super) fn recover(
    file: &File,
    version: Version,
    rules: &Rules,
    record: &Record,
) -> Result<Vec<Tile>, FormatError> {
    let (mut pack, mut map) = (Pack::new(file, version, rules)?, Map::new(rules.clone()));
    for (index, turn) in record.turns.iter().enumerate() {
        let (kind, place, mut as_drawn) =
            (turn.tile.upright(), Place::top().item("moves", index), pack.clone());
        if as_drawn.draw_for(&map) == Some(kind) {
            pack = as_drawn;
        } else if pack.drawn.len() >= pack.limit {
            return place.check(Err(Error::GameOver));
        } else if pack.take(kind) {
            // The tile that was laid counts, where the draw is not known or does not agree.
            pack.forced.pop_front();
        } else {
            return Err(place.error(format!("no tile {} is left to draw", quoted(&turn.id))));
        }
        place.check(map.add(turn.tile, turn.square))?;
        pack.random = turn.random;
    }
    if record.is_over {
        return Ok(pack.drawn);
    }
    if record.turns.last().is_none_or(|turn| turn.is_finished) {
        pack.draw_for(&map);
    }
    while let Some(kind) = pack.forced.pop_front() {
        pack.take(kind);
    }
    let Pack { mut left, mut drawn, limit, .. } = pack;
    sort_deck(&mut left);
    shuffle_sorted(&mut left, &mut Random::new(0, 0));
    drawn.extend(left);
    drawn.truncate(limit);
    Ok(drawn)
}
