//! A game's result by seat, which both games give alike.

/// Each seat's share of the win: 1 for a sole winner, and equal parts in a tie.
pub fn shares(seats: usize, winners: &[usize]) -> Vec<f64> {
    let share = |seat| if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
    (0..seats).map(share).collect()
}
