//! Greedy games against itself, written down for tuning the networks.

use super::network::INPUTS;
use super::{Networks, Node, best, rated_moves, value};
use crate::Random;

/// Flat tables of numbers, for numpy.
#[derive(Debug, Default)]
pub struct Lesson {
    /// For each row: its turn, its network, its share and its inputs.
    pub rows: Vec<f32>,
    /// For each turn: the seat, the value that the rows add to, the whole value, and the result.
    pub turns: Vec<[f32; 4]>,
}

/// Plays the game out. Each move's value is blurred by up to `noise`, so that more than the
/// favourite lines are seen.
pub fn play<N: Node>(mut node: N, networks: &Networks, noise: f32, seed: u64) -> Lesson {
    let (mut lesson, mut random) = (Lesson::default(), Random::new(seed, 1));
    node.deal(seed, 0);
    while let Some(seat) = node.mover() {
        let blur = |(chosen, worth): (_, f32)| {
            (chosen, worth + noise * random.below(1000) as f32 / 1000.0)
        };
        let (chosen, _) = best(rated_moves(&mut node, networks).into_iter().map(blur))
            .expect("the mover has a move");
        node.play(chosen);
        if node.result(seat).is_none() {
            let turn = lesson.turns.len() as f32;
            let base = node.describe(seat, |row| {
                lesson.rows.reserve(INPUTS + 3);
                lesson
                    .rows
                    .extend([turn, row.network as f32, row.share].into_iter().chain(row.inputs));
            });
            lesson.turns.push([seat as f32, base, value(&mut node, seat, networks), 0.0]);
        }
    }
    lesson.turns.iter_mut().for_each(|turn| turn[3] = node.result(turn[0] as usize).unwrap_or(0.0));
    lesson
}
