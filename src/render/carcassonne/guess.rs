//! What a list of plain values is meant to highlight, told from its items.

use std::sync::Arc;

use super::Highlight;
use crate::carcassonne::{Meeple, Move, Placement, Region, RoadStep, Square};

/// One item of such a list.
#[derive(Clone, Debug)]
pub enum Item {
    Region(Arc<Region>),
    Step(RoadStep),
    Placement(Placement),
    Move(Move),
    Meeple(Meeple),
    Square(Square),
}

/// All the items as one kind, if they are of that kind.
fn all<T>(items: &[Item], pick: impl Fn(&Item) -> Option<T>) -> Option<Vec<T>> {
    items.iter().map(pick).collect()
}

/// # Errors
/// If the items are of several kinds.
pub fn highlights(items: &[Item]) -> Result<Vec<Highlight>, String> {
    let square = |item: &Item| if let Item::Square(square) = *item { Some(square) } else { None };
    let step = |item: &Item| if let Item::Step(step) = *item { Some(step) } else { None };
    let placement = |item: &Item| match *item {
        Item::Placement(placement) => Some(placement),
        Item::Move(Move { rotation, square, .. }) => Some(Placement { rotation, square }),
        _ => None,
    };
    let a_move = |item: &Item| if let Item::Move(one) = *item { Some(one) } else { None };
    let meeple = |item: &Item| if let Item::Meeple(one) = *item { Some(one) } else { None };
    let region = |item: &Item| if let Item::Region(one) = item { Some(one.clone()) } else { None };
    let one = (all(items, square).map(Highlight::Squares))
        .or_else(|| all(items, step).map(Highlight::Road))
        .or_else(|| all(items, a_move).map(|moves| Highlight::Moves(moves, None, None)))
        .or_else(|| all(items, meeple).map(Highlight::Meeples))
        .or_else(|| all(items, placement).map(Highlight::Placements));
    if let Some(one) = one {
        return Ok(vec![one]);
    }
    let regions = all(items, region).ok_or("the items of highlight must all be of one kind")?;
    let is_first = |&(index, region): &(usize, &Arc<Region>)| !regions[..index].contains(region);
    let distinct = regions.iter().enumerate().filter(is_first);
    Ok(distinct.map(|(_, region)| Highlight::Region(region.clone())).collect())
}
