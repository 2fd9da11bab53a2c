//! The rules for placing, recalling and recovering figures.

use super::grid::CellId;
use super::outlook::{Outlook, PartSet};
use super::pieces::{Piece, PlayerId};
use super::regions::{PartId, RegionId};
use crate::bits::ones;
use crate::carcassonne::{Error, Figure, Map, RegionKind, Spot, Square, Tile};

/// A figure as callers see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeple {
    pub square: Square,
    pub spot: Spot,
    pub player: PlayerId,
    pub figure: Figure,
}

impl Map {
    /// The just-placed tile, if this turn may still put or recall a figure.
    fn open_turn(&self) -> Result<(CellId, Tile), Error> {
        let id = self.turn.tile.ok_or(Error::NoTileJustPlaced)?;
        let (cell, tile) = (self.grid.cell_of(id), self.partition().tile(id));
        if self.turn.recovered {
            Err(Error::MeepleAfterRecovery)
        } else if self.turn.recalled.is_some() {
            Err(Error::MeepleAfterRecall)
        } else if self.partition().occupied_on(id).next().is_some() {
            Err(Error::SecondMeeple(self.grid.square(cell)))
        } else {
            Ok((cell, tile))
        }
    }

    /// # Errors
    /// If no tile was just placed, the turn has had its figure, or its meeples were recovered.
    pub fn check_meeple_allowed(&self) -> Result<(), Error> {
        self.open_turn().map(drop)
    }

    /// Puts a figure on the just-placed tile.
    ///
    /// # Errors
    /// If no figure is allowed now, the spot names no region, or this figure may not go there.
    pub fn place_meeple(
        &mut self,
        player: PlayerId,
        spot: Spot,
        figure: Figure,
    ) -> Result<(), Error> {
        self.put_unchecked(player, figure, self.check_meeple(player, spot, figure)?);
        Ok(())
    }

    /// The part on which [`place_meeple`](Self::place_meeple) would put the figure.
    pub(crate) fn check_meeple(
        &self,
        player: PlayerId,
        spot: Spot,
        figure: Figure,
    ) -> Result<usize, Error> {
        let (cell, tile) = self.open_turn()?;
        self.check_put(&self.outlook(cell, tile), player, figure, spot)
    }

    /// One spot for each region of the just-placed tile that would take the figure.
    pub fn legal_meeple_spots(&self, player: PlayerId, figure: Figure) -> Vec<Spot> {
        let Ok((cell, tile)) = self.open_turn() else { return Vec::new() };
        if !self.rules.has_figure(figure) || self.is_out(player, figure) {
            return Vec::new();
        }
        let parts = self.open_parts(&self.outlook(cell, tile), player, figure);
        ones(parts).map(|part| tile.spot_of(part)).collect()
    }

    #[inline(always)]
    pub(crate) fn outlook(&self, cell: CellId, tile: Tile) -> Outlook {
        Outlook::new(&self.grid, self.partition(), cell, tile)
    }

    /// Whether the player's only figure of this kind is on the map.
    #[inline]
    pub(crate) fn is_out(&self, player: PlayerId, figure: Figure) -> bool {
        figure != Figure::Meeple && self.pieces.place_of(player, figure).is_some()
    }

    /// The first part of each region that would take a figure from the player's supply.
    #[inline(always)]
    pub(crate) fn open_parts(&self, view: &Outlook, player: PlayerId, figure: Figure) -> PartSet {
        let mut ground = view.tile.ground_for(figure);
        if !self.rules.options().farmers {
            ground &= !view.tile.ground_for(Figure::Pig);
        }
        if figure.is_follower() {
            return ground & view.free();
        }
        let is_open =
            |&part: &usize| self.has_follower(view, part, player) && !self.is_finished(view, part);
        ones(ground & view.occupied()).filter(is_open).fold(0, |parts, part| parts | 1 << part)
    }

    fn has_follower(&self, view: &Outlook, part: usize, player: PlayerId) -> bool {
        let mut pieces = view.regions_of(part).flat_map(|region| self.pieces_in(region));
        pieces.any(|piece| piece.player == player && piece.figure.is_follower())
    }

    fn is_finished(&self, view: &Outlook, part: usize) -> bool {
        view.tile.parts()[part].kind != RegionKind::Field
            && view.completes(&self.grid, self.partition(), part)
    }

    /// The part on which a figure sent to `spot` would stand.
    pub(crate) fn check_put(
        &self,
        view: &Outlook,
        player: PlayerId,
        figure: Figure,
        spot: Spot,
    ) -> Result<usize, Error> {
        let part = view.first_of(view.tile.part_at(spot)?);
        let (kind, square) = (view.tile.parts()[part].kind, self.grid.square(view.cell));
        self.rules.check_figure(figure, kind)?;
        if self.is_out(player, figure) {
            Err(Error::FigureIsOut(figure))
        } else if self.open_parts(view, player, figure) >> part & 1 == 1 {
            Ok(part)
        } else if figure.is_follower() {
            Err(Error::RegionOccupied { square, spot, kind })
        } else if self.has_follower(view, part, player) {
            Err(Error::BuilderOnComplete(kind))
        } else {
            Err(Error::NoFollowerThere { figure, kind })
        }
    }

    /// Puts a figure on a part of the just-placed tile that is known to take it.
    #[inline]
    pub(crate) fn put_unchecked(&mut self, player: PlayerId, figure: Figure, part: usize) {
        let tile = self.turn.tile.expect("a tile was just placed");
        self.stand(Piece { player, figure, part: PartId::new(tile, part) });
    }

    #[inline]
    pub(super) fn stand(&mut self, piece: Piece) {
        self.partition_mut().add_piece(piece.part);
        self.pieces.insert(piece);
    }

    /// Where the player's abbot stands, if he may be recalled once a tile is on `cell`.
    pub(crate) fn check_recall(&self, player: PlayerId, cell: CellId) -> Result<PartId, Error> {
        if !self.rules.has_figure(Figure::Abbot) {
            return Err(self.rules.lacking(Figure::Abbot));
        }
        let part = self.pieces.place_of(player, Figure::Abbot).ok_or(Error::AbbotAtHome)?;
        let fills_gap = self.grid.laid(cell).is_none()
            && self.grid.square(cell).is_around(self.square_of(part.tile()));
        let gaps =
            self.partition().tally(self.partition().region_of(part)).open - u32::from(fills_gap);
        if gaps > 0 { Ok(part) } else { Err(Error::AbbotSurrounded) }
    }

    /// Takes a player's abbot off the map, as this turn's figure. His points are among those of
    /// [`score_completed`](Self::score_completed).
    ///
    /// # Errors
    /// If no figure is allowed now, or he is not on the map, or is surrounded.
    pub fn recall_abbot(&mut self, player: PlayerId) -> Result<Meeple, Error> {
        let (cell, _) = self.open_turn()?;
        let part = self.check_recall(player, cell)?;
        let abbot = Piece { player, figure: Figure::Abbot, part };
        self.partition_mut().remove_piece(part);
        self.pieces.remove(abbot);
        self.turn.recalled = Some(abbot);
        Ok(self.meeple_of(abbot))
    }

    /// Whether the just-placed tile joins the region of the player's builder.
    #[inline]
    pub(crate) fn extends_builder(&self, player: PlayerId) -> bool {
        let Some(part) = self.pieces.place_of(player, Figure::Builder) else { return false };
        let region = self.partition().region_of(part);
        self.turn.tile.is_some_and(|tile| self.partition().regions_on(tile).contains(&region))
    }

    /// Takes the figures off all completed regions, and returns them sorted by square.
    pub fn recover_meeples(&mut self) -> Vec<Meeple> {
        let mut recovered = Vec::new();
        self.recover_each(|piece| recovered.push(piece));
        self.meeples_of(recovered)
    }

    #[inline(always)]
    pub(crate) fn recover_each(&mut self, mut take: impl FnMut(Piece)) {
        self.turn.recovered = true;
        if !self.partition().has_finished() {
            return;
        }
        let this_turn = self.turn.tile.map(|tile| self.partition().completed_by(&self.grid, tile));
        while let Some(region) = self.partition_mut().pop_finished() {
            for piece in self.pieces_in(region).collect::<Vec<_>>() {
                self.partition_mut().remove_piece(piece.part);
                self.pieces.remove(piece);
                if this_turn.as_ref().is_none_or(|regions| regions.contains(&region)) {
                    self.turn.lifted.push(piece);
                }
                take(piece);
            }
        }
    }

    /// The figures on the map, sorted by square.
    pub fn meeples(&self) -> Vec<Meeple> {
        self.meeples_of(self.pieces.iter())
    }

    pub fn meeple_count(&self) -> usize {
        self.pieces.len()
    }

    #[inline]
    pub(crate) fn pieces_in(&self, region: RegionId) -> impl Iterator<Item = Piece> {
        self.partition().occupied_parts(region).filter_map(|part| self.pieces.on(part))
    }

    pub(crate) fn locate(&self, part: PartId) -> (Square, Spot) {
        (self.square_of(part.tile()), self.grid.tile(part.tile()).spot_of(part.part()))
    }

    pub(crate) fn meeple_of(&self, Piece { player, figure, part }: Piece) -> Meeple {
        let (square, spot) = self.locate(part);
        Meeple { square, spot, player, figure }
    }

    pub(crate) fn meeples_of(&self, pieces: impl IntoIterator<Item = Piece>) -> Vec<Meeple> {
        let mut meeples: Vec<_> = pieces.into_iter().map(|piece| self.meeple_of(piece)).collect();
        meeples.sort_unstable();
        meeples
    }
}
