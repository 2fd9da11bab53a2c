//! Reading the arguments that set a game up.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::tile::GivenTile;
use crate::Random;
use crate::bindings::args::{self, Any, argument, plain_arguments};
use crate::bindings::errors::{rules_error, wrong_type};
use crate::carcassonne::{Error, Game, Mark, Players, Setup};
use crate::words::quoted;

argument!(Players, |value| match args::players(value) {
    Ok(count) => Ok(Self::Count(count)),
    Err(_) if value.try_iter().is_ok() && !value.is_instance_of::<PyString>() => {
        let name = |name: &Any<'_>| Ok(args::text(name, "a player's name")?.to_owned());
        Ok(Self::Named(args::each(value, "players", name)?.into()))
    }
    Err(_) => Err(wrong_type("players", "an int or a list of names", value)),
});

pub enum Deck {
    Text(String),
    Tiles(Vec<GivenTile>),
}

argument!(Deck, |value| {
    if !value.is_instance_of::<PyString>() {
        return Ok(Self::Tiles(args::each(value, "deck", |tile| tile.extract())?));
    }
    if value.len()? > args::MAX_ITEMS {
        return Err(rules_error("the deck is too long: a tile set has at most 1000 tiles"));
    }
    Ok(Self::Text(args::text(value, "deck")?.to_owned()))
});

plain_arguments! {
    StartScores(Vec<i64>) = |value| args::each(value, "scores", |one| args::int(one, "a score"))?;
    StartGoods(Vec<[i64; 3]>) = |value| args::each(value, "goods", read_goods)?;
}

fn read_goods(value: &Any<'_>) -> PyResult<[i64; 3]> {
    let read = |name: &Any<'_>, count: &Any<'_>| {
        let name = args::text(name, "the name of a good")?;
        let index = Mark::GOODS.iter().position(|good| good.name() == name);
        let unknown =
            || rules_error(format!("the goods are wine, grain and cloth, not {}", quoted(name)));
        Ok((index.ok_or_else(unknown)?, args::int(count, "a count of goods")?))
    };
    let mut goods = [0; 3];
    for (index, count) in args::entries(value, "each player's goods", read)? {
        goods[index] = count;
    }
    Ok(goods)
}

/// With no deck, what the box has left is shuffled.
pub fn begin(setup: Setup, deck: Option<Deck>, random: &mut Random) -> Result<Game, Error> {
    let Some(deck) = deck else { return Ok(Game::shuffled(setup, random)) };
    let rules = setup.rules().clone();
    let tiles = match &deck {
        Deck::Text(text) => rules.tiles().tiles(text),
        Deck::Tiles(given) => given.iter().map(|tile| tile.under(&rules)).collect(),
    };
    tiles.and_then(|tiles| Game::with_deck(setup, &tiles)).map_err(|error| match &deck {
        Deck::Text(text) => error.as_typed_in(text, rules.tiles()),
        Deck::Tiles(given) => {
            error.as_typed(given.iter().filter_map(GivenTile::typed), rules.tiles())
        }
    })
}
