//! A map's whole state as plain values, for storing and comparing.

use crate::carcassonne::map::meeples::Claim;
use crate::carcassonne::map::regions::PartId;
use crate::carcassonne::map::{MAX_REACH, MAX_TILES};
use crate::carcassonne::{Error, Map, Meeple, PlayerId, Rules, Square, Tile};

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub rules: Rules,
    pub tiles: Vec<(Square, Tile)>,
    pub meeples: Vec<Meeple>,
    /// The square of the just-placed tile.
    pub last: Square,
    /// Once this turn's meeples are recovered, those of them that score this turn.
    pub recovered: Option<Vec<Meeple>>,
}

impl Map {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            rules: self.rules,
            tiles: self.tiles().collect(),
            meeples: self.meeples(),
            last: self.last_square(),
            recovered: self.recovered(),
        }
    }

    fn recovered(&self) -> Option<Vec<Meeple>> {
        self.turn.recovered.then(|| self.describe(self.turn.lifted.iter().copied()))
    }

    /// # Errors
    /// If no map could have given the snapshot.
    pub fn restore(snapshot: &Snapshot) -> Result<Self, Error> {
        let mut map = Self::new(snapshot.rules);
        for &(square, tile) in &snapshot.tiles {
            // Legal adds can lead on from a tile forced at the limit.
            if square.reach() > MAX_REACH + MAX_TILES as u64 {
                return Err(Error::TooFar(square));
            }
            map.check_room()?;
            map.lay_at(square, tile);
        }
        if map.tile_count() != snapshot.tiles.len() {
            return Err(Error::DamagedSnapshot("a square is missing or listed twice"));
        }
        map.turn.tile = map.find(snapshot.last)?.1.id;
        for meeple in &snapshot.meeples {
            let claim = map.claim_of(meeple)?;
            if map.claims.insert(claim.part.tile(), claim).is_some() {
                return Err(Error::DamagedSnapshot("two meeples stand on one tile"));
            }
        }
        map.turn.recovered = snapshot.recovered.is_some();
        for meeple in snapshot.recovered.iter().flatten() {
            map.turn.lifted.push(map.claim_of(meeple)?);
        }
        Ok(map)
    }

    fn claim_of(&self, meeple: &Meeple) -> Result<Claim, Error> {
        let (_, laid) = self.find(meeple.square)?;
        let part = PartId::new(laid.id, laid.tile.part_at(meeple.spot)?);
        Ok(Claim { part, player: meeple.player })
    }

    /// Whether tiles, meeples, rules and the turn under way are the same. `same_player` matches
    /// a player of this map with one of the other.
    pub fn same_as(&self, other: &Self, same_player: impl Fn(PlayerId, PlayerId) -> bool) -> bool {
        let same_meeples = |own: Vec<Meeple>, theirs: Vec<Meeple>| {
            own.len() == theirs.len()
                && own.iter().zip(&theirs).all(|(a, b)| {
                    (a.square, a.spot) == (b.square, b.spot) && same_player(a.player, b.player)
                })
        };
        self.rules == other.rules
            && self.tile_count() == other.tile_count()
            && self.last_square() == other.last_square()
            && self.turn.recovered == other.turn.recovered
            && self.tiles().all(|(square, tile)| other.get(square) == Some(tile))
            && same_meeples(self.meeples(), other.meeples())
            && same_meeples(
                self.recovered().unwrap_or_default(),
                other.recovered().unwrap_or_default(),
            )
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.same_as(other, |a, b| a == b)
    }
}
