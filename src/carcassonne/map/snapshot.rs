//! A map's whole state as plain values, for storing, comparing and setting up a position.

use super::pieces::Piece;
use super::regions::PartId;
use super::{MAX_REACH, MAX_TILES};
use crate::carcassonne::{Error, Figure, Map, Meeple, PlayerId, Rules, Side, Square, Tile};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub rules: Rules,
    pub tiles: Vec<(Square, Tile)>,
    pub meeples: Vec<Meeple>,
    /// The square of the just-placed tile.
    pub last: Option<Square>,
    /// Once this turn's meeples are recovered, those of them that score this turn.
    pub recovered: Option<Vec<Meeple>>,
    /// The abbot who was recalled this turn.
    pub recalled: Option<Meeple>,
}

impl Map {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { rules: self.rules.clone(), tiles: self.tiles().collect(), ..self.figures() }
    }

    /// A snapshot of the figures and the turn alone.
    fn figures(&self) -> Snapshot {
        let turn = &self.turn;
        Snapshot {
            meeples: self.meeples(),
            last: self.last_square(),
            recovered: turn.recovered.then(|| self.meeples_of(turn.lifted.iter().copied())),
            recalled: turn.recalled.map(|abbot| self.meeple_of(abbot)),
            ..Snapshot::default()
        }
    }

    /// A table as it lies, with no turn under way. The order of the arguments' items has no effect.
    ///
    /// # Errors
    /// If touching edges differ, or a figure cannot stand where it is.
    pub fn from_position(
        rules: Rules,
        mut tiles: Vec<(Square, Tile)>,
        meeples: &[Meeple],
    ) -> Result<Self, Error> {
        tiles.sort_unstable_by_key(|&(square, _)| square);
        let mut map = Self::empty(rules);
        for (square, tile) in tiles {
            if square.reach() > MAX_REACH {
                return Err(Error::TooFar(square));
            }
            map.restore_tile(square, tile)?;
            map.check_edges(square)?;
        }
        meeples.iter().try_for_each(|meeple| map.restore_meeple(meeple))?;
        Ok(map)
    }

    /// As [`from_position`](Self::from_position), but only the edges of the tile on `changed` must
    /// match, since others may have been forced.
    ///
    /// # Errors
    /// If they do not, or a figure cannot stand where it is.
    pub fn edited(
        rules: Rules,
        mut tiles: Vec<(Square, Tile)>,
        meeples: Vec<Meeple>,
        changed: Option<Square>,
    ) -> Result<Self, Error> {
        tiles.sort_unstable_by_key(|&(square, _)| square);
        let map = Self::restore(&Snapshot { rules, tiles, meeples, ..Snapshot::default() })?;
        changed.map_or(Ok(()), |square| map.check_edges(square)).map(|()| map)
    }

    /// # Errors
    /// If no map could have given the snapshot.
    pub fn restore(snapshot: &Snapshot) -> Result<Self, Error> {
        let mut map = Self::empty(snapshot.rules.clone());
        snapshot.tiles.iter().try_for_each(|&(square, tile)| map.restore_tile(square, tile))?;
        snapshot.meeples.iter().try_for_each(|meeple| map.restore_meeple(meeple))?;
        snapshot.last.map(|square| map.restore_last(square)).transpose()?;
        if let Some(meeples) = &snapshot.recovered {
            map.restore_recovery();
            meeples.iter().try_for_each(|meeple| map.restore_recovered(meeple))?;
        }
        snapshot.recalled.map(|abbot| map.restore_recalled(&abbot)).transpose()?;
        Ok(map)
    }

    pub(crate) fn restore_tile(&mut self, square: Square, tile: Tile) -> Result<(), Error> {
        // Legal adds can lead on from a tile forced at the limit.
        if square.reach() > MAX_REACH + MAX_TILES as u64 {
            return Err(Error::TooFar(square));
        }
        if let Some(tile) = self.get(square) {
            return Err(Error::Occupied { square, tile });
        }
        self.check_room()?;
        self.lay_at(square, tile);
        self.turn.tile = None;
        Ok(())
    }

    /// Refuses a tile on the map whose edge differs from its neighbour's.
    pub(crate) fn check_edges(&self, square: Square) -> Result<(), Error> {
        let (cell, laid) = self.find(square)?;
        for side in Side::ALL {
            let found = self.grid.beyond(cell, side).map(|other| other.tile.edge(side.opposite()));
            if let Some(found) = found.filter(|&found| found != laid.tile.edge(side)) {
                return Err(Error::EdgeMismatch { square, tile: laid.tile, side, found });
            }
        }
        Ok(())
    }

    pub(crate) fn restore_meeple(&mut self, meeple: &Meeple) -> Result<(), Error> {
        let piece = self.piece_of(meeple)?;
        if self.pieces.on(piece.part).is_some() {
            return Err(Error::SpotTwice(meeple.square, meeple.spot));
        }
        if self.is_out(piece.player, piece.figure) {
            return Err(Error::FigureIsOut(piece.figure));
        }
        // The regions may not be built yet, and a map that is only traced never needs them.
        self.pieces.insert(piece);
        if let Some(partition) = self.partition.get_mut() {
            partition.add_piece(piece.part);
        }
        Ok(())
    }

    pub(crate) fn restore_last(&mut self, square: Square) -> Result<(), Error> {
        self.turn.tile = Some(self.find(square)?.1.id);
        Ok(())
    }

    pub(crate) fn restore_recovery(&mut self) {
        self.turn.recovered = true;
    }

    pub(crate) fn restore_recovered(&mut self, meeple: &Meeple) -> Result<(), Error> {
        let piece = self.piece_of(meeple)?;
        self.turn.lifted.push(piece);
        Ok(())
    }

    pub(crate) fn restore_recalled(&mut self, abbot: &Meeple) -> Result<(), Error> {
        if abbot.figure != Figure::Abbot {
            return Err(Error::OnlyAbbotIsRecalled(abbot.figure));
        }
        self.turn.recalled = Some(self.piece_of(abbot)?);
        Ok(())
    }

    fn piece_of(&self, &Meeple { square, spot, player, figure }: &Meeple) -> Result<Piece, Error> {
        let (_, laid) = self.find(square)?;
        let on_square = |error| Error::OnSquare(square, Box::new(error));
        let part = laid.tile.part_at(spot).map_err(on_square)?;
        self.rules.check_figure(figure, laid.tile.parts()[part].kind).map_err(on_square)?;
        Ok(Piece { player, figure, part: PartId::new(laid.id, part) })
    }

    /// Whether tiles, figures, rules and the turn under way are the same. `in_other` gives the
    /// other map's number for a player of this one.
    pub fn same_as(&self, other: &Self, in_other: impl Fn(PlayerId) -> PlayerId) -> bool {
        let mut own = self.figures();
        let meeples = own.meeples.iter_mut().chain(own.recovered.iter_mut().flatten());
        for meeple in meeples.chain(&mut own.recalled) {
            meeple.player = in_other(meeple.player);
        }
        let has_tile = |(square, tile)| other.get(square).is_some_and(|it| it.looks_like(tile));
        self.rules == other.rules
            && self.tile_count() == other.tile_count()
            && own == other.figures()
            && self.tiles().all(has_tile)
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.same_as(other, |player| player)
    }
}
