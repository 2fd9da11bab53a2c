//! A game as one self-contained piece of HTML that can be stepped through.
//!
//! Each piece of the board and each text is written once, with the steps at which it shows. All
//! that is kept in an attribute until the script runs, so a viewer that strips scripts, styles or
//! both shows the last position alone.

use std::ops::RangeInclusive;

use super::advice::{Cost, NO_COSTLY_MOVE, Verdict};
use super::graph::{Graph, graph};
use super::html::{Step, image};
use super::roster::{Badge, badged};
use super::svg::{ACCENT, INK, PAPER, escaped};

const SCRIPT: &str = include_str!("replay.js");
const BUTTON: &str = r#"type="button" style="font:inherit;padding:3px 10px""#;

/// A move that lost much, and the better one.
pub(super) struct Mistake {
    turn: usize,
    seat: usize,
    cost: Cost,
    reason: String,
    played: String,
    better: String,
    /// An SVG document of the better move.
    picture: String,
}

impl Mistake {
    pub fn new<Move>(
        verdict: &Verdict<Move>,
        [played, better]: [String; 2],
        picture: String,
    ) -> Self {
        let (&Verdict { turn, seat, cost, .. }, reason) = (verdict, verdict.reason.clone());
        Self { turn, seat, cost, reason, played, better, picture }
    }
}

fn timing(steps: &RangeInclusive<usize>, last: usize) -> String {
    let hidden = if steps.contains(&last) { "" } else { r#" style="display:none""# };
    format!(r#"data-from="{}" data-to="{}"{hidden}"#, steps.start(), steps.end())
}

/// Shapes that show during `steps` of a replay whose last step is `last`.
pub(super) fn layer(steps: RangeInclusive<usize>, last: usize, shapes: &str) -> String {
    format!("<g {}>{shapes}</g>", timing(&steps, last))
}

pub struct Replay {
    pub(super) title: &'static str,
    /// An SVG document made of layers.
    pub(super) board: String,
    /// A plain picture of the last step.
    pub(super) still: String,
    pub(super) badges: Vec<Badge>,
    pub(super) steps: Vec<Step>,
    pub(super) graphs: Vec<Graph>,
    /// What to say of a game that is not over.
    pub(super) unfinished: Option<String>,
    pub(super) has_points: bool,
    pub(super) is_analysed: bool,
    pub(super) mistakes: Vec<Mistake>,
}

impl Replay {
    /// A whole HTML page.
    pub fn page(&self) -> String {
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\
             <meta name=\"color-scheme\" content=\"light dark\"><link rel=\"icon\" href=\"data:,\">\
             <title>{}</title></head><body>\n{}\n</body></html>\n",
            self.title,
            self.with_still(&self.still)
        )
    }

    /// HTML for a notebook cell. An untrusted notebook strips SVG as well as scripts.
    pub fn fragment(&self) -> String {
        self.with_still(&image(&self.still))
    }

    fn with_still(&self, still: &str) -> String {
        let end = &self.steps[self.last()];
        let (standings, story) = (self.notice() + &end.summary(&self.badges), end.story());
        // Between single quotes, the markup's many double ones need no escape.
        let live = quick_xml::escape::partial_escape(self.live()).replace('\'', "&#39;");
        // The two "ignore" classes keep a notebook's MathJax out of players' names.
        format!(
            r#"<div data-tilerules-replay='{live}' class="tex2jax_ignore mathjax_ignore" style="background-color:{PAPER};color:{INK};color-scheme:light;font:14px/1.45 Helvetica,Arial,sans-serif;padding:12px;border-radius:8px">{standings}{still}{story}</div><script>{SCRIPT}</script>"#
        )
    }

    fn notice(&self) -> String {
        let line =
            |text: &String| format!(r#"<div style="margin-bottom:8px">{}</div>"#, escaped(text));
        self.unfinished.iter().map(line).collect()
    }

    fn last(&self) -> usize {
        self.steps.len() - 1
    }

    /// A block for each step, shown at that step alone.
    fn by_step(&self, html: impl Fn(usize, &Step) -> String) -> String {
        let block = |(index, step)| {
            format!("<div {}>{}</div>", timing(&(index..=index), self.last()), html(index, step))
        };
        self.steps.iter().enumerate().map(block).collect()
    }

    /// The standings are above the board, so that a phone shows both at once.
    fn live(&self) -> String {
        let (last, board) = (self.last(), &self.board);
        let buttons = [("first", "First"), ("back", "Back"), ("next", "Next"), ("last", "Last")]
            .map(|(go, label)| format!(r#"<button {BUTTON} data-go="{go}">{label}</button>"#))
            .concat();
        let (notice, standings) =
            (self.notice(), self.by_step(|_, step| step.summary(&self.badges)));
        let stories = self.by_step(|index, step| step.story() + &self.advice(index));
        let costly: Vec<_> = self.mistakes.iter().map(|one| (one.turn, one.seat)).collect();
        let graphs: String =
            self.graphs.iter().map(|one| graph(one, &self.badges, &costly, last)).collect();
        let list = self.costly_moves();
        format!(
            r#"{notice}<div style="display:flex;flex-wrap:wrap;gap:6px;align-items:center;margin-bottom:8px">{buttons}<input type="range" aria-label="Turn" min="0" max="{last}" value="{last}" style="flex:1;min-width:120px;max-width:520px"><output></output></div>
{standings}<div style="display:flex;flex-wrap:wrap;gap:12px;align-items:flex-start"><div style="max-width:100%">{board}</div>
<div style="flex:1;min-width:220px"><div aria-live="polite">{stories}</div>{graphs}{list}</div></div>"#
        )
    }

    /// The worst first, each with a button that goes to its turn.
    fn costly_moves(&self) -> String {
        let mut worst: Vec<_> = self.mistakes.iter().collect();
        worst.sort_by(|a, b| a.cost.worst_first(&b.cost));
        let item = |Mistake { turn, seat, cost, reason, played, better, .. }: &Mistake| {
            let (badge, cost) = (&self.badges[*seat], cost.in_words(self.has_points));
            let lost = format!("{} lost {cost} by laying {played}.", badge.name);
            let words = badged(badge, &format!("{lost} The better move is {better}. {reason}"));
            format!(
                r#"<li style="margin-bottom:6px"><button {BUTTON} data-step="{turn}">Turn {turn}</button> {words}</li>"#
            )
        };
        let items: String = worst.into_iter().map(item).collect();
        if items.is_empty() {
            return if self.is_analysed { format!("<div>{NO_COSTLY_MOVE}</div>") } else { items };
        }
        format!(
            r#"<div><b>Costly moves, the worst first</b></div><ol style="padding-left:26px;margin:4px 0">{items}</ol>"#
        )
    }

    fn advice(&self, turn: usize) -> String {
        self.mistakes.iter().find(|one| one.turn == turn).map_or(String::new(), |mistake| {
            let Mistake { cost, better, reason, picture, .. } = mistake;
            let cost = cost.in_words(self.has_points);
            let words = escaped(&format!("Better by {cost}: {better}. {reason}"));
            format!(r#"<div style="border-left:4px solid {ACCENT};padding-left:8px"><div>{words}</div>{picture}</div>"#)
        })
    }
}
