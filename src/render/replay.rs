//! A game as one self-contained piece of HTML that can be stepped through.
//!
//! Each piece of the board and each text is written once, with the steps at which it shows. The
//! markup shows the last step, so that is what a reader sees where scripts are blocked.

use std::ops::RangeInclusive;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::roster::Badge;
use super::svg::{INK, PAPER, escaped};

const SCRIPT: &str = include_str!("replay.js");

/// What is said beside the board at one step.
pub(super) struct Step {
    pub headline: String,
    pub reasons: Vec<String>,
    /// A line for each player.
    pub standings: Vec<String>,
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
            self.widget(&self.board)
        )
    }

    /// HTML for a notebook cell. An untrusted notebook strips SVG as well as scripts, so the
    /// last position is also there as an image, which the script swaps for the live board.
    pub fn fragment(&self) -> String {
        self.widget(&format!(
            r#"<img data-still alt="The final position" style="max-width:100%" src="data:image/svg+xml;base64,{}"><div data-live style="display:none">{}</div>"#,
            STANDARD.encode(&self.still),
            self.board
        ))
    }

    fn widget(&self, board: &str) -> String {
        let last = self.steps.len() - 1;
        let buttons: String = [("first", "First"), ("back", "Back"), ("next", "Next"), ("last", "Last")]
            .map(|(go, label)| format!(r#"<button type="button" data-go="{go}" style="font:inherit;padding:3px 10px">{label}</button>"#))
            .concat();
        let texts: String = self
            .steps
            .iter()
            .enumerate()
            .map(|(index, step)| {
                format!("<div {}>{}</div>", timing(&(index..=index), last), self.describe(step))
            })
            .collect();
        // The two "ignore" classes keep a notebook's MathJax out of players' names.
        format!(
            r#"<div data-tilerules-replay class="tex2jax_ignore mathjax_ignore" style="background-color:{PAPER};color:{INK};color-scheme:light;font:14px/1.45 Helvetica,Arial,sans-serif;padding:12px;border-radius:8px">
<div data-controls style="display:none"><div style="display:flex;flex-wrap:wrap;gap:6px;align-items:center;margin-bottom:8px">{buttons}<input type="range" aria-label="Turn" min="0" max="{last}" value="{last}" style="flex:1;min-width:120px;max-width:520px"><output></output></div></div>
<div style="display:flex;flex-wrap:wrap;gap:12px;align-items:flex-start"><div style="max-width:100%">{board}</div>
<div aria-live="polite" style="flex:1;min-width:220px">{texts}</div></div>
</div><script>{SCRIPT}</script>"#
        )
    }

    fn describe(&self, step: &Step) -> String {
        let mut html = format!("<div><b>{}</b></div>", escaped(&step.headline));
        for (badge, standing) in self.badges.iter().zip(&step.standings) {
            let Badge { name, mark, fill, ink } = badge;
            let (name, mark, standing) = (escaped(name), escaped(mark), escaped(standing));
            html += &format!(
                r#"<div style="margin-top:4px"><b style="background-color:{fill};color:{ink};padding:1px 6px;border-radius:9px">{mark}</b> {name}: {standing}</div>"#
            );
        }
        let reasons: String =
            step.reasons.iter().map(|reason| format!("<li>{}</li>", escaped(reason))).collect();
        html + r#"<ul style="padding-left:18px;margin:8px 0">"# + &reasons + "</ul>"
    }
}
