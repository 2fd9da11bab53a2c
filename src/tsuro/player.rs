//! Players and their colours.

use std::fmt::{self, Display};
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::error::named;
use super::{Error, Tile};

/// The usual colours, in seat order.
pub const COLORS: [&str; 8] =
    ["blue", "red", "green", "orange", "sienna", "hotpink", "darkgreen", "purple"];

/// Keeps the search for a repeated colour quick.
const MAX_COLORS: usize = 1000;
const MAX_NAME_CHARS: usize = 1000;

/// A player's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(Arc<str>);

impl Color {
    /// # Errors
    /// If the name is empty or longer than 1000 characters.
    pub fn new(name: &str) -> Result<Self, Error> {
        if name.is_empty() || name.chars().nth(MAX_NAME_CHARS).is_some() {
            return Err(Error::BadColor);
        }
        Ok(Self(name.into()))
    }

    /// The first `count` of [`COLORS`].
    pub fn usual(count: usize) -> Vec<Self> {
        COLORS.iter().take(count).map(|&name| Self(name.into())).collect()
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Refuses a colour that appears twice.
pub(super) fn check_distinct<'a, C: Eq + Display + 'a>(
    colors: impl Iterator<Item = &'a C> + Clone,
) -> Result<(), Error> {
    if colors.clone().nth(MAX_COLORS).is_some() {
        return Err(Error::TooManyColors);
    }
    for (index, color) in colors.clone().enumerate() {
        if colors.clone().take(index).any(|earlier| earlier == color) {
            return Err(Error::ColorTwice(named(color)));
        }
    }
    Ok(())
}

pub(super) const HAND_SIZE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Player<C = Color> {
    pub color: C,
    pub hand: ArrayVec<Tile, HAND_SIZE>,
    pub has_dragon: bool,
}

impl<C: Display> Player<C> {
    /// # Errors
    /// If the hand has more than three tiles.
    pub fn new(color: C, hand: &[Tile], has_dragon: bool) -> Result<Self, Error> {
        let hand = hand.try_into().map_err(|_| Error::HandTooLarge(named(&color), hand.len()))?;
        Ok(Self { color, hand, has_dragon })
    }

    pub(super) fn renamed<D>(&self, rename: impl Fn(&C) -> D) -> Player<D> {
        Player { color: rename(&self.color), hand: self.hand.clone(), has_dragon: self.has_dragon }
    }

    /// Where in the hand a rotation of `tile` is.
    #[inline]
    pub(super) fn find(&self, tile: Tile) -> Option<usize> {
        self.hand.iter().position(|held| held.same_tile(tile))
    }

    /// The player once a rotation of `tile` has left the hand.
    ///
    /// # Errors
    /// If the hand has none.
    pub fn without(&self, tile: Tile) -> Result<Self, Error>
    where
        C: Clone,
    {
        let index = self.find(tile).ok_or_else(|| Error::NotInHand(named(&self.color), tile))?;
        let mut player = self.clone();
        player.hand.remove(index);
        Ok(player)
    }

    /// The distinct faces in the hand, tile by tile and then clockwise.
    #[inline]
    pub(super) fn faces(&self) -> Faces {
        let (mut faces, mut kinds) =
            (Faces { faces: [Tile::ALL[0]; 4 * HAND_SIZE], len: 0 }, 0_u64);
        for tile in &self.hand {
            if kinds >> tile.kind() & 1 == 0 {
                kinds |= 1 << tile.kind();
                faces.faces[faces.len..][..4].copy_from_slice(tile.quarter_turns());
                faces.len += tile.rotations().len();
            }
        }
        faces
    }
}

/// A short list of faces. Filling it four at a time is what makes it quicker than an `ArrayVec`.
pub(super) struct Faces {
    faces: [Tile; 4 * HAND_SIZE],
    len: usize,
}

impl Faces {
    #[inline]
    pub fn as_slice(&self) -> &[Tile] {
        &self.faces[..self.len]
    }

    /// Takes a face out, and puts the last in its place.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> Tile {
        self.len -= 1;
        self.faces.swap(index, self.len);
        self.faces[self.len]
    }
}
