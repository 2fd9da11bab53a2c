//! One walk round the border of a map, which finds each region's prospects.

use arrayvec::ArrayVec;

use super::odds::{Odds, Pattern};
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::map::regions::{PartId, RegionId};
use crate::carcassonne::{Figure, MAX_PLAYERS, Map, RegionKind, Side, Terrain};

/// What the empty squares beside a region hold for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub squares: u8,
    /// The product, over those squares, of the chances of closing it there.
    pub close: f32,
    /// The same for any tile that fits.
    pub fit: f32,
    /// That the next tile closes it on the last of those squares.
    pub close_next: f32,
    last_cell: CellId,
    /// Its index among the claims, if it has figures.
    claim: u8,
    /// The last claim that counted this city as its neighbour.
    pub counted_by: u8,
}

const NO_CLAIM: u8 = u8::MAX;

const CLOSED: Prospect = Prospect {
    squares: 0,
    close: 1.0,
    fit: 1.0,
    close_next: 0.0,
    last_cell: CellId::MAX,
    claim: NO_CLAIM,
    counted_by: NO_CLAIM,
};

/// A region with figures in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Claim {
    pub region: RegionId,
    pub strengths: [u8; MAX_PLAYERS],
    /// A bit for each player with a builder or pig there, and for each with the abbot.
    pub helpers: u8,
    pub abbots: u8,
}

/// Two claims, by index, that one tile could join.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub claims: [usize; 2],
    pub chance: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// By region.
    pub prospects: Vec<Prospect>,
    /// Sorted by region.
    pub claims: Vec<Claim>,
    pub contacts: Vec<Contact>,
    /// The incomplete roads and cities without figures.
    pub free: Vec<RegionId>,
}

impl Survey {
    pub fn make(&mut self, map: &Map, odds: &mut Odds) {
        self.prospects.clear();
        self.prospects.resize(map.partition().numbers_used(), CLOSED);
        self.contacts.clear();
        self.free.clear();
        self.list_claims(map);
        map.border_cells().for_each(|cell| self.visit(map, odds, cell));
    }

    fn list_claims(&mut self, map: &Map) {
        self.claims.clear();
        for piece in map.pieces().iter() {
            let region = map.partition().region_of(piece.part);
            let index =
                self.claims.iter().position(|claim| claim.region == region).unwrap_or_else(|| {
                    self.claims.push(Claim { region, ..Claim::default() });
                    self.claims.len() - 1
                });
            let claim = &mut self.claims[index];
            claim.strengths[piece.player as usize] += piece.figure.strength() as u8;
            claim.helpers |= u8::from(!piece.figure.is_follower()) << piece.player;
            claim.abbots |= u8::from(piece.figure == Figure::Abbot) << piece.player;
        }
        // The figures come in no set order, and sums of floats depend on theirs.
        self.claims.sort_unstable_by_key(|claim| claim.region);
        (0..)
            .zip(&self.claims)
            .for_each(|(index, claim)| self.prospects[claim.region as usize].claim = index);
    }

    #[inline]
    fn visit(&mut self, map: &Map, odds: &mut Odds, cell: CellId) {
        let (partition, pattern) = (map.partition(), Pattern::of(map.grid(), cell));
        let chances = odds.chances(pattern);
        let mut claimed = ArrayVec::<(u8, u8, RegionKind), 12>::new();
        for side in Side::ALL {
            let Some(laid) = map.grid().beyond(cell, side) else { continue };
            let thirds: &[(usize, RegionKind)] = match laid.tile.edge(side.opposite()) {
                Terrain::Grass => &[(1, RegionKind::Field)],
                Terrain::City => &[(1, RegionKind::City)],
                Terrain::River => &[(0, RegionKind::Field), (2, RegionKind::Field)],
                Terrain::Road => {
                    &[(0, RegionKind::Field), (1, RegionKind::Road), (2, RegionKind::Field)]
                }
            };
            for &(third, kind) in thirds {
                let part = laid.tile.rim(side.opposite())[2 - third];
                let region = partition.region_of(PartId::new(laid.id, part.into()));
                let prospect = &mut self.prospects[region as usize];
                if prospect.last_cell == cell
                    || kind == RegionKind::Field && prospect.claim == NO_CLAIM
                {
                    continue;
                } else if prospect.claim != NO_CLAIM {
                    claimed.push((prospect.claim, (side.index() * 3 + third) as u8, kind));
                } else if prospect.squares == 0 {
                    self.free.push(region);
                }
                (prospect.last_cell, prospect.squares) = (cell, prospect.squares.saturating_add(1));
                prospect.close *= chances.close[side.index()];
                prospect.fit *= chances.fit;
                prospect.close_next = chances.close_next[side.index()];
            }
        }
        for (index, &(claim, place, kind)) in claimed.iter().enumerate() {
            for &(other, its_place, _) in
                claimed[..index].iter().filter(|earlier| earlier.2 == kind)
            {
                let chance = odds.join(pattern, (its_place, place));
                self.contacts.extend(
                    (chance > 0.0)
                        .then_some(Contact { claims: [claim.into(), other.into()], chance }),
                );
            }
        }
    }
}
