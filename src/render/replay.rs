//! A game as one self-contained piece of HTML that can be stepped through.
//!
//! Each piece of the board and each text is written once, with the steps at which it shows. All
//! that is kept in an attribute until the script runs, so a viewer that strips scripts, styles or
//! both shows the last position alone.

use std::ops::RangeInclusive;

use super::graph::{Line, graph};
use super::html::{Step, image};
use super::roster::Badge;
use super::svg::{ACCENT, INK, PAPER, escaped};

const SCRIPT: &str = include_str!("replay.js");
const BUTTON: &str = r#"type="button" style="font:inherit;padding:3px 10px""#;

/// What an analysis says of one turn, counted from 1.
pub struct Verdict<Move> {
    pub turn: usize,
    pub seat: usize,
    pub best: Move,
    /// The mover's, after the move.
    pub win_chance: f64,
    pub chance_lost: f64,
    pub loss: f64,
    /// Of the loss.
    pub bounds: (f64, f64),
    pub is_costly: bool,
    pub reason: String,
}

impl<Move> Verdict<Move> {
    /// "about 5 points (3 to 8)", with the loss multiplied by `scale`.
    pub(super) fn loss_in_words(&self, scale: f64, unit: &str) -> String {
        let [loss, low, high] = [self.loss, self.bounds.0, self.bounds.1].map(|one| one * scale);
        if low == high {
            return format!("{}{unit}", (loss * 10.0).round() / 10.0);
        }
        format!("about {loss:.0}{unit} ({low:.0} to {high:.0})")
    }
}

/// A move that lost much, and the better one.
pub(super) struct Mistake {
    pub turn: usize,
    pub seat: usize,
    pub words: String,
    /// An SVG document.
    pub better: String,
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
    /// What the graph shows, and a line for each player.
    pub(super) graph: Option<(&'static str, Vec<Line>)>,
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
        let (standings, story) = (end.standings(&self.badges), end.story());
        // Between single quotes, the markup's many double ones need no escape.
        let live = quick_xml::escape::partial_escape(self.live()).replace('\'', "&#39;");
        // The two "ignore" classes keep a notebook's MathJax out of players' names.
        format!(
            r#"<div data-tilerules-replay='{live}' class="tex2jax_ignore mathjax_ignore" style="background-color:{PAPER};color:{INK};color-scheme:light;font:14px/1.45 Helvetica,Arial,sans-serif;padding:12px;border-radius:8px">{standings}{still}{story}</div><script>{SCRIPT}</script>"#
        )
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
        let standings = self.by_step(|_, step| step.standings(&self.badges));
        let stories = self.by_step(|index, step| step.story() + &self.advice(index));
        let costly: Vec<_> = self.mistakes.iter().map(|one| (one.turn, one.seat)).collect();
        let graph = self.graph.as_ref().map_or(String::new(), |(title, lines)| {
            graph(title, &self.badges, lines, &costly, last)
        });
        let mut jumps = String::from(if costly.is_empty() { "" } else { "Costly moves:" });
        jumps.extend(costly.iter().map(|(turn, _)| {
            format!(
                r#" <button {BUTTON} data-step="{turn}" aria-label="Turn {turn}">{turn}</button>"#
            )
        }));
        format!(
            r#"<div style="display:flex;flex-wrap:wrap;gap:6px;align-items:center;margin-bottom:8px">{buttons}<input type="range" aria-label="Turn" min="0" max="{last}" value="{last}" style="flex:1;min-width:120px;max-width:520px"><output></output></div>
{standings}<div style="display:flex;flex-wrap:wrap;gap:12px;align-items:flex-start"><div style="max-width:100%">{board}</div>
<div style="flex:1;min-width:220px">{graph}<div style="line-height:2.2">{jumps}</div><div aria-live="polite">{stories}</div></div></div>"#
        )
    }

    fn advice(&self, turn: usize) -> String {
        self.mistakes.iter().find(|one| one.turn == turn).map_or(String::new(), |mistake| {
            let (words, better) = (escaped(&mistake.words), &mistake.better);
            format!(r#"<div style="border-left:4px solid {ACCENT};padding-left:8px"><div>{words}</div>{better}</div>"#)
        })
    }
}
