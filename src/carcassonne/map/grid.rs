//! Which tile lies where.
//!
//! Every filled square and every square beside one is a *cell*, numbered as it first appears.
//! Two neighbouring cells are linked when either is filled, so only a square's first mention
//! needs the index, and distance costs nothing.

use super::index::CellIndex;
use crate::bits::ones;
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
    tile: Option<Tile>,
    /// The tile's number, if there is one.
    id: TileId,
    /// A bit for each side that has a tile beyond it.
    neighbours: u8,
}

impl Cell {
    #[inline(always)]
    fn empty(square: Square) -> Self {
        Self { square, links: [UNLINKED; 4], tile: None, id: 0, neighbours: 0 }
    }

    #[inline(always)]
    fn laid(&self) -> Option<Laid> {
        self.tile.map(|tile| Laid { id: self.id, tile })
    }

    /// Records that `cell`, beyond `side`, has a tile.
    #[inline(always)]
    fn meet(&mut self, side: Side, cell: CellId) {
        self.links[side.index()] = cell;
        self.neighbours |= 1 << side.index();
    }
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

    pub fn find_or_insert(&mut self, square: Square) -> CellId {
        self.update(square, |_| {})
    }

    /// Changes a square's cell, which is made if there is none.
    #[inline(always)]
    fn update(&mut self, square: Square, change: impl FnOnce(&mut Cell)) -> CellId {
        let (cells, unused) = (&self.cells, self.cells.len() as CellId);
        let found =
            self.by_square.find_or_insert(square, unused, |cell| cells[cell as usize].square);
        if let Some(cell) = found {
            change(&mut self.cells[cell as usize]);
            return cell;
        }
        let mut new = Cell::empty(square);
        change(&mut new);
        self.cells.push(new);
        unused
    }

    #[inline]
    pub fn square(&self, cell: CellId) -> Square {
        self.cells[cell as usize].square
    }

    /// The tile on a cell. An unlinked neighbour is empty.
    #[inline]
    pub fn laid(&self, cell: CellId) -> Option<Laid> {
        self.cells.get(cell as usize)?.laid()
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

    /// The sides of a cell that have a tile beyond them, clockwise.
    #[inline(always)]
    pub fn filled_sides(&self, cell: CellId) -> impl Iterator<Item = Side> {
        ones(self.cells[cell as usize].neighbours).map(|index| Side::ALL[index % 4])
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
                if let Some(laid) = next.laid() {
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
        if own.tile.replace(tile).is_none() {
            own.id = self.filled.len() as TileId;
            self.filled.push(cell);
        }
        let Cell { square, mut links, id, neighbours, .. } = *own;
        Side::each(
            #[inline(always)]
            |side| {
                let next = &mut links[side.index()];
                if neighbours >> side.index() & 1 == 1 {
                    self.cells[*next as usize].meet(side.opposite(), cell);
                } else {
                    *next = self.update(square.beyond(side), |it| it.meet(side.opposite(), cell));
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
        self.cells[filled as usize].tile = None;
        for (side, next) in Side::ALL.into_iter().zip(self.cells[filled as usize].links) {
            self.cells[next as usize].neighbours &= !(1 << side.opposite().index());
        }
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
