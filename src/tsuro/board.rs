//! The board, and how pawns move across it.

use std::fmt::Display;
use std::hash::{Hash, Hasher};

use super::error::named;
use super::player::check_distinct;
use super::{COLORS, Color, Error, Port, Position, Square, Tile};
use crate::bits::ones;

/// Tiles and pawns. A pawn is in play while it faces an empty square.
#[derive(Clone, Debug)]
pub struct Board<C = Color> {
    tiles: [Option<Tile>; 64],
    /// For each empty square, a bit for each port where a pawn waits.
    waiting: [u8; 64],
    tile_count: u8,
    /// A bit for each square with a tile.
    filled: u64,
    /// A bit for each kind of tile on the board.
    kinds: u64,
    pawns: Vec<(C, Position)>,
}

/// Why a pawn may or may not start on a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartVerdict {
    Free,
    NotOnEdge,
    /// A tile lies on its square.
    Covered,
    /// Another pawn stands on it.
    Taken,
}

/// Where a path from the square being filled leads.
#[derive(Clone, Copy)]
struct Walk {
    end: Position,
    leaves_board: bool,
    /// The ports of the square being filled that it passes, besides its first.
    passes: u8,
}

impl<C> Default for Board<C> {
    fn default() -> Self {
        Self {
            tiles: [None; 64],
            waiting: [0; 64],
            tile_count: 0,
            filled: 0,
            kinds: 0,
            pawns: Vec::new(),
        }
    }
}

impl<C: Clone + Eq + Display> Board<C> {
    /// Any arrangement that has a meaning, whether or not a game could reach it.
    ///
    /// # Errors
    /// If a square or a colour is given twice, or two pawns in play share a port.
    pub fn new(tiles: &[(Square, Tile)], pawns: Vec<(C, Position)>) -> Result<Self, Error> {
        check_distinct(pawns.iter().map(|(color, _)| color))?;
        let mut board = Self { pawns, tile_count: tiles.len() as u8, ..Self::default() };
        for &(square, tile) in tiles {
            if board.tiles[square.index()].replace(tile).is_some() {
                return Err(Error::SquareTwice(square));
            }
            board.filled |= 1 << square.index();
            board.kinds |= 1 << tile.kind();
        }
        for (index, (color, at)) in board.pawns.iter().enumerate() {
            if board.tiles[at.square.index()].is_none() {
                if let Some((other, _)) = board.pawns[..index].iter().find(|pawn| pawn.1 == *at) {
                    return Err(Error::SharedPort(named(other), named(color), *at));
                }
                board.waiting[at.square.index()] |= at.port.bit();
            }
        }
        Ok(board)
    }

    /// An empty board with pawns of different colours on different start marks.
    pub(super) fn with_starts(pawns: Vec<(C, Position)>) -> Self {
        let mut board = Self { pawns, ..Self::default() };
        for (_, at) in &board.pawns {
            board.waiting[at.square.index()] |= at.port.bit();
        }
        board
    }

    /// # Errors
    /// If `at` is not a free start mark, or the colour has a pawn already.
    pub fn with_pawn(&self, color: C, at: Position) -> Result<Self, Error> {
        match self.judge_start(at) {
            StartVerdict::NotOnEdge => return Err(Error::NotStartMark(at)),
            StartVerdict::Covered => return Err(Error::StartMarkCovered(at)),
            // `new` refuses a shared port, and names both pawns.
            StartVerdict::Taken | StartVerdict::Free => {}
        }
        let pawns = self.pawns.iter().cloned().chain([(color, at)]).collect();
        Self::new(&self.tiles().collect::<Vec<_>>(), pawns)
    }

    pub fn judge_start(&self, at: Position) -> StartVerdict {
        if !at.is_outer() {
            StartVerdict::NotOnEdge
        } else if self.tile(at.square).is_some() {
            StartVerdict::Covered
        } else if self.pawns.iter().any(|pawn| pawn.1 == at) {
            StartVerdict::Taken
        } else {
            StartVerdict::Free
        }
    }

    /// Clockwise from the top left corner.
    pub fn free_start_marks(&self) -> Vec<Position> {
        let is_free = |&at: &Position| self.judge_start(at) == StartVerdict::Free;
        (0..Position::START_MARKS).map(Position::start_mark).filter(is_free).collect()
    }

    /// The same board with other names for the pawns.
    pub(super) fn renamed<D>(&self, rename: impl Fn(&C) -> D) -> Board<D> {
        let pawns = self.pawns.iter().map(|(color, at)| (rename(color), *at)).collect();
        Board {
            tiles: self.tiles,
            waiting: self.waiting,
            tile_count: self.tile_count,
            filled: self.filled,
            kinds: self.kinds,
            pawns,
        }
    }

    #[inline]
    pub fn tile(&self, square: Square) -> Option<Tile> {
        self.tiles[square.index()]
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        Square::all().filter_map(|square| Some((square, self.tile(square)?)))
    }

    pub fn tile_count(&self) -> usize {
        self.tile_count.into()
    }

    /// A bit for each empty square, by its index.
    pub(crate) fn empty_squares(&self) -> u64 {
        Square::ON_BOARD & !self.filled
    }

    /// A bit for each kind of tile that is not on the board.
    pub(crate) fn kinds_not_laid(&self) -> u64 {
        !self.kinds & ((1 << Tile::ALL.len()) - 1)
    }

    /// As `clone_from`, keeping its own list.
    pub(super) fn copy_from(&mut self, other: &Self) {
        (self.tiles, self.waiting) = (other.tiles, other.waiting);
        (self.tile_count, self.filled, self.kinds) = (other.tile_count, other.filled, other.kinds);
        self.pawns.clone_from(&other.pawns);
    }

    /// Follows a path out of an empty square, across any tiles. Returns the last port that it
    /// leaves by, and the same point as a port of the square beyond, which may be off the board.
    #[inline(always)]
    fn follow(&self, mut exit: Position) -> (Position, Position) {
        let mut entry = exit.across();
        while let Some(tile) = self.tile(entry.square) {
            exit = Position { port: tile.exit(entry.port), ..entry };
            entry = exit.across();
        }
        (exit, entry)
    }

    /// Where the path out of a port of an empty square comes to another, unless it leaves the board.
    #[inline]
    pub(crate) fn beyond(&self, exit: Position) -> Option<Position> {
        Some(self.follow(exit).1).filter(|entry| entry.square.is_on_board())
    }

    pub fn pawns(&self) -> &[(C, Position)] {
        &self.pawns
    }

    #[inline]
    pub fn pawn(&self, color: &C) -> Option<Position> {
        self.pawns.iter().find(|(own, _)| own == color).map(|&(_, at)| at)
    }

    #[inline]
    pub fn is_in_play(&self, color: &C) -> bool {
        self.pawn(color).is_some_and(|at| self.tile(at.square).is_none())
    }

    /// The colours whose pawns are in play, in the order of [`Self::pawns`].
    pub fn colors_in_play(&self) -> impl Iterator<Item = &C> {
        self.pawns.iter().filter(|(_, at)| self.tile(at.square).is_none()).map(|(color, _)| color)
    }

    /// The position of a pawn in play.
    #[inline(always)]
    pub(super) fn facing(&self, color: &C) -> Result<Position, Error> {
        match self.pawn(color) {
            Some(at) if self.tile(at.square).is_none() => Ok(at),
            Some(at) => Err(Error::PawnNotFacing(named(color), at)),
            None => Err(Error::NoPawn(named(color))),
        }
    }

    /// The ports by which a pawn at `at` entered each tile behind it, the latest first.
    pub fn trail(&self, at: Position) -> Vec<Position> {
        let mut trail = Vec::new();
        let mut exit = if self.tile(at.square).is_some() { at } else { at.across() };
        let first = exit;
        while let Some(tile) = self.tile(exit.square) {
            let entry = Position { port: tile.exit(exit.port), ..exit };
            trail.push(entry);
            exit = entry.across();
            if exit == first {
                break;
            }
        }
        trail
    }

    /// Follows the path from `start` as if `laid` were on its square. Paths never branch or
    /// merge, so one that does not end must come back to its start.
    #[inline(always)]
    fn walk(&self, start: Position, laid: Tile) -> Result<Walk, Error> {
        let (mut entry, mut passes) = (start, 0);
        loop {
            let mut exit = Position { port: laid.exit(entry.port), ..entry };
            passes |= exit.port.bit();
            (exit, entry) = self.follow(exit);
            if entry == start {
                return Err(Error::Loop(start));
            } else if entry.square == start.square {
                passes |= entry.port.bit();
            } else {
                let leaves_board = !entry.square.is_on_board();
                return Ok(Walk {
                    end: if leaves_board { exit } else { entry },
                    leaves_board,
                    passes,
                });
            }
        }
    }

    /// Walks every pawn that faces `square`, and returns the ports of those that go out: by
    /// leaving the board, or because their path joins another pawn's.
    #[inline(always)]
    fn walk_all(
        &self,
        square: Square,
        laid: Tile,
        mut each: impl FnMut(Port, Walk),
    ) -> Result<u8, Error> {
        let facing = self.waiting[square.index()];
        let mut out = 0;
        for port in ones(facing).map(|port| Port::wrapping(port as u8)) {
            let walk = self.walk(Position { square, port }, laid)?;
            let met = walk.passes & facing;
            if met != 0 || self.is_fatal(walk) {
                out |= port.bit() | met;
            }
            each(port, walk);
        }
        Ok(out)
    }

    /// Whether a walk leaves the board, or ends where another pawn waits.
    #[inline(always)]
    fn is_fatal(&self, Walk { end, leaves_board, .. }: Walk) -> bool {
        leaves_board || self.waiting[end.square.index()] & end.port.bit() != 0
    }

    /// Whether the pawn in play at `at` goes out if `tile` is laid before it.
    #[inline(always)]
    pub(crate) fn eliminates(&self, at: Position, tile: Tile) -> Result<bool, Error> {
        if self.waiting[at.square.index()] == at.port.bit() {
            return self.walk(at, tile).map(|walk| self.is_fatal(walk));
        }
        Ok(self.walk_all(at.square, tile, |_, _| ())? & at.port.bit() != 0)
    }

    /// Calls `visit` with each pawn that would be in play, and where, with `tile` on an empty square.
    pub(crate) fn for_each_survivor(
        &self,
        square: Square,
        tile: Tile,
        mut visit: impl FnMut(&C, Position),
    ) -> Result<(), Error> {
        let mut ends = [Position { square, port: Port::TopLeft }; 8];
        let out = self.walk_all(square, tile, |port, walk| ends[port.index()] = walk.end)?;
        for (color, at) in self.pawns.iter().filter(|(_, at)| self.tile(at.square).is_none()) {
            if at.square != square {
                visit(color, *at);
            } else if out & at.port.bit() == 0 {
                visit(color, ends[at.port.index()]);
            }
        }
        Ok(())
    }

    /// The board once `tile` is laid before the pawn of `mover`, and the pawns have moved.
    ///
    /// # Errors
    /// If that pawn faces no empty square, or a path comes back to its own start.
    pub fn with_tile(&self, mover: &C, tile: Tile) -> Result<Self, Error> {
        let mut board = self.clone();
        board.lay(self.facing(mover)?.square, tile)?;
        Ok(board)
    }

    /// The colours that [`Self::with_tile`] puts out, in the order of [`Self::pawns`].
    ///
    /// # Errors
    /// As for [`Self::with_tile`].
    pub fn eliminated_by(&self, mover: &C, tile: Tile) -> Result<Vec<&C>, Error> {
        let square = self.facing(mover)?.square;
        let out = self.walk_all(square, tile, |_, _| ())?;
        let goes_out = |at: &Position| at.square == square && out & at.port.bit() != 0;
        Ok(self.pawns.iter().filter(|(_, at)| goes_out(at)).map(|(color, _)| color).collect())
    }

    /// Lays a tile on an empty square and moves the pawns. Returns whether any went out.
    #[inline(always)]
    pub(super) fn lay(&mut self, square: Square, tile: Tile) -> Result<bool, Error> {
        let mut ends = [Position { square, port: Port::TopLeft }; 8];
        let out = self.walk_all(square, tile, |port, walk| ends[port.index()] = walk.end)?;
        self.tiles[square.index()] = Some(tile);
        self.tile_count += 1;
        self.filled |= 1 << square.index();
        self.kinds |= 1 << tile.kind();
        self.waiting[square.index()] = 0;
        for (_, at) in self.pawns.iter_mut().filter(|(_, at)| at.square == square) {
            let survives = out & at.port.bit() == 0;
            *at = ends[at.port.index()];
            self.waiting[at.square.index()] |= u8::from(survives) << at.port.index();
        }
        // Pawns that collide where no trail leads to the edge have nowhere to stand.
        for end in ones(out).map(|port| ends[port]) {
            if self.tile(end.square).is_none() {
                self.waiting[end.square.index()] &= !end.port.bit();
                self.pawns.retain(|&(_, at)| at != end);
            }
        }
        Ok(out != 0)
    }
}

impl Board {
    /// The pawns in an order that equal boards share: the usual colours first, then by name.
    pub fn pawns_in_order(&self) -> Vec<&(Color, Position)> {
        let mut pawns: Vec<_> = self.pawns.iter().collect();
        pawns.sort_unstable_by_key(|(color, _)| {
            let usual = COLORS.iter().position(|&usual| usual == color.name());
            (usual.unwrap_or(COLORS.len()), color.name())
        });
        pawns
    }
}

impl<C: Ord> Board<C> {
    /// What equality compares: the order in which pawns were given does not count.
    fn identity(&self) -> (&[Option<Tile>; 64], Vec<&(C, Position)>) {
        let mut pawns: Vec<_> = self.pawns.iter().collect();
        pawns.sort_unstable();
        (&self.tiles, pawns)
    }
}

impl<C: Ord> PartialEq for Board<C> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<C: Ord> Eq for Board<C> {}

impl<C: Ord + Hash> Hash for Board<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
