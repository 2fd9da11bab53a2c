//! Which tile lies where.
//!
//! Every filled square and every square beside one is a *cell*, numbered as it first appears.
//! Two neighbouring cells are linked when either is filled, so only a square's first mention
//! needs the hash table, and distance costs nothing.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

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
    by_square: HashTable<CellId>,
    /// The cell of each tile.
    filled: Vec<CellId>,
}

#[inline]
fn hash(square: Square) -> u64 {
    FixedState::default().hash_one(square)
}

impl Grid {
    /// Makes room for `tiles` more tiles laid as in a game.
    pub fn reserve(&mut self, tiles: usize) {
        let cells = &mut self.cells;
        cells.reserve(tiles * 5 / 2);
        self.by_square.reserve(tiles * 5 / 2, |&id| hash(cells[id as usize].square));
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
        self.by_square.find(hash(square), |&id| self.square(id) == square).copied()
    }

    #[inline]
    pub fn find_or_insert(&mut self, square: Square) -> CellId {
        let cells = &self.cells;
        let is_it = |&id: &CellId| cells[id as usize].square == square;
        match self.by_square.entry(hash(square), is_it, |&id| hash(cells[id as usize].square)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let id = cells.len() as CellId;
                entry.insert(id);
                self.cells.push(Cell { square, links: [UNLINKED; 4], laid: None });
                id
            }
        }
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

    /// What lies on the eight squares round a filled cell.
    #[inline(always)]
    pub fn around(&self, cell: CellId) -> [Option<Laid>; 8] {
        let mut around = [None; 8];
        for side in Side::ALL {
            let next = self.link(cell, side);
            around[side.index() * 2] = self.laid(next);
            around[side.index() * 2 + 1] = self.beyond(next, side.clockwise());
        }
        around
    }

    /// Puts a tile on a cell, in place of any that is there.
    #[inline]
    pub fn put(&mut self, cell: CellId, tile: Tile) -> Laid {
        let Cell { square, links, laid } = self.cells[cell as usize];
        let id = laid.map_or(self.filled.len() as TileId, |old| old.id);
        if laid.is_none() {
            self.filled.push(cell);
        }
        self.cells[cell as usize].laid = Some(Laid { id, tile });
        for side in Side::ALL {
            if links[side.index()] == UNLINKED {
                let next = self.find_or_insert(square.beyond(side));
                self.cells[cell as usize].links[side.index()] = next;
                self.cells[next as usize].links[side.opposite().index()] = cell;
            }
        }
        Laid { id, tile }
    }

    /// Takes the last tile away, and the cells that came with it. Its links to older cells stay,
    /// since they are true all the same.
    pub fn remove_last(&mut self, cells_before: usize) {
        let Some(filled) = self.filled.pop() else { return };
        self.cells[filled as usize].laid = None;
        for id in cells_before..self.cells.len() {
            let Cell { square, links, .. } = self.cells[id];
            if let Ok(entry) = self.by_square.find_entry(hash(square), |&own| own as usize == id) {
                entry.remove();
            }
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
