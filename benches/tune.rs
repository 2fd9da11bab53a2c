//! Tunes the bots' networks by self-play, and writes their weights. Rebuild to play with them.
//!
//! Each round plays greedy games under the present weights, with a little noise. The networks are then
//! fitted to what each position turned out to be worth: the later values of the same seat and its
//! result, blended by TD(lambda).
//!
//! Usage: cargo bench --bench tune -- carcassonne|tsuro ROUNDS GAMES_A_ROUND RATE [resume]

use std::sync::Arc;

use tilerules::search::network::{HIDDEN, INPUTS, Network, Networks, Row, hidden};
use tilerules::search::{self, Node};
use tilerules::{Random, carcassonne, fill_rows, tsuro};

const LAMBDA: f32 = 0.7;
const TURNS_A_BATCH: usize = 256;
const PASSES: usize = 2;

/// Measurements use seeds below this, so tuning has not seen their games.
const FIRST_SEED: u64 = 1 << 40;

struct Recipe<N> {
    networks: usize,
    /// The size of the first weights of the output, and of the noise on each move's value.
    unit: f32,
    noise: f64,
    /// From what the rows add up to, to a value.
    link: fn(f32) -> f32,
    /// Mostly the base game for two, with enough of the rest for the networks to learn it.
    deal: fn(&mut Random, Arc<Networks>) -> N,
}

fn pick<T: Copy>(random: &mut Random, usual: T, times: usize, others: &[T]) -> T {
    others.get(random.below(times + others.len())).copied().unwrap_or(usual)
}

fn carcassonne_game(
    random: &mut Random,
    networks: Arc<Networks>,
) -> search::carcassonne::SearchNode {
    use carcassonne::{Expansions, Game, Options, Players, Rules, Setup};
    let mut added = ["river", "abbot", "inns_cathedrals", "traders_builders"];
    random.shuffle(&mut added);
    let added = &added[..pick(random, 0, 20, &[1, 2, 4])];
    let options = Options {
        farmer_edition: if added.is_empty() { pick(random, 3, 30, &[1, 2]) } else { 3 },
        small_city_points: pick(random, 4, 4, &[2]),
        expansions: Expansions::from_names(added).expect("they are known"),
        farmers: pick(random, true, 40, &[false]),
        ..Options::default()
    };
    let players = Players::Count(pick(random, 2, 17, &[3, 4, 5]));
    let setup = Rules::new(options).and_then(|rules| Setup::new(players, rules));
    let game = Game::shuffled(setup.expect("it can be played"), random);
    search::carcassonne::SearchNode::with_networks(game.position(), networks)
}

fn tsuro_game(random: &mut Random, networks: Arc<Networks>) -> search::tsuro::SearchNode {
    let colors = tsuro::Color::usual(pick(random, 2, 12, &[3, 3, 4, 5, 6, 8]));
    let game = tsuro::Game::new(colors, None, None, random).expect("it can be played");
    search::tsuro::SearchNode::with_networks(game.seated(), networks)
}

/// A position to learn from.
#[derive(Clone, Default)]
struct Turn {
    seat: usize,
    rows: Vec<(f32, Row)>,
    /// What the rows add to.
    base: f32,
    /// At first what it seemed worth, and then what it turned out to be.
    value: f32,
}

/// Each move's value is blurred a little, so that more than the favourite lines are seen.
fn self_play<N: Node>(
    recipe: &Recipe<N>,
    networks: &Arc<Networks>,
    random: &mut Random,
) -> Vec<Turn> {
    let (mut node, mut turns) = ((recipe.deal)(random, networks.clone()), Vec::new());
    while let Some(seat) = node.mover() {
        let mut rated = Vec::new();
        node.rate(|chosen, worth| {
            let blurred = worth.value + recipe.noise * random.below(1000) as f64 / 1000.0;
            rated.push((blurred, chosen, worth.value as f32));
        });
        let best = rated.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, chosen, value) = best.expect("the mover has a move");
        node.play(chosen);
        if node.result(seat).is_none() {
            node.undo();
            let mut rows = Vec::new();
            let base = node.describe(chosen, |weight, row| rows.push((weight, *row)));
            turns.push(Turn { seat, rows, base, value });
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

/// Adds the slope of one turn's loss: its squared error, or its cross-entropy for a logistic link.
fn add_slope(slopes: &mut [Network], networks: &Networks, turn: &Turn, link: fn(f32) -> f32) {
    let sum: f32 = turn.rows.iter().map(|(weight, row)| weight * networks.value(row)).sum();
    let error = link(turn.base + sum) - turn.value;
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

/// Adam's running means of each weight's slope and of its square.
struct Adam(Vec<(f32, f32)>, i32);

impl Adam {
    fn step(&mut self, networks: &mut Networks, slopes: &[Network], rate: f32) {
        self.1 += 1;
        let (mean_part, square_part) = (1.0 - 0.9_f32.powi(self.1), 1.0 - 0.999_f32.powi(self.1));
        let weights = networks.0.as_flattened_mut().as_flattened_mut().iter_mut();
        for ((weight, slope), (mean, square)) in
            weights.zip(slopes.as_flattened().as_flattened()).zip(&mut self.0)
        {
            // The tiny terms keep an unused weight's means from becoming slow subnormal numbers.
            *mean += 0.1 * (slope - *mean) + 1e-20;
            *square += 0.001 * (slope * slope - *square) + 1e-20;
            *weight -= rate * *mean / mean_part / ((*square / square_part).sqrt() + 1e-6);
        }
    }
}

fn first_weights<N>(recipe: &Recipe<N>) -> Networks {
    let (mut networks, mut random) =
        (vec![[[0.0; HIDDEN]; INPUTS + 2]; recipe.networks], Random::new(0, 0));
    for (index, line) in networks.as_flattened_mut().iter_mut().enumerate() {
        let size = if index % (INPUTS + 2) == INPUTS + 1 { recipe.unit } else { 0.5 };
        line.fill_with(|| size * (random.below(2001) as f32 / 1000.0 - 1.0));
    }
    Networks(networks)
}

fn as_text(networks: &Networks) -> String {
    let line = |line: &[f32; HIDDEN]| line.map(|weight| format!("{weight:.4}")).join(" ") + "\n";
    let lines: String = networks.0.as_flattened().iter().map(line).collect();
    format!("# Written by benches/tune.rs.\n{lines}")
}

/// The rate falls to a thirtieth over the rounds.
fn tune<N: Node>(
    recipe: &Recipe<N>,
    path: &str,
    (rounds, games, rate): (u64, usize, f32),
    resumes: bool,
) {
    let stored = || Networks::parse(&std::fs::read_to_string(path).expect("the weights are there"));
    let mut networks = if resumes { stored() } else { first_weights(recipe) };
    let mut adam = Adam(vec![(0.0, 0.0); recipe.networks * (INPUTS + 2) * HIDDEN], 0);
    for round in 0..rounds {
        let seed = FIRST_SEED + u64::from(networks.0[0][0][0].to_bits()) + round;
        let (shared, mut played) = (Arc::new(networks.clone()), vec![Vec::new(); games]);
        fill_rows(&mut played, 1, None, |game, row| {
            row[0] = self_play(recipe, &shared, &mut Random::new(seed, game as u64));
        });
        let mut turns: Vec<&Turn> = played.iter().flatten().collect();
        for pass in 0..PASSES {
            Random::new(seed, (games + pass) as u64).shuffle(&mut turns);
            for batch in turns.chunks(TURNS_A_BATCH) {
                let mut slopes = vec![[[0.0; HIDDEN]; INPUTS + 2]; recipe.networks];
                batch.iter().for_each(|turn| add_slope(&mut slopes, &networks, turn, recipe.link));
                adam.step(&mut networks, &slopes, rate / 30_f32.powf(round as f32 / rounds as f32));
            }
        }
        std::fs::write(path, as_text(&networks)).expect("the weights can be written");
        println!("round {}: {} turns", round + 1, turns.len());
    }
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let plan = || {
        Some((
            words.get(1)?.parse().ok()?,
            words.get(2)?.parse().ok()?,
            words.get(3)?.parse().ok()?,
        ))
    };
    let Some(plan) = plan() else {
        return eprintln!(
            "usage: cargo bench --bench tune -- carcassonne|tsuro ROUNDS GAMES RATE [resume]"
        );
    };
    let (path, resumes) = (format!("src/search/weights/{}.txt", words[0]), words.len() > 4);
    if words[0] == "tsuro" {
        let link = |sum: f32| 1.0 / (1.0 + (-sum).exp());
        tune(
            &Recipe { networks: 2, unit: 0.1, noise: 0.03, link, deal: tsuro_game },
            &path,
            plan,
            resumes,
        );
    } else {
        let recipe =
            Recipe { networks: 5, unit: 0.15, noise: 0.5, link: |sum| sum, deal: carcassonne_game };
        tune(&recipe, &path, plan, resumes);
    }
}
