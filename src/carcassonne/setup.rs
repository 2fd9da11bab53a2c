//! How a game begins: who plays, on what table, and with which deck.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::position::{MEEPLES_EACH, Standing};
use super::tiles::sort_deck;
use super::{Error, Figure, Goods, Map, Mark, PlayerId, PlayerName, Position, Rules, Tile};
use crate::Random;
use crate::words::{Number, quoted};

/// The most points, or tokens of one of the goods, that a player may start with.
const MAX_AT_START: i64 = 1_000_000;
const MAX_NAME_CHARS: usize = 1000;

/// Who plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Players {
    Count(i64),
    Named(Arc<[String]>),
}

impl Players {
    pub fn names(&self) -> Option<&[String]> {
        match self {
            Self::Count(_) => None,
            Self::Named(names) => Some(names),
        }
    }

    /// # Errors
    /// If the box is not for that many, or a name is empty, too long or there twice.
    pub fn count(&self, rules: &Rules) -> Result<usize, Error> {
        let names = match self {
            Self::Count(count) => return rules.player_count(*count),
            Self::Named(names) => names,
        };
        let count = rules.player_count(names.len() as i64)?;
        for (index, name) in names.iter().enumerate() {
            if name.is_empty() || name.chars().nth(MAX_NAME_CHARS).is_some() {
                return Err(Error::BadName);
            }
            if names[..index].contains(name) {
                return Err(Error::NameTwice(quoted(name)));
            }
        }
        Ok(count)
    }

    /// The map with seats for its players, whom `names` calls by seat or by name.
    ///
    /// # Errors
    /// If a figure's owner does not play.
    pub fn seat(&self, map: &Map, names: &[PlayerName]) -> Result<Map, Error> {
        let (count, mut meeples) = (self.count(map.rules())?, map.meeples());
        for meeple in &mut meeples {
            meeple.player = match &names[meeple.player as usize] {
                PlayerName::Number(number) => seat(*number, count)?,
                PlayerName::Text(name) => (self.names().unwrap_or_default().iter())
                    .position(|own| own == name)
                    .ok_or_else(|| Error::NotAPlayer(quoted(name)))?,
            } as PlayerId;
        }
        Map::from_position(map.rules().clone(), map.tiles().collect(), &meeples)
    }
}

/// What the players have, in a position that a game starts from. Empty lists mean nothing yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Progress {
    pub scores: Vec<i64>,
    pub goods: Vec<[i64; 3]>,
    pub current_player: i64,
    pub second_turn: bool,
}

fn by_seat<'a, T>(given: &'a [T], what: &'static str, players: usize) -> Result<&'a [T], Error> {
    if given.is_empty() || given.len() == players {
        return Ok(given);
    }
    Err(Error::NotOneEach { what, players, given: given.len() })
}

fn amount(given: i64, what: &'static str) -> Result<u32, Error> {
    let is_in_range = (0..=MAX_AT_START).contains(&given);
    is_in_range.then_some(given as u32).ok_or(Error::StartAmount(what, Number(given)))
}

/// All that a game begins with but its deck.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    players: Players,
    count: usize,
    rules: Rules,
    /// `None` for the start tile alone.
    table: Option<Map>,
    standing: Standing,
}

impl Setup {
    /// # Errors
    /// If these players cannot play.
    pub fn new(players: Players, rules: Rules) -> Result<Self, Error> {
        let count = players.count(&rules)?;
        Ok(Self { players, count, rules, table: None, standing: Standing::default() })
    }

    /// Between two turns on a map whose players are seats. How it was built has no effect.
    ///
    /// # Errors
    /// If no game with its box and these players could look like that.
    pub fn from_position(players: Players, map: &Map, progress: &Progress) -> Result<Self, Error> {
        let mut setup = Self::new(players, map.rules().clone())?;
        let (count, standing) = (setup.count, &mut setup.standing);
        if map.tile_count() == 0 {
            return Err(Error::EmptyPosition);
        }
        left_in_box(map.rules(), map.tiles().map(|(_, tile)| tile))?;
        let table = Map::from_position(map.rules().clone(), map.tiles().collect(), &map.meeples())?;
        if let Some(meeple) = table.clone().recover_meeples().first() {
            return Err(Error::UnscoredPosition(meeple.square));
        }
        for piece in table.pieces().iter() {
            let seat = seat(piece.player.into(), count)?;
            let left = standing.supply[seat].checked_sub((piece.figure == Figure::Meeple).into());
            standing.supply[seat] = left.ok_or(Error::TooManyMeeples(seat, MEEPLES_EACH))?;
        }
        for (seat, &score) in by_seat(&progress.scores, "scores", count)?.iter().enumerate() {
            standing.scores[seat] = amount(score, "a score")?;
        }
        for (seat, goods) in by_seat(&progress.goods, "goods", count)?.iter().enumerate() {
            for (held, &given) in standing.goods[seat].iter_mut().zip(goods) {
                *held = amount(given, "a count of goods")?;
            }
        }
        let has_goods =
            |(kind, _): (Tile, usize)| Mark::GOODS.into_iter().any(|good| kind.has_mark(good));
        if standing.goods != Standing::default().goods
            && !setup.rules.tiles().counts().any(has_goods)
        {
            return Err(Error::NoGoods);
        }
        standing.mover = seat(progress.current_player, count)?;
        if progress.second_turn && !setup.rules.has_figure(Figure::Builder) {
            return Err(Error::SecondTurnWithoutBuilder);
        }
        standing.is_second_turn = progress.second_turn;
        Ok(Self { table: Some(table), ..setup })
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    pub fn player_count(&self) -> usize {
        self.count
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position that it begins from, unless that is the start tile alone.
    pub fn position(&self) -> Option<(&Map, Progress)> {
        let Standing { mover, is_second_turn, scores, goods, .. } = self.standing;
        let has_goods = goods.iter().any(|&held| held != Goods::default());
        let goods = goods[..self.count].iter().filter(|_| has_goods);
        let progress = Progress {
            scores: scores[..self.count].iter().map(|&score| score.into()).collect(),
            goods: goods.map(|held| held.map(i64::from)).collect(),
            current_player: mover as i64,
            second_turn: is_second_turn,
        };
        Some((self.table.as_ref()?, progress))
    }

    pub(super) fn scores(&self) -> &[u32] {
        &self.standing.scores[..self.count]
    }

    fn on_table(&self) -> Vec<Tile> {
        match &self.table {
            Some(table) => table.tiles().map(|(_, tile)| tile).collect(),
            None => vec![self.rules.tiles().start()],
        }
    }

    /// All that the box has left, shuffled, with the river first.
    pub fn shuffled_deck(&self, random: &mut Random) -> Vec<Tile> {
        let mut deck = match &self.table {
            None => self.rules.tiles().deck().to_vec(),
            Some(_) => {
                let left = left_in_box(&self.rules, self.on_table()).unwrap_or_default();
                let tiles = left.into_iter().flat_map(|(kind, count)| vec![kind; count]);
                let mut deck: Vec<Tile> = tiles.collect();
                sort_deck(&mut deck);
                deck
            }
        };
        shuffle_sorted(&mut deck, random);
        deck
    }

    /// These tiles at rotation 0, in their order.
    pub(super) fn checked_deck(&self, tiles: &[Tile]) -> Result<Vec<Tile>, Error> {
        let (at_start, is_fresh) =
            (left_in_box(&self.rules, self.on_table())?, self.table.is_none());
        let mut left = at_start.clone();
        let take = |tile: &Tile| {
            let kind = tile.upright();
            let count = left.get_mut(&kind).ok_or(Error::NotInBox(kind.id()))?;
            let besides = if is_fresh { "the start tile" } else { "those on the map" };
            let too_many = Error::TooManyOfKind { id: kind.id(), most: at_start[&kind], besides };
            *count = count.checked_sub(1).ok_or(too_many)?;
            Ok(kind)
        };
        tiles.iter().map(take).collect()
    }

    /// The first position. The box must hold the deck.
    pub(crate) fn deal(&self, deck: Vec<Tile>) -> Position {
        let mut table = self.table.clone();
        table.iter_mut().for_each(|map| map.reserve(deck.len()));
        let map = table.unwrap_or_else(|| Map::with_capacity(self.rules.clone(), deck.len() + 1));
        Position::new(map, deck, self.count, self.standing)
    }
}

fn seat(player: i64, count: usize) -> Result<usize, Error> {
    let seat = usize::try_from(player).ok().filter(|&seat| seat < count);
    seat.ok_or(Error::NoSuchSeat { player: Number(player), count })
}

fn left_in_box(
    rules: &Rules,
    on_table: impl IntoIterator<Item = Tile>,
) -> Result<HashMap<Tile, usize>, Error> {
    let mut left: HashMap<Tile, usize> = rules.tiles().counts().collect();
    for kind in on_table.into_iter().map(Tile::upright) {
        let count = left.get_mut(&kind).ok_or(Error::NotInBox(kind.id()))?;
        let too_many = || Error::TooManyOnMap { id: kind.id(), most: rules.tiles().count(kind) };
        *count = count.checked_sub(1).ok_or_else(too_many)?;
    }
    Ok(left)
}

/// Shuffles the river, its ends and the land, each by itself.
pub(super) fn shuffle_sorted(deck: &mut [Tile], random: &mut Random) {
    let land = deck.partition_point(|tile| tile.river() != 0);
    let (river, land) = deck.split_at_mut(land);
    river.chunk_by_mut(|a, b| a.stage() == b.stage()).for_each(|stage| random.shuffle(stage));
    random.shuffle(land);
}
