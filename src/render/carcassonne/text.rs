//! Text diagrams. A tile is three rows of six characters, or of more where names are long:
//! `#` city, `-` and `|` road, `~` river, `.` grass.

use super::window::{Window, label};
use crate::carcassonne::{Game, Map, Mark, Position, Side, Square, Terrain, Tile};
use crate::render::Roster;
use crate::words::{counted, joined};

const MAX_MEEPLES: usize = 40;

/// What is written in the middle of each tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Its letter and rotation.
    Letters,
    /// Its number in the course, if it has one.
    Course,
}

fn name(tile: Tile, naming: Naming) -> String {
    let number = (naming == Naming::Course)
        .then(|| Tile::course_tiles().position(|(_, named)| named.upright() == tile.upright()));
    number.flatten().map_or_else(|| format!("{tile:?}"), |index| format!("{:02}", index + 1))
}

/// The width of a tile whose name is this long. It is even, so that a road is in the middle.
fn width_for(name: &str) -> usize {
    4 + name.len().next_multiple_of(2)
}

fn rows(tile: Tile, name: &str, width: usize) -> [String; 3] {
    use Side::{East, North, South, West};
    let corner = |a, b| if tile.city_connects(a, b) { '#' } else { '.' };
    let across = |side| {
        let (middle, rest) =
            [("..", "."), ("||", "."), ("##", "#"), ("~~", ".")][tile.edge(side) as usize];
        let rest = rest.repeat(width / 2 - 2);
        format!("{}{rest}{middle}{rest}{}", corner(side, West), corner(side, East))
    };
    let beside = |side| match tile.edge(side) {
        Terrain::Grass => ". ",
        Terrain::Road => "--",
        Terrain::River => "~~",
        Terrain::City
            if Side::ALL.iter().any(|&other| other != side && tile.city_connects(side, other)) =>
        {
            "##"
        }
        Terrain::City => "# ",
    };
    let east: String = beside(East).chars().rev().collect();
    [across(North), format!("{}{name:^room$}{east}", beside(West), room = width - 4), across(South)]
}

pub fn tile_text(tile: Tile) -> String {
    let name = name(tile, Naming::Letters);
    rows(tile, &name, width_for(&name)).join("\n")
}

pub fn map_text(map: &Map, roster: &Roster, naming: Naming) -> String {
    let window = Window::choose(map, &[], 30, 6);
    let width =
        window.tiles(map).map(|(_, tile)| width_for(&name(tile, naming))).max().unwrap_or(6);
    let margin = window.rows().map(|y| label(y).len()).max().unwrap_or(0);
    let line = |start: &str, cells: Vec<String>| {
        format!("{start:>margin$} {}", cells.join(" ")).trim_end().to_owned()
    };
    let mut lines =
        vec![line("", window.columns().map(|x| format!("{:^width$}", label(x))).collect())];
    for y in window.rows() {
        let tiles: Vec<_> = window
            .columns()
            .map(|x| map.get(Square::new(x, y)).map(|tile| rows(tile, &name(tile, naming), width)))
            .collect();
        for (row, start) in ["", &label(y), ""].into_iter().enumerate() {
            let cell = |tile: &Option<[String; 3]>| {
                tile.as_ref().map_or(" ".repeat(width), |rows| rows[row].clone())
            };
            lines.push(line(start, tiles.iter().map(cell).collect()));
        }
    }
    lines.extend(window.notice(map));
    let meeples = map.meeples();
    for meeple in meeples.iter().take(MAX_MEEPLES) {
        let name = &roster.badge(meeple.player as usize).name;
        lines.push(format!(
            "{} of {name}: {} {}",
            meeple.figure.noun(),
            meeple.square,
            meeple.spot
        ));
    }
    if meeples.len() > MAX_MEEPLES {
        lines.push(format!("and {}", counted(meeples.len() - MAX_MEEPLES, "more meeple")));
    }
    lines.join("\n")
}

/// "12 points, 3 meeples and the pig left; 2 wine".
pub(super) fn standing(position: &Position, player: usize) -> String {
    let (points, meeples) = (position.scores()[player] as usize, position.meeples_left()[player]);
    let mut words = format!("{}, {}", counted(points, "point"), counted(meeples.into(), "meeple"));
    let others = joined(position.figures_left(player).map(|figure| figure.name()), ", ");
    words += &if others.is_empty() { " left".to_owned() } else { format!(" left, and {others}") };
    let goods =
        Mark::GOODS.into_iter().zip(position.goods()[player]).filter(|&(_, count)| count > 0);
    let goods = joined(goods.map(|(good, count)| format!("{count} {}", good.name())), ", ");
    if goods.is_empty() { words } else { format!("{words}; {goods}") }
}

/// The badges of a game's players, by seat.
pub fn roster(game: &Game) -> Roster {
    let names = game.setup().players().names();
    names.map_or_else(|| Roster::numbered(game.position().players()), Roster::new)
}

pub fn game_text(game: &Game) -> String {
    let (position, roster) = (game.position(), roster(game));
    let mut lines = vec![map_text(position.map(), &roster, Naming::Letters)];
    let line = |player| format!("{}: {}", roster.badge(player).name, standing(position, player));
    lines.extend((0..position.players()).map(line));
    lines.push(status(position, &roster));
    lines.join("\n")
}

/// Whose move it is, or who has won.
pub(super) fn status(position: &Position, roster: &Roster) -> String {
    let name = |player| &roster.badge(player).name;
    let Some(tile) = position.current_tile() else {
        return format!(
            "game over: won by {}",
            joined(position.winners().into_iter().map(name), " and ")
        );
    };
    let again = if position.is_second_turn() { " in the builder's second turn" } else { "" };
    let left = counted(position.unseen().len(), "more tile");
    format!("{} to place {}{again}; {left}", name(position.current_player()), tile.id())
}
