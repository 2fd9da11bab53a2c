//! Carcassonne for the bots. A position is worth the points by which a player will beat the
//! average of the others.

mod features;
mod odds;
mod survey;

use std::sync::LazyLock;

use self::odds::Odds;
use self::survey::Survey;
use super::{Networks, Node, Row};
use crate::Random;
use crate::carcassonne::{Action, Journal, Position, Tile};

#[derive(Clone, Debug)]
pub struct SearchNode {
    position: Position,
    journal: Journal,
    played: Vec<Tile>,
    odds: Odds,
    survey: Survey,
}

impl SearchNode {
    pub fn new(position: &Position) -> Self {
        let odds =
            Odds::new(position.current_tile().iter().chain(position.unseen()), position.players());
        Self {
            position: position.clone(),
            journal: Journal::default(),
            played: Vec::new(),
            odds,
            survey: Survey::default(),
        }
    }
}

/// What a player's points count for a seat.
fn share(player: usize, seat: usize, players: usize) -> f32 {
    if player == seat { 1.0 } else { -1.0 / (players - 1) as f32 }
}

fn lead(scores: &[u32], seat: usize) -> f32 {
    scores
        .iter()
        .enumerate()
        .map(|(player, &score)| score as f32 * share(player, seat, scores.len()))
        .sum()
}

impl Node for SearchNode {
    type Move = Action;

    const OWN_TURNS: usize = 1;
    const PRIOR_WEIGHT: f32 = 4.0;

    fn networks() -> &'static Networks {
        static TUNED: LazyLock<Networks> = LazyLock::new(|| {
            Networks::parse(include_str!("../weights/carcassonne.txt"), features::NETWORKS)
                .expect("the weights are whole")
        });
        &TUNED
    }

    fn mover(&self) -> Option<usize> {
        self.position.to_move()
    }

    fn moves(&self, into: &mut Vec<Action>) {
        self.position.for_each_action(|action| into.push(action));
    }

    fn play(&mut self, action: Action) {
        self.position.play_noted(action, &mut self.journal);
        self.odds.take(action.tile);
        self.played.push(action.tile);
    }

    fn undo(&mut self) {
        self.position.undo(&mut self.journal);
        self.played.pop().into_iter().for_each(|tile| self.odds.put_back(tile));
    }

    /// One shuffle serves as many samples as there are tiles, each starting one tile further on.
    /// So every tile is drawn next equally often.
    fn deal(&mut self, seed: u64, sample: u64) {
        let count = self.position.unseen().len().max(1) as u64;
        self.position.reshuffle(&mut Random::new(seed, sample / count));
        let next_stage =
            self.position.unseen_mut().chunk_by_mut(|a, b| a.stage() == b.stage()).next();
        next_stage
            .into_iter()
            .for_each(|tiles| tiles.rotate_left((sample % count) as usize % tiles.len()));
    }

    fn result(&self, seat: usize) -> Option<f32> {
        self.position.is_over().then(|| lead(self.position.scores(), seat))
    }

    fn describe(&mut self, seat: usize, emit: impl FnMut(&Row)) -> f32 {
        self.survey.make(self.position.map(), &mut self.odds);
        lead(self.position.scores(), seat)
            + features::describe(&self.position, &mut self.survey, &mut self.odds, seat, emit)
    }
}
