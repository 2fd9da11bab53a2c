//! The tiles of the base game, as data.

/// A kind of tile at rotation 0.
pub(crate) struct Kind {
    /// How many the box holds.
    pub count: u8,
    /// Who owns each of the twelve places round the edge, clockwise from the top's left end.
    /// Capitals are cities, digits roads and small letters fields; the same mark is the same
    /// part. A field borders the cities that it meets on the rim.
    pub rim: &'static str,
    pub extra: Extra,
}

#[derive(Clone, Copy)]
pub(crate) enum Extra {
    Plain,
    Pennant,
    Cloister,
}

use Extra::{Cloister, Pennant, Plain};

const fn kind(count: u8, rim: &'static str, extra: Extra) -> Kind {
    Kind { count, rim, extra }
}

/// The kinds, lettered from A.
pub(crate) const KINDS: [Kind; 24] = [
    kind(2, "aaa aaa a1a aaa", Cloister), // A
    kind(4, "aaa aaa aaa aaa", Cloister), // B
    kind(1, "CCC CCC CCC CCC", Pennant),  // C
    kind(4, "CCC a1b bbb b1a", Plain),    // D
    kind(5, "CCC aaa aaa aaa", Plain),    // E
    kind(2, "aaa CCC bbb CCC", Pennant),  // F
    kind(1, "aaa CCC bbb CCC", Plain),    // G
    kind(3, "CCC aaa KKK aaa", Plain),    // H
    kind(2, "CCC KKK aaa aaa", Plain),    // I
    kind(3, "CCC a1b b1a aaa", Plain),    // J
    kind(3, "CCC aaa a1b b1a", Plain),    // K
    kind(3, "CCC a1b b2c c3a", Plain),    // L
    kind(2, "CCC aaa aaa CCC", Pennant),  // M
    kind(3, "CCC aaa aaa CCC", Plain),    // N
    kind(2, "CCC a1b b1a CCC", Pennant),  // O
    kind(3, "CCC a1b b1a CCC", Plain),    // P
    kind(1, "CCC CCC aaa CCC", Pennant),  // Q
    kind(3, "CCC CCC aaa CCC", Plain),    // R
    kind(2, "CCC CCC a1b CCC", Pennant),  // S
    kind(1, "CCC CCC a1b CCC", Plain),    // T
    kind(8, "a1b bbb b1a aaa", Plain),    // U
    kind(9, "aaa aaa a1b b1a", Plain),    // V
    kind(4, "aaa a1b b2c c3a", Plain),    // W
    kind(1, "a1b b2c c3d d4a", Plain),    // X
];

/// The course's `tile01` to `tile16`, as a letter and quarter turns.
#[rustfmt::skip]
pub(crate) const COURSE_TILES: [(u8, u8); 16] = [
    (b'D', 0), (b'R', 0), (b'X', 0), (b'J', 0), (b'C', 0), (b'U', 0), (b'H', 1), (b'G', 0),
    (b'M', 1), (b'W', 0), (b'P', 0), (b'K', 0), (b'L', 0), (b'I', 0), (b'V', 0), (b'E', 0),
];
