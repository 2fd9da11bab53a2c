//! What a region's pickle holds. Version 2 adds its symbols and its borders.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::convert::{read_edge, read_spot, read_square, spot_list};
use super::names::Names;
use crate::bindings::args::{self, Any};
use crate::bindings::pickles::{pickle_version, unpickle};
use crate::carcassonne::{Borders, Error, Goods, Region, RegionKind};

pub fn state<'py>(
    py: Python<'py>,
    region: &Region,
    names: &Names,
) -> PyResult<Bound<'py, PyTuple>> {
    let Region { kind, complete, pennants, completed_cities, points, .. } = *region;
    let squares: Vec<_> = region.squares.iter().map(|square| (square.x, square.y)).collect();
    let (meeples, winners) =
        (names.meeples(py, &region.meeples)?, names.sorted(py, &region.winners)?);
    let version = if region.borders.is_some() { 2 } else { 1 };
    let spots = spot_list(&region.spots);
    let first = (
        version,
        kind.name(),
        squares,
        spots,
        complete,
        pennants,
        completed_cities,
        meeples,
        points,
        winners,
    );
    let Some(Borders { open_edges, cities }) = &region.borders else {
        return first.into_pyobject(py);
    };
    let edges: Vec<_> = open_edges.iter().map(|&(at, side)| (at.x, at.y, side.index())).collect();
    let cities = cities.iter().map(|city| state(py, city, names)).collect::<PyResult<Vec<_>>>()?;
    let more = (region.has_inn, region.has_cathedral, region.goods, edges, cities);
    Ok(first.into_pyobject(py)?.add(more)?.cast_into()?)
}

fn all<'py, T>(list: &Any<'py>, read: impl FnMut(&Any<'py>) -> PyResult<T>) -> PyResult<Vec<T>> {
    args::each_within(list, "a part of the pickled state", usize::MAX, read)
}

/// The players are added to `names`.
pub fn restore(state: &Any<'_>, names: &Names) -> PyResult<Region> {
    if pickle_version(state)? == 1 {
        return first_version(unpickle(state)?, names);
    }
    let [first @ .., has_inn, has_cathedral, goods, edges, cities] = unpickle::<15>(state)?;
    let region = first_version(first, names)?;
    let read_city = |city: &Any<'_>| {
        // Only a field has cities, so a damaged state cannot nest without end.
        if region.kind != RegionKind::Field || city.get_item(1)?.ne(RegionKind::City.name())? {
            return Err(Error::DamagedSnapshot("a region has a wrong neighbour").into());
        }
        restore(city, names).map(Arc::new)
    };
    Ok(Region {
        has_inn: has_inn.extract()?,
        has_cathedral: has_cathedral.extract()?,
        goods: goods.extract()?,
        borders: Some(Borders {
            open_edges: all(&edges, read_edge)?,
            cities: all(&cities, read_city)?,
        }),
        ..region
    })
}

fn first_version(values: [Any<'_>; 10], names: &Names) -> PyResult<Region> {
    let [_, kind, squares, spots, complete, pennants, cities, meeples, points, winners] = values;
    let kind = args::text(&kind, "kind")?;
    let kind = RegionKind::ALL.into_iter().find(|known| known.name() == kind);
    Ok(Region {
        kind: kind.ok_or(Error::DamagedSnapshot("a region has no kind"))?,
        squares: all(&squares, |square| square.extract())?,
        spots: all(&spots, |item| {
            let [x, y, edge, number] = args::unpack(item, "a spot", "(x, y, edge, number)")?;
            Ok((read_square(&x, &y)?, read_spot(&edge, &number)?))
        })?,
        complete: args::flag(&complete, "complete")?,
        pennants: args::unsigned(&pennants, "pennants")? as usize,
        has_inn: false,
        has_cathedral: false,
        goods: Goods::default(),
        completed_cities: args::unsigned(&cities, "cities")? as usize,
        meeples: names.read_meeples(&meeples, usize::MAX)?,
        points: args::unsigned(&points, "points")?,
        winners: all(&winners, |name| names.read_id(name))?,
        borders: None,
    })
}
