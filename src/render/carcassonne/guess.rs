//! What a list of plain values is meant to highlight, told from its items.

use std::sync::Arc;

use super::Highlight;
use crate::carcassonne::{Move, Placement, Region, RoadStep, Square};

const MAX_REGIONS: usize = 1000;

/// One item of such a list.
#[derive(Clone, Debug)]
pub enum Item {
    Region(Arc<Region>),
    Step(RoadStep),
    Placement(Placement),
    Move(Move),
    Square(Square),
}

/// All the items as one kind, if they are of that kind.
fn all<T>(items: &[Item], pick: impl Fn(&Item) -> Option<T>) -> Option<Vec<T>> {
    items.iter().map(pick).collect()
}

/// # Errors
/// If the items are of several kinds, or are too many regions.
pub fn highlights(items: &[Item]) -> Result<Vec<Highlight>, String> {
    let square = |item: &Item| if let Item::Square(square) = *item { Some(square) } else { None };
    let step = |item: &Item| if let Item::Step(step) = *item { Some(step) } else { None };
    let placement = |item: &Item| match *item {
        Item::Placement(placement) => Some(placement),
        Item::Move(Move { rotation, square, .. }) => Some(Placement { rotation, square }),
        _ => None,
    };
    let region = |item: &Item| match item {
        Item::Region(region) => Some(Highlight::Region(region.clone())),
        _ => None,
    };
    let one = (all(items, square).map(Highlight::Squares))
        .or_else(|| all(items, step).map(Highlight::Road))
        .or_else(|| all(items, placement).map(Highlight::Placements));
    match one.map(|one| vec![one]).or_else(|| all(items, region)) {
        Some(regions) if regions.len() > MAX_REGIONS => {
            Err(format!("highlight takes at most {MAX_REGIONS} regions"))
        }
        Some(highlights) => Ok(highlights),
        None => Err("the items of highlight must all be of one kind".to_owned()),
    }
}
