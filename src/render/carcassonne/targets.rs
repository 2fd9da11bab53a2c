//! The places of a tile that can be clicked. They lie over each other as the art does, so that a
//! click hits what is drawn there.

use super::layout::{self, parts_of};
use super::{art, figures, shapes};
use crate::carcassonne::{Edge, Figure, Mark, Meeple, Part, RegionKind, Side, Spot, Square, Tile};
use crate::render::html::target;
use crate::render::roster::Badge;
use crate::render::svg::{self, ACCENT, Point};

pub(super) const UNSEEN: &str = "transparent";
/// A little wider than a road is drawn, for a finger's sake.
const ROAD_WIDTH: f32 = 18.0;
const RING_RADIUS: i32 = 11;

fn spot_target(verb: &str, square: Square, spot: Spot, noun: &str, shape: &str) -> String {
    let action = format!("{verb} {} {} {spot}", square.x, square.y);
    target(&action, &format!("{noun} at {spot} of {square}"), shape)
}

/// A road has a target at each of its sides, since it is traced in a direction.
fn road_targets(square: Square, tile: Tile, road: &Part) -> String {
    let (from, to) = layout::road_course(tile, road);
    let mut halves = match to.filter(|_| road.gaps == 2) {
        Some(to) => vec![(from, shapes::half_road(from, to)), (to, shapes::half_road(to, from))],
        None => vec![(from, shapes::road(tile, road))],
    };
    if to.is_none() {
        halves[0]
            .1
            .extend(layout::lane_ends(tile).iter().map(|end| format!("L{end}M{}", Point::CENTER)));
    }
    let inn =
        road.marks.has(Mark::Inn).then(|| svg::disc(layout::inn(tile, road), 11, UNSEEN, "none"));
    let half = |((side, path), inn): ((Side, String), Option<String>)| {
        let shape = svg::stroked(path, UNSEEN, ROAD_WIDTH) + &inn.unwrap_or_default();
        let spot = Spot::new(Edge::Side(side), Some(1)).ok()?;
        Some(spot_target("spot", square, spot, "road", &shape))
    };
    halves.into_iter().zip([inn, None]).filter_map(half).collect()
}

/// Every region of a tile.
pub(super) fn regions(square: Square, tile: Tile) -> String {
    let of_kind = |kind: RegionKind, shape: &dyn Fn(&Part) -> String| -> String {
        let parts = tile.parts().iter().enumerate().filter(|(_, part)| part.kind == kind);
        parts
            .map(|(index, part)| {
                spot_target("spot", square, tile.spot_of(index), kind.name(), &shape(part))
            })
            .collect()
    };
    let roads = |gaps| -> String {
        let roads = parts_of(tile, RegionKind::Road).filter(|road| road.gaps == gaps);
        roads.map(|road| road_targets(square, tile, road)).collect()
    };
    // A wall stands half outside its city.
    let city = |part: &Part| {
        let walls = shapes::walls(tile, part).map(|wall| {
            svg::stroked(format!("M{}{}", wall.start, wall.curve), UNSEEN, 5.0)
                + &svg::disc(wall.tower, 6, UNSEEN, "none")
        });
        svg::filled(shapes::city(tile, part), UNSEEN) + &walls.collect::<String>()
    };
    let center = |_: &Part| {
        let disc = |(at, radius)| svg::disc(at, radius, UNSEEN, "none");
        layout::center_feature(tile).map_or_else(String::new, disc)
    };
    [
        of_kind(RegionKind::Field, &|part| svg::filled(shapes::field(tile, part), UNSEEN)),
        roads(1),
        of_kind(RegionKind::City, &city),
        roads(2),
        of_kind(RegionKind::Cloister, &center),
        of_kind(RegionKind::Garden, &center),
    ]
    .concat()
}

/// A figure, which may stand out over other regions. Its own drawing is its shape.
pub(super) fn figure(tile: Tile, meeple: &Meeple, badge: &Badge) -> String {
    let drawing = figures::on_tile(tile, meeple.spot, meeple.figure, badge);
    let noun = format!("{} of {}", meeple.figure.noun(), badge.name);
    spot_target(
        "piece",
        meeple.square,
        meeple.spot,
        &noun,
        &format!(r#"<g opacity="0">{drawing}</g>"#),
    )
}

/// Where a part's ring is, and its radius. It is smaller where it would touch another part's.
fn ring_of(tile: Tile, part: usize) -> (Point, i32) {
    let anchor = |part: usize| layout::anchor(tile, &tile.parts()[part]);
    let (at, others) = (anchor(part), (0..tile.parts().len()).filter(|&other| other != part));
    let room = others.map(|other| layout::distance(at, anchor(other)) / 2 - 1);
    (at, room.fold(RING_RADIUS, i32::min).max(1))
}

/// A tile with a ring on each of the `spots`, and with the figure that has been chosen.
pub(super) fn tile_with_rings(
    tile: Tile,
    spots: &[Spot],
    chosen: Option<(Figure, Spot)>,
    badge: &Badge,
) -> String {
    let figure_on = |spot| chosen.filter(|&(_, own)| own == spot).map(|(figure, _)| figure);
    let ring = |spot: Spot| {
        let part = tile.part_at(spot).ok()?;
        let (at, radius) = ring_of(tile, part);
        let shape = match figure_on(spot) {
            Some(figure) => {
                svg::disc(at, radius, UNSEEN, "none") + &figures::on_tile(tile, spot, figure, badge)
            }
            None => svg::disc(at, radius, "#ffffffcc", ACCENT),
        };
        let label = format!("{} at {spot}", tile.parts()[part].kind.name());
        Some(target(&format!("spot {spot}"), &label, &shape))
    };
    // A figure is larger than its ring, so it goes under the others.
    let mut spots = spots.to_vec();
    spots.sort_by_key(|&spot| figure_on(spot).is_none());
    art::tile(tile) + &spots.into_iter().filter_map(ring).collect::<String>()
}
