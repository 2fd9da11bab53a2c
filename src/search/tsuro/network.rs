//! Small networks of one hidden layer.
//!
//! They only add and multiply, in a fixed order, so their values are the same on every platform.

pub const INPUTS: usize = 32;
pub const HIDDEN: usize = 32;

/// One thing in a position, such as how a player stands to one rival.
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
        let numbers = text.split_whitespace().map(|number| number.parse().ok());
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
    }
}
