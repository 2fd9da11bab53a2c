//! The rows of tiles in a map's notation, and which square each word stands for.

use std::collections::BTreeMap;

use crate::FormatError;
use crate::carcassonne::Square;
use crate::text::{Line, Word};
use crate::words::{Number, counted};

const EMPTY: &str = ".";

/// A map is written as one rectangle unless that would have this many squares for each tile.
const MAX_SQUARES_A_TILE: u128 = 100;

struct Row {
    first: Word,
    y: Option<i64>,
    cells: Vec<Word>,
}

/// Rows from north to south, under an optional line of columns.
#[derive(Default)]
pub(super) struct Block {
    header: Option<Word>,
    columns: Vec<i64>,
    rows: Vec<Row>,
}

impl Block {
    /// Reads the line after `x:`.
    pub fn with_header(header: Word, line: Line) -> Result<Self, FormatError> {
        let mut columns: Vec<i64> = Vec::new();
        for word in line.filter(|word| !word.is(",")) {
            let x = word.integer("a column's x")?;
            let next = columns.last().map_or(x, |last| last.saturating_add(1));
            if x != next {
                return Err(word
                    .expected(&format!("{}, because x grows by 1 in each column", Number(next))));
            }
            columns.push(x);
        }
        Ok(Self { header: Some(header), columns, rows: Vec::new() })
    }

    pub fn add_row(&mut self, first: Word, line: Line) -> Result<(), FormatError> {
        let label = first.text.strip_suffix(':').filter(|_| !first.is_quoted);
        let y = label.map(|y| y.parse().map_err(|_| first.expected("a row's y, as in \"3:\"")));
        let y = y.transpose()?;
        let cells = y.is_none().then(|| first.clone()).into_iter().chain(line);
        let cells: Vec<Word> = cells.filter(|word| !word.is(",")).collect();
        self.rows.push(Row { first, y, cells });
        Ok(())
    }

    /// Each word that names a tile, with its square.
    pub fn tiles(self, is_tile: impl Fn(&str) -> bool) -> Result<Vec<(Square, Word)>, FormatError> {
        let width = self.rows.first().map_or(0, |row| row.cells.len());
        if let Some(Row { first, y, cells }) = self.rows.iter().find(|row| row.cells.len() != width)
        {
            if y.is_none() && !first.is(EMPTY) && !is_tile(&first.text) {
                return Err(
                    first.expected("a row of tiles, or a line such as meeple red (0, 0) top")
                );
            }
            let squares = counted(cells.len(), "square");
            return Err(first.error(format!("this row has {squares}, but the first has {width}: write {EMPTY} for an empty square")));
        }
        if let Some(header) = self.header.filter(|_| ![1, width].contains(&self.columns.len())) {
            let (columns, squares) = (self.columns.len(), counted(width, "square"));
            return Err(header.error(format!(
                "there are {columns} columns here, but the rows below have {squares}"
            )));
        }
        let labelled =
            (0..).zip(&self.rows).find_map(|(above, row)| Some(row.y?.saturating_add(above)));
        let mut next_y = labelled.unwrap_or(self.rows.len() as i64 - 1);
        let (west, mut tiles) = (self.columns.first().copied().unwrap_or(0), Vec::new());
        for Row { first, y, cells } in self.rows {
            let y = y.unwrap_or(next_y);
            if y > next_y {
                return Err(first
                    .error("y grows north, so each row must have a smaller y than the row above"));
            }
            let filled = (0..).zip(cells).filter(|(_, word)| !word.is(EMPTY));
            tiles.extend(
                filled.map(|(east, word)| (Square::new(west.saturating_add(east), y), word)),
            );
            next_y = y.saturating_sub(1);
        }
        Ok(tiles)
    }
}

/// The lines for some named squares: one block, or for a sparse map one for each run of tiles.
pub(super) fn write(mut tiles: Vec<(Square, String)>) -> String {
    tiles.sort_unstable_by_key(|(square, _)| (std::cmp::Reverse(square.y), square.x));
    let (xs, ys) = extent(&tiles);
    let area = (u128::from(xs.0.abs_diff(xs.1)) + 1) * (u128::from(ys.0.abs_diff(ys.1)) + 1);
    if area <= MAX_SQUARES_A_TILE * tiles.len() as u128 {
        return write_block(&tiles);
    }
    tiles.chunk_by(|(a, _), (b, _)| a.y == b.y && a.x + 1 == b.x).map(write_block).collect()
}

/// The lowest and highest x, and the same of y.
fn extent(tiles: &[(Square, String)]) -> ((i64, i64), (i64, i64)) {
    let range = |axis: fn(&Square) -> i64| {
        let numbers = tiles.iter().map(|(square, _)| axis(square));
        (numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0))
    };
    (range(|square| square.x), range(|square| square.y))
}

fn write_block(tiles: &[(Square, String)]) -> String {
    let ((west, east), (south, north)) = extent(tiles);
    let names: BTreeMap<Square, &str> = tiles.iter().map(|(at, name)| (*at, &**name)).collect();
    let mut rows =
        vec![("x:".to_owned(), (west..=east).map(|x| x.to_string()).collect::<Vec<_>>())];
    for y in (south..=north).rev() {
        let cell = |x| names.get(&Square::new(x, y)).copied().unwrap_or(EMPTY).to_owned();
        rows.push((format!("{y}:"), (west..=east).map(cell).collect()));
    }
    let margin = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let width = rows.iter().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
    let line = |(label, cells): &(String, Vec<String>)| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:width$}")).collect();
        format!("{label:>margin$}{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
