//! Small sets kept as the bits of a word.

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = word.into();
    std::iter::from_fn(move || {
        (rest != 0).then(|| {
            let position = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            position
        })
    })
}

/// The position of set bit number `rank`, counting from 0. The word must have that many.
#[inline]
pub(crate) fn nth_one(word: impl Into<u64>, rank: usize) -> usize {
    let rest = (0..rank).fold(word.into(), |rest, _| rest & (rest - 1));
    rest.trailing_zeros() as usize
}
