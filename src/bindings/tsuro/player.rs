//! `Player`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::plain_data::{is_plain, wrong_type};
use super::tile::tiles;
use crate::bindings::args::{self, Any, Size, argument, pixels, plain_arguments};
use crate::bindings::pickles::{Reduced, reduce};
use crate::bindings::plain::picture;
use crate::render::image;
use crate::render::tsuro::player_svg;
use crate::tsuro::{Color, Player, Tile};

/// A Tsuro player: a colour, a hand of at most three tiles, and whether they have the dragon.
///
/// >>> from tilerules.tsuro import TILES, Player
/// >>> player = Player("red", TILES[:3])
/// >>> player.color, len(player.hand), player.has_dragon
/// ('red', 3, False)
#[pyclass(name = "Player", module = "tilerules.tsuro", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPlayer(pub Player);

impl<'py> IntoPyObject<'py> for Player {
    type Target = PyPlayer;
    type Output = Bound<'py, PyPlayer>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, PyPlayer(self))
    }
}

argument!(Color, |value| {
    if !value.is_instance_of::<PyString>() && is_plain(value) {
        return Err(wrong_type("a colour", "a str", value));
    }
    Ok(Self::new(args::text(value, "a colour")?)?)
});

/// A Player as an argument, without a copy.
pub struct PlayerRef<'a>(pub &'a Player);

impl<'a> FromPyObject<'a, '_> for PlayerRef<'a> {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'a, '_, PyAny>) -> PyResult<Self> {
        let player = value.cast_exact::<PyPlayer>();
        Ok(Self(&player.map_err(|_| wrong_type("player", "a Player", &value))?.get().0))
    }
}

plain_arguments! {
    Players(Vec<Player>) = |value| players(value, "players")?;
    Eliminated(Vec<Player>) = |value| players(value, "eliminated")?;
}

fn players(value: &Any<'_>, what: &str) -> PyResult<Vec<Player>> {
    args::each_within(value, what, 1000, |item| {
        let player = item.cast_exact::<PyPlayer>();
        Ok(player.map_err(|_| wrong_type("each player", "a Player", item))?.get().0.clone())
    })
}

fn read_hand(value: &Any<'_>) -> PyResult<Vec<Tile>> {
    tiles(value, "hand", "each tile of a hand")
}

#[pymethods]
impl PyPlayer {
    #[new]
    #[pyo3(signature = (color, hand=Vec::new(), has_dragon=false), text_signature = "(color, hand=(), has_dragon=False)")]
    fn new(
        color: Color,
        #[pyo3(from_py_with = read_hand)] hand: Vec<Tile>,
        #[pyo3(from_py_with = args::has_dragon)] has_dragon: bool,
    ) -> PyResult<Self> {
        Ok(Self(Player::new(color, &hand, has_dragon)?))
    }

    /// The player's colour, which is also their name.
    #[getter]
    fn color(&self) -> &str {
        self.0.color.name()
    }

    /// The player's tiles, as a tuple. The newest tile is last.
    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.hand.iter().copied())
    }

    /// Whether the player holds the dragon tile, and so draws first.
    #[getter]
    fn has_dragon(&self) -> bool {
        self.0.has_dragon
    }

    /// The player once the tile has left the hand. Raises IllegalMoveError if it is not there.
    fn _without(&self, tile: Tile) -> PyResult<Player> {
        Ok(self.0.without(tile)?)
    }

    /// A picture of the pawn and the hand.
    ///
    /// >>> from tilerules.tsuro import TILES, Player
    /// >>> Player("red", TILES[:3]).to_svg().save("hand.svg")
    #[pyo3(signature = (*, size=None))]
    fn to_svg<'py>(&self, py: Python<'py>, size: Option<Size>) -> PyResult<Any<'py>> {
        picture(py, player_svg(&self.0, pixels(size)))
    }

    fn _repr_html_(&self) -> String {
        image(&self._repr_svg_())
    }

    fn _repr_svg_(&self) -> String {
        player_svg(&self.0, None)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let hand = if self.0.hand.is_empty() {
            String::new()
        } else {
            format!(", {}", self.hand(py)?.to_list().repr()?)
        };
        let dragon = if self.0.has_dragon { ", has_dragon=True" } else { "" };
        Ok(format!("Player({}{hand}{dragon})", PyString::new(py, self.color()).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, None, (self.color(), self.hand(py)?, self.0.has_dragon))
    }
}
