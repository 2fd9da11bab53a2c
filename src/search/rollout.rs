//! Playing on greedily, for a while or to the end.

use super::{Clock, Node, Worth, quick_favourite};
use crate::parallel::share_out;

/// What a move is worth to the mover on the present deal, judged so many of their own turns later.
/// `shortcut` may know sooner what the game is worth to that seat.
pub(super) fn rollout<N: Node>(
    node: &mut N,
    first: N::Move,
    own_turns: u64,
    mut shortcut: impl FnMut(&mut N, usize) -> Option<Worth>,
) -> Worth {
    let seat = node.mover().expect("the game is not over");
    node.play(first);
    let (mut played, mut turns_left) = (1, own_turns);
    let worth = loop {
        if let Some(worth) = node.result(seat).or_else(|| shortcut(node, seat)) {
            break worth;
        }
        turns_left -= u64::from(node.mover() == Some(seat));
        let (chosen, worth) = quick_favourite(node).expect("the mover has a move");
        if turns_left == 0 {
            break worth;
        }
        node.play(chosen);
        played += 1;
    };
    (0..played).for_each(|_| node.undo());
    worth
}

/// For each of some deals, how the game ends for the mover after each of these moves, if all play
/// greedily from there.
pub fn play_out<N: Node>(
    node: &N,
    moves: &[N::Move],
    (seed, deals): (u64, std::ops::Range<u64>),
    threads: usize,
    clock: &Clock<'_>,
) -> Vec<Vec<Worth>> {
    let mut results = vec![Vec::new(); deals.clone().count()];
    share_out(&mut vec![node.clone(); threads], &mut results, |node, index| {
        node.deal(seed, deals.start + index as u64);
        let in_time = moves.iter().take_while(|_| !clock.is_up());
        in_time.map(|&first| rollout(node, first, u64::MAX, |_, _| None)).collect()
    });
    results
}
