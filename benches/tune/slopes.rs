//! The slopes of Carcassonne's loss, by backpropagation.

use tilerules::search::carcassonne::network::{
    INPUTS, Networks, Outputs, Row, SIGNALS_AT, UNITS, Units, dot, opening,
};
use tilerules::search::carcassonne::{BySeat, Description, NOBODY};

use crate::lessons::Lesson;

/// How much more a difference counts than a value. Its noise is about so many times smaller.
const DIFFERENCE_WEIGHT: f32 = 4.0;

/// The shortlist learns to give a placement `e` times the chance of one that is so much worse.
const SHORTLIST_POINTS: f32 = 0.5;

/// A row, with the sums at its gates and its amounts.
struct Judged(Row, [Units; 2]);

/// The networks' work on one position.
struct Pass {
    regions: Vec<(usize, Judged)>,
    players: Vec<Judged>,
    totals: BySeat<f32>,
}

impl Pass {
    fn forward(networks: &Networks, position: &Description) -> Self {
        let judge = |row| Judged::new(networks, row);
        let (mut sums, mut totals) = ([Outputs::default(); NOBODY + 1], position.scores);
        let regions = Vec::from_iter(position.regions.iter().map(|&(player, row)| {
            let (judged, outputs) = judge(row);
            add(&mut sums[player], 1.0, &outputs);
            (player, judged)
        }));
        let players = Vec::from_iter(position.players.iter().enumerate().map(|(player, row)| {
            let mut row = *row;
            row.set_signals([&sums[player], &sums[NOBODY]]);
            let (judged, outputs) = judge(row);
            totals[player] += sums[player][0] + outputs[0];
            judged
        }));
        Self { regions, players, totals }
    }

    /// `pulls` has the slope of the loss by each player's total.
    fn backward(&self, networks: &Networks, slopes: &mut Networks, pulls: BySeat<f32>) {
        let mut by_sum = [Outputs::default(); NOBODY + 1];
        for (player, judged) in self.players.iter().enumerate() {
            by_sum[player][0] = pulls[player];
            let inner = judged.backward(networks, slopes, &by_sum[player]);
            let weights = &networks.0[judged.0.subject as usize].0;
            for (sum, first) in [player, NOBODY].into_iter().zip(SIGNALS_AT) {
                for (slope, input) in by_sum[sum][1..].iter_mut().zip(first..) {
                    *slope += dot(&inner[0], &weights[2 * input]);
                    *slope += dot(&inner[1], &weights[2 * input + 1]);
                }
            }
        }
        for (player, judged) in &self.regions {
            judged.backward(networks, slopes, &by_sum[*player]);
        }
    }
}

fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

impl Judged {
    fn new(networks: &Networks, row: Row) -> (Self, Outputs) {
        let network = &networks.0[row.subject as usize];
        let sums = network.sums(&row);
        (Self(row, sums), network.outputs(&sums, row.subject.outputs()))
    }

    /// Adds the slopes of its network's weights. Returns those of its gates and its amounts.
    fn backward(&self, networks: &Networks, slopes: &mut Networks, pulls: &Outputs) -> [Units; 2] {
        let Self(row, [gates, amounts]) = self;
        let (weights, slopes) =
            (&networks.0[row.subject as usize].0, &mut slopes.0[row.subject as usize].0);
        let (open, mut by_unit) = (gates.map(opening), [0.0; UNITS]);
        let units: Units = std::array::from_fn(|unit| open[unit] * amounts[unit]);
        for output in 0..row.subject.outputs() {
            add(&mut slopes[2 * INPUTS + output], pulls[output], &units);
            add(&mut by_unit, pulls[output], &weights[2 * INPUTS + output]);
        }
        let steepness = gates.map(|gate| 0.5 / ((1.0 + gate.abs()) * (1.0 + gate.abs())));
        let inner = [
            std::array::from_fn(|unit| by_unit[unit] * amounts[unit] * steepness[unit]),
            std::array::from_fn(|unit| by_unit[unit] * open[unit]),
        ];
        let (used, count) = row.used();
        for input in used[..count].iter().map(|&input| usize::from(input)) {
            add(&mut slopes[2 * input], row.inputs[input], &inner[0]);
            add(&mut slopes[2 * input + 1], row.inputs[input], &inner[1]);
        }
        inner
    }
}

/// Adds the slopes of a lesson's loss. Returns the squared errors of its value and its difference.
pub fn add_slopes(slopes: &mut Networks, networks: &Networks, lesson: &Lesson) -> [f32; 2] {
    let [played, other] = [&lesson.played, &lesson.other].map(|one| Pass::forward(networks, one));
    let players = played.players.len();
    // Points that every player gets decide nothing.
    let centered = |error: &dyn Fn(usize) -> f32| -> BySeat<f32> {
        let mean = (0..players).map(error).sum::<f32>() / players as f32;
        std::array::from_fn(|seat| if seat < players { error(seat) - mean } else { 0.0 })
    };
    let of_value = centered(&|seat| played.totals[seat] - lesson.totals[seat]);
    let of_difference =
        centered(&|seat| other.totals[seat] - played.totals[seat] - lesson.difference[seat]);
    let apart = of_difference.map(|error| lesson.weight * DIFFERENCE_WEIGHT * error);
    other.backward(networks, slopes, apart);
    let pulls = std::array::from_fn(|seat| lesson.weight * of_value[seat] - apart[seat]);
    played.backward(networks, slopes, pulls);
    [of_value, of_difference]
        .map(|errors| lesson.weight * errors.iter().map(|e| e * e).sum::<f32>())
}

fn softmax(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN, f32::max);
    // A floor keeps the shares from becoming slow subnormal numbers.
    let shares: Vec<f32> = scores.map(|score| (score - top).max(-20.0).exp()).collect();
    let sum: f32 = shares.iter().sum();
    shares.into_iter().map(|share| share / sum).collect()
}

/// Adds the slopes of the shortlist's cross-entropy. Returns the points that its favourite loses.
pub fn add_shortlist_slopes(slopes: &mut Networks, networks: &Networks, lesson: &Lesson) -> f32 {
    let judged = Vec::from_iter(lesson.placements.iter().map(|own| Judged::new(networks, own.0)));
    let leads = lesson.placements.iter().map(|own| own.1 * lesson.weight.sqrt());
    let said = softmax(judged.iter().map(|own| own.1[0]));
    let right = softmax(leads.clone().map(|lead| lead / SHORTLIST_POINTS));
    for ((row, _), (said, right)) in judged.iter().zip(said.iter().zip(right)) {
        let mut pulls = Outputs::default();
        pulls[0] = said - right;
        row.backward(networks, slopes, &pulls);
    }
    let favourite = leads.clone().zip(said).max_by(|a, b| a.1.total_cmp(&b.1));
    favourite.map_or(0.0, |(lead, _)| leads.fold(lead, f32::max) - lead)
}
