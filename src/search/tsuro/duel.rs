//! Solving the end of a game between two players, with every tile in sight.

use super::SearchNode;
use crate::search::{Node, Worth};
use crate::tsuro::Tile;

impl SearchNode {
    /// What the present deal is worth to a seat, if two are in play with at most so many tiles left.
    pub(super) fn duel_within(&mut self, tiles: usize, seat: usize) -> Option<Worth> {
        let table = &self.now().table;
        if table.players.len() != 2 || Tile::ALL.len() - table.board.tile_count() > tiles {
            return None;
        }
        let (mover, share) = (self.mover()?, self.movers_share(0.0, 1.0));
        Some(Worth::of_share(if mover == seat { share } else { 1.0 - share }))
    }

    /// By alpha-beta: it is exact only between the bounds. The game must not be over.
    fn movers_share(&mut self, mut least: f64, most: f64) -> f64 {
        let seat = self.mover().unwrap_or_default();
        for tile in self.now().legal_faces() {
            self.play(tile);
            let share = match self.result(seat) {
                Some(result) => result.chance,
                None => 1.0 - self.movers_share(1.0 - most, 1.0 - least),
            };
            self.undo();
            least = least.max(share);
            if least >= most {
                break;
            }
        }
        least
    }
}
