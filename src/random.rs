//! Seeded random choices.
//!
//! A seed must give the same games on every platform and in every release. So the generator is
//! a published algorithm, and the step from its bits to a choice is written here, where no
//! library upgrade can change it.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// One stream of random choices.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream for game number `index` of a seed.
    pub fn new(seed: u64, index: u64) -> Self {
        let base = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)))
    }

    /// A uniform number in `0..bound`, by Lemire's multiply-and-reject method.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0);
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Puts `items` in a uniform random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn every_order_is_about_as_likely() {
        let mut counts = HashMap::new();
        for index in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Random::new(7, index).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (850..1150).contains(count)));
    }

    #[test]
    fn neighbouring_seeds_do_not_share_streams() {
        let first = |seed, index| Random::new(seed, index).below(1 << 30);
        assert_ne!(first(0, 1), first(1, 0));
    }
}
