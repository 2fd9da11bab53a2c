//! The key of a position: all that the players know, and nothing of how it came about.

use super::map::pieces::Piece;
use super::{Position, Rules, Square, Tile};
use crate::key::Key;

/// The part of the key that would take long to work out afresh: the tiles on the map, and those
/// that are not drawn yet or are in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileKey(u64);

fn placed(Square { x, y }: Square, what: u64) -> u64 {
    Key(what).with(x as u64).with(y as u64).0
}

/// A sum, so that equal tiles do not cancel out.
fn sum_of(kinds: &[Tile]) -> u64 {
    kinds.iter().fold(0, |sum, kind| sum.wrapping_add(kind.key()))
}

impl TileKey {
    pub fn new(position: &Position) -> Self {
        let laid = position.map().tiles().map(|(square, tile)| placed(square, tile.key()));
        Self(laid.fold(sum_of(&position.deck()[position.drawn()..]), u64::wrapping_add))
    }

    pub fn lay(&mut self, square: Square, tile: Tile) {
        self.0 = self.0.wrapping_add(placed(square, tile.key()));
    }

    /// For tiles that were laid or discarded.
    pub fn take_from_deck(&mut self, kinds: &[Tile]) {
        self.0 = self.0.wrapping_sub(sum_of(kinds));
    }

    pub fn return_to_deck(&mut self, kinds: &[Tile]) {
        self.0 = self.0.wrapping_add(sum_of(kinds));
    }

    /// The whole key. The work depends on the number of figures alone.
    pub fn finish(self, position: &Position) -> u64 {
        let figures =
            position.map().pieces().iter().fold(0, |key, piece| key ^ figure_key(position, piece));
        let turn = position.current_tile().map(|tile| {
            let seat = position.current_player() as u64 * 2 + u64::from(position.is_second_turn());
            Key(tile.key()).with(seat).0
        });
        let goods = position
            .goods()
            .iter()
            .map(|held| held.iter().fold(0, |all, &n| all << 21 | u64::from(n)));
        let key = Key(self.0)
            .with(figures)
            .with(turn.unwrap_or(0))
            .with(rules_key(position.map().rules()));
        key.with_all(position.scores().iter().map(|&score| score.into())).with_all(goods).0
    }
}

/// A figure counts for its region's first part on the tile, which may have been joined to its own
/// before or after it was put there.
fn figure_key(position: &Position, Piece { player, figure, part }: Piece) -> u64 {
    let (map, partition) = (position.map(), position.map().partition());
    let first =
        partition.regions_on(part.tile()).iter().position(|&own| own == partition.region_of(part));
    let what = u64::from(player) << 16 | (figure as u64) << 8 | first.unwrap_or(0) as u64;
    placed(map.square_of(part.tile()), what)
}

fn rules_key(rules: &Rules) -> u64 {
    let options = rules.options();
    let flags = u64::from(options.farmers) << 1 | u64::from(options.river_clearance);
    let numbers = (options.farmer_edition << 4 | options.small_city_points) as u64;
    let additions = u64::from(options.without.bits()) << 8 | options.expansions.index() as u64;
    additions << 16 | numbers << 2 | flags
}
