//! The figures that a player has, and what a turn may do with them.

use super::{Error, Expansion, RegionKind, Rotation, Spot, Square};
use crate::words::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Figure {
    #[default]
    Meeple,
    Big,
    Abbot,
    Builder,
    Pig,
}

impl Figure {
    /// The expansion that brings it.
    pub(crate) const fn expansion(self) -> Option<Expansion> {
        match self {
            Self::Meeple => None,
            Self::Big => Some(Expansion::InnsCathedrals),
            Self::Abbot => Some(Expansion::Abbot),
            Self::Builder | Self::Pig => Some(Expansion::TradersBuilders),
        }
    }

    pub const ALL: [Self; 5] = [Self::Meeple, Self::Big, Self::Abbot, Self::Builder, Self::Pig];

    pub const fn name(self) -> &'static str {
        ["meeple", "big", "abbot", "builder", "pig"][self as usize]
    }

    /// What a sentence calls it.
    pub const fn noun(self) -> &'static str {
        if matches!(self, Self::Big) { "big meeple" } else { self.name() }
    }

    /// Reads a name in any letter case.
    ///
    /// # Errors
    /// If no figure is called that.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::NoSuchFigure(quoted(name)))
    }

    /// What it counts towards a majority.
    #[inline]
    pub const fn strength(self) -> u32 {
        [1, 2, 1, 0, 0][self as usize]
    }

    /// A follower claims a free region. The others join their owner's follower.
    #[inline]
    pub const fn is_follower(self) -> bool {
        self.strength() > 0
    }

    #[inline]
    pub const fn stands_on(self, kind: RegionKind) -> bool {
        match self {
            Self::Meeple | Self::Big => !matches!(kind, RegionKind::Garden),
            Self::Abbot => kind.is_central(),
            Self::Builder => matches!(kind, RegionKind::Road | RegionKind::City),
            Self::Pig => matches!(kind, RegionKind::Field),
        }
    }
}

/// A set of kinds of figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figures(u8);

impl Figures {
    #[inline]
    pub const fn has(self, figure: Figure) -> bool {
        self.0 >> figure as u8 & 1 == 1
    }

    pub const fn with(self, figure: Figure) -> Self {
        Self(self.0 | 1 << figure as u8)
    }

    pub const fn without(self, figure: Figure) -> Self {
        Self(self.0 & !(1 << figure as u8))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) const fn bits(self) -> u8 {
        self.0
    }

    pub fn iter(self) -> impl Iterator<Item = Figure> {
        Figure::ALL.into_iter().filter(move |&figure| self.has(figure))
    }
}

impl FromIterator<Figure> for Figures {
    fn from_iter<I: IntoIterator<Item = Figure>>(figures: I) -> Self {
        figures.into_iter().fold(Self::default(), Self::with)
    }
}

/// The one thing that a turn does with figures, once its tile is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FigureMove<Place = Spot> {
    Pass,
    Put(Figure, Place),
    /// The abbot comes home, and scores.
    Recall,
}

impl<Place> FigureMove<Place> {
    /// From a move's three optional parts, as Python and saved games give them.
    ///
    /// # Errors
    /// If the parts ask for two things, or for a figure with no place.
    pub fn new(place: Option<Place>, figure: Figure, recall: bool) -> Result<Self, Error> {
        match (place, figure, recall) {
            (Some(_), _, true) => Err(Error::PutAndRecall),
            (Some(place), _, false) => Ok(Self::Put(figure, place)),
            (None, Figure::Meeple | Figure::Abbot, true) => Ok(Self::Recall),
            (None, _, true) => Err(Error::OnlyAbbotIsRecalled(figure)),
            (None, Figure::Meeple, false) => Ok(Self::Pass),
            (None, _, false) => Err(Error::FigureWithoutPlace(figure)),
        }
    }

    pub fn put(self) -> Option<(Figure, Place)> {
        match self {
            Self::Put(figure, place) => Some((figure, place)),
            Self::Pass | Self::Recall => None,
        }
    }

    pub(super) fn map<Other>(self, convert: impl FnOnce(Place) -> Other) -> FigureMove<Other> {
        match self {
            Self::Pass => FigureMove::Pass,
            Self::Put(figure, place) => FigureMove::Put(figure, convert(place)),
            Self::Recall => FigureMove::Recall,
        }
    }
}

/// Where the current tile goes, and what is then done with a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub rotation: Rotation,
    pub square: Square,
    pub figure: FigureMove,
}
