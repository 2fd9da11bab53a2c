//! The options on which editions and boxes of the game differ.

use std::sync::Arc;

use super::{Error, Expansion, Expansions, Figure, Figures, RegionKind, Tile, TileSet};
use crate::words::Number;

/// The most players of any box.
pub(crate) const MAX_PLAYERS: usize = 6;

/// How fields are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FarmerEdition {
    /// Each completed city pays 4 to the majority of all farmers in the fields round it.
    First = 1,
    /// As the third, but one city pays one player only once.
    Second = 2,
    /// Each field pays its majority 3 for each completed city that it borders.
    Third = 3,
}

/// Rules as they were asked for, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub farmer_edition: i64,
    /// What a completed city of two tiles is worth.
    pub small_city_points: i64,
    pub expansions: Expansions,
    /// Figures of those expansions that nobody has.
    pub without: Figures,
    pub farmers: bool,
    /// JCloisterZone's stricter rule for the river's course.
    pub river_clearance: bool,
    /// The whole box, in place of the one that the expansions give.
    pub tiles: Option<Arc<TileSet>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            farmer_edition: 3,
            small_city_points: 4,
            expansions: Expansions::default(),
            without: Figures::default(),
            farmers: true,
            river_clearance: false,
            tiles: None,
        }
    }
}

/// Options that can be played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules(Options);

impl Rules {
    /// # Errors
    /// If an option is out of range, or two do not go together.
    pub fn new(options: Options) -> Result<Self, Error> {
        if !(1..=3).contains(&options.farmer_edition) {
            return Err(Error::NoSuchEdition(Number(options.farmer_edition)));
        }
        if ![2, 4].contains(&options.small_city_points) {
            return Err(Error::SmallCityPoints(Number(options.small_city_points)));
        }
        let is_foreign = |figure: &Figure| {
            figure.expansion().is_none_or(|expansion| !options.expansions.has(expansion))
        };
        if let Some(figure) = options.without.iter().find(is_foreign) {
            return Err(Error::CannotLeaveOut(figure));
        }
        let rules = Self(options);
        if rules.has_figure(Figure::Pig) && rules.farmer_edition() != FarmerEdition::Third {
            return Err(Error::PigInOldEdition(rules.farmer_edition() as u8));
        }
        let lacks_river = |tiles: &Arc<TileSet>| tiles.start().river() == 0;
        if rules.0.expansions.has_river() && rules.0.tiles.as_ref().is_some_and(lacks_river) {
            return Err(Error::RiverWithoutSource);
        }
        Ok(rules)
    }

    pub const fn options(&self) -> &Options {
        &self.0
    }

    pub const fn farmer_edition(&self) -> FarmerEdition {
        match self.0.farmer_edition {
            1 => FarmerEdition::First,
            2 => FarmerEdition::Second,
            _ => FarmerEdition::Third,
        }
    }

    pub fn tiles(&self) -> &TileSet {
        self.0.tiles.as_deref().unwrap_or_else(|| TileSet::built_in(self.0.expansions))
    }

    /// Reads a tile's name as the box does.
    ///
    /// # Errors
    /// If no tile is called that.
    pub fn tile(&self, name: &str) -> Result<Tile, Error> {
        let is_plain = self.0.tiles.is_none() && !self.0.expansions.has_river();
        if is_plain { Tile::from_name(name) } else { self.tiles().tile(name) }
    }

    /// Whether the two options that the first formats can hold say everything.
    pub fn is_base_game(&self) -> bool {
        let Options { farmer_edition, small_city_points, .. } = self.0;
        self.0 == Options { farmer_edition, small_city_points, ..Options::default() }
    }

    #[inline]
    pub const fn has_figure(&self, figure: Figure) -> bool {
        match figure.expansion() {
            Some(expansion) => {
                self.0.expansions.has(expansion)
                    && !self.0.without.has(figure)
                    && (self.0.farmers || !matches!(figure, Figure::Pig))
            }
            None => true,
        }
    }

    /// The kinds of figure that each player has.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        Figure::ALL.into_iter().filter(|&figure| self.has_figure(figure))
    }

    /// Why a figure is not in play.
    pub(super) fn lacking(&self, figure: Figure) -> Error {
        if self.0.without.has(figure) {
            Error::FigureLeftOut(figure)
        } else {
            Error::FigureNotInPlay(figure)
        }
    }

    /// # Errors
    /// If the figure is not in play, or never stands on that kind of region.
    pub(super) fn check_figure(&self, figure: Figure, kind: RegionKind) -> Result<(), Error> {
        if kind == RegionKind::Field && !self.0.farmers {
            Err(Error::NoFarmers)
        } else if !self.has_figure(figure) {
            Err(self.lacking(figure))
        } else if !figure.stands_on(kind) {
            Err(Error::WrongGround { figure, kind })
        } else {
            Ok(())
        }
    }

    /// # Errors
    /// If the box is not for that many.
    pub fn player_count(&self, players: i64) -> Result<usize, Error> {
        let most = if self.0.expansions.has(Expansion::InnsCathedrals) { MAX_PLAYERS } else { 5 };
        let count = usize::try_from(players).ok().filter(|count| (2..=most).contains(count));
        count.ok_or(Error::PlayerCount { most, given: Number(players) })
    }
}
