//! What a map's pickle holds. A base game's map in mid-game is version 1.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::names::Names;
use super::rules::PyRules;
use crate::bindings::args::Any;
use crate::bindings::pickles::{pickle_version, unpickle};
use crate::carcassonne::{Map, PackedTiles, Snapshot};

pub fn state<'py>(py: Python<'py>, map: Snapshot, names: &Names) -> PyResult<Bound<'py, PyTuple>> {
    let Snapshot { rules, tiles, meeples, last, recovered, recalled } = map;
    let (meeples, last) = (names.meeples(py, &meeples)?, last.map(|square| (square.x, square.y)));
    let recovered = recovered.map(|meeples| names.meeples(py, &meeples)).transpose()?;
    if rules.is_base_game()
        && last.is_some()
        && let Some(PackedTiles { bytes, .. }) = PackedTiles::as_letters(&tiles)
    {
        return (1, PyRules(rules), bytes, meeples, last, recovered).into_pyobject(py);
    }
    let PackedTiles { bytes, definitions } = PackedTiles::with_definitions(&tiles);
    let recalled = recalled.map(|abbot| names.meeple(py, &abbot)).transpose()?;
    (2, PyRules(rules), bytes, meeples, last, recovered, definitions, recalled).into_pyobject(py)
}

/// The players are added to `names`.
pub fn restore(state: &Any<'_>, names: &Names) -> PyResult<Map> {
    let ([_, rules, bytes, meeples, last, recovered], definitions, recalled) =
        if pickle_version(state)? == 1 {
            (unpickle(state)?, None, None)
        } else {
            let [first @ .., definitions, recalled] = unpickle::<8>(state)?;
            (first, Some(definitions.extract()?), recalled.extract::<Option<Any<'_>>>()?)
        };
    let read_all = |meeples: &Any<'_>| names.read_meeples(meeples, usize::MAX);
    Ok(Map::restore(&Snapshot {
        rules: rules.extract()?,
        tiles: PackedTiles { bytes: bytes.extract::<&[u8]>()?.to_vec(), definitions }.unpack()?,
        meeples: read_all(&meeples)?,
        last: last.extract()?,
        recovered: (!recovered.is_none()).then(|| read_all(&recovered)).transpose()?,
        recalled: recalled.map(|abbot| names.read_meeple(&abbot)).transpose()?,
    })?)
}
