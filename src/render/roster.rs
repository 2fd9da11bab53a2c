//! How players look. Each has a colour and a mark, so that colour is never the only clue.

use std::collections::HashSet;

use super::svg::{self, INK, Point, escaped};
use crate::words::{clipped, is_unprintable};

/// Names, fills and the ink that reads on them. The first five are from Okabe and Ito's palette
/// for colour-blind readers, and go to numbered players.
const PALETTE: [(&str, &str, &str); 11] = [
    ("blue", "#0072b2", "#fff"),
    ("red", "#d03a12", "#fff"),
    ("yellow", "#f0e442", INK),
    ("black", "#26221f", "#fff"),
    ("hotpink", "#f78ac0", INK),
    ("green", "#2fbf8f", INK),
    ("orange", "#f5a623", INK),
    ("purple", "#8e3a9d", "#fff"),
    ("sienna", "#8a5230", "#fff"),
    ("darkgreen", "#11563a", "#fff"),
    ("white", "#ffffff", INK),
];

#[derive(Clone, Debug)]
pub(super) struct Badge {
    /// Short enough for a legend.
    pub name: String,
    pub mark: String,
    pub fill: &'static str,
    pub ink: &'static str,
}

impl Badge {
    pub fn mark_at(&self, at: Point, size: i32) -> String {
        let size = if self.mark.chars().count() > 1 { size * 3 / 4 } else { size };
        svg::bold(at, size, self.ink, &self.mark)
    }
}

/// A player's mark in its colour, then the text, as HTML.
pub(super) fn badged(badge: &Badge, text: &str) -> String {
    let (Badge { fill, ink, .. }, mark, text) = (badge, escaped(&badge.mark), escaped(text));
    format!(
        r#"<b style="background-color:{fill};color:{ink};padding:1px 6px;border-radius:9px">{mark}</b> {text}"#
    )
}

/// The badges of some players, in the order given.
#[derive(Clone, Debug, Default)]
pub struct Roster(Vec<Badge>);

impl Roster {
    /// A player named for a colour gets it, and one named by a small number keeps its colour
    /// from picture to picture. The mark is the initial, or a number if two initials are alike.
    pub fn new<S: AsRef<str>>(names: &[S]) -> Self {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let own_color = |name: &&str| {
            let by_name = PALETTE.iter().position(|entry| entry.0.eq_ignore_ascii_case(name));
            by_name.or_else(|| name.parse().ok().filter(|&number| number < PALETTE.len()))
        };
        let mut owned = HashSet::new();
        let colors: Vec<_> =
            names.iter().map(|name| own_color(name).filter(|&color| owned.insert(color))).collect();
        let mut spare = (0..PALETTE.len())
            .filter(|color| !owned.contains(color))
            .chain((0..PALETTE.len()).cycle());
        let initial = |name: &&str| {
            name.chars().find(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase())
        };
        let initials_differ =
            names.iter().filter_map(initial).collect::<HashSet<_>>().len() == names.len();
        let badges = names.iter().zip(colors).zip(1..).map(|((name, color), number)| {
            let (_, fill, ink) = PALETTE[color.or_else(|| spare.next()).unwrap_or(0)];
            let mark = initial(name)
                .filter(|_| initials_differ)
                .map_or_else(|| number.to_string(), String::from);
            let name = if name.parse::<i64>().is_ok() {
                format!("player {name}")
            } else {
                clipped(name, 32)
            };
            Badge { name: name.replace(is_unprintable, "\u{fffd}"), mark, fill, ink }
        });
        Self(badges.collect())
    }

    /// Players 0, 1 and so on.
    pub fn numbered(players: usize) -> Self {
        Self::new(&(0..players).map(|player| player.to_string()).collect::<Vec<_>>())
    }

    /// Each player's mark and name, as HTML.
    pub fn labels(&self) -> Vec<String> {
        self.0.iter().map(|badge| badged(badge, &badge.name)).collect()
    }

    pub(super) fn badges(&self) -> &[Badge] {
        &self.0
    }

    pub(super) fn badge(&self, player: usize) -> &Badge {
        &self.0[player]
    }
}
