//! The protocol's way to say where a pawn is: a point on a grid line, with no direction.

use crate::tsuro::{Port, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub horizontal: bool,
    pub line: u8,
    pub along: u8,
}

impl Place {
    /// `None` unless the line is 0 to 6 and the place along it 0 to 11.
    pub fn new(horizontal: bool, line: i64, along: i64) -> Option<Self> {
        let in_range = (0..=6).contains(&line) && (0..=11).contains(&along);
        in_range.then_some(Self { horizontal, line: line as u8, along: along as u8 })
    }

    pub(super) fn of(position: Position) -> Self {
        let (x, y, port) = position.numbers();
        let (horizontal, line, along) = match port {
            0 | 1 => (true, y, 2 * x + port),
            2 | 3 => (false, x + 1, 2 * y + port - 2),
            4 | 5 => (true, y + 1, 2 * x + 5 - port),
            _ => (false, x, 2 * y + 7 - port),
        };
        Self { horizontal, line, along }
    }

    /// The ports at this point: one on the board's edge, and two within.
    fn ports(self) -> impl Iterator<Item = Position> {
        let ports =
            Square::all().flat_map(|square| Port::all().map(move |port| Position { square, port }));
        ports.filter(move |&position| Self::of(position) == self)
    }

    pub(super) fn first_position(self) -> Position {
        self.ports().next().expect("every place is on a square")
    }

    /// The position of a pawn here, or why that cannot be told.
    pub(super) fn position(
        self,
        is_filled: impl Fn(Square) -> bool,
    ) -> Result<Position, &'static str> {
        let mut beside = self.ports();
        match (beside.next(), beside.next()) {
            (Some(a), Some(b)) => match (is_filled(a.square), is_filled(b.square)) {
                (false, true) => Ok(a),
                (true, false) => Ok(b),
                (false, false) => Err("it is between two empty squares"),
                (true, true) => Err("it is between two filled squares"),
            },
            (on_border, _) => on_border.ok_or("it is off the board"),
        }
    }
}
