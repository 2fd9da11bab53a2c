//! Who leads in a region.

use crate::carcassonne::PlayerId;
use crate::carcassonne::map::pieces::Piece;

/// What each player's figures count, from pieces that are sorted by player.
pub(super) fn strengths(pieces: &[Piece]) -> impl Iterator<Item = (PlayerId, u32)> + Clone {
    let total = |own: &[Piece]| own.iter().map(|piece| piece.figure.strength()).sum();
    pieces.chunk_by(|a, b| a.player == b.player).map(move |own| (own[0].player, total(own)))
}

/// The players with the highest count, if that is at least one.
pub(crate) fn leaders(
    counts: impl Iterator<Item = (PlayerId, u32)> + Clone,
) -> impl Iterator<Item = PlayerId> {
    let most = counts.clone().map(|(_, count)| count).max().filter(|&most| most > 0);
    counts.filter(move |&(_, count)| Some(count) == most).map(|(player, _)| player)
}

/// The players who lead among a region's pieces, which are sorted by player.
pub(crate) fn majority(pieces: &[Piece]) -> impl Iterator<Item = PlayerId> {
    leaders(strengths(pieces))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carcassonne::Figure::{self, Big, Builder, Meeple, Pig};
    use crate::carcassonne::map::regions::PartId;

    fn winners(figures: &[(PlayerId, Figure)]) -> Vec<PlayerId> {
        let piece = |&(player, figure)| Piece { player, figure, part: PartId::new(0, 0) };
        majority(&figures.iter().map(piece).collect::<Vec<_>>()).collect()
    }

    #[test]
    fn the_big_meeple_counts_two_and_helpers_nothing() {
        assert_eq!(winners(&[(0, Meeple), (0, Builder), (1, Big)]), [1]);
        assert_eq!(winners(&[(0, Meeple), (0, Meeple), (1, Big), (2, Meeple)]), [0, 1]);
        assert_eq!(winners(&[(0, Pig)]), [0; 0]);
    }
}
