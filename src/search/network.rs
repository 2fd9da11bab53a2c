//! Small networks of one hidden layer.
//!
//! They only add and multiply, in a fixed order, so their values are the same on every platform.

/// A yes or no as an input.
pub(super) fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}

pub const INPUTS: usize = 28;
const HIDDEN: usize = 24;

/// One thing in a position, such as a player's stake in a city.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Which network judges it.
    pub network: usize,
    /// How much that counts for the seat that is asked about.
    pub share: f32,
    pub inputs: [f32; INPUTS],
}

impl Row {
    /// The inputs that are left over are zero.
    #[inline]
    pub fn new(network: usize, share: f32, groups: &[&[f32]]) -> Self {
        let (mut inputs, mut used) = ([0.0; INPUTS], 0);
        for group in groups {
            inputs[used..used + group.len()].copy_from_slice(group);
            used += group.len();
        }
        Self { network, share, inputs }
    }
}

/// A line of weights for each input, then the hidden biases, then the output's weights.
type Network = [[f32; HIDDEN]; INPUTS + 2];

#[derive(Clone, Debug)]
pub struct Networks(Vec<Network>);

impl Networks {
    /// Reads numbers with spaces between them. `None` unless they make `count` whole networks.
    pub fn parse(text: &str, count: usize) -> Option<Self> {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let numbers = lines.flat_map(str::split_whitespace).map(|number| number.parse().ok());
        let numbers: Vec<f32> = numbers.collect::<Option<_>>()?;
        let networks = numbers.as_chunks::<HIDDEN>().0.as_chunks().0.to_vec();
        (numbers.len() == count * (INPUTS + 2) * HIDDEN).then_some(Self(networks))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn value(&self, row: &Row) -> f32 {
        let network = &self.0[row.network];
        let mut hidden = network[INPUTS];
        for (&input, weights) in row.inputs.iter().zip(network).filter(|(input, _)| **input != 0.0)
        {
            hidden.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        // Four separate sums can be added at once.
        let mut lanes = [0.0; 4];
        for (sums, weights) in
            hidden.as_chunks::<4>().0.iter().zip(network[INPUTS + 1].as_chunks::<4>().0)
        {
            (0..4).for_each(|lane| lanes[lane] += sums[lane].max(0.0) * weights[lane]);
        }
        row.share * lanes.iter().sum::<f32>()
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
        let networks = Networks::parse(&text, 1).unwrap();
        assert_eq!(networks.value(&Row::new(0, -1.0, &[&[5.0]])), -33.0);
        assert!(Networks::parse(&text, 2).is_none());
    }
}
