//! How a game begins: with a deal, or from a position.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::error::named;
use super::player::{HAND_SIZE, check_distinct};
use super::seated::Seat;
use super::{Board, COLORS, Color, Error, Player, Position, SeatedGame, Table, Tile};
use crate::Random;
use crate::words::Number;

const MAX_PLAYERS: usize = COLORS.len();
const TILE_COUNT: usize = Tile::ALL.len();

/// # Errors
/// If `players` is not 2 to 8.
pub fn player_count(players: i64) -> Result<usize, Error> {
    let count = usize::try_from(players).ok().filter(|count| (2..=MAX_PLAYERS).contains(count));
    count.ok_or(Error::PlayerCount(Number(players)))
}

/// A bit for each of some tiles, by kind.
fn kinds_of(tiles: impl IntoIterator<Item = Tile>) -> Result<u64, Error> {
    let add = |kinds: u64, tile: Tile| match kinds | 1 << tile.kind() {
        same if same == kinds => Err(Error::TileTwice(tile)),
        more => Ok(more),
    };
    tiles.into_iter().try_fold(0, add)
}

/// The start of a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deal {
    /// Different start marks, by seat.
    pub starts: ArrayVec<Position, MAX_PLAYERS>,
    /// Each tile once, before dealing.
    pub pile: [Tile; TILE_COUNT],
}

impl Deal {
    /// For 2 to 8 players.
    pub fn random(players: usize, random: &mut Random) -> Self {
        let (mut pile, mut starts) = (Tile::ALL, ArrayVec::new());
        random.shuffle(&mut pile);
        while starts.len() < players {
            let mark = Position::start_mark(random.below(Position::START_MARKS));
            if !starts.contains(&mark) {
                starts.push(mark);
            }
        }
        Self { starts, pile }
    }

    /// `random` picks the start marks and the pile where they are not given.
    pub fn new(
        colors: &[Color],
        starts: Option<&[(Color, Position)]>,
        pile: Option<&[Tile]>,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let mut deal = Self::random(player_count(colors.len() as i64)?, random);
        check_distinct(colors.iter())?;
        if let Some(starts) = starts {
            let mut board = Board::default();
            for (color, at) in starts {
                if !colors.contains(color) {
                    return Err(Error::StrayStart(named(color)));
                }
                board = board.with_pawn(color.clone(), *at)?;
            }
            for (color, start) in colors.iter().zip(&mut deal.starts) {
                *start = board.pawn(color).ok_or_else(|| Error::MissingStart(named(color)))?;
            }
        }
        if let Some(pile) = pile {
            deal.pile = pile.try_into().map_err(|_| Error::PileSize(pile.len()))?;
            kinds_of(deal.pile)?;
        }
        Ok(deal)
    }

    pub fn begin(&self) -> SeatedGame {
        let (hands, rest) = self.pile.as_slice().split_at(self.starts.len() * HAND_SIZE);
        let player = |(&hand, color): (&[Tile; HAND_SIZE], Seat)| Player {
            color,
            hand: hand.into(),
            has_dragon: false,
        };
        SeatedGame::new(Table {
            pile: VecDeque::from(rest.to_vec()),
            players: hands.as_chunks().0.iter().zip(0..).map(player).collect(),
            eliminated: Vec::with_capacity(self.starts.len()),
            board: Board::with_starts((0..).zip(self.starts.iter().copied()).collect()),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Start {
    Deal(Deal),
    Position(Box<Table<Seat>>),
}

impl Start {
    pub fn begin(&self) -> SeatedGame {
        match self {
            Self::Deal(deal) => deal.begin(),
            Self::Position(table) => SeatedGame::new(Table::clone(table)),
        }
    }

    /// The tiles that are not on the board.
    pub fn loose_tiles(&mut self) -> Vec<&mut Tile> {
        match self {
            Self::Deal(deal) => deal.pile.iter_mut().collect(),
            Self::Position(table) => {
                let hands = table.players.iter_mut().flat_map(|player| &mut player.hand);
                hands.chain(&mut table.pile).collect()
            }
        }
    }
}

impl Table {
    fn tiles(&self) -> impl Iterator<Item = Tile> {
        let hands = self.players.iter().chain(&self.eliminated).flat_map(|player| &player.hand);
        self.board.tiles().map(|(_, tile)| tile).chain(hands.chain(&self.pile).copied())
    }

    /// The first player with the fewest tiles, unless all hands are full.
    fn next_to_draw(&self) -> Option<usize> {
        let short = (0..self.players.len()).filter(|&place| !self.players[place].hand.is_full());
        short.min_by_key(|&place| self.players[place].hand.len())
    }

    /// Shuffles the tiles that are nowhere yet, and deals them to the short hands and then to the pile.
    ///
    /// # Errors
    /// If a tile is there twice.
    pub fn deal_the_rest(&mut self, random: &mut Random) -> Result<(), Error> {
        let present = kinds_of(self.tiles())?;
        let mut rest: Vec<Tile> =
            Tile::ALL.into_iter().filter(|tile| present >> tile.kind() & 1 == 0).collect();
        random.shuffle(&mut rest);
        for tile in rest {
            match self.next_to_draw() {
                Some(place) => self.players[place].hand.push(tile),
                None => self.pile.push_back(tile),
            }
        }
        let dragon = self.next_to_draw();
        (0..)
            .zip(&mut self.players)
            .for_each(|(place, player)| player.has_dragon = dragon == Some(place));
        Ok(())
    }

    /// The colours by seat, and the table by seats, if a game can go on from it.
    pub(super) fn seated(&self) -> Result<(Vec<Color>, Table<Seat>), Error> {
        let colors: Vec<Color> =
            self.players.iter().chain(&self.eliminated).map(|one| one.color.clone()).collect();
        player_count(colors.len() as i64)?;
        self.check_players()?;
        self.check_pawns()?;
        self.check_tiles()?;
        let seat = |color: &Color| colors.iter().position(|own| own == color).unwrap_or(0) as Seat;
        let table = self.renamed(seat);
        Ok((colors, table))
    }

    fn check_pawns(&self) -> Result<(), Error> {
        for (color, at) in self.board.pawns() {
            let is_of = |players: &[Player]| players.iter().any(|player| player.color == *color);
            let start = self.board.trail(*at).last().copied().unwrap_or(*at);
            if !is_of(&self.players) && (!is_of(&self.eliminated) || self.board.is_in_play(color)) {
                return Err(Error::StrayPawn(named(color)));
            } else if self.board.is_in_play(color) && !start.is_outer() {
                return Err(Error::NoTrail(named(color), *at));
            }
        }
        Ok(())
    }

    /// Hands as drawing leaves them: in order of play they never grow, and differ by one at most.
    fn check_tiles(&self) -> Result<(), Error> {
        let count = kinds_of(self.tiles())?.count_ones() as usize;
        if count != TILE_COUNT {
            return Err(Error::TilesMissing(count));
        }
        if let Some(out) = self.eliminated.iter().find(|one| !one.hand.is_empty() || one.has_dragon)
        {
            return Err(Error::OutWithTiles(named(&out.color)));
        }
        let sizes: Vec<usize> = self.players.iter().map(|player| player.hand.len()).collect();
        let is_even = sizes.is_sorted_by(|a, b| a >= b) && sizes[0] - sizes[sizes.len() - 1] <= 1;
        if !is_even || self.next_to_draw().is_some() && !self.pile.is_empty() {
            return Err(Error::UnevenHands(sizes, self.pile.len()));
        }
        match self.next_to_draw() {
            due if due == self.players.iter().position(|player| player.has_dragon) => Ok(()),
            due => Err(Error::WrongDragon(
                due.map_or("nobody".to_owned(), |place| named(&self.players[place].color)),
            )),
        }
    }
}
