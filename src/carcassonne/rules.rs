//! The options on which editions of the game differ.

use super::Error;
use crate::words::Number;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    farmers: FarmerEdition,
    small_city_points: u8,
}

impl Rules {
    /// # Errors
    /// If the edition is not 1 to 3, or the points are not 2 or 4.
    pub fn new(farmer_edition: i64, small_city_points: i64) -> Result<Self, Error> {
        let farmers = match farmer_edition {
            1 => FarmerEdition::First,
            2 => FarmerEdition::Second,
            3 => FarmerEdition::Third,
            other => return Err(Error::NoSuchEdition(Number(other))),
        };
        match small_city_points {
            2 | 4 => Ok(Self { farmers, small_city_points: small_city_points as u8 }),
            other => Err(Error::SmallCityPoints(Number(other))),
        }
    }

    pub const fn farmers(self) -> FarmerEdition {
        self.farmers
    }

    /// What a completed city of two tiles is worth.
    pub const fn small_city_points(self) -> u8 {
        self.small_city_points
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { farmers: FarmerEdition::Third, small_city_points: 4 }
    }
}
