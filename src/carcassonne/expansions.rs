//! The additions to the base game, as a set of flags.

use super::Error;
use crate::words::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    River,
    /// The first edition's River: a plain source and lake.
    RiverClassic,
    Abbot,
    InnsCathedrals,
    TradersBuilders,
}

impl Expansion {
    pub const ALL: [Self; 5] =
        [Self::River, Self::RiverClassic, Self::Abbot, Self::InnsCathedrals, Self::TradersBuilders];

    pub const fn name(self) -> &'static str {
        ["river", "river_classic", "abbot", "inns_cathedrals", "traders_builders"][self as usize]
    }

    /// Reads a name in any letter case.
    ///
    /// # Errors
    /// If no expansion is called that.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::NoSuchExpansion(quoted(name)))
    }
}

/// Expansions that can be played together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expansions(u8);

impl Expansions {
    pub(super) const COMBINATIONS: usize = 1 << Expansion::ALL.len();

    /// # Errors
    /// If that would make two rivers.
    pub fn with(self, expansion: Expansion) -> Result<Self, Error> {
        let more = Self(self.0 | 1 << expansion as u8);
        if more.has(Expansion::River) && more.has(Expansion::RiverClassic) {
            return Err(Error::TwoRivers);
        }
        Ok(more)
    }

    /// # Errors
    /// If a name is unknown, or both rivers are named.
    pub fn from_names(names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let add = |all: Self, name: &str| all.with(Expansion::from_name(name)?);
        names.iter().map(AsRef::as_ref).try_fold(Self::default(), add)
    }

    #[inline]
    pub const fn has(self, expansion: Expansion) -> bool {
        self.0 & 1 << expansion as u8 != 0
    }

    pub const fn has_river(self) -> bool {
        self.has(Expansion::River) || self.has(Expansion::RiverClassic)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Expansion::ALL.into_iter().filter(move |&one| self.has(one)).map(Expansion::name)
    }

    /// A number below [`COMBINATIONS`](Self::COMBINATIONS).
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}
