//! The map: its state, and the rules for laying tiles.

mod frontier;
pub(crate) mod grid;
mod index;
pub(crate) mod journal;
pub(super) mod meeples;
pub(super) mod outlook;
pub(crate) mod pieces;
mod placements;
pub(crate) mod regions;
mod river;
pub(super) mod snapshot;
pub(super) mod trace;

use std::sync::OnceLock;

pub use self::placements::Placement;

use self::frontier::Frontier;
use self::grid::{CellId, Grid, Laid, TileId};
use self::pieces::{Piece, Pieces};
use self::regions::{PartId, Partition};
use crate::carcassonne::{Error, Rules, Side, Square, Tile};

/// Tiles can be forced this far from the origin.
pub(crate) const MAX_REACH: u64 = 1 << 62;

/// Keeps the numbers of parts and cells within 32 bits.
pub(crate) const MAX_TILES: usize = 1 << 28;

/// The turn under way.
#[derive(Clone, Debug, Default)]
struct TurnState {
    /// The just-placed tile. A table that was entered as it lies has none.
    tile: Option<TileId>,
    recovered: bool,
    /// The figures recovered from the regions that this tile completed. They still score.
    lifted: Vec<Piece>,
    recalled: Option<Piece>,
}

/// Tiles and figures, with no supply, running score or turn order.
#[derive(Clone, Debug)]
pub struct Map {
    rules: Rules,
    grid: Grid,
    frontier: Frontier,
    /// Built on first use and then kept up to date. A tile forced over another drops it.
    partition: OnceLock<Partition>,
    pieces: Pieces,
    turn: TurnState,
}

impl Map {
    /// A map with the start tile at the origin.
    pub fn new(rules: Rules) -> Self {
        Self::with_capacity(rules, 0)
    }

    pub(crate) fn empty(rules: Rules) -> Self {
        Self {
            rules,
            grid: Grid::default(),
            frontier: Frontier::default(),
            partition: OnceLock::new(),
            pieces: Pieces::default(),
            turn: TurnState::default(),
        }
    }

    pub(crate) fn with_capacity(rules: Rules, tiles: usize) -> Self {
        let mut map = Self::empty(rules);
        if tiles > 0 {
            map.reserve(tiles);
        }
        map.lay_at(Square::ORIGIN, map.rules.tiles().start());
        map
    }

    /// Makes room for a game of `tiles` more tiles.
    pub(crate) fn reserve(&mut self, tiles: usize) {
        self.grid.reserve(tiles);
        self.pieces.reserve(tiles / 3);
        self.partition_mut().reserve(tiles);
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub(crate) fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    #[inline]
    pub(crate) fn last_tile(&self) -> Option<TileId> {
        self.turn.tile
    }

    /// The figures that scored this turn and were recovered.
    #[inline]
    pub(crate) fn lifted(&self) -> &[Piece] {
        &self.turn.lifted
    }

    /// The abbot who was recalled this turn.
    #[inline]
    pub(crate) fn recalled(&self) -> Option<Piece> {
        self.turn.recalled
    }

    pub fn tile_count(&self) -> usize {
        self.grid.tile_count()
    }

    pub fn get(&self, square: Square) -> Option<Tile> {
        self.find(square).ok().map(|(_, laid)| laid.tile)
    }

    pub(crate) fn find(&self, square: Square) -> Result<(CellId, Laid), Error> {
        let filled = self.grid.find(square).and_then(|cell| Some((cell, self.grid.laid(cell)?)));
        filled.ok_or(Error::EmptySquare(square))
    }

    /// Every tile with its square.
    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        self.grid.tiles().map(|(cell, laid)| (self.grid.square(cell), laid.tile))
    }

    /// The empty squares that share a side with a tile.
    pub fn border(&self) -> impl Iterator<Item = Square> {
        self.border_cells().map(|cell| self.grid.square(cell))
    }

    #[inline]
    pub(crate) fn border_cells(&self) -> impl Iterator<Item = CellId> {
        self.frontier.border()
    }

    /// The square of the just-placed tile.
    pub fn last_square(&self) -> Option<Square> {
        self.turn.tile.map(|tile| self.square_of(tile))
    }

    pub(crate) fn square_of(&self, tile: TileId) -> Square {
        self.grid.square(self.grid.cell_of(tile))
    }

    /// Whether two tiles touch here with edges that differ, as only forced ones can.
    pub fn edges_differ(&self, square: Square, side: Side) -> bool {
        let touching = self.get(square).zip(self.get(square.beyond(side)));
        touching.is_some_and(|(own, other)| own.edge(side) != other.edge(side.opposite()))
    }

    /// Whether [`add`](Self::add) would take the tile.
    pub fn fits(&self, tile: Tile, square: Square) -> bool {
        self.cell_for(tile, square).is_ok()
    }

    #[inline]
    pub(crate) fn cell_for(&self, tile: Tile, square: Square) -> Result<CellId, Error> {
        let cell = self.grid.find(square).ok_or(Error::NotAdjacent(square))?;
        if let Some(Laid { tile, .. }) = self.grid.laid(cell) {
            return Err(Error::Occupied { square, tile });
        }
        let clash = self.frontier.clash(cell, tile);
        match clash.and_then(|side| Some((side, self.grid.beyond(cell, side)?.tile))) {
            Some((side, other)) => {
                Err(Error::EdgeMismatch { square, tile, side, found: other.edge(side.opposite()) })
            }
            None => self.check_river(cell, tile).and_then(|()| self.check_room()).map(|()| cell),
        }
    }

    #[inline]
    fn check_river(&self, cell: CellId, tile: Tile) -> Result<(), Error> {
        if tile.river() == 0 {
            return Ok(());
        }
        river::check(&self.grid, cell, tile, self.rules.options().river_clearance)
    }

    fn check_room(&self) -> Result<(), Error> {
        if self.tile_count() < MAX_TILES { Ok(()) } else { Err(Error::MapFull) }
    }

    /// Lays a tile and begins a new turn.
    ///
    /// # Errors
    /// If the square is filled or touches no tile, a touching edge differs, or a river goes astray.
    pub fn add(&mut self, tile: Tile, square: Square) -> Result<(), Error> {
        let cell = self.cell_for(tile, square)?;
        self.lay(cell, tile);
        Ok(())
    }

    /// Lays a tile apart from the rest, against a wrong edge, or over another.
    ///
    /// # Errors
    /// If the square is beyond ±2^62, or a meeple stands there.
    pub fn force(&mut self, tile: Tile, square: Square) -> Result<(), Error> {
        if square.reach() > MAX_REACH {
            return Err(Error::TooFar(square));
        }
        let is_held = |Laid { id, tile }| {
            (0..tile.parts().len()).any(|part| self.pieces.on(PartId::new(id, part)).is_some())
        };
        if self.find(square).is_ok_and(|(_, old)| is_held(old)) {
            return Err(Error::MeepleInTheWay(square));
        }
        self.check_room()?;
        self.lay_at(square, tile);
        Ok(())
    }

    fn lay_at(&mut self, square: Square, tile: Tile) {
        let cell = self.grid.find_or_insert(square);
        if self.grid.laid(cell).is_some() {
            self.partition.take();
        }
        self.lay(cell, tile);
    }

    pub(crate) fn lay(&mut self, cell: CellId, tile: Tile) {
        let frontier = &mut self.frontier;
        frontier.fill(cell);
        let laid = self
            .grid
            .put(cell, tile, |side, next| frontier.touch(next, side.opposite(), tile.edge(side)));
        if let Some(partition) = self.partition.get_mut() {
            partition.add(&self.grid, cell, laid);
        }
        self.turn.tile = Some(laid.id);
        self.turn.recalled = None;
        self.turn.recovered = false;
        self.turn.lifted.clear();
    }

    #[inline]
    pub(crate) fn partition(&self) -> &Partition {
        self.partition.get_or_init(|| {
            let mut partition = Partition::default();
            self.grid.tiles().for_each(|(cell, laid)| partition.add(&self.grid, cell, laid));
            self.pieces.iter().for_each(|piece| partition.add_piece(piece.part));
            partition
        })
    }

    #[inline]
    fn partition_mut(&mut self) -> &mut Partition {
        self.partition();
        self.partition.get_mut().expect("the regions were just built")
    }
}
