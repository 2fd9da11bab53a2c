//! Typed text as lines of words, each of which knows where it stands.
//!
//! `#` begins a comment. Brackets and `=` are as good as a space. A comma is a word by itself,
//! and a word in double quotes is read as a JSON string. Other quotes hold their text as it is.

use std::collections::VecDeque;
use std::fmt::Display;

use crate::FormatError;
use crate::error::bounded;
use crate::words::{is_unprintable, quoted};

/// Python's other quotes, and those that word processors put in.
const SINGLE_QUOTES: &str = "'‘’‚";
const CURLY_QUOTES: &str = "“”„«»";

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub text: String,
    pub is_quoted: bool,
    line: usize,
    column: usize,
}

fn error_at(line: usize, column: usize, problem: impl Display) -> FormatError {
    FormatError::new(format!("line {line}, column {column}: {problem}"))
}

impl Word {
    pub fn error(&self, problem: impl Display) -> FormatError {
        error_at(self.line, self.column, problem)
    }

    pub fn expected(&self, wanted: &str) -> FormatError {
        self.error(format!("expected {wanted}, found {}", quoted(&self.text)))
    }

    /// Blames this word for a refusal.
    pub fn check<T>(&self, result: Result<T, impl Display>) -> Result<T, FormatError> {
        result.map_err(|problem| self.error(problem))
    }

    /// Whether it is this keyword, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn integer(&self, what: &str) -> Result<i64, FormatError> {
        self.text.parse().map_err(|_| self.expected(what))
    }
}

/// The words of a line that are still to be read.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    words: VecDeque<Word>,
    number: usize,
    /// The column after the last word.
    end: usize,
}

impl Line {
    pub fn peek(&self) -> Option<&Word> {
        self.words.front()
    }

    /// The next word, which must be there.
    pub fn expect(&mut self, wanted: &str) -> Result<Word, FormatError> {
        let missing = || error_at(self.number, self.end, format!("expected {wanted}"));
        self.words.pop_front().ok_or_else(missing)
    }

    /// The next word, if it passes a test.
    pub fn next_if(&mut self, test: impl FnOnce(&Word) -> bool) -> Option<Word> {
        self.peek().is_some_and(test).then(|| self.words.pop_front())?
    }

    pub fn skip_comma(&mut self) {
        self.next_if(|word| word.is(","));
    }

    pub fn finish(&self) -> Result<(), FormatError> {
        self.peek().map_or(Ok(()), |word| Err(word.expected("the end of the line")))
    }

    fn split(text: &str, number: usize) -> Result<Self, FormatError> {
        let is_gap = |character: char| character.is_whitespace() || "()=".contains(character);
        let mut line = Self { words: VecDeque::new(), number, end: 1 };
        let (mut rest, mut column) = (text, 1);
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let quotes = [SINGLE_QUOTES, CURLY_QUOTES].into_iter().find(|all| all.contains(first));
            let unclosed = || error_at(number, column, "the quoted text has no proper end");
            let (length, word) = match (first, quotes) {
                _ if is_gap(first) => (first.len_utf8(), None),
                (',', _) => (1, Some(",".to_owned())),
                ('"', _) => {
                    let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
                    let word = strings.next().and_then(Result::ok).ok_or_else(unclosed)?;
                    (strings.byte_offset(), Some(word))
                }
                (_, Some(quotes)) => {
                    let inside = &rest[first.len_utf8()..];
                    let mut ends = inside.match_indices(|character| quotes.contains(character));
                    let (end, quote) = ends.next().ok_or_else(unclosed)?;
                    (first.len_utf8() + end + quote.len(), Some(inside[..end].to_owned()))
                }
                _ => {
                    let ends = |character| is_gap(character) || ",#".contains(character);
                    let length = rest.find(ends).unwrap_or(rest.len());
                    if rest[..length].contains(|one| one == '"' || CURLY_QUOTES.contains(one)) {
                        return Err(error_at(number, column, "a quote ends here that never began"));
                    }
                    (length, Some(rest[..length].to_owned()))
                }
            };
            let after = column + rest[..length].chars().count();
            if let Some(text) = word {
                let is_quoted = first == '"' || quotes.is_some();
                line.words.push_back(Word { text, is_quoted, line: number, column });
                line.end = after;
            }
            (rest, column) = (&rest[length..], after);
        }
        Ok(line)
    }
}

impl Iterator for Line {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        self.words.pop_front()
    }
}

/// Any text as one word: in quotes, unless it reads the same without.
pub(crate) fn as_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "+-_".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) { text.to_owned() } else { in_quotes(text) }
}

pub(crate) fn in_quotes(text: &str) -> String {
    let escape = |character: char| match character {
        _ if is_unprintable(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}

/// The lines that hold a word.
pub(crate) fn lines(text: &str) -> Result<Vec<Line>, FormatError> {
    let rows = bounded(text)?.lines().flat_map(|row| row.split('\r'));
    let lines = rows.zip(1..).map(|(row, number)| Line::split(row, number));
    lines.filter(|line| !line.as_ref().is_ok_and(|line| line.words.is_empty())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(text: &str) -> Vec<(String, usize, usize)> {
        let words = lines(text).unwrap().into_iter().flatten();
        words.map(|word| (word.text, word.line, word.column)).collect()
    }

    #[test]
    fn words_know_their_line_and_column() {
        let expected = [("é", 1, 1), ("1", 1, 4), (",", 1, 5), ("a #\"", 3, 2)];
        let expected = expected.map(|(text, line, column)| (text.to_owned(), line, column));
        for newline in ["\n", "\r\n", "\r"] {
            let text = ["\u{feff}é (1,) # no", "", "\t\"a #\\\"\""].join(newline);
            assert_eq!(places(&text), expected);
        }
    }

    #[test]
    fn what_is_missing_is_blamed_on_the_end_of_the_line() {
        let mut line = lines("\nab  # c").unwrap().remove(0);
        line.next();
        assert_eq!(line.expect("x").unwrap_err().message, "line 2, column 3: expected x");
        assert!(lines("a \"b").unwrap_err().message.starts_with("line 1, column 3: "));
    }
}
