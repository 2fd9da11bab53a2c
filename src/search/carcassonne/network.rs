//! The networks that judge rows. Each has one layer of gated units: a unit multiplies a number
//! between 0 and 1 by an amount, as a player multiplies a chance by points.
//!
//! They use only plain arithmetic, in a fixed order, so their values are the same on every platform.

use std::fmt::Write;

use super::inputs::{
    Completion, Effect, Farm, Neighbours, Placement, SIGNALS, Stage, Stake, Supply, Trade,
};
use crate::carcassonne::RegionKind;
use crate::key::Key;

pub const INPUTS: usize = 60;
pub const UNITS: usize = 48;
/// The points that a row adds, and then its signals.
pub const OUTPUTS: usize = 1 + SIGNALS.len();
/// Where the signals of a player's stakes begin in that player's row, and then the free regions'.
pub const SIGNALS_AT: [usize; 2] = [INPUTS - 2 * (OUTPUTS - 1), INPUTS - (OUTPUTS - 1)];

pub type Units = [f32; UNITS];
pub type Outputs = [f32; OUTPUTS];

/// What a row tells of. Each subject has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Field,
    Road,
    City,
    Cloister,
    FreeField,
    FreeRoad,
    FreeCity,
    Player,
    Placement,
}

impl Subject {
    pub const ALL: [Self; 9] = [
        Self::Field,
        Self::Road,
        Self::City,
        Self::Cloister,
        Self::FreeField,
        Self::FreeRoad,
        Self::FreeCity,
        Self::Player,
        Self::Placement,
    ];

    #[inline]
    pub(super) fn of_region(kind: RegionKind, is_free: bool) -> Self {
        match (kind, is_free) {
            (RegionKind::Field, false) => Self::Field,
            (RegionKind::Road, false) => Self::Road,
            (RegionKind::City, false) => Self::City,
            (RegionKind::Field, true) => Self::FreeField,
            (RegionKind::Road, true) => Self::FreeRoad,
            (RegionKind::City, true) => Self::FreeCity,
            (RegionKind::Cloister | RegionKind::Garden, _) => Self::Cloister,
        }
    }

    /// Only the networks for regions pass signals on.
    #[inline]
    pub fn outputs(self) -> usize {
        if matches!(self, Self::Player | Self::Placement) { 1 } else { OUTPUTS }
    }

    /// The name of each line of its weights, or `None` for an input that it does not have.
    fn lines(self) -> Vec<Option<String>> {
        let groups: &[&[&str]] = match self {
            Self::Player => &[Stage::NAMES, Supply::NAMES, Trade::NAMES],
            Self::Placement => &[Stage::NAMES, Placement::NAMES],
            Self::Field | Self::FreeField => {
                &[Stage::NAMES, Stake::NAMES, Neighbours::NAMES, Farm::NAMES]
            }
            _ => &[Stage::NAMES, Stake::NAMES, Neighbours::NAMES, Completion::NAMES],
        };
        let mut inputs: Vec<_> =
            groups.concat().iter().map(|&name| Some(name.to_owned())).collect();
        let whose = |owners: &[&str], names: &[&str]| -> Vec<_> {
            let of = |owner| names.iter().map(move |name| Some(format!("{owner}_{name}")));
            owners.iter().flat_map(of).collect()
        };
        if self == Self::Player {
            inputs.resize(SIGNALS_AT[0], None);
            inputs.extend(whose(&["own", "free"], &SIGNALS));
        } else if self == Self::Placement {
            inputs.extend(whose(&["own", "rival", "free"], Effect::NAMES));
        }
        inputs.resize(INPUTS, None);
        let lines = inputs.into_iter().flat_map(|input| {
            ["gate", "amount"].map(|half| Some(format!("{self:?}.{}.{half}", input.as_ref()?)))
        });
        let outputs = ["points"].iter().chain(&SIGNALS).take(self.outputs());
        lines.chain(outputs.map(|name| Some(format!("{self:?}.{name}")))).collect()
    }
}

/// One thing in a position, such as a player's stake in a city.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub subject: Subject,
    pub inputs: [f32; INPUTS],
}

impl Row {
    /// The inputs that are left over are zero.
    #[inline(always)]
    pub(super) fn new(subject: Subject, groups: &[&[f32]]) -> Self {
        let (mut inputs, mut used) = ([0.0; INPUTS], 0);
        for group in groups {
            inputs[used..used + group.len()].copy_from_slice(group);
            used += group.len();
        }
        Self { subject, inputs }
    }

    /// Gives a player's row the summed outputs of that player's stakes, and of the free regions.
    #[inline]
    pub fn set_signals(&mut self, sums: [&Outputs; 2]) {
        for (at, sum) in SIGNALS_AT.into_iter().zip(sums) {
            self.inputs[at..at + OUTPUTS - 1].copy_from_slice(&sum[1..]);
        }
    }

    /// The indexes of the inputs that are not zero, and how many there are. It has no branch to
    /// mispredict.
    #[inline(always)]
    pub fn used(&self) -> ([u8; 64], usize) {
        let (mut used, mut count) = ([0; 64], 0);
        for (index, input) in self.inputs.iter().enumerate() {
            used[count % 64] = index as u8;
            count += usize::from(input.to_bits() != 0);
        }
        (used, count)
    }

    /// The NH hash: at worst, one pair of rows in four billion shares a key.
    #[inline(always)]
    fn key(&self) -> u64 {
        let salted = |at: usize| u64::from(self.inputs[at].to_bits().wrapping_add(SALTS[at]));
        let products = (0..INPUTS / 2).map(|at| salted(at) * salted(at + INPUTS / 2));
        products.fold(self.subject as u64, u64::wrapping_add)
    }
}

const SALTS: [u32; INPUTS] = {
    let (mut salts, mut index) = ([0; INPUTS], 0);
    while index < INPUTS {
        salts[index] = Key(index as u64).with(0).0 as u32 | 1;
        index += 1;
    }
    salts
};

/// For each input a line of weights to the gates and one to the amounts, and then a line for each
/// output.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Network(pub [Units; 2 * INPUTS + OUTPUTS]);

/// How far a gate is open, from 0 to 1.
#[inline(always)]
pub fn opening(gate: f32) -> f32 {
    0.5 + 0.5 * gate / (1.0 + gate.abs())
}

impl Network {
    pub const ZERO: Self = Self([[0.0; UNITS]; 2 * INPUTS + OUTPUTS]);

    /// The sums at the gates, and the amounts.
    #[inline]
    pub fn sums(&self, row: &Row) -> [Units; 2] {
        let (used, count) = row.used();
        [self.half(row, &used[..count], 0), self.half(row, &used[..count], 1)]
    }

    /// Apart from its callers, this is compiled to full vectors.
    #[inline(never)]
    fn half(&self, row: &Row, used: &[u8], half: usize) -> Units {
        let mut sums = [0.0; UNITS];
        for index in used.iter().map(|&index| usize::from(index)) {
            let (input, weights) = (row.inputs[index], &self.0[2 * index + half]);
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }

    /// The first so many outputs.
    #[inline(never)]
    pub fn outputs(&self, [gates, amounts]: &[Units; 2], count: usize) -> Outputs {
        let (mut units, mut outputs) = (*amounts, Outputs::default());
        units.iter_mut().zip(gates).for_each(|(unit, &gate)| *unit *= opening(gate));
        for (output, weights) in outputs[..count].iter_mut().zip(&self.0[2 * INPUTS..]) {
            *output = dot(&units, weights);
        }
        outputs
    }
}

#[inline(always)]
pub fn dot(a: &Units, b: &Units) -> f32 {
    lanes_of_dot(a, b).iter().sum()
}

/// Four separate sums can be added at once. Apart from its callers, this is compiled to full vectors.
#[inline(never)]
fn lanes_of_dot(a: &Units, b: &Units) -> [f32; 4] {
    let mut lanes = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        (0..4).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes
}

/// A network for each [`Subject`].
#[derive(Clone, Debug)]
pub struct Networks(pub Vec<Network>);

/// Weights are stored as whole numbers of this part of 1.
const PRECISION: f32 = 256.0;

impl Networks {
    pub fn zero() -> Self {
        Self(vec![Network::ZERO; Subject::ALL.len()])
    }

    /// Reads what [`to_text`](Self::to_text) writes. `None` if it is for other inputs.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut networks, mut lines) = (Self::zero(), text.lines());
        for (network, subject) in networks.0.iter_mut().zip(Subject::ALL) {
            for (weights, name) in network.0.iter_mut().zip(subject.lines()) {
                let Some(name) = name else { continue };
                let mut words = lines.next()?.split(' ');
                words.next().filter(|&word| word == name)?;
                for weight in weights {
                    *weight = words.next()?.parse::<i32>().ok()? as f32 / PRECISION;
                }
            }
        }
        Some(networks)
    }

    /// A line for each name, with its weights as whole numbers.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (network, subject) in self.0.iter().zip(Subject::ALL) {
            for (weights, name) in network.0.iter().zip(subject.lines()) {
                let whole = weights.map(|weight| (weight * PRECISION).round() as i32);
                if let Some(name) = name {
                    _ = writeln!(text, "{name} {}", crate::words::joined(whole, " "));
                }
            }
        }
        text
    }

    #[inline(never)]
    pub fn judge(&self, row: &Row) -> Outputs {
        let network = &self.0[row.subject as usize];
        network.outputs(&network.sums(row), row.subject.outputs())
    }
}

/// The outputs of recent rows. Most moves leave most rows as they were.
#[derive(Clone, Debug)]
pub(super) struct Memo(Vec<(u64, Outputs)>);

impl Memo {
    const SIZE: usize = 2048;

    pub fn new() -> Self {
        Self(vec![(0, Outputs::default()); Self::SIZE])
    }

    #[inline]
    pub fn judge(&mut self, networks: &Networks, row: &Row) -> Outputs {
        let key = row.key();
        let index = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % Self::SIZE;
        if self.0[index].0 != key {
            self.0[index] = (key, networks.judge(row));
        }
        self.0[index].1
    }
}
