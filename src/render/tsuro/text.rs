//! Text diagrams, and the words that pictures share with them.
//!
//! A square shows its tile's four paths as pairs of ports. A pawn's mark is on the grid line.

use std::ops::RangeInclusive;

use crate::render::Roster;
use crate::render::roster::Badge;
use crate::tsuro::{Board, Color, Game, Player};
use crate::words::{counted, joined};

/// Everyone who has a pawn or a hand, with their badges.
pub(super) struct Cast<'a> {
    pub board: &'a Board,
    pub players: &'a [Player],
    pub colors: Vec<&'a Color>,
    roster: Roster,
}

impl<'a> Cast<'a> {
    pub fn new(board: &'a Board, players: &'a [Player]) -> Self {
        let mut colors: Vec<&Color> =
            board.pawns_in_order().into_iter().map(|(color, _)| color).collect();
        colors.extend(
            players.iter().map(|player| &player.color).filter(|color| board.pawn(color).is_none()),
        );
        let roster = Roster::new(&colors.iter().map(|color| color.name()).collect::<Vec<_>>());
        Self { board, players, colors, roster }
    }

    pub fn badge(&self, color: &Color) -> &Badge {
        self.roster.badge(self.colors.iter().position(|&own| own == color).unwrap_or(0))
    }

    pub fn badges(&self, colors: &[Color]) -> Vec<Badge> {
        colors.iter().map(|color| self.badge(color).clone()).collect()
    }

    pub fn player(&self, color: &Color) -> Option<&'a Player> {
        self.players.iter().find(|player| player.color == *color)
    }

    pub fn standing(&self, color: &Color) -> String {
        let place = match self.board.pawn(color) {
            Some(at) if self.board.is_in_play(color) => at.to_string(),
            Some(at) => format!("out at {at}"),
            None => "out".to_owned(),
        };
        let has_dragon = self.player(color).is_some_and(|player| player.has_dragon);
        place + if has_dragon { ", has the dragon" } else { "" }
    }
}

/// Whose move it is, or who has won.
pub(super) fn status(game: &Game, cast: &Cast<'_>) -> String {
    let name = |player: &Player| cast.badge(&player.color).name.clone();
    match game.current_player() {
        Some(mover) => {
            format!("{} to move; {} in the pile", name(&mover), counted(game.pile().len(), "tile"))
        }
        None => format!("game over: won by {}", joined(game.winners().iter().map(name), " and ")),
    }
}

const ALL_ROWS: RangeInclusive<usize> = 0..=5;

fn diagram(cast: &Cast<'_>, rows: RangeInclusive<usize>) -> String {
    let line = |row: usize| if row.is_multiple_of(3) { "+-----" } else { "|     " };
    let mut grid: Vec<Vec<char>> =
        (0..19).map(|row| line(row).chars().cycle().take(37).collect()).collect();
    for (square, tile) in cast.board.tiles() {
        for (index, (a, b)) in tile.paths().enumerate() {
            let row = &mut grid[usize::from(square.y()) * 3 + 1 + index / 2];
            let column = usize::from(square.x()) * 6 + 1 + index % 2 * 3;
            (row[column], row[column + 1]) =
                (char::from(b'0' + a.index() as u8), char::from(b'0' + b.index() as u8));
        }
    }
    for (color, at) in cast.board.pawns_in_order() {
        let (right, down) =
            [(2, 0), (4, 0), (6, 1), (6, 2), (4, 3), (2, 3), (0, 2), (0, 1)][at.port.index()];
        let mark = cast.badge(color).mark.parse().unwrap_or('*');
        grid[usize::from(at.square.y()) * 3 + down][usize::from(at.square.x()) * 6 + right] = mark;
    }
    let mut lines = vec![format!("     {}", joined(0..6, "     "))];
    for (row, characters) in grid.iter().enumerate().take(3 * rows.end() + 4).skip(3 * rows.start())
    {
        let label = if row % 3 == 1 { (row / 3).to_string() } else { " ".to_owned() };
        lines.push(format!("{label} {}", String::from_iter(characters)));
    }
    for color in &cast.colors {
        let Badge { mark, name, .. } = cast.badge(color);
        lines.push(format!("{mark} {name}: {}", cast.standing(color)));
    }
    lines.join("\n")
}

pub fn board_text(board: &Board) -> String {
    diagram(&Cast::new(board, &[]), ALL_ROWS)
}

/// The diagram without the rows above and below all that is on the board.
pub fn cropped_board_text(board: &Board) -> String {
    let tiles = board.tiles().map(|(square, _)| square);
    let squares = tiles.chain(board.pawns().iter().map(|(_, at)| at.square));
    let rows: Vec<usize> = squares.map(|square| square.y().into()).collect();
    let (top, bottom) = (rows.iter().min().unwrap_or(&0), rows.iter().max().unwrap_or(&0));
    diagram(&Cast::new(board, &[]), *top..=*bottom)
}

pub fn game_text(game: &Game) -> String {
    let (board, players) = (game.board(), game.players());
    let cast = Cast::new(&board, &players);
    format!("{}\n{}", diagram(&cast, ALL_ROWS), status(game, &cast))
}

/// The diagram and then the hands, of which a `viewer` sees only its own.
pub fn text_with_hands(game: &Game, viewer: Option<&Color>) -> String {
    let (board, players) = (game.board(), game.players());
    let cast = Cast::new(&board, &players);
    let hand = |player: &Player| {
        let is_seen = can_see(viewer, &player.color) && !player.hand.is_empty();
        let tiles =
            if is_seen { joined(&player.hand, ", ") } else { counted(player.hand.len(), "tile") };
        format!("{} holds {tiles}", cast.badge(&player.color).name)
    };
    format!("{}\n{}", game_text(game), joined(players.iter().map(hand), "\n"))
}

pub(super) fn can_see(viewer: Option<&Color>, holder: &Color) -> bool {
    viewer.is_none_or(|viewer| viewer == holder)
}
