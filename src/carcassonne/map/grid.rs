//! Which tile lies where.
//!
//! Every filled square and every square beside one is a *cell*, numbered as it first appears.
//! Two neighbouring cells are linked when either is filled, so only a square's first mention
//! needs the index, and distance costs nothing.

use super::index::CellIndex;
use crate::carcassonne::{Side, Square, Tile};

pub(crate) type CellId = u32;

/// A tile's number, in the order in which squares were filled.
pub(crate) type TileId = u32;

const UNLINKED: CellId = CellId::MAX;

/// A tile on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laid {
    pub id: TileId,
    pub tile: Tile,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    square: Square,
    links: [CellId; 4],
    laid: Option<Laid>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells: Vec<Cell>,
    by_square: CellIndex,
    /// The cell of each tile.
    filled: Vec<CellId>,
}

impl Grid {
    /// Makes room for `tiles` more tiles laid as in a game.
    pub fn reserve(&mut self, tiles: usize) {
        self.cells.reserve(tiles * 5 / 2);
        self.filled.reserve(tiles);
    }

    pub fn tile_count(&self) -> usize {
        self.filled.len()
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn find(&self, square: Square) -> Option<CellId> {
        self.by_square.find(square, |cell| self.square(cell))
    }

    #[inline(always)]
    pub fn find_or_insert(&mut self, square: Square) -> CellId {
        let (cells, unused) = (&self.cells, self.cells.len() as CellId);
        let cell =
            self.by_square.find_or_insert(square, unused, |cell| cells[cell as usize].square);
        if cell == unused {
            self.cells.push(Cell { square, links: [UNLINKED; 4], laid: None });
        }
        cell
    }

    #[inline]
    pub fn square(&self, cell: CellId) -> Square {
        self.cells[cell as usize].square
    }

    /// The tile on a cell. An unlinked neighbour is empty.
    #[inline]
    pub fn laid(&self, cell: CellId) -> Option<Laid> {
        self.cells.get(cell as usize)?.laid
    }

    #[inline]
    pub fn cell_of(&self, tile: TileId) -> CellId {
        self.filled[tile as usize]
    }

    pub fn tile(&self, id: TileId) -> Tile {
        self.laid(self.cell_of(id)).expect("a tile's cell is filled").tile
    }

    #[inline]
    pub fn link(&self, cell: CellId, side: Side) -> CellId {
        self.cells[cell as usize].links[side.index()]
    }

    /// The tile beyond a side of a cell.
    #[inline]
    pub fn beyond(&self, cell: CellId, side: Side) -> Option<Laid> {
        self.laid(self.link(cell, side))
    }

    /// The tile that `tile`, lying on `cell`, joins by `side`. Edges that differ do not join.
    #[inline]
    pub fn joined(&self, cell: CellId, tile: Tile, side: Side) -> Option<Laid> {
        self.beyond(cell, side).filter(|other| other.tile.edge(side.opposite()) == tile.edge(side))
    }

    /// Calls `visit` with each tile on the eight squares round a filled cell.
    #[inline(always)]
    pub fn for_each_around(&self, cell: CellId, mut visit: impl FnMut(Laid)) {
        let links = self.cells[cell as usize].links;
        Side::each(
            #[inline(always)]
            |side| {
                let next = &self.cells[links[side.index()] as usize];
                if let Some(laid) = next.laid {
                    visit(laid);
                }
                if let Some(laid) = self.laid(next.links[side.clockwise().index()]) {
                    visit(laid);
                }
            },
        );
    }

    /// Puts a tile on a cell, in place of any that is there. Calls `touch` with each side that has
    /// an empty cell beyond it, and that cell.
    #[inline(always)]
    pub fn put(&mut self, cell: CellId, tile: Tile, mut touch: impl FnMut(Side, CellId)) -> Laid {
        let own = &mut self.cells[cell as usize];
        let id = own.laid.map_or(self.filled.len() as TileId, |old| old.id);
        if own.laid.replace(Laid { id, tile }).is_none() {
            self.filled.push(cell);
        }
        let Cell { square, mut links, .. } = *own;
        Side::each(
            #[inline(always)]
            |side| {
                let next = &mut links[side.index()];
                if *next == UNLINKED {
                    *next = self.find_or_insert(square.beyond(side));
                    self.cells[*next as usize].links[side.opposite().index()] = cell;
                    touch(side, *next);
                } else if self.laid(*next).is_none() {
                    touch(side, *next);
                }
            },
        );
        self.cells[cell as usize].links = links;
        Laid { id, tile }
    }

    /// Takes the last tile away, and the cells that came with it. Its links to older cells stay,
    /// since they are true all the same.
    pub fn remove_last(&mut self, cells_before: usize) {
        let Some(filled) = self.filled.pop() else { return };
        self.cells[filled as usize].laid = None;
        for id in cells_before..self.cells.len() {
            let Cell { square, links, .. } = self.cells[id];
            self.by_square.remove_newest(square, id as CellId);
            for side in Side::ALL {
                if let Some(next) = self.cells.get_mut(links[side.index()] as usize) {
                    next.links[side.opposite().index()] = UNLINKED;
                }
            }
        }
        self.cells.truncate(cells_before);
    }

    /// Every tile with its cell, in the order of their numbers.
    pub fn tiles(&self) -> impl Iterator<Item = (CellId, Laid)> {
        self.filled.iter().filter_map(|&cell| Some((cell, self.laid(cell)?)))
    }
}
