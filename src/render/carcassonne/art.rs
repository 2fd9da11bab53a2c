//! The look of tiles.

use super::icons::{self, BANK, HEDGE, ROOF, STONE, WALL, WATER};
use super::layout::{self, parts_of};
use super::shapes::{self, by_side};
use crate::bits::ones;
use crate::carcassonne::{Mark, Part, RegionKind, Tile};
use crate::render::svg::{self, Point};

const GRASS: &str = "#a5c96f";
const STREETS: &str = "#e2b877";

pub fn tile(tile: Tile) -> String {
    svg::outlined(svg::square(0), GRASS, HEDGE, 1.0) + &features(tile)
}

/// Everything that lies on the grass. A road that ends runs under a city, and others over.
pub fn features(tile: Tile) -> String {
    let through = parts_of(tile, RegionKind::Road).filter(|road| road.gaps == 2);
    let inns = parts_of(tile, RegionKind::Road).filter(|road| road.marks.has(Mark::Inn));
    let mut art = river(tile) + &dead_ends(tile) + &field_walls(tile);
    art.extend(parts_of(tile, RegionKind::City).map(|part| city(tile, part)));
    art.extend(through.map(|part| road(shapes::road(tile, part))));
    art.extend(inns.map(|part| svg::placed(layout::inn(tile, part), icons::mark(Mark::Inn))));
    if let Some((at, radius)) = layout::center_feature(tile) {
        let icon = if tile.has(RegionKind::Garden) { icons::garden() } else { icons::cloister() };
        art += &svg::scaled(at, (radius * 100 / 24) as f32 / 100.0, icon);
    }
    art
}

fn road(path: String) -> String {
    svg::cased(path, "#fdfaf0", "#7d7150", 8.0)
}

fn wall(path: &str) -> String {
    svg::stroked(path, WALL, 5.0) + &svg::dashed(path, STONE, 2.0, "4 4")
}

fn river(tile: Tile) -> String {
    let Some((from, to)) = layout::river_course(tile) else { return String::new() };
    let path = shapes::road_between(Some(from), to);
    let pond = |color| {
        if to.is_none() { svg::disc(Point::CENTER, 16, WATER, color) } else { String::new() }
    };
    pond(BANK)
        + &svg::cased(&path, WATER, BANK, 15.0)
        + &pond("none")
        + &svg::dashed(path, "#d9effa", 1.5, "7 9")
}

/// The roads that end on the tile, with the ways on to its cloister or to the cities' gates.
fn dead_ends(tile: Tile) -> String {
    let ends = parts_of(tile, RegionKind::Road).filter(|road| road.gaps == 1);
    let mut path: String = ends.map(|part| shapes::road(tile, part)).collect();
    let (loose, goals) = (layout::loose_ends(tile), layout::lane_ends(tile));
    if path.is_empty() {
        return path;
    }
    path.extend(goals.iter().map(|goal| format!("M{}L{goal}", Point::CENTER)));
    let is_village =
        !tile.has(RegionKind::Cloister) && (loose > 1 || loose == 1 && goals.is_empty());
    let village =
        svg::disc(Point::CENTER, 12, "#cfc4ab", WALL) + &svg::disc(Point::CENTER, 4, WATER, WALL);
    road(path) + if is_village { &village } else { "" }
}

/// Walls between fields that nothing else divides.
fn field_walls(tile: Tile) -> String {
    let towers = parts_of(tile, RegionKind::City)
        .flat_map(|city| shapes::walls(tile, city))
        .map(|wall| wall.tower);
    let towers: Vec<Point> = towers.collect();
    let to_corner = |corner: Point| {
        let nearest = towers.iter().min_by_key(|&&tower| layout::distance(tower, corner));
        wall(&format!("M{corner}L{}", nearest.unwrap_or(&Point::CENTER)))
    };
    let mut art: String = layout::split_corners(tile).map(to_corner).collect();
    if layout::loose_ends(tile) == 0 {
        art.extend(
            layout::unlinked_towers(tile)
                .iter()
                .map(|tower| wall(&format!("M{}L{tower}", Point::CENTER))),
        );
    }
    art
}

fn city(tile: Tile, part: &Part) -> String {
    let mut homes: Vec<Point> = match part.sides.count_ones() {
        1 => ones(part.sides)
            .flat_map(|side| [by_side(side, 34, 10), by_side(side, 66, 10)])
            .collect(),
        _ => ones(part.sides).map(|side| by_side(side, 50, 15)).collect(),
    };
    let (side, mut symbols) = (part.sides.trailing_zeros() as usize, String::new());
    let mut spare = [26, 74, 50, 38, 62].into_iter().map(|along| by_side(side, along, 12));
    for mark in part.marks.iter() {
        symbols += &if mark == Mark::Cathedral && part.sides.count_ones() > 2 {
            svg::placed(layout::anchor(tile, part), icons::mark(mark))
        } else {
            let at = if homes.is_empty() {
                spare.next().unwrap_or(Point::CENTER)
            } else {
                homes.remove(0)
            };
            svg::scaled(at, if mark == Mark::Cathedral { 0.5 } else { 1.0 }, icons::mark(mark))
        };
    }
    let houses = |shape: &str| homes.iter().map(|at| format!("M{at}{shape}")).collect::<String>();
    let mut art = svg::filled(shapes::city(tile, part), STREETS);
    art += &svg::outlined(houses("m-5-1h10v7h-10z"), STONE, WALL, 1.0);
    art += &svg::filled(houses("m-7 0l7-7l7 7z"), ROOF);
    for own in shapes::walls(tile, part) {
        art += &(wall(&format!("M{}{}", own.start, own.curve))
            + &svg::disc(own.tower, 5, STONE, WALL));
    }
    art + &symbols
}
