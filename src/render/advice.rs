//! What an analysis says of a turn, and the words for what a move lost.

use std::cmp::Ordering;

use crate::words::joined;

pub const NO_COSTLY_MOVE: &str = "The analysis found no costly move.";

/// What an analysis says of one turn, counted from 1.
pub struct Verdict<Move> {
    pub turn: usize,
    pub seat: usize,
    pub best: Move,
    /// The mover's, after the move.
    pub win_chance: f64,
    pub cost: Cost,
    pub is_costly: bool,
    pub reason: String,
}

/// What a move lost against the best one.
#[derive(Clone, Copy)]
pub struct Cost {
    pub chance: f64,
    /// Points, or in a game without points the chance again.
    pub loss: f64,
    /// Of the loss.
    pub bounds: (f64, f64),
    pub is_exact: bool,
}

/// A share in whole percent. One that is negative or unknown is 0.
fn percent(share: f64) -> u32 {
    (share * 100.0).round() as u32
}

impl Cost {
    /// By the chance lost as it is printed, and then by the loss.
    pub fn worst_first(&self, other: &Self) -> Ordering {
        percent(other.chance).cmp(&percent(self.chance)).then(other.loss.total_cmp(&self.loss))
    }

    /// "about 20% of a win and about 5 points (3 to 8)". A part that rounds to 0 is left out.
    pub fn in_words(&self, has_points: bool) -> String {
        let about = if self.is_exact { "" } else { "about " };
        let interval = |scale: f64, unit: &str| {
            let [low, high] =
                [self.bounds.0, self.bounds.1].map(|end| (end * scale).round() as u32);
            if low == high { String::new() } else { format!(" ({low}{unit} to {high}{unit})") }
        };
        let mut parts = Vec::new();
        if percent(self.chance) > 0 {
            let interval = if has_points { String::new() } else { interval(100.0, "%") };
            parts.push(format!("{about}{}% of a win{interval}", percent(self.chance)));
        }
        let steps = if self.is_exact { 10.0 } else { 1.0 };
        let points = (self.loss * steps).round() / steps;
        if has_points && points > 0.0 {
            let unit = if points == 1.0 { "point" } else { "points" };
            parts.push(format!("{about}{points} {unit}{}", interval(1.0, "")));
        }
        if parts.is_empty() {
            return "almost nothing".to_owned();
        }
        joined(parts, " and ")
    }
}
