//! The rules for placing and recovering meeples.

use crate::bits::ones;
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::map::regions::{Openings, PartId, RegionId};
use crate::carcassonne::{Error, Map, Spot, Square, Tile};

/// The map tells players apart by number alone.
pub type PlayerId = u32;

/// A meeple as callers see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeple {
    pub square: Square,
    pub spot: Spot,
    pub player: PlayerId,
}

/// A meeple as the map stores it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub part: PartId,
    pub player: PlayerId,
}

impl Map {
    /// # Errors
    /// If this turn has had its meeple, or its meeples were recovered.
    pub fn check_meeple_allowed(&self) -> Result<(), Error> {
        if self.turn.recovered {
            Err(Error::MeepleAfterRecovery)
        } else if self.claims.contains_key(&self.turn.tile) {
            Err(Error::SecondMeeple(self.last_square()))
        } else {
            Ok(())
        }
    }

    /// Puts a meeple on the just-placed tile.
    ///
    /// # Errors
    /// If no meeple is allowed now, the spot names no region, or the region has a meeple.
    pub fn place_meeple(&mut self, player: PlayerId, spot: Spot) -> Result<(), Error> {
        self.claim(player, self.check_meeple(spot)?);
        Ok(())
    }

    /// The part of the just-placed tile on which a meeple sent to `spot` would stand.
    ///
    /// # Errors
    /// As for [`place_meeple`](Self::place_meeple).
    pub fn check_meeple(&self, spot: Spot) -> Result<usize, Error> {
        self.check_meeple_allowed()?;
        let (cell, tile) = self.just_placed();
        self.free_part(cell, tile, spot)
    }

    pub fn meeple_count(&self) -> usize {
        self.claims.len()
    }

    /// One spot for each free region of the just-placed tile; none if no meeple is allowed now.
    pub fn legal_meeple_spots(&self) -> Vec<Spot> {
        let (cell, tile) = self.just_placed();
        match self.check_meeple_allowed() {
            Ok(()) => self.free_spots(cell, tile).collect(),
            Err(_) => Vec::new(),
        }
    }

    fn just_placed(&self) -> (CellId, Tile) {
        (self.grid.cell_of(self.turn.tile), self.joins().tile(self.turn.tile))
    }

    #[inline]
    pub(crate) fn openings(&self, cell: CellId, tile: Tile) -> Openings {
        self.joins().openings(&self.grid, cell, tile)
    }

    pub(crate) fn free_spots(&self, cell: CellId, tile: Tile) -> impl Iterator<Item = Spot> {
        ones(self.openings(cell, tile).free).map(move |part| tile.spot_of(part))
    }

    /// The part on which a meeple sent to `spot` stands.
    pub(crate) fn free_part(&self, cell: CellId, tile: Tile, spot: Spot) -> Result<usize, Error> {
        let part = tile.part_at(spot)?;
        self.openings(cell, tile).claim(part).ok_or_else(|| Error::RegionOccupied {
            square: self.grid.square(cell),
            spot,
            kind: tile.parts()[part].kind,
        })
    }

    /// Puts a meeple on a part of the just-placed tile that is known to be free.
    pub(crate) fn claim(&mut self, player: PlayerId, part: usize) {
        let part = PartId::new(self.turn.tile, part);
        self.joins_mut().add_meeple(part);
        self.claims.insert(part.tile(), Claim { part, player });
    }

    /// Takes the meeples off all completed regions, and returns them sorted by square.
    pub fn recover_meeples(&mut self) -> Vec<Meeple> {
        let mut recovered = Vec::new();
        self.recover_each(|claim| recovered.push(claim));
        self.describe(recovered)
    }

    #[inline]
    pub(crate) fn recover_each(&mut self, mut take: impl FnMut(Claim)) {
        self.turn.recovered = true;
        if !self.joins().has_finished() {
            return;
        }
        let this_turn = self.completed_now();
        while let Some(region) = self.joins_mut().pop_finished() {
            for claim in self.claims_in(region).collect::<Vec<_>>() {
                self.claims.remove(&claim.part.tile());
                if this_turn.contains(&region) {
                    self.turn.lifted.push(claim);
                }
                take(claim);
            }
        }
    }

    /// The meeples on the map, sorted by square.
    pub fn meeples(&self) -> Vec<Meeple> {
        self.describe(self.claims.values().copied())
    }

    pub(crate) fn claims_in(&self, region: RegionId) -> impl Iterator<Item = Claim> {
        self.joins().parts(region).filter_map(|part| {
            self.claims.get(&part.tile()).filter(|claim| claim.part == part).copied()
        })
    }

    pub(crate) fn locate(&self, part: PartId) -> (Square, Spot) {
        (self.square_of(part.tile()), self.joins().tile(part.tile()).spot_of(part.part()))
    }

    pub(crate) fn describe(&self, claims: impl IntoIterator<Item = Claim>) -> Vec<Meeple> {
        let describe = |Claim { part, player }| {
            let (square, spot) = self.locate(part);
            Meeple { square, spot, player }
        };
        let mut meeples: Vec<Meeple> = claims.into_iter().map(describe).collect();
        meeples.sort_unstable();
        meeples
    }
}
