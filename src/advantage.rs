//! Whether a difference between two moves speaks for the player who chooses between them.

/// By how much a change in what `player` has helps `mover`. `changes` has every player's, since a
/// gain that the others share is none, and nor is a rival's loss that the mover shares. It is
/// positive only for a gain of the mover or a loss of a rival.
pub(crate) fn advantage(changes: &[f32], mover: usize, player: usize) -> f32 {
    let own = changes[mover];
    if player == mover {
        let others = (changes.iter().sum::<f32>() - own) / (changes.len() - 1).max(1) as f32;
        own - others.max(0.0)
    } else {
        own.min(0.0) - changes[player]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_shared_helps_only_against_those_who_are_left_out() {
        assert_eq!(advantage(&[8.0, 8.0], 0, 0), 0.0);
        assert_eq!(advantage(&[8.0, 8.0, 0.0], 0, 0), 4.0);
        assert_eq!(advantage(&[-8.0, -8.0, 0.0], 0, 1), 0.0);
        assert_eq!(advantage(&[0.0, -8.0, 0.0], 0, 1), 8.0);
        assert!(advantage(&[8.0, 2.0], 0, 1) < 0.0);
    }
}
