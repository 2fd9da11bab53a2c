//! What the errors of both games have in common.

/// Something that a game's rules refuse.
pub trait Refusal: std::error::Error {
    /// The stable name of the rule, if this is an illegal move.
    fn reason(&self) -> Option<&'static str>;
}

/// Text that cannot be read. The message says where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FormatError {
    pub message: String,
    /// The rule that was broken, if the text is sound but holds an illegal move.
    pub reason: Option<&'static str>,
}

impl Refusal for FormatError {
    fn reason(&self) -> Option<&'static str> {
        self.reason
    }
}

impl FormatError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), reason: None }
    }

    /// An error at a byte offset of `text`, given as a line and a column.
    pub(crate) fn at(text: &str, offset: usize, problem: impl std::fmt::Display) -> Self {
        let before = text.char_indices().take_while(|&(index, _)| index < offset);
        let (line, column) =
            before.fold((1, 1), |(line, column), (_, character)| match character {
                '\n' => (line + 1, 1),
                _ => (line, column + 1),
            });
        Self::new(format!("line {line}, column {column}: {problem}"))
    }
}

/// The most text that a reader takes, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// The deepest nesting that a reader takes.
pub(crate) const MAX_DEPTH: usize = 16;

/// The text of a file in UTF-8, or in UTF-16 with its byte-order mark.
///
/// # Errors
/// If it is too long or in another encoding.
pub fn decode(bytes: &[u8]) -> Result<String, FormatError> {
    check_size(bytes.len())?;
    decode_any_size(bytes)
}

/// As [`decode`], for a reader that has a limit of its own.
pub(crate) fn decode_any_size(bytes: &[u8]) -> Result<String, FormatError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|one| one == '\0' || is_malformed && one == char::REPLACEMENT_CHARACTER) {
        Some(offset) => Err(FormatError::at(
            &text,
            offset,
            "this is not UTF-8: save the file with the UTF-8 encoding",
        )),
        None => Ok(text.into_owned()),
    }
}

/// Refuses text that is too long, and drops a byte-order mark.
pub(crate) fn bounded(text: &str) -> Result<&str, FormatError> {
    check_size(text.len())?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
}

/// # Errors
/// If `bytes` is more than a reader takes.
pub fn check_size(bytes: usize) -> Result<(), FormatError> {
    if bytes > MAX_TEXT_BYTES {
        return Err(FormatError::new("the text is too large: the limit is 1 MiB"));
    }
    Ok(())
}
