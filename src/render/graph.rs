//! A replay's graph: a line for each player, and a mark at each costly move.

use super::advice::Verdict;
use super::replay::layer;
use super::roster::Badge;
use super::svg::{self, ACCENT, Anchor, FAINT_INK, GRID, INK, Point};
use crate::words::joined;

const CORNER: Point = Point(34, 138);
const SIZE: Point = Point(286, 110);

/// One player's `(step, value)`s.
pub(super) type Line = Vec<(usize, u32)>;

/// A line for each player.
pub(super) struct Graph {
    title: &'static str,
    top: u32,
    lines: Vec<Line>,
}

impl Graph {
    pub fn of_scores(lines: Vec<Line>) -> Self {
        let top = lines.iter().flatten().map(|&(_, value)| value).max().unwrap_or(0).max(1);
        Self { title: "the scores", top, lines }
    }

    /// Each player's chance after each of their moves; between two, after the other's too. `None`
    /// without an analysis.
    pub fn of_chances<Move>(verdicts: &[Verdict<Move>], seats: usize) -> Option<Self> {
        let point = |one: &Verdict<Move>, seat| {
            let movers = (one.win_chance.clamp(0.0, 1.0) * 100.0).round() as u32;
            let own = if one.seat == seat { movers } else { 100 - movers };
            (one.seat == seat || seats == 2).then_some((one.turn, own))
        };
        let line = |seat| verdicts.iter().filter_map(|one| point(one, seat)).collect();
        let (title, lines) = ("the chance to win, in percent", (0..seats).map(line).collect());
        (!verdicts.is_empty()).then_some(Self { title, top: 100, lines })
    }
}

/// `costly` has each such move's `(step, player)`.
pub(super) fn graph(
    &Graph { title, top, ref lines }: &Graph,
    badges: &[Badge],
    costly: &[(usize, usize)],
    last: usize,
) -> String {
    let at = |(step, value): (usize, u32)| {
        let up = i64::from(value) * i64::from(SIZE.1) / i64::from(top);
        CORNER + Point(step as i32 * SIZE.0 / last.max(1) as i32, -up as i32)
    };
    let label = |at, anchor, text: &str| svg::text(at, anchor, 11, FAINT_INK, text);
    let mut drawing =
        svg::stroked(format!("M{}L{CORNER}L{}", at((0, top)), at((last, 0))), GRID, 1.5)
            + &label(Point(CORNER.0, 8), Anchor::Start, title)
            + &label(at((0, top)) + Point(-5, 0), Anchor::End, &top.to_string())
            + &label(CORNER + Point(-5, 0), Anchor::End, "0")
            + &label(at((last, 0)) + Point(0, 11), Anchor::End, &format!("turn {last}"));
    for step in 0..=last {
        let cursor = format!("M{}L{}", at((step, 0)), at((step, top)));
        drawing += &layer(step..=step, last, &svg::stroked(cursor, FAINT_INK, 1.0));
    }
    let mut marks = Vec::<Point>::new();
    for (badge, line) in badges.iter().zip(lines) {
        let Some(&end) = line.last() else { continue };
        let path = format!("M{}", joined(line.iter().copied().map(at), "L"));
        // Later lines are dashed and later marks step aside, so that level players all show.
        let dashes = if marks.is_empty() { "none" } else { "7 4" };
        drawing += &svg::dashed(&path, INK, 3.0, dashes);
        drawing += &svg::dashed(path, badge.fill, 2.4, dashes);
        let mut end = at(end) + Point(10, 0);
        while marks.iter().any(|mark| (mark.0 - end.0).abs() < 12 && (mark.1 - end.1).abs() < 12) {
            end.0 += 13;
        }
        marks.push(end);
        drawing += &(svg::disc(end, 8, badge.fill, "none") + &badge.mark_at(end, 10));
    }
    let width = marks.iter().map(|mark| mark.0 + 10).fold(344, i32::max);
    for &(step, player) in costly {
        let point = lines[player].iter().find(|point| point.0 == step);
        drawing.extend(point.map(|&point| svg::disc(at(point), 4, "#fff", ACCENT)));
    }
    format!(
        r#"<svg viewBox="0 0 {width} 158" role="img" aria-label="A graph of {title}" style="width:100%;max-width:440px" fill="none" stroke-linejoin="round">{drawing}</svg>"#
    )
}
