//! Regions written out in full, as the reasons behind a score.

use std::fmt;

use crate::carcassonne::map::meeples::Claim;
use crate::carcassonne::map::regions::{PartId, RegionId};
use crate::carcassonne::scoring::majority;
use crate::carcassonne::{Error, Map, Meeple, PlayerId, RegionKind, Spot, Square};
use crate::words::counted;

/// A road, city, cloister or field at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub kind: RegionKind,
    /// Its squares, sorted. A cloister's include its filled neighbours.
    pub squares: Vec<Square>,
    /// One spot for each of its parts, sorted.
    pub spots: Vec<(Square, Spot)>,
    pub complete: bool,
    pub pennants: usize,
    /// For a field, the completed cities that it borders.
    pub cities: usize,
    pub meeples: Vec<Meeple>,
    /// What it pays each winner: in full if it is complete, else at the end.
    pub points: u64,
    pub winners: Vec<PlayerId>,
}

impl Map {
    /// Every region, sorted by its first spot.
    pub fn regions(&self) -> Vec<Region> {
        sorted(self.joins().all().map(|region| self.report_standing(region)))
    }

    /// The regions that the just-placed tile completed, with the meeples that scored there.
    pub fn completed_regions(&self) -> Vec<Region> {
        let completed = self.completed_now().into_iter();
        sorted(completed.map(|region| self.report(region, self.scorers_in(region))))
    }

    /// # Errors
    /// If the square is empty, or the spot names no region on its tile.
    pub fn region_at(&self, square: Square, spot: Spot) -> Result<Region, Error> {
        let (_, laid) = self.find(square)?;
        let part = PartId::new(laid.id, laid.tile.part_at(spot)?);
        Ok(self.report_standing(self.joins().region_of(part)))
    }

    fn report_standing(&self, region: RegionId) -> Region {
        self.report(region, self.claims_in(region).collect())
    }

    fn report(&self, region: RegionId, claims: Vec<Claim>) -> Region {
        let joins = self.joins();
        let tally = joins.tally(region);
        let mut spots: Vec<_> = joins.parts(region).map(|part| self.locate(part)).collect();
        spots.sort_unstable();
        let mut squares: Vec<Square> = spots.iter().map(|&(square, _)| square).collect();
        if tally.kind.is_central() {
            let cells = joins.parts(region).map(|part| self.grid.cell_of(part.tile()));
            let around = cells.flat_map(|cell| self.grid.around(cell)).flatten();
            squares.extend(around.map(|laid| self.square_of(laid.id)));
            squares.sort_unstable();
        }
        squares.dedup();
        let mut votes: Vec<_> = claims.iter().map(|claim| (region, claim.player)).collect();
        votes.sort_unstable();
        Region {
            kind: tally.kind,
            squares,
            spots,
            complete: tally.is_complete(),
            pennants: tally.pennants as usize,
            cities: joins.completed_cities_beside(region).len(),
            meeples: self.describe(claims),
            points: self.points(region),
            winners: majority(&votes).collect(),
        }
    }
}

fn sorted(regions: impl Iterator<Item = Region>) -> Vec<Region> {
    let mut regions: Vec<Region> = regions.collect();
    regions.sort_unstable_by_key(|region| region.spots[0]);
    regions
}

/// "complete city of 3 tiles and 1 pennant: 8 points".
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.complete { "complete" } else { "incomplete" };
        let size = self.squares.len();
        match self.kind {
            RegionKind::Field => {
                write!(f, "field beside {}", counted(self.cities, "completed city"))?
            }
            RegionKind::Cloister | RegionKind::Garden => {
                write!(
                    f,
                    "{state} {} with {}",
                    self.kind.name(),
                    counted(size.saturating_sub(1), "neighbour")
                )?;
            }
            kind => write!(f, "{state} {} of {}", kind.name(), counted(size, "tile"))?,
        }
        if self.pennants > 0 {
            write!(f, " and {}", counted(self.pennants, "pennant"))?;
        }
        write!(f, ": {}", counted(self.points as usize, "point"))
    }
}
