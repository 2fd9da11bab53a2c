//! A turn's choices for its figure, in the order on which seeds depend.

use super::map::outlook::PartSet;
use super::{Figure, FigureMove};
use crate::bits::{nth_one, ones};

/// What the mover may do with figures, once a tile is laid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choices {
    /// For each figure, the parts that take it.
    pub parts: [PartSet; Figure::ALL.len()],
    pub may_recall: bool,
}

impl Choices {
    /// One of [`for_each`](Self::for_each), or else to pass. `pick` is told how many that makes.
    #[inline]
    pub fn pick(self, pick: impl FnOnce(usize) -> usize) -> FigureMove<u8> {
        let [for_meeple, for_others @ ..] = self.parts;
        if for_others == [0; 4] && !self.may_recall {
            let count = for_meeple.count_ones() as usize;
            let rank = pick(count + 1);
            let put = || FigureMove::Put(Figure::Meeple, nth_one(for_meeple, rank) as u8);
            return if rank < count { put() } else { FigureMove::Pass };
        }
        let count = |parts: PartSet| if parts == 0 { 0 } else { parts.count_ones() as usize };
        let mut rank =
            pick(self.parts.map(count).iter().sum::<usize>() + usize::from(self.may_recall) + 1);
        for (figure, parts) in Figure::ALL.into_iter().zip(self.parts) {
            match rank.checked_sub(count(parts)) {
                Some(later) => rank = later,
                None => return FigureMove::Put(figure, nth_one(parts, rank) as u8),
            }
        }
        if self.may_recall && rank == 0 { FigureMove::Recall } else { FigureMove::Pass }
    }

    /// By figure and then clockwise, with the recall last.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(FigureMove<u8>)) {
        for (figure, parts) in Figure::ALL.into_iter().zip(self.parts) {
            ones(parts).for_each(|part| visit(FigureMove::Put(figure, part as u8)));
        }
        if self.may_recall {
            visit(FigureMove::Recall);
        }
    }
}
