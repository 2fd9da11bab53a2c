//! The few SVG shapes that the pictures are made of. A tile is 100 units wide.

use std::fmt::{self, Display};
use std::ops::Add;

use crate::words::is_xml_char;

pub const TILE: i32 = 100;
pub const INK: &str = "#2b2622";
pub const FAINT_INK: &str = "#665d52";
pub const PAPER: &str = "#faf6ec";
pub const GRID: &str = "#ddd4c0";
/// Marks what a picture explains. No player or terrain has this colour.
pub const ACCENT: &str = "#5b21d6";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub const CENTER: Self = Self(TILE / 2, TILE / 2);

    /// Turned clockwise round the middle of a tile.
    pub fn turned(self, quarter_turns: usize) -> Self {
        (0..quarter_turns % 4).fold(self, |Self(x, y), _| Self(TILE - y, x))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

/// A user's text, safe as the content of an SVG or HTML element.
pub fn escaped(text: &str) -> String {
    let printable = |c: char| if is_xml_char(c) && !c.is_control() { c } else { '\u{fffd}' };
    quick_xml::escape::escape(text.chars().map(printable).collect::<String>()).into_owned()
}

pub fn placed(at: Point, content: impl Display) -> String {
    format!(r#"<g transform="translate({at})">{content}</g>"#)
}

pub fn scaled(at: Point, factor: f32, content: impl Display) -> String {
    format!(r#"<g transform="translate({at}) scale({factor})">{content}</g>"#)
}

pub fn filled(path: impl Display, fill: &str) -> String {
    format!(r#"<path d="{path}" fill="{fill}"/>"#)
}

pub fn tinted(path: impl Display, opacity: f32) -> String {
    format!(r#"<path d="{path}" fill="{ACCENT}" fill-opacity="{opacity}"/>"#)
}

pub fn outlined(path: impl Display, fill: &str, stroke: &str, width: f32) -> String {
    format!(r#"<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#)
}

pub fn stroked(path: impl Display, stroke: &str, width: f32) -> String {
    format!(r#"<path d="{path}" stroke="{stroke}" stroke-width="{width}"/>"#)
}

pub fn dashed(path: impl Display, stroke: &str, width: f32, dashes: &str) -> String {
    format!(
        r#"<path d="{path}" stroke="{stroke}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#
    )
}

/// A line with a border along both sides.
pub fn cased(path: impl Display, color: &str, border: &str, width: f32) -> String {
    stroked(&path, border, width + 4.0) + &stroked(&path, color, width)
}

pub fn disc(Point(x, y): Point, radius: i32, fill: &str, stroke: &str) -> String {
    format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>"#
    )
}

/// The path of a tile's square, `inset` in from its edge.
pub fn square(inset: i32) -> String {
    format!("M{inset} {inset}H{0}V{0}H{inset}Z", TILE - inset)
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Text whose middle height is at the point.
pub fn text(Point(x, y): Point, anchor: Anchor, size: i32, fill: &str, content: &str) -> String {
    let anchor = ["start", "middle", "end"][anchor as usize];
    let (y, content) = (y + (size * 36 + 50) / 100, escaped(content));
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{fill}">{content}</text>"#
    )
}

pub fn bold(at: Point, size: i32, fill: &str, content: &str) -> String {
    format!(r#"<g font-weight="bold">{}</g>"#, text(at, Anchor::Middle, size, fill, content))
}

/// About how wide text is; generous, since the reader's font is unknown.
pub fn text_width(content: &str, size: i32) -> i32 {
    let tenths = |c: char| match c {
        ' ' | '\u{a0}' | ',' | '.' | ':' | 'i' | 'l' | '(' | ')' => 4,
        'm' | 'w' | 'A'..='Z' | '@' => 9,
        '!'..='~' => 6,
        _ => 11,
    };
    content.chars().map(tenths).sum::<i32>() * size / 10
}

/// A short text on a rounded label in the accent colour.
pub fn pill(at: Point, size: i32, content: &str) -> String {
    let (width, height) = (text_width(content, size) * 11 / 10 + size, size * 3 / 2);
    let (x, y, radius) = (at.0 - width / 2, at.1 - height / 2, height / 2);
    format!(
        r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{ACCENT}" stroke="#fff" stroke-width="1.5"/>{}"##,
        bold(at, size, "#fff", content)
    )
}
