//! Everything that the Carcassonne rules refuse.

use super::{Edge, RegionKind, Side, Spot, Square, Terrain, Tile};
use crate::Refusal;
use crate::words::Number;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{square} is already filled, by {tile}")]
    Occupied { square: Square, tile: Tile },
    #[error("{0} shares no side with a tile on the map")]
    NotAdjacent(Square),
    #[error(
        "{tile} does not fit at {square}: its {side} edge is {}, but the tile at {} has {found} there",
        .tile.edge(*.side), .square.beyond(*.side)
    )]
    EdgeMismatch { square: Square, tile: Tile, side: Side, found: Terrain },

    #[error(
        "{0} is not an edge: use \"top\", \"right\", \"bottom\", \"left\", \"center\" or \"inner\", or N, E, S, W or CENTER"
    )]
    NoSuchEdge(String),
    #[error("the number along an edge must be 0, 1 or 2, not {0}")]
    NoSuchThird(Number),
    #[error("{0} has no cloister, so there is no region at its center")]
    NoCloister(Tile),
    #[error(
        "the {} edge of {tile} has a road, so it needs a number: 0, 1 or 2 going clockwise, where 1 is the road",
        .edge.name()
    )]
    NumberNeeded { tile: Tile, edge: Edge },
    #[error("{0} has no inner field")]
    NoInnerField(Tile),
    #[error(
        "the {} edge of {tile} has a river, where nobody stands: give the number 0 or 2 of a field beside it, going clockwise",
        .edge.name()
    )]
    OnTheRiver { tile: Tile, edge: Edge },
    #[error("the {} at {spot} of {square} already has a meeple in it", .kind.name())]
    RegionOccupied { square: Square, spot: Spot, kind: RegionKind },
    #[error("a meeple was already placed this turn, on the tile at {0}")]
    SecondMeeple(Square),
    #[error("meeples were already recovered this turn; add a tile before placing a meeple")]
    MeepleAfterRecovery,
    #[error("player {0} has no meeple left")]
    NoMeepleLeft(usize),
    #[error("the game is over: no tile is left to place")]
    GameOver,

    #[error("a side must be N=0, E=1, S=2 or W=3, not {0}")]
    NoSuchSide(Number),
    #[error("a rotation must be 0, 1, 2 or 3 quarter turns clockwise, not {0}")]
    NoSuchRotation(Number),
    #[error(
        "no tile is called {0}: use a letter from A to X, an id such as \"IK\", either with a rotation as in \"D1\", or a name from \"tile01\" to \"tile16\""
    )]
    NoSuchTile(String),
    #[error(
        "the bare number {0} names no tile, since courses number the tiles differently: use a letter such as \"D\" or a name such as \"tile13\""
    )]
    TileByNumber(String),
    #[error("the {side} edge of {tile} is {}, not a road", .tile.edge(*.side))]
    NoRoad { tile: Tile, side: Side },
    #[error("there is no tile at {0}")]
    EmptySquare(Square),
    #[error("the {side} edge of the tile at {square} is {found}, not {wanted}")]
    WrongEdge { square: Square, side: Side, found: Terrain, wanted: Terrain },
    #[error("cannot force a tile at {0}: coordinates must be within ±2**62")]
    TooFar(Square),
    #[error("cannot force a tile over the one at {0}: a meeple stands on it")]
    MeepleInTheWay(Square),
    #[error("a map holds at most 2**28 tiles")]
    MapFull,
    #[error("no tile of this box is called {0}: it has {1} and so on")]
    NotInSet(String, String),
    #[error(
        "no expansion is called {0}: use river, river_classic, abbot, inns_cathedrals or traders_builders"
    )]
    NoSuchExpansion(String),
    #[error("river and river_classic are two editions of one river: choose one")]
    TwoRivers,
    #[error("farmer_edition must be 1, 2 or 3, not {0}")]
    NoSuchEdition(Number),
    #[error("small_city_points must be 2 or 4, not {0}")]
    SmallCityPoints(Number),
    #[error("Carcassonne is for 2 to 5 players, not {0}")]
    PlayerCount(Number),
    #[error("the deck has too many of tile {letter}: the box has {most} besides the start tile")]
    TooManyOfKind { letter: &'static str, most: usize },
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("the stored map is damaged: {0}")]
    DamagedSnapshot(&'static str),
}

impl Refusal for Error {
    fn reason(&self) -> Option<&'static str> {
        Some(match self {
            Self::Occupied { .. } => "occupied",
            Self::NotAdjacent(_) => "not_adjacent",
            Self::EdgeMismatch { .. } => "edge_mismatch",
            Self::NoSuchEdge(_)
            | Self::NoSuchThird(_)
            | Self::NoCloister(_)
            | Self::NoInnerField(_)
            | Self::OnTheRiver { .. }
            | Self::NumberNeeded { .. } => "no_such_region",
            Self::RegionOccupied { .. } => "region_occupied",
            Self::SecondMeeple(_) | Self::MeepleAfterRecovery => "meeple_not_allowed",
            Self::NoMeepleLeft(_) => "no_meeple_left",
            Self::GameOver => "game_over",
            _ => return None,
        })
    }
}
