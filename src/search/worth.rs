//! What a position is worth to one player.

use std::ops::{Add, Mul, Sub};

/// What a point of lead counts beside an estimated chance to win. A chance is not known to within a
/// hundredth, so one that small must not outweigh more than a few points.
pub const CHANCE_A_POINT: f64 = 2e-3;

/// The same beside an exact chance. It is so small that points decide only between equal chances.
const EXACT_CHANCE_A_POINT: f64 = 1e-7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// The share of the win to expect.
    pub chance: f64,
    /// The lead to expect over the others' average. A game without points has the share here too.
    pub value: f64,
}

impl Worth {
    pub fn of_share(chance: f64) -> Self {
        Self { chance, value: chance }
    }

    /// What the bots play for.
    #[inline]
    pub fn utility(self) -> f64 {
        self.chance + CHANCE_A_POINT * self.value
    }

    /// What they play for where nothing is estimated.
    #[inline]
    pub fn exact_utility(self) -> f64 {
        self.chance + EXACT_CHANCE_A_POINT * self.value
    }
}

impl Add for Worth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { chance: self.chance + other.chance, value: self.value + other.value }
    }
}

impl Sub for Worth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Worth {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { chance: self.chance * factor, value: self.value * factor }
    }
}

/// Close to `e` to this power. The system's own function differs from platform to platform.
#[inline]
pub(super) fn exp(power: f64) -> f64 {
    let small = power.clamp(-30.0, 30.0) / 64.0;
    let root = 1.0 + small + small * small / 2.0;
    (0..6).fold(root, |root, _| root * root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_where_chances_differ() {
        for power in [-5.0, -0.3, 0.0, 1.0, 5.0_f64] {
            assert!((exp(power) / power.exp() - 1.0).abs() < 0.01);
        }
    }

    #[test]
    fn points_never_outweigh_an_exact_share_of_the_win() {
        let (hope, loss) =
            (Worth { chance: 0.001, value: 0.0 }, Worth { chance: 0.0, value: 999.0 });
        assert!(hope.exact_utility() > loss.exact_utility());
    }

    #[test]
    fn an_estimate_too_small_to_measure_does_not_outweigh_points() {
        let (hope, loss) = (Worth { chance: 0.001, value: 0.0 }, Worth { chance: 0.0, value: 1.0 });
        assert!(hope.utility() < loss.utility());
    }
}
