//! Keys of positions. They are the same on every platform, so the mixing is written here.

/// A hash of some numbers in order. Keys of separate things are combined by exclusive or.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key(pub u64);

impl Key {
    /// One round of SplitMix64's finalizer.
    #[inline]
    pub const fn with(self, number: u64) -> Self {
        let mut bits = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    #[inline]
    pub fn with_all(self, numbers: impl IntoIterator<Item = u64>) -> Self {
        numbers.into_iter().fold(self, Self::with)
    }

    pub fn of_text(text: &str) -> Self {
        Self::default().with_all(text.bytes().map(u64::from))
    }
}
