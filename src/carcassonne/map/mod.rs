//! The map: its state, and the rules for laying tiles.

pub(super) mod frontier;
pub(super) mod grid;
pub(super) mod meeples;
pub(super) mod regions;
pub(super) mod snapshot;
pub(super) mod trace;

use std::collections::HashMap;
use std::sync::OnceLock;

use foldhash::fast::FixedState;

use crate::carcassonne::map::frontier::Frontier;
use crate::carcassonne::map::grid::{CellId, Grid, Laid, TileId};
use crate::carcassonne::map::meeples::Claim;
use crate::carcassonne::map::regions::Regions;
use crate::carcassonne::{Error, Rotation, Rules, Side, Square, Tile};

/// Tiles can be forced this far from the origin.
pub(crate) const MAX_REACH: u64 = 1 << 62;

/// Keeps the numbers of parts and cells within 32 bits.
pub(crate) const MAX_TILES: usize = 1 << 28;

/// A way to lay a given tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub rotation: Rotation,
    pub square: Square,
}

/// The turn under way.
#[derive(Clone, Debug, Default)]
pub(crate) struct TurnState {
    /// The just-placed tile.
    pub tile: TileId,
    pub recovered: bool,
    /// The meeples recovered from the regions that this tile completed. They still score.
    pub lifted: Vec<Claim>,
}

/// Tiles and meeples, with no supply, running score or turn order.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) rules: Rules,
    pub(crate) grid: Grid,
    pub(crate) frontier: Frontier,
    /// Built on first use and then kept up to date. Regions cannot be split, so a tile forced
    /// over another drops them.
    pub(crate) regions: OnceLock<Regions>,
    /// A tile holds at most one meeple.
    pub(crate) claims: HashMap<TileId, Claim, FixedState>,
    pub(crate) turn: TurnState,
}

impl Map {
    /// A map with the start tile at the origin.
    pub fn new(rules: Rules) -> Self {
        Self::with_capacity(rules, 0)
    }

    pub(crate) fn with_capacity(rules: Rules, tiles: usize) -> Self {
        let mut map = Self {
            rules,
            grid: Grid::default(),
            frontier: Frontier::default(),
            regions: OnceLock::new(),
            claims: HashMap::default(),
            turn: TurnState::default(),
        };
        if tiles > 0 {
            map.reserve(tiles);
        }
        map.lay_at(Square::ORIGIN, Tile::start());
        map
    }

    /// Makes room for a game of `tiles` more tiles.
    pub(crate) fn reserve(&mut self, tiles: usize) {
        self.grid.reserve(tiles);
        self.claims.reserve((tiles / 3).saturating_sub(self.claims.len()));
        self.joins_mut().reserve(tiles);
    }

    pub fn rules(&self) -> Rules {
        self.rules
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
        self.frontier.border().map(|cell| self.grid.square(cell))
    }

    /// The square of the just-placed tile.
    pub fn last_square(&self) -> Square {
        self.square_of(self.turn.tile)
    }

    pub(crate) fn square_of(&self, tile: TileId) -> Square {
        self.grid.square(self.grid.cell_of(tile))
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
            None => self.check_room().map(|()| cell),
        }
    }

    pub(crate) fn check_room(&self) -> Result<(), Error> {
        if self.tile_count() < MAX_TILES { Ok(()) } else { Err(Error::MapFull) }
    }

    /// Lays a tile and begins a new turn.
    ///
    /// # Errors
    /// If the square is filled or touches no tile, or a touching edge differs.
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
        if self.find(square).is_ok_and(|(_, old)| self.claims.contains_key(&old.id)) {
            return Err(Error::MeepleInTheWay(square));
        }
        self.check_room()?;
        self.lay_at(square, tile);
        Ok(())
    }

    pub(crate) fn lay_at(&mut self, square: Square, tile: Tile) {
        let cell = self.grid.find_or_insert(square);
        if self.grid.laid(cell).is_some() {
            self.regions.take();
        }
        self.lay(cell, tile);
    }

    pub(crate) fn lay(&mut self, cell: CellId, tile: Tile) {
        let laid = self.grid.put(cell, tile);
        self.frontier.fill(cell);
        for side in Side::ALL {
            let next = self.grid.link(cell, side);
            if self.grid.laid(next).is_none() {
                self.frontier.touch(next, side.opposite(), tile.edge(side));
            }
        }
        if let Some(regions) = self.regions.get_mut() {
            regions.add(&self.grid, cell, laid);
        }
        self.turn.tile = laid.id;
        self.turn.recovered = false;
        self.turn.lifted.clear();
    }

    /// Every legal way to lay `tile`, sorted, each distinct face once per square.
    pub fn legal_placements(&self, tile: Tile) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (rotation, face) in tile.rotations() {
            let squares = self.frontier.fitting(face).map(|cell| self.grid.square(cell));
            placements.extend(squares.map(|square| Placement { rotation, square }));
        }
        placements.sort_unstable();
        placements
    }

    #[inline]
    pub(crate) fn fits_somewhere(&self, tile: Tile) -> bool {
        tile.rotations().any(|(_, face)| self.frontier.fitting_words(face).any(|word| word != 0))
    }

    #[inline]
    pub(crate) fn joins(&self) -> &Regions {
        self.regions.get_or_init(|| {
            let mut regions = Regions::default();
            self.grid.tiles().for_each(|(cell, laid)| regions.add(&self.grid, cell, laid));
            self.claims.values().for_each(|claim| regions.add_meeple(claim.part));
            regions
        })
    }

    #[inline]
    pub(crate) fn joins_mut(&mut self) -> &mut Regions {
        self.joins();
        self.regions.get_mut().expect("the regions were just built")
    }
}
