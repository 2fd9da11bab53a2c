//! Small networks of one hidden layer.
//!
//! They only add and multiply, in a fixed order, so their values are the same on every platform.

use crate::key::Key;

/// A yes or no as an input.
#[inline]
pub(super) fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}

pub const INPUTS: usize = 32;
pub const HIDDEN: usize = 32;

/// One thing in a position, such as a player's stake in a city.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Which network judges it.
    pub network: usize,
    pub inputs: [f32; INPUTS],
}

impl Row {
    /// The inputs that are left over are zero.
    #[inline(always)]
    pub fn new(network: usize, groups: &[&[f32]]) -> Self {
        let (mut inputs, mut used) = ([0.0; INPUTS], 0);
        for group in groups {
            inputs[used..used + group.len()].copy_from_slice(group);
            used += group.len();
        }
        Self { network, inputs }
    }
}

/// A line of weights for each input, then the hidden biases, then the output's weights.
pub type Network = [[f32; HIDDEN]; INPUTS + 2];

#[derive(Clone, Debug)]
pub struct Networks(pub Vec<Network>);

/// The hidden units' sums. Apart from its callers, it is compiled to full vectors.
#[inline(never)]
pub fn hidden(network: &Network, inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
    let mut sums = network[INPUTS];
    for (&input, weights) in inputs.iter().zip(network).filter(|(input, _)| **input != 0.0) {
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
    }
    sums
}

impl Networks {
    /// Reads the numbers of whole networks, with spaces between them.
    pub fn parse(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let numbers = lines.flat_map(str::split_whitespace).map(|number| number.parse().ok());
        let numbers: Vec<f32> = numbers.collect::<Option<_>>().expect("weights are numbers");
        Self(numbers.as_chunks::<HIDDEN>().0.as_chunks().0.to_vec())
    }

    #[inline(never)]
    pub fn value(&self, row: &Row) -> f32 {
        let network = &self.0[row.network];
        let mut terms = hidden(network, &row.inputs);
        for (term, weight) in terms.iter_mut().zip(&network[INPUTS + 1]) {
            *term = if *term > 0.0 { *term } else { 0.0 } * weight;
        }
        // Four separate sums can be added at once.
        let add = |lanes: [f32; 4], four: &[f32; 4]| std::array::from_fn(|at| lanes[at] + four[at]);
        terms.as_chunks::<4>().0.iter().fold([0.0; 4], add).iter().sum()
    }
}

/// The NH hash: at worst, one pair of rows in four billion shares a key.
#[inline(always)]
fn key_of(row: &Row) -> u64 {
    let salted = |index: usize| u64::from(row.inputs[index].to_bits().wrapping_add(SALTS[index]));
    let products = (0..INPUTS / 2).map(|index| salted(index) * salted(index + INPUTS / 2));
    products.fold(row.network as u64, u64::wrapping_add)
}

const SALTS: [u32; INPUTS] = {
    let (mut salts, mut index) = ([0; INPUTS], 0);
    while index < INPUTS {
        salts[index] = Key(index as u64).with(0).0 as u32 | 1;
        index += 1;
    }
    salts
};

/// The values of recent rows. Most moves leave most rows as they were.
#[derive(Clone, Debug)]
pub(super) struct Memo(Box<[(u64, f32); Self::SIZE]>);

impl Memo {
    const SIZE: usize = 1024;

    pub fn new() -> Self {
        Self(Box::new([(0, 0.0); Self::SIZE]))
    }

    #[inline]
    pub fn value(&mut self, networks: &Networks, row: &Row) -> f32 {
        let key = key_of(row);
        let entry =
            &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % Self::SIZE];
        if entry.0 != key {
            *entry = (key, networks.value(row));
        }
        entry.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_unit_counts_only_above_zero() {
        let mut lines = [[0; HIDDEN]; INPUTS + 2];
        (lines[0][0], lines[0][1], lines[INPUTS][0], lines[INPUTS + 1]) = (2, -2, 1, [3; HIDDEN]);
        let text = crate::words::joined(lines.as_flattened(), " ");
        let (networks, row) = (Networks::parse(&text), Row::new(0, &[&[5.0]]));
        assert_eq!(networks.value(&row), 33.0);
        assert_eq!(Memo::new().value(&networks, &row), 33.0);
    }
}
