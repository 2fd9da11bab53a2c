//! All the ways in which a tile can be laid.

use super::grid::CellId;
use crate::carcassonne::{Map, Rotation, Square, Tile};

/// A way to lay a given tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub rotation: Rotation,
    pub square: Square,
}

impl Map {
    /// Each cell that takes a face of the tile, by rotation and then by cell.
    pub(crate) fn places_for(&self, tile: Tile) -> impl Iterator<Item = (CellId, Tile)> {
        let cells = |&face: &Tile| self.frontier.fitting(face).map(move |cell| (cell, face));
        let matching = tile.faces().iter().flat_map(cells);
        matching.filter(|&(cell, face)| self.check_river(cell, face).is_ok())
    }

    /// Every legal way to lay `tile`, sorted, each distinct face once per square.
    pub fn legal_placements(&self, tile: Tile) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (rotation, face) in tile.rotations() {
            let cells = self.frontier.fitting(face);
            let cells = cells.filter(|&cell| self.check_river(cell, face).is_ok());
            let squares = cells.map(|cell| self.grid.square(cell));
            placements.extend(squares.map(|square| Placement { rotation, square }));
        }
        placements.sort_unstable();
        placements
    }

    #[inline]
    pub(crate) fn fits_somewhere(&self, tile: Tile) -> bool {
        match tile.river() {
            0 => tile.faces().iter().any(|&face| self.frontier.has_room_for(face)),
            _ => self.places_for(tile).next().is_some(),
        }
    }

    /// One of [`places_for`](Self::places_for), of which there must be some. `pick` is told how
    /// many there are.
    #[inline(always)]
    pub(crate) fn pick_placement(
        &self,
        tile: Tile,
        pick: impl FnOnce(usize) -> usize,
    ) -> (CellId, Tile) {
        let picked = match tile.river() {
            0 => self.frontier.pick(tile.faces(), pick),
            _ => self.places_for(tile).nth(pick(self.places_for(tile).count())),
        };
        picked.expect("the tile fits somewhere")
    }
}
