//! Text diagrams. A tile is three rows of six characters: `#` city, `-` and `|` road, `.` grass.

use super::window::{Window, label};
use crate::carcassonne::{Game, Map, Side, Square, Terrain, Tile};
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

fn rows(tile: Tile, naming: Naming) -> [String; 3] {
    use Side::{East, North, South, West};
    let corner = |a, b| if tile.city_connects(a, b) { '#' } else { '.' };
    let across = |side| {
        let edge = ["....", ".||.", "####", ".~~."][tile.edge(side) as usize];
        format!("{}{edge}{}", corner(side, West), corner(side, East))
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
    [across(North), format!("{}{}{east}", beside(West), name(tile, naming)), across(South)]
}

pub fn tile_text(tile: Tile) -> String {
    rows(tile, Naming::Letters).join("\n")
}

pub fn map_text(map: &Map, roster: &Roster, naming: Naming) -> String {
    let window = Window::choose(map, &[], 30, 6);
    let margin = window.rows().map(|y| label(y).len()).max().unwrap_or(0);
    let line = |start: &str, cells: Vec<String>| {
        format!("{start:>margin$} {}", cells.join(" ")).trim_end().to_owned()
    };
    let mut lines = vec![line("", window.columns().map(|x| format!("{:^6}", label(x))).collect())];
    for y in window.rows() {
        let tiles: Vec<_> = window
            .columns()
            .map(|x| map.get(Square::new(x, y)).map(|tile| rows(tile, naming)))
            .collect();
        for (row, start) in ["", &label(y), ""].into_iter().enumerate() {
            let cell = |tile: &Option<[String; 3]>| {
                tile.as_ref().map_or(" ".repeat(6), |rows| rows[row].clone())
            };
            lines.push(line(start, tiles.iter().map(cell).collect()));
        }
    }
    lines.extend(window.notice(map));
    let meeples = map.meeples();
    for meeple in meeples.iter().take(MAX_MEEPLES) {
        let name = &roster.badge(meeple.player as usize).name;
        lines.push(format!("meeple of {name}: {} {}", meeple.square, meeple.spot));
    }
    if meeples.len() > MAX_MEEPLES {
        lines.push(format!("and {}", counted(meeples.len() - MAX_MEEPLES, "more meeple")));
    }
    lines.join("\n")
}

pub(super) fn standing(game: &Game, player: usize) -> String {
    let (points, meeples) = (game.scores()[player] as usize, game.meeples_left()[player].into());
    format!("{}, {} left", counted(points, "point"), counted(meeples, "meeple"))
}

pub fn game_text(game: &Game) -> String {
    let mut lines = vec![map_text(game.map(), &Roster::numbered(game.players()), Naming::Letters)];
    lines.extend(
        (0..game.players()).map(|player| format!("player {player}: {}", standing(game, player))),
    );
    lines.push(status(game));
    lines.join("\n")
}

/// Whose move it is, or who has won.
pub(super) fn status(game: &Game) -> String {
    let Some(tile) = game.current_tile() else {
        return format!("game over: won by player {}", joined(game.winners(), " and player "));
    };
    let left = counted(game.tiles_left().values().sum(), "more tile");
    format!("player {} to place {}; {left}", game.current_player(), tile.id())
}
