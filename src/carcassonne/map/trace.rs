//! Following roads and cities across the map.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::grid::CellId;
use crate::carcassonne::{Error, Map, Side, Square, Terrain, Tile};

/// A road's way across one tile. `None` is the tile's centre, where a road ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoadStep {
    pub square: Square,
    pub from: Option<Side>,
    pub to: Option<Side>,
}

/// A whole city: whether it is closed, and every city edge of its tiles.
#[derive(Clone, Debug)]
pub struct City {
    pub complete: bool,
    pub edges: Vec<(Square, Side)>,
}

impl Map {
    fn trace_start(
        &self,
        square: Square,
        side: Side,
        wanted: Terrain,
    ) -> Result<(CellId, Tile), Error> {
        let (cell, laid) = self.find(square)?;
        match laid.tile.edge(side) {
            found if found == wanted => Ok((cell, laid.tile)),
            found => Err(Error::WrongEdge { square, side, found, wanted }),
        }
    }

    fn follow_road(&self, start: CellId, tile: Tile, side: Side) -> impl Iterator<Item = RoadStep> {
        let mut leaving = Some((start, tile, side));
        std::iter::from_fn(move || {
            let (cell, tile, exit) = leaving?;
            let tile = self.grid.joined(cell, tile, exit)?.tile;
            let (cell, from) = (self.grid.link(cell, exit), exit.opposite());
            let to = tile.road_beyond(from);
            leaving = to.filter(|&to| (cell, to) != (start, side)).map(|to| (cell, tile, to));
            Some(RoadStep { square: self.grid.square(cell), from: Some(from), to })
        })
    }

    /// The tiles entered after leaving `square` by `side`, until the road ends or loops.
    ///
    /// # Errors
    /// If the square is empty or that side has no road.
    pub fn trace_road_one_direction(
        &self,
        square: Square,
        side: Side,
    ) -> Result<Vec<RoadStep>, Error> {
        let (cell, tile) = self.trace_start(square, side, Terrain::Road)?;
        Ok(self.follow_road(cell, tile, side).collect())
    }

    /// The whole road, in the direction of `side`.
    ///
    /// # Errors
    /// If the square is empty or that side has no road.
    pub fn trace_road(&self, square: Square, side: Side) -> Result<Vec<RoadStep>, Error> {
        let (cell, tile) = self.trace_start(square, side, Terrain::Road)?;
        let here = RoadStep { square, from: tile.road_beyond(side), to: Some(side) };
        let ahead: Vec<RoadStep> = self.follow_road(cell, tile, side).collect();
        if ahead.last() == Some(&here) {
            return Ok(ahead);
        }
        let behind = here.from.into_iter().flat_map(|back| self.follow_road(cell, tile, back));
        let mut road: Vec<RoadStep> =
            behind.map(|step| RoadStep { from: step.to, to: step.from, ..step }).collect();
        road.reverse();
        road.push(here);
        road.extend(ahead);
        Ok(road)
    }

    /// # Errors
    /// If the square is empty or that side has no city.
    pub fn trace_city(&self, square: Square, side: Side) -> Result<City, Error> {
        let (cell, tile) = self.trace_start(square, side, Terrain::City)?;
        let mut city = City { complete: true, edges: Vec::with_capacity(32) };
        let mut seen = HashSet::with_capacity_and_hasher(24, FixedState::default());
        let mut waiting = Vec::with_capacity(16);
        waiting.push((cell, tile, side));
        while let Some((cell, tile, entry)) = waiting.pop() {
            if !seen.insert((cell, tile.middle_part(entry) as u8)) {
                continue;
            }
            for side in tile.sides_joined_to(entry) {
                city.edges.push((self.grid.square(cell), side));
                match self.grid.joined(cell, tile, side) {
                    Some(next) => {
                        waiting.push((self.grid.link(cell, side), next.tile, side.opposite()))
                    }
                    None => city.complete = false,
                }
            }
        }
        Ok(city)
    }
}
