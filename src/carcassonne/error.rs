//! Everything that the Carcassonne rules refuse.

use super::{Edge, Expansion, Figure, RegionKind, Side, Spot, Square, Terrain, Tile, TileSet};
use crate::Refusal;
use crate::words::{Number, quoted};

/// How a message speaks of the tile that is being placed.
const THE_TILE: &str = "the tile";

/// A tile has many spellings, so no message shows a rotation or an id of its own choice where the
/// caller may have used another. [`Error::called`] and [`Error::as_typed`] put the caller's in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("there is already a tile at {square}")]
    Occupied { square: Square, tile: Tile },
    #[error("{0} shares no side with a tile on the map")]
    NotAdjacent(Square),
    #[error(
        "{THE_TILE} does not fit at {square}: its {side} edge is {}, but the tile at {} has {found} there",
        .tile.edge(*.side), .square.beyond(*.side)
    )]
    EdgeMismatch { square: Square, tile: Tile, side: Side, found: Terrain },
    #[error("{THE_TILE} at {square} does not join the river's open end")]
    RiverNotContinued { tile: Tile, square: Square },
    #[error(
        "{THE_TILE} at {square} turns the river back: two bends in a row may not turn the same way"
    )]
    RiverTurnsBack { tile: Tile, square: Square },
    #[error("{THE_TILE} at {square} turns the river back towards the tile at {filled}")]
    RiverTooNear { tile: Tile, square: Square, filled: Square },

    #[error(
        "{0} is not an edge: use \"top\", \"right\", \"bottom\", \"left\", \"center\" or \"inner\", or N, E, S, W or CENTER"
    )]
    NoSuchEdge(String),
    #[error("the number along an edge must be 0, 1 or 2, not {0}")]
    NoSuchThird(Number),
    #[error("the tile has no cloister or garden, so there is no region at its center")]
    NoCloister(Tile),
    #[error(
        "the {} edge of the tile has a road, so it needs a number: 0, 1 or 2 going clockwise, where 1 is the road",
        .edge.name()
    )]
    NumberNeeded { tile: Tile, edge: Edge },
    #[error("the tile has no inner field")]
    NoInnerField(Tile),
    #[error(
        "the {} edge of the tile has a river, and no figure can stand on a river. For a field beside it, give the number 0 or 2, going clockwise",
        .edge.name()
    )]
    OnTheRiver { tile: Tile, edge: Edge },
    #[error("the {} at {spot} of {square} already has a meeple in it", .kind.name())]
    RegionOccupied { square: Square, spot: Spot, kind: RegionKind },
    #[error("a meeple was already placed this turn, on the tile at {0}")]
    SecondMeeple(Square),
    #[error("meeples were already recovered this turn; add a tile before placing a meeple")]
    MeepleAfterRecovery,
    #[error("the abbot was recalled this turn; add a tile before placing a meeple")]
    MeepleAfterRecall,
    #[error(
        "a meeple goes on the tile that was just added, but this map was given as a position; add a tile first"
    )]
    NoTileJustPlaced,
    #[error("these rules have no farmers, so no figure can stand on a field")]
    NoFarmers,
    #[error("these rules have no {}: it comes with the expansion {}", .0.noun(), expansion_of(*.0))]
    FigureNotInPlay(Figure),
    #[error("these rules leave the {} out", .0.noun())]
    FigureLeftOut(Figure),
    #[error("without can list only figures of the chosen expansions, not the {}", .0.noun())]
    CannotLeaveOut(Figure),
    #[error("the {} cannot stand on a {}", .figure.noun(), .kind.name())]
    WrongGround { figure: Figure, kind: RegionKind },
    #[error("that player's {} is already on the map", .0.noun())]
    FigureIsOut(Figure),
    #[error("the {} can only go on a {} where its player has a meeple", .figure.noun(), .kind.name())]
    NoFollowerThere { figure: Figure, kind: RegionKind },
    #[error("the builder cannot go on a {} that this tile completes", .0.name())]
    BuilderOnComplete(RegionKind),
    #[error("that player's abbot is not on the map")]
    AbbotAtHome,
    #[error(
        "the abbot cannot be recalled: eight tiles now surround it, so it scores its full points"
    )]
    AbbotSurrounded,
    /// An error, our words for its tile, and the caller's.
    #[error("{}", .0.to_string().replacen(.1.as_str(), .2, 1))]
    Renamed(Box<Error>, String, String),
    #[error("on {0}: {1}")]
    OnSquare(Square, Box<Error>),
    #[error("player {0} has no meeple left")]
    NoMeepleLeft(usize),
    #[error("the game is over: no tile is left to place")]
    GameOver,

    #[error("no figure is called {0}: use meeple, big, abbot, builder or pig")]
    NoSuchFigure(String),
    #[error("a move can place a figure or recall the abbot, but not both")]
    PutAndRecall,
    #[error("only the abbot can be recalled, not the {}", .0.noun())]
    OnlyAbbotIsRecalled(Figure),
    #[error("the {} needs a place on the tile: give it as meeple=(edge, number)", .0.noun())]
    FigureWithoutPlace(Figure),
    #[error("two figures stand on the same part of the tile at {0}, at {1}")]
    SpotTwice(Square, Spot),
    #[error("a side must be N=0, E=1, S=2 or W=3, not {0}")]
    NoSuchSide(Number),
    #[error("a rotation must be 0, 1, 2 or 3 quarter turns, not {0}")]
    NoSuchRotation(Number),
    #[error(
        "no tile is called {0}: use a letter from A to X, a name from \"tile01\" to \"tile16\", or an expansion's id such as \"IK\". A letter or id may end in a rotation from 0 to 3, as in \"D1\""
    )]
    NoSuchTile(String),
    #[error(
        "the number {0} alone does not name a tile, because courses number the tiles differently: use a letter such as \"D\" or a name such as \"tile13\""
    )]
    TileByNumber(String),
    #[error("the {side} edge of the tile is {}, not a road", .tile.edge(*.side))]
    NoRoad { tile: Tile, side: Side },
    #[error("there is no tile at {0}")]
    EmptySquare(Square),
    #[error("the {side} edge of the tile at {square} is {found}, not {wanted}")]
    WrongEdge { square: Square, side: Side, found: Terrain, wanted: Terrain },
    #[error("cannot put a tile at {0}: coordinates must be within ±2**62")]
    TooFar(Square),
    #[error("cannot force a tile over the one at {0}: a meeple stands on it")]
    MeepleInTheWay(Square),
    #[error("a map holds at most 2**28 tiles")]
    MapFull,
    #[error("no tile in this tile set is called {0}: its names include {1}")]
    NotInSet(String, String),
    #[error(
        "no tile in this tile set is called {0}. If you mean several tiles, put spaces between them"
    )]
    RowOrName(String),
    #[error("a tile's name must have 1 to 100 characters and no colon, so it cannot be {0}")]
    BadTileName(String),
    #[error("the name {0} is already used for another tile")]
    TileNameTaken(String, Tile),
    #[error("a tile set can have at most {0} names")]
    TooManyTileNames(usize),
    #[error("two different kinds of tile on this map are called {0}")]
    IdShared(&'static str),
    #[error("the map is too large to write as text: the limit is 1 MiB")]
    NotationTooLong,
    #[error(
        "no expansion is called {0}: use river, river_classic, abbot, inns_cathedrals or traders_builders"
    )]
    NoSuchExpansion(String),
    #[error("river and river_classic are two editions of the same expansion: choose one")]
    TwoRivers,
    #[error("farmer_edition must be 1, 2 or 3, not {0}")]
    NoSuchEdition(Number),
    #[error("small_city_points must be 2 or 4, not {0}")]
    SmallCityPoints(Number),
    #[error(
        "the pig of traders_builders has no scoring rule in farmer_edition={0}: use farmer_edition=3, without=[\"pig\"] or farmers=False"
    )]
    PigInOldEdition(u8),
    #[error(
        "the river expansion needs a start tile with a river, but tiles has none: begin the tile file with \"use base river\""
    )]
    RiverWithoutSource,
    #[error("Carcassonne is for 2 to {most} players, not {given}{}", sixth_player(*.most, *.given))]
    PlayerCount { most: usize, given: Number },
    #[error("a player's name must have 1 to 1000 characters")]
    BadName,
    #[error("two players are called {0}")]
    NameTwice(String),
    #[error("there is no player {player}: the {count} players are numbered from 0")]
    NoSuchSeat { player: Number, count: usize },
    #[error(
        "the map has a figure of {0}, who is not a player: list the names, as in players=[{0}, ...]"
    )]
    NotAPlayer(String),
    #[error("tile {0} is not in the tile set of these rules")]
    NotInBox(&'static str),
    #[error(
        "the deck has too many copies of tile {id}: the tile set has {most}, not counting {besides}"
    )]
    TooManyOfKind { id: &'static str, most: usize, besides: &'static str },
    #[error("the map has too many copies of tile {id}: the tile set has {most}")]
    TooManyOnMap { id: &'static str, most: usize },
    #[error("a game cannot start from a map with no tile")]
    EmptyPosition,
    #[error(
        "a completed region still holds the figure on {0}: score it and call recover_meeples first"
    )]
    UnscoredPosition(Square),
    #[error("player {0} has more than {1} meeples on the map")]
    TooManyMeeples(usize, u8),
    #[error("{what} must have one item for each of the {players} players, but it has {given}")]
    NotOneEach { what: &'static str, players: usize, given: usize },
    #[error("{0} must be from 0 to 1000000, not {1}")]
    StartAmount(&'static str, Number),
    #[error("no tile in the tile set of these rules has goods")]
    NoGoods,
    #[error("second_turn=True needs the builder, which comes with the expansion traders_builders")]
    SecondTurnWithoutBuilder,
    #[error("no copy of tile {0} is left to draw")]
    NotInDeck(&'static str),
    #[error(
        "tile {0} cannot be drawn yet: the river tiles come first, then the lake, then the other tiles"
    )]
    RiverComesFirst(&'static str),
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("the stored map is damaged: {0}")]
    DamagedSnapshot(&'static str),
}

impl Error {
    /// With these words for the tile, if it is about a tile that cannot be placed.
    #[cold]
    pub fn called(self, words: String) -> Self {
        match self {
            Self::EdgeMismatch { .. }
            | Self::RiverNotContinued { .. }
            | Self::RiverTurnsBack { .. }
            | Self::RiverTooNear { .. } => Self::Renamed(self.into(), THE_TILE.to_owned(), words),
            _ => self,
        }
    }

    /// With the first of `names` that means its tile, if it is about a kind of tile.
    #[cold]
    pub fn as_typed(self, names: impl IntoIterator<Item: AsRef<str>>, tiles: &TileSet) -> Self {
        let (Self::NotInBox(id)
        | Self::TooManyOfKind { id, .. }
        | Self::NotInDeck(id)
        | Self::RiverComesFirst(id)) = self
        else {
            return self;
        };
        let means_it = |name: &str| tiles.tile(name).is_ok_and(|tile| tile.id() == id);
        match names.into_iter().find(|name| means_it(name.as_ref())) {
            Some(name) => {
                Self::Renamed(self.into(), format!("tile {id}"), tile_called(name.as_ref()))
            }
            None => self,
        }
    }

    /// As [`as_typed`](Self::as_typed), for a deck that was given as text.
    #[cold]
    pub fn as_typed_in(self, deck: &str, tiles: &TileSet) -> Self {
        let words = deck.split(|gap: char| gap.is_whitespace() || gap == ',');
        self.as_typed(words.chain(deck.matches(|_| true)), tiles)
    }
}

/// "tile U" or "tile07", for a name as the caller typed it.
pub fn tile_called(name: &str) -> String {
    if !name.chars().all(|one| one.is_alphanumeric() || "+-_:".contains(one)) {
        format!("tile {}", quoted(name))
    } else if name.to_ascii_lowercase().starts_with("tile") {
        name.to_owned()
    } else {
        format!("tile {name}")
    }
}

fn expansion_of(figure: Figure) -> &'static str {
    figure.expansion().map_or("", Expansion::name)
}

fn sixth_player(most: usize, given: Number) -> &'static str {
    if (most, given.0) == (5, 6) { "; six players need the expansion inns_cathedrals" } else { "" }
}

impl Refusal for Error {
    fn reason(&self) -> Option<&'static str> {
        Some(match self {
            Self::Occupied { .. } => "occupied",
            Self::NotAdjacent(_) => "not_adjacent",
            Self::EdgeMismatch { .. } => "edge_mismatch",
            Self::RiverNotContinued { .. } => "river_not_continued",
            Self::RiverTurnsBack { .. } | Self::RiverTooNear { .. } => "river_turns_back",
            Self::NoFarmers
            | Self::FigureNotInPlay(_)
            | Self::FigureLeftOut(_)
            | Self::WrongGround { .. }
            | Self::FigureIsOut(_)
            | Self::NoFollowerThere { .. }
            | Self::BuilderOnComplete(_)
            | Self::AbbotAtHome
            | Self::AbbotSurrounded => "figure_not_allowed",
            Self::OnSquare(_, error) | Self::Renamed(error, ..) => return error.reason(),
            Self::NoSuchEdge(_)
            | Self::NoSuchThird(_)
            | Self::NoCloister(_)
            | Self::NoInnerField(_)
            | Self::OnTheRiver { .. }
            | Self::NumberNeeded { .. } => "no_such_region",
            Self::RegionOccupied { .. } => "region_occupied",
            Self::SecondMeeple(_)
            | Self::MeepleAfterRecovery
            | Self::MeepleAfterRecall
            | Self::NoTileJustPlaced => "meeple_not_allowed",
            Self::NoMeepleLeft(_) => "no_meeple_left",
            Self::GameOver => "game_over",
            _ => return None,
        })
    }
}
