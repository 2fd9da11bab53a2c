//! Training Tsuro's networks.
//!
//! Each round plays greedy games under the present weights, with a little noise. The networks are then
//! fitted to what each position turned out to be worth: the later values of the same seat and its
//! result, blended by TD(lambda).

use std::sync::Arc;

use tilerules::search::Node;
use tilerules::search::tsuro::SearchNode;
use tilerules::search::tsuro::network::{HIDDEN, INPUTS, Network, Networks, Row, hidden};
use tilerules::tsuro::{Color, Game};
use tilerules::{Random, fill_rows};

use crate::FIRST_SEED;
use crate::adam::Adam;

const NETWORKS: usize = 2;
const GAMES_A_ROUND: usize = 4000;
const TURNS_A_BATCH: usize = 256;
const PASSES: usize = 2;
const FIRST_RATE: f32 = 0.003;
const LAMBDA: f32 = 0.7;

/// Up to so much is added at random to each move's value, so that more than the favourite lines
/// are seen.
const NOISE: f64 = 0.03;

/// A position to learn from.
#[derive(Clone, Default)]
struct Turn {
    seat: usize,
    rows: Vec<(f32, Row)>,
    /// At first what it seemed worth, and then what it turned out to be.
    value: f32,
}

/// Two games in three are for two players.
fn deal(random: &mut Random) -> Game {
    let players = [3, 3, 4, 5, 6, 8].get(random.below(18)).copied().unwrap_or(2);
    Game::new(Color::usual(players), None, None, random).expect("it can be played")
}

fn self_play(networks: &Arc<Networks>, random: &mut Random) -> Vec<Turn> {
    let mut node = SearchNode::with_networks(deal(random).seated(), networks.clone());
    let mut turns = Vec::new();
    while let Some(seat) = node.mover() {
        let mut rated = Vec::new();
        node.rate(|chosen, worth| {
            let blurred = worth.value + NOISE * random.below(1000) as f64 / 1000.0;
            rated.push((blurred, chosen, worth.value as f32));
        });
        let best = rated.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, chosen, value) = best.expect("the mover has a move");
        node.play(chosen);
        if node.result(seat).is_none() {
            node.undo();
            let mut rows = Vec::new();
            node.describe(chosen, |weight, row| rows.push((weight, *row)));
            turns.push(Turn { seat, rows, value });
            node.play(chosen);
        }
    }
    let mut later = [None; 8];
    for turn in turns.iter_mut().rev() {
        let result = || node.result(turn.seat).map_or(0.0, |result| result.value as f32);
        let target = later[turn.seat].unwrap_or_else(result);
        later[turn.seat] = Some(LAMBDA * target + (1.0 - LAMBDA) * turn.value);
        turn.value = target;
    }
    turns
}

/// Adds the slope of one turn's loss: its cross-entropy.
fn add_slope(slopes: &mut [Network], networks: &Networks, turn: &Turn) {
    let sum: f32 = turn.rows.iter().map(|(weight, row)| weight * networks.value(row)).sum();
    let error = 1.0 / (1.0 + (-sum).exp()) - turn.value;
    for (weight, row) in &turn.rows {
        let (network, slope, pull) =
            (&networks.0[row.network], &mut slopes[row.network], error * weight);
        let (sums, mut inner) = (hidden(network, &row.inputs), [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            slope[INPUTS + 1][unit] += pull * sums[unit].max(0.0);
            inner[unit] = if sums[unit] > 0.0 { pull * network[INPUTS + 1][unit] } else { 0.0 };
        }
        for (line, input) in slope.iter_mut().zip(row.inputs.into_iter().chain([1.0])) {
            line.iter_mut().zip(inner).for_each(|(slope, inner)| *slope += input * inner);
        }
    }
}

fn first_weights() -> Networks {
    let (mut networks, mut random) =
        (vec![[[0.0; HIDDEN]; INPUTS + 2]; NETWORKS], Random::new(0, 0));
    for (index, line) in networks.as_flattened_mut().iter_mut().enumerate() {
        let size = if index % (INPUTS + 2) == INPUTS + 1 { 0.1 } else { 0.5 };
        line.fill_with(|| size * (random.below(2001) as f32 / 1000.0 - 1.0));
    }
    Networks(networks)
}

fn as_text(networks: &Networks) -> String {
    let line = |line: &[f32; HIDDEN]| line.map(|weight| format!("{weight:.4}")).join(" ") + "\n";
    networks.0.as_flattened().iter().map(line).collect()
}

/// The rate of learning falls to a thirtieth over the rounds.
pub fn train(rounds: u64, save: impl Fn(String)) {
    let (mut networks, mut adam) = (first_weights(), Adam::new(NETWORKS * (INPUTS + 2) * HIDDEN));
    for round in 0..rounds {
        let (seed, rate) =
            (FIRST_SEED + round, FIRST_RATE / 30_f32.powf(round as f32 / rounds as f32));
        let (shared, mut played) = (Arc::new(networks.clone()), vec![Vec::new(); GAMES_A_ROUND]);
        fill_rows(&mut played, 1, None, |game, row| {
            row[0] = self_play(&shared, &mut Random::new(seed, game as u64));
        });
        let mut turns: Vec<&Turn> = played.iter().flatten().collect();
        for pass in 0..PASSES {
            Random::new(seed, (GAMES_A_ROUND + pass) as u64).shuffle(&mut turns);
            for batch in turns.chunks(TURNS_A_BATCH) {
                let mut slopes = [[[0.0; HIDDEN]; INPUTS + 2]; NETWORKS];
                batch.iter().for_each(|turn| add_slope(&mut slopes, &networks, turn));
                let weights = networks.0.as_flattened_mut().as_flattened_mut();
                adam.step(weights, slopes.as_flattened().as_flattened(), rate);
            }
        }
        println!("round {}: {} turns", round + 1, turns.len());
        save(as_text(&networks));
    }
}
