//! A whole picture: a drawing on its background, with a legend below.

use super::svg::{self, Anchor, FAINT_INK, GRID, INK, PAPER, Point, TILE};
use crate::words::clipped;

const PADDING: i32 = 12;
const TEXT_SIZE: i32 = 21;
const LINE_HEIGHT: i32 = 30;
/// A caption wraps at the drawing's width, or at this if the drawing is narrower.
const CAPTION_WIDTH: i32 = 620;
/// A picture wider than this many pixels is scaled down, unless its size was asked for.
const PAGE_WIDTH: f32 = 900.0;

pub struct Canvas {
    title: String,
    content: String,
    width: i32,
    height: i32,
    /// Pixels a tile, unless the caller asks for another size.
    usual_size: u32,
    /// More attributes for the document.
    attributes: String,
}

impl Canvas {
    pub fn new(title: impl Into<String>, Point(width, height): Point, usual_size: u32) -> Self {
        Self {
            title: title.into(),
            content: String::new(),
            width,
            height,
            usual_size,
            attributes: String::new(),
        }
    }

    /// A grid of squares with a label by each column and row. Returns the grid's top left too.
    pub fn grid(
        title: impl Into<String>,
        columns: &[String],
        rows: &[String],
        gap: i32,
    ) -> (Self, Point) {
        let widest = rows.iter().map(|label| svg::text_width(label, TEXT_SIZE)).max().unwrap_or(0);
        let origin = Point(widest + 8 + gap, LINE_HEIGHT + gap);
        let size = Point(columns.len() as i32 * TILE, rows.len() as i32 * TILE);
        let mut canvas = Self::new(title, origin + size + Point(gap, gap + 4), 64);
        let mut lines = String::new();
        for (x, label) in (0..).step_by(TILE as usize).zip(columns) {
            let at = Point(origin.0 + x + TILE / 2, LINE_HEIGHT / 2 - 3);
            canvas.draw(&svg::text(at, Anchor::Middle, TEXT_SIZE, FAINT_INK, label));
            lines += &format!("M{x} 0V{}", size.1);
        }
        for (y, label) in (0..).step_by(TILE as usize).zip(rows) {
            let at = Point(widest, origin.1 + y + TILE / 2);
            canvas.draw(&svg::text(at, Anchor::End, TEXT_SIZE, FAINT_INK, label));
            lines += &format!("M0 {y}H{}", size.0);
        }
        lines += &format!("M0 {1}H{0}V0", size.0, size.1);
        canvas.draw(&svg::placed(origin, svg::stroked(lines, GRID, 1.5)));
        (canvas, origin)
    }

    /// Tiles in rows, each above its lines of names.
    pub fn sheet(title: &str, columns: i32, tiles: &[(String, Vec<String>)]) -> Self {
        let lines = tiles.iter().map(|(_, names)| names.len()).max().unwrap_or(0) as i32;
        let cell = Point(TILE + 36, TILE + 18 + 19 * lines);
        let rows = (tiles.len() as i32 + columns - 1) / columns;
        let mut canvas = Self::new(title, Point(cell.0 * columns, cell.1 * rows), 90);
        for (index, (art, names)) in (0..).zip(tiles) {
            let at = Point(index % columns * cell.0 + 18, index / columns * cell.1 + 4);
            canvas.draw(&svg::placed(at, art));
            for (line, name) in (0..).zip(names) {
                let at = at + Point(TILE / 2, TILE + 14 + 19 * line);
                canvas.draw(&match line {
                    0 => svg::bold(at, 16, INK, name),
                    _ => svg::text(at, Anchor::Middle, 14, FAINT_INK, name),
                });
            }
        }
        canvas
    }

    /// Tells a widget's script where a square's top left corner is, so that it can hold a map in
    /// place while that grows.
    pub fn pin(&mut self, (x, y): (i64, i64), corner: Point) {
        self.attributes = format!(r#" data-pin="{x} {y} {}""#, corner + Point(PADDING, PADDING));
    }

    pub fn draw(&mut self, shapes: &str) {
        self.content += shapes;
    }

    /// Adds a legend line: a drawing of the given size, then a text.
    pub fn legend(&mut self, icon: &str, size: Point, label: &str) {
        let top = self.height + 6;
        let indent = if size.0 == 0 { 0 } else { size.0 + 10 };
        if !icon.is_empty() {
            self.draw(&svg::placed(Point(0, top), icon));
        }
        self.draw(&svg::text(
            Point(indent, top + size.1 / 2),
            Anchor::Start,
            TEXT_SIZE,
            INK,
            label,
        ));
        self.width = self.width.max(indent + svg::text_width(label, TEXT_SIZE));
        self.height = top + size.1;
    }

    /// Adds text below, wrapped between words.
    pub fn caption(&mut self, caption: &str) {
        let room = self.width.max(CAPTION_WIDTH);
        let mut lines: Vec<String> = Vec::new();
        for word in caption.split(' ') {
            match lines.last_mut() {
                Some(line) if svg::text_width(&format!("{line} {word}"), TEXT_SIZE) <= room => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().for_each(|line| self.legend("", Point(0, LINE_HEIGHT - 6), line));
    }

    /// The SVG document. `size` is pixels a tile.
    pub fn finish(&self, size: Option<u32>) -> String {
        size.map_or_else(
            || self.finish_within(PAGE_WIDTH),
            |size| self.document(size as f32 / TILE as f32),
        )
    }

    /// The SVG document at its usual size, or smaller if a side would be over `pixels`.
    pub fn finish_within(&self, pixels: f32) -> String {
        let longest = self.width.max(self.height) + 2 * PADDING;
        self.document((self.usual_size as f32 / TILE as f32).min(pixels / longest as f32))
    }

    fn document(&self, scale: f32) -> String {
        let (width, height) = (self.width + 2 * PADDING, self.height + 2 * PADDING);
        format!(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" "#,
                r#"role="img" style="max-width:100%;height:auto" font-family="Helvetica,Arial,sans-serif" "#,
                r#"fill="none" stroke-linejoin="round"{}><title>{}</title>"#,
                r#"<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>{}</svg>"#,
            ),
            width as f32 * scale,
            height as f32 * scale,
            self.attributes,
            svg::escaped(&clipped(&self.title, 200)),
            svg::placed(Point(PADDING, PADDING), &self.content),
            width = width,
            height = height,
            PAPER = PAPER,
        )
    }
}
