//! The pieces of HTML that replays and widgets share.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::roster::{Badge, badged};
use super::svg::escaped;

/// One of our pictures as an image, which viewers keep where they strip SVG.
pub fn image(svg: &str) -> String {
    let title = svg.split_once("<title>").and_then(|(_, rest)| rest.split_once('<'));
    format!(
        r#"<img alt="{}" style="max-width:100%" src="data:image/svg+xml;base64,{}">"#,
        title.map_or(String::new(), |(title, _)| title.replace('"', "&quot;")),
        STANDARD.encode(svg)
    )
}

/// Shapes that a widget can click or tab to. `action` is what Python is then told.
pub(super) fn target(action: &str, label: &str, shapes: &str) -> String {
    let (action, label) = (escaped(action), escaped(label));
    format!(
        r#"<g data-action="{action}" role="button" tabindex="0" aria-label="{label}"><title>{label}</title>{shapes}</g>"#
    )
}

/// What is said beside the board after one turn.
pub(super) struct Step {
    /// Whose turn it is, or the result.
    pub status: String,
    pub headline: String,
    pub reasons: Vec<String>,
    /// A line for each player.
    pub standings: Vec<String>,
    /// Each player's points, in a game that has them.
    pub scores: Vec<u32>,
}

impl Step {
    pub fn standings(&self, badges: &[Badge]) -> String {
        let line = |(badge, standing): (&Badge, &String)| {
            let text = badged(badge, &format!("{}: {standing}", badge.name));
            format!(r#"<div style="margin-bottom:3px">{text}</div>"#)
        };
        badges.iter().zip(&self.standings).map(line).collect()
    }

    /// The status, and then the standings.
    pub fn summary(&self, badges: &[Badge]) -> String {
        let status = escaped(&self.status);
        format!(r#"<div style="margin-bottom:4px"><b>{status}</b></div>{}"#, self.standings(badges))
    }

    pub fn story(&self) -> String {
        let item = |reason: &String| ["<li>", &escaped(reason), "</li>"].concat();
        format!(
            r#"<div><b>{}</b></div><ul style="padding-left:18px;margin:4px 0 8px">{}</ul>"#,
            escaped(&self.headline),
            self.reasons.iter().map(item).collect::<String>()
        )
    }
}

/// What a widget shows of a game: the board, the status as text, and the standings and the latest
/// turns as HTML.
pub type Panel = (String, String, String, String);

/// `turns` are the latest, and the last of them is now.
pub(super) fn panel(board: String, turns: &[Step], badges: &[Badge]) -> Panel {
    let now = turns.last().expect("a game has at least its start");
    (board, now.status.clone(), now.standings(badges), turns.iter().map(Step::story).collect())
}
