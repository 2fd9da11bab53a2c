//! A whole game with named players and checked moves.

use std::sync::Arc;

use super::error::named;
use super::legality::{Verdict, judge};
use super::player::check_distinct;
use super::seated::{Seat, Setup};
use super::{Board, Color, Error, Player, Position, SeatedGame, Tile, legal_plays};
use crate::Random;

/// A turn that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub color: Color,
    pub tile: Tile,
    pub eliminated: Vec<Color>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub(super) colors: Arc<[Color]>,
    pub(super) seated: SeatedGame,
}

fn whole_box(pile: &[Tile]) -> Result<[Tile; 35], Error> {
    let tiles: [Tile; 35] = pile.try_into().map_err(|_| Error::PileSize(pile.len()))?;
    match (0..tiles.len()).find(|&index| tiles[..index].iter().any(|t| t.same_tile(tiles[index]))) {
        Some(index) => Err(Error::TileTwice(tiles[index])),
        None => Ok(tiles),
    }
}

impl Game {
    /// Deals a game. `random` picks the start marks and the pile where they are not given.
    ///
    /// # Errors
    /// Unless there are 2 to 8 different colours, each on its own start mark, and the 35 tiles.
    pub fn new(
        colors: Vec<Color>,
        starts: Option<&[(Color, Position)]>,
        pile: Option<&[Tile]>,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let mut setup = Setup::random(colors.len() as i64, random)?;
        check_distinct(colors.iter())?;
        if let Some(starts) = starts {
            let mut board = Board::default();
            for (color, at) in starts {
                if !colors.contains(color) {
                    return Err(Error::StrayStart(named(color)));
                }
                board = board.with_pawn(color.clone(), *at)?;
            }
            for (color, start) in colors.iter().zip(&mut setup.starts) {
                *start = board.pawn(color).ok_or_else(|| Error::MissingStart(named(color)))?;
            }
        }
        if let Some(pile) = pile {
            setup.pile = whole_box(pile)?;
        }
        Ok(Self { colors: colors.into(), seated: SeatedGame::deal(setup)? })
    }

    /// Every colour, in seat order.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    fn color(&self, seat: Seat) -> Color {
        self.colors[usize::from(seat)].clone()
    }

    fn player(&self, player: &Player<Seat>) -> Player {
        let Player { color, hand, has_dragon } = player.clone();
        Player { color: self.color(color), hand, has_dragon }
    }

    fn each_player(&self, players: &[Player<Seat>]) -> Vec<Player> {
        players.iter().map(|player| self.player(player)).collect()
    }

    pub fn pile(&self) -> Vec<Tile> {
        self.seated.table.pile.iter().copied().collect()
    }

    /// The players in play; the first is to move.
    pub fn players(&self) -> Vec<Player> {
        self.each_player(&self.seated.table.players)
    }

    pub fn eliminated(&self) -> Vec<Player> {
        self.each_player(&self.seated.table.eliminated)
    }

    /// Empty until the game is over.
    pub fn winners(&self) -> Vec<Player> {
        self.each_player(self.seated.winners().unwrap_or_default())
    }

    pub fn board(&self) -> Board {
        self.seated.table.board.renamed(|&seat| self.color(seat))
    }

    /// `None` once the game is over.
    pub fn current_player(&self) -> Option<Player> {
        self.seated.mover().map(|mover| self.player(mover))
    }

    pub fn is_over(&self) -> bool {
        self.seated.winners().is_some()
    }

    pub fn turns_played(&self) -> usize {
        self.seated.played.len()
    }

    pub fn history(&self) -> Vec<Turn> {
        let mut out = self.seated.table.eliminated.iter().map(|player| self.color(player.color));
        let turns = self.seated.played.iter().map(|turn| Turn {
            color: self.color(turn.seat),
            tile: turn.tile,
            eliminated: out.by_ref().take(turn.went_out.into()).collect(),
        });
        turns.collect()
    }

    /// The mover's distinct legal faces.
    ///
    /// # Errors
    /// None that a dealt game can reach: its pawns all have a trail to the edge.
    pub fn legal_moves(&self) -> Result<Vec<Tile>, Error> {
        let board = &self.seated.table.board;
        self.seated.mover().map_or(Ok(Vec::new()), |mover| legal_plays(mover, board))
    }

    /// # Errors
    /// If the move is illegal.
    pub fn check(&self, tile: Tile) -> Result<(), Error> {
        let mover = self.seated.mover().ok_or(Error::GameOver)?;
        let name = || named(&self.color(mover.color));
        match judge(mover, &self.seated.table.board, tile)? {
            Verdict::Legal => Ok(()),
            Verdict::NotInHand => Err(Error::NotInHand(name(), tile)),
            Verdict::SelfElimination => Err(Error::SelfElimination(name(), tile)),
        }
    }

    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn play(&mut self, tile: Tile) -> Result<(), Error> {
        self.check(tile)?;
        self.seated.apply(tile)
    }

    /// The game as it stood after its first `turns` turns.
    ///
    /// # Errors
    /// None that a dealt game can reach: these moves were legal once.
    pub fn after(&self, turns: usize) -> Result<Self, Error> {
        let mut seated = SeatedGame::deal(self.seated.setup.clone())?;
        self.seated.played.iter().take(turns).try_for_each(|turn| seated.apply(turn.tile))?;
        Ok(Self { colors: self.colors.clone(), seated })
    }

    /// Takes back the last move and returns it.
    ///
    /// # Errors
    /// If no move has been played.
    pub fn undo(&mut self) -> Result<Tile, Error> {
        let last = self.seated.played.last().ok_or(Error::NothingToUndo)?.tile;
        *self = self.after(self.turns_played() - 1)?;
        Ok(last)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.colors, &self.seated.setup, &self.seated.played)
            == (&other.colors, &other.seated.setup, &other.seated.played)
    }
}
