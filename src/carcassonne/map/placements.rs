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

    /// Calls `visit` with each cell and face of [`places_for`](Self::places_for), by rotation and then
    /// by square.
    #[inline(always)]
    pub(crate) fn for_each_place(&self, tile: Tile, mut visit: impl FnMut(CellId, Tile)) {
        let (mut cells, faces) = (Vec::with_capacity(32), tile.faces());
        self.frontier.for_each_fitting(faces, |cell, fitting| {
            cells.push((self.grid.square(cell).order(), cell, fitting));
        });
        cells.sort_unstable_by_key(|&(order, ..)| order);
        for (turns, &face) in faces.iter().enumerate() {
            let (bit, has_river) = (1 << turns, face.river() != 0);
            for &(_, cell, _) in cells.iter().filter(|own| own.2 & bit != 0) {
                if !has_river || self.check_river(cell, face).is_ok() {
                    visit(cell, face);
                }
            }
        }
    }

    /// Whether the neighbours of a cell of the border match a face.
    pub(crate) fn matches(&self, cell: CellId, face: Tile) -> bool {
        self.frontier.clash(cell, face).is_none()
    }

    /// Those of some tiles that could be laid on a square, turned as need be.
    pub fn those_that_fit(&self, tiles: &[Tile], square: Square) -> impl Iterator<Item = Tile> {
        let fits = move |kind: &Tile| kind.faces().iter().any(|&face| self.fits(face, square));
        tiles.iter().copied().filter(fits)
    }

    /// Every legal way to lay `tile`, sorted, each distinct face once per square.
    pub fn legal_placements(&self, tile: Tile) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.for_each_place(tile, |cell, face| {
            let turns = tile.faces().iter().position(|&own| own == face).unwrap_or(0);
            placements
                .push(Placement { rotation: Rotation::ALL[turns], square: self.grid.square(cell) });
        });
        placements
    }

    #[inline(always)]
    pub(crate) fn fits_somewhere(&self, tile: Tile) -> bool {
        match tile.river() {
            0 => tile.faces().iter().any(|&face| self.frontier.has_room_for(face)),
            _ => self.places_for(tile).next().is_some(),
        }
    }

    /// One of [`places_for`](Self::places_for). If there are some, `pick` is told how many.
    #[inline(always)]
    pub(crate) fn pick_placement(
        &self,
        tile: Tile,
        pick: impl FnOnce(usize) -> usize,
    ) -> Option<(CellId, Tile)> {
        if tile.river() == 0 {
            return self.frontier.pick(tile, pick);
        }
        let count = Some(self.places_for(tile).count()).filter(|&count| count > 0)?;
        self.places_for(tile).nth(pick(count))
    }
}
