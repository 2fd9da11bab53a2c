//! Taking a game's turns back, each at a cost that does not grow with the map.
//!
//! What a turn will change is noted before it is played, so a simulation pays nothing for this.

use super::TurnState;
use super::grid::{CellId, TileId};
use super::pieces::Piece;
use super::regions::{PartId, RegionId, Tally, for_each_joint};
use crate::carcassonne::{Map, Side, Tile};

/// The map before a turn, as far as that turn's own traces do not tell.
#[derive(Clone, Copy, Debug)]
struct Entry {
    cells: u32,
    regions: u32,
    /// Where this turn's items begin in the journal's lists.
    tallies: u32,
    lifted: u32,
    last_tile: Option<TileId>,
    recovered: bool,
    recalled: Option<Piece>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MapJournal {
    entries: Vec<Entry>,
    tallies: Vec<(RegionId, Tally)>,
    lifted: Vec<Piece>,
}

impl MapJournal {
    pub fn with_capacity(turns: usize) -> Self {
        let (entries, tallies) = (Vec::with_capacity(turns), Vec::with_capacity(4 * turns));
        Self { entries, tallies, lifted: Vec::new() }
    }
}

impl Map {
    /// Call before a turn that lays `tile` on the empty `cell` and ends by recovering meeples.
    pub(crate) fn note_turn(&self, journal: &mut MapJournal, cell: CellId, tile: Tile) {
        let (partition, turn) = (self.partition(), &self.turn);
        journal.entries.push(Entry {
            cells: self.grid.cell_count() as u32,
            regions: partition.numbers_used() as u32,
            tallies: journal.tallies.len() as u32,
            lifted: journal.lifted.len() as u32,
            last_tile: turn.tile,
            recovered: turn.recovered,
            recalled: turn.recalled,
        });
        journal.lifted.extend_from_slice(&turn.lifted);
        for_each_joint(&self.grid, cell, tile, TileId::MAX, |_, theirs| {
            let region = partition.region_of(theirs);
            journal.tallies.push((region, *partition.tally(region)));
        });
    }

    /// Takes back the last turn that was noted. Cells and regions get their old numbers again,
    /// since seeds depend on them.
    pub(crate) fn undo_turn(&mut self, journal: &mut MapJournal) {
        let (entry, id) = journal.entries.pop().zip(self.turn.tile).expect("a turn was noted");
        let (cell, mut lifted) = (self.grid.cell_of(id), std::mem::take(&mut self.turn.lifted));
        for piece in lifted.drain(..).chain(self.turn.recalled) {
            self.stand(piece);
        }
        let partition = self.partition.get_mut().expect("noting the turn built the regions");
        let placed = partition.occupied_on(id).next().map(|part| PartId::new(id, part));
        placed.and_then(|part| self.pieces.on(part)).inspect(|&piece| self.pieces.remove(piece));
        let touched = journal.tallies.drain(entry.tallies as usize..);
        partition.remove_last(&self.grid, touched, entry.regions as usize);
        for side in Side::ALL {
            let next = self.grid.link(cell, side);
            if self.grid.laid(next).is_none() {
                self.frontier.untouch(next, side.opposite());
            }
        }
        self.frontier.unfill(cell);
        self.grid.remove_last(entry.cells as usize);
        lifted.extend(journal.lifted.drain(entry.lifted as usize..));
        let Entry { last_tile: tile, recovered, recalled, .. } = entry;
        self.turn = TurnState { tile, recovered, lifted, recalled };
    }
}
