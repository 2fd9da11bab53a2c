//! What we read of a save, in the forms of version 4 and of versions 5 and 6.

use std::collections::BTreeMap;
use std::iter::once;

use serde::Deserialize;
use serde_json::Value;

use crate::FormatError;
use crate::carcassonne::{MAX_PLAYERS, Players};
use crate::saved::Place;
use crate::words::quoted;

/// Major and minor.
pub(super) type Version = (u32, u32);

/// What says whether we can play the game at all. It is read before the rest, whose form may be
/// that of an expansion which we lack.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Heading {
    app_version: String,
    pub setup: GameSetup,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct File {
    pub initial_random: Option<f64>,
    #[serde(default, alias = "slots")]
    players: Vec<Slot>,
    game_annotations: Option<ForcedDraws>,
    annotations: Option<Annotations>,
    pub replay: Vec<Message>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Slot {
    #[serde(alias = "nickname")]
    name: Option<String>,
    /// In version 4, the place in the order of play.
    serial: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct GameSetup {
    #[serde(alias = "expansions")]
    pub sets: BTreeMap<String, i64>,
    pub elements: BTreeMap<String, Value>,
    pub capabilities: Vec<String>,
    pub rules: BTreeMap<String, Value>,
    pub start: Option<Vec<StartTile>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct StartTile {
    pub tile: String,
    pub x: i64,
    pub y: i64,
    /// In degrees.
    pub rotation: i64,
}

/// How a test file overrides the random draws.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
pub(super) struct ForcedDraws {
    pub draw_order: Vec<String>,
    #[serde(alias = "drawLimit")]
    pub end_turn: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Annotations {
    tile_pack: Option<TilePack>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct TilePack {
    params: Option<ForcedDraws>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Message {
    pub r#type: String,
    #[serde(default)]
    pub payload: Value,
}

impl Heading {
    pub fn version(&self) -> Result<Version, FormatError> {
        let mut numbers = self.app_version.split(['.', '-']).map(|number| number.parse().ok());
        match numbers.next().flatten().zip(numbers.next().flatten()) {
            Some(version @ (4..=6, _)) => Ok(version),
            _ => Err(Place::top().key("appVersion").error(format!(
                "tilerules reads saves of JCloisterZone 4 to 6, not of {}",
                quoted(&self.app_version)
            ))),
        }
    }
}

impl File {
    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    /// In order of play. Names need not differ there, so a repeated one is numbered.
    pub fn players(&self) -> Players {
        if self.players.iter().all(|slot| slot.name.is_none()) || self.players.len() > MAX_PLAYERS {
            return Players::Count(self.players.len() as i64);
        }
        let (mut slots, mut names) = (Vec::from_iter(&self.players), Vec::new());
        slots.sort_by_key(|slot| slot.serial);
        for (slot, number) in slots.into_iter().zip(1..) {
            let given = slot.name.clone().filter(|name| !name.trim().is_empty());
            let name = given.unwrap_or_else(|| format!("Player {number}"));
            let numbered = (2..).map(|count| format!("{name} ({count})"));
            names.extend(once(name.clone()).chain(numbered).find(|one| !names.contains(one)));
        }
        Players::Named(names.into())
    }

    pub fn forced_draws(&self) -> ForcedDraws {
        let old = self.annotations.as_ref().and_then(|all| all.tile_pack.as_ref()?.params.as_ref());
        self.game_annotations.as_ref().or(old).cloned().unwrap_or_default()
    }
}
