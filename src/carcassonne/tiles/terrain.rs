//! The things that tiles show.

use std::fmt;
use std::ops::BitOrAssign;

/// What an edge shows. Touching edges must show the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Grass,
    Road,
    City,
    River,
}

impl Terrain {
    /// The course's name for it.
    pub const fn name(self) -> &'static str {
        ["grass", "grass+road", "city", "river"][self as usize]
    }

    /// Whether the edge has a field on each side of its middle.
    #[inline]
    pub const fn is_divided(self) -> bool {
        matches!(self, Self::Road | Self::River)
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["grass", "a road", "a city", "a river"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegionKind {
    Field,
    Road,
    City,
    Cloister,
    Garden,
}

impl RegionKind {
    pub const ALL: [Self; 5] = [Self::Field, Self::Road, Self::City, Self::Cloister, Self::Garden];

    pub const fn name(self) -> &'static str {
        ["field", "road", "city", "cloister", "garden"][self as usize]
    }

    /// Whether it stands in a tile's centre, and is completed by the eight tiles round it.
    #[inline]
    pub const fn is_central(self) -> bool {
        matches!(self, Self::Cloister | Self::Garden)
    }
}

/// A symbol on a road or in a city.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Pennant,
    Cathedral,
    Wine,
    Grain,
    Cloth,
    Inn,
}

/// A count for each of [`Mark::GOODS`].
pub type Goods = [u32; 3];

impl Mark {
    pub const GOODS: [Self; 3] = [Self::Wine, Self::Grain, Self::Cloth];
    pub const ALL: [Self; 6] =
        [Self::Pennant, Self::Cathedral, Self::Wine, Self::Grain, Self::Cloth, Self::Inn];

    pub const fn name(self) -> &'static str {
        ["pennant", "cathedral", "wine", "grain", "cloth", "inn"][self as usize]
    }

    /// What it can be on.
    pub const fn home(self) -> RegionKind {
        if matches!(self, Self::Inn) { RegionKind::Road } else { RegionKind::City }
    }
}

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks(u8);

impl Marks {
    #[inline]
    pub const fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u8 != 0
    }

    #[inline]
    pub fn has_goods(self) -> bool {
        Mark::GOODS.into_iter().any(|mark| self.has(mark))
    }

    pub fn insert(&mut self, mark: Mark) {
        self.0 |= 1 << mark as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(move |&mark| self.has(mark))
    }
}

impl BitOrAssign for Marks {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
