//! What pickles of maps and regions hold: a version, then plain values.
//!
//! Stored pickles must open in every later release, so a layout changes only with its version.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::convert::{spot, square, square_pair};
use super::map::PyMap;
use super::names::{Names, player};
use super::region::PyRegion;
use super::rules::{PyRules, rules};
use crate::bindings::args::{self, Any};
use crate::bindings::errors::rules_error;
use crate::carcassonne::{Error, Map, Region, RegionKind, Rotation, Snapshot, Square, Tile};

const VERSION: i64 = 1;

/// A tile is its x and y in eight little-endian bytes each, then its letter and its rotation.
const TILE_BYTES: usize = 18;

fn unpack<'py, const COUNT: usize>(state: &Any<'py>) -> PyResult<[Any<'py>; COUNT]> {
    let version = state.get_item(0).and_then(|version| args::int(&version, "the version"));
    match version {
        Ok(VERSION) => args::unpack(state, "the pickled state", "a tuple of this version's length"),
        Ok(other) => Err(rules_error(format!(
            "this release reads pickles of version {VERSION}, not {other}; upgrade tilerules"
        ))),
        Err(_) => Err(rules_error("the pickled state has no version")),
    }
}

pub fn map_state<'py>(py: Python<'py>, map: &PyMap) -> PyResult<Bound<'py, PyTuple>> {
    let Snapshot { rules, tiles, meeples, last, recovered } = map.inner.snapshot();
    let mut bytes = Vec::with_capacity(tiles.len() * TILE_BYTES);
    for (Square { x, y }, tile) in tiles {
        bytes.extend([x.to_le_bytes(), y.to_le_bytes()].as_flattened());
        bytes.extend([tile.id().as_bytes()[0], tile.rotation().turns()]);
    }
    let recovered = recovered.map(|meeples| map.names.meeples(py, &meeples)).transpose()?;
    (VERSION, PyRules(rules), bytes, map.names.meeples(py, &meeples)?, (last.x, last.y), recovered)
        .into_pyobject(py)
}

fn read_tile(bytes: &[u8; TILE_BYTES]) -> Result<(Square, Tile), Error> {
    let number =
        |start: usize| i64::from_le_bytes(std::array::from_fn(|index| bytes[start + index]));
    let tile = Tile::from_name(char::from(bytes[16]).encode_utf8(&mut [0; 4]))?;
    Ok((Square::new(number(0), number(8)), tile.rotated(Rotation::new(bytes[17].into())?)))
}

pub fn restore_map(state: &Any<'_>) -> PyResult<PyMap> {
    let [_, options, tiles, meeples, last, recovered] = unpack(state)?;
    let (tiles, []) = tiles.extract::<&[u8]>()?.as_chunks() else {
        return Err(Error::DamagedSnapshot("its tiles are cut off").into());
    };
    let mut names = Names::numbered(state.py(), 0)?;
    let snapshot = Snapshot {
        rules: rules(Some(&options))?,
        tiles: tiles.iter().map(read_tile).collect::<Result<_, _>>()?,
        meeples: names.read_meeples(&meeples)?,
        last: square_pair(&last)?,
        recovered: (!recovered.is_none()).then(|| names.read_meeples(&recovered)).transpose()?,
    };
    Ok(PyMap { inner: Map::restore(&snapshot)?, names })
}

pub fn region_state<'py>(py: Python<'py>, region: &PyRegion) -> PyResult<Bound<'py, PyTuple>> {
    let Region { kind, squares, complete, pennants, cities, meeples, points, .. } = &region.inner;
    let squares: Vec<_> = squares.iter().map(|square| (square.x, square.y)).collect();
    let (meeples, winners) = (region.names.meeples(py, meeples)?, region.winners(py)?);
    (
        VERSION,
        kind.name(),
        squares,
        region.spots(),
        complete,
        pennants,
        cities,
        meeples,
        points,
        winners,
    )
        .into_pyobject(py)
}

pub fn restore_region(state: &Any<'_>) -> PyResult<PyRegion> {
    let [_, kind, squares, spots, complete, pennants, cities, meeples, points, winners] =
        unpack(state)?;
    let kind = args::text(&kind, "kind")?;
    let mut kinds =
        [RegionKind::Field, RegionKind::Road, RegionKind::City, RegionKind::Cloister].into_iter();
    let mut names = Names::numbered(state.py(), 0)?;
    let inner = Region {
        kind: kinds
            .find(|known| known.name() == kind)
            .ok_or(Error::DamagedSnapshot("a region has no kind"))?,
        squares: args::each_within(&squares, "tiles", usize::MAX, square_pair)?,
        spots: args::each_within(&spots, "spots", usize::MAX, |item| {
            let [x, y, edge, number] = args::unpack(item, "a spot", "(x, y, edge, number)")?;
            Ok((square(&x, &y)?, spot(&edge, Some(&number))?))
        })?,
        complete: args::flag(&complete, "complete")?,
        pennants: args::unsigned(&pennants, "pennants")? as usize,
        cities: args::unsigned(&cities, "cities")? as usize,
        meeples: names.read_meeples(&meeples)?,
        points: args::unsigned(&points, "points")?,
        winners: args::each_within(&winners, "winners", usize::MAX, |name| {
            names.id(&player(name)?)
        })?,
    };
    Ok(PyRegion::named(inner, names))
}
