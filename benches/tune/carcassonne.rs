//! Training Carcassonne's networks. While one round's games are played, the last round's are learnt.

use std::sync::Arc;

use tilerules::search::carcassonne::network::{INPUTS, Networks};
use tilerules::{Random, fill_rows};

use crate::FIRST_SEED;
use crate::adam::Adam;
use crate::lessons::{Lesson, self_play};
use crate::slopes::{add_shortlist_slopes, add_slopes};

const GAMES_A_ROUND: usize = 100;
const LESSONS_A_BATCH: usize = 128;
const PASSES: usize = 2;
const FIRST_RATE: f32 = 0.003;

fn first_weights() -> Networks {
    let (mut networks, mut random) = (Networks::zero(), Random::new(FIRST_SEED, 0));
    for network in &mut networks.0 {
        for (index, line) in network.0.iter_mut().enumerate() {
            let size = if index < 2 * INPUTS { 0.3 } else { 0.15 };
            line.fill_with(|| size * (random.below(2001) as f32 / 1000.0 - 1.0));
        }
    }
    networks
}

/// How well a round's lessons were known when they were first seen.
#[derive(Default)]
struct Errors {
    lessons: f32,
    /// Sums of squares.
    value: f32,
    difference: f32,
    shortlists: f32,
    lost_by_shortlists: f32,
}

fn learn(
    (networks, adams): (&mut Networks, &mut [Adam]),
    games: &[Vec<Lesson>],
    rate: f32,
    random: &mut Random,
) -> Errors {
    let (mut lessons, mut errors) = (Vec::from_iter(games.iter().flatten()), Errors::default());
    for pass in 0..PASSES {
        random.shuffle(&mut lessons);
        for batch in lessons.chunks(LESSONS_A_BATCH) {
            let mut slopes = Networks::zero();
            for lesson in batch {
                let [value, difference] = add_slopes(&mut slopes, networks, lesson);
                let lost = add_shortlist_slopes(&mut slopes, networks, lesson);
                if pass == 0 {
                    errors.lessons += 1.0;
                    errors.value += value;
                    errors.difference += difference;
                    errors.shortlists += f32::from(!lesson.placements.is_empty());
                    errors.lost_by_shortlists += lost;
                }
            }
            for ((network, slopes), adam) in networks.0.iter_mut().zip(&slopes.0).zip(&mut *adams) {
                adam.step(network.0.as_flattened_mut(), slopes.0.as_flattened(), rate);
            }
        }
    }
    errors
}

fn play_round(networks: Networks, round: u64) -> Vec<Vec<Lesson>> {
    let (networks, mut games) = (Arc::new(networks), vec![Vec::new(); GAMES_A_ROUND]);
    fill_rows(&mut games, 1, None, |game, row| {
        row[0] = self_play(&networks, &mut Random::new(FIRST_SEED + round, game as u64));
    });
    games
}

/// The rate of learning falls evenly to nothing over the rounds.
pub fn train(rounds: u64, save: impl Fn(String)) {
    let mut networks = first_weights();
    let weights = networks.0[0].0.as_flattened().len();
    let mut adams = Vec::from_iter(networks.0.iter().map(|_| Adam::new(weights)));
    let mut games = play_round(networks.clone(), 0);
    for round in 1..=rounds {
        let rate = FIRST_RATE * (1 + rounds - round) as f32 / rounds as f32;
        let (players, mut random) = (networks.clone(), Random::new(FIRST_SEED - round, 0));
        let errors;
        (errors, games) = std::thread::scope(|scope| {
            let next = scope.spawn(|| play_round(players, round));
            let errors = learn((&mut networks, &mut adams), &games, rate, &mut random);
            (errors, next.join().expect("self-play does not panic"))
        });
        println!(
            "round {round}: squared error {:.2} in values, {:.3} in differences; the shortlist's first loses {:.3}",
            errors.value / errors.lessons,
            errors.difference / errors.lessons,
            errors.lost_by_shortlists / errors.shortlists,
        );
        save(networks.to_text());
    }
}
