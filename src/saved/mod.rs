//! The JSON that both games' saved files share.
//!
//! Keys are read in any letter case, and an unknown one is an error.

mod folding;
mod layout;

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::error::bounded;
use crate::words::{clipped, quoted};
use crate::{FormatError, Refusal};

const NEWEST_VERSION: i64 = 3;

/// What [`format_of`] calls a save of that program.
const JCLOISTERZONE: &str = "jcloisterzone";

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: String,
    version: i64,
}

pub(crate) fn write(format: &str, version: i64, body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct File<'a, Body> {
        #[serde(flatten)]
        header: Header,
        #[serde(flatten)]
        body: &'a Body,
    }
    let file = File { header: Header { format: format.to_owned(), version }, body };
    let mut out = serde_json::Serializer::with_formatter(Vec::new(), layout::ItemALine::default());
    file.serialize(&mut out).expect("a saved game is plain data");
    String::from_utf8(out.into_inner()).expect("JSON is UTF-8")
}

/// The body of a saved game that has this format and a known version.
pub(crate) fn read<Body: DeserializeOwned>(text: &str, format: &str) -> Result<Body, FormatError> {
    let mut document = parse(text)?;
    let (found, top) = (format_in(&document)?, Place::top());
    if found == JCLOISTERZONE {
        return Err(top.error("it is JCloisterZone's: open it with carcassonne.Game.from_jcz"));
    } else if found != format {
        return Err(top.error(format!("the format is {}, not {format:?}", quoted(&found))));
    }
    match top.read::<Header>(&document)?.version {
        1..=NEWEST_VERSION => {}
        ..1 => return Err(top.error("there is no version below 1")),
        newer => {
            return Err(top.error(format!(
                "version {newer} is newer than this release reads (version {NEWEST_VERSION}); upgrade tilerules"
            )));
        }
    }
    if let Some(fields) = document.as_object_mut() {
        fields.retain(|key, _| key != "format" && key != "version");
    }
    top.read(&document)
}

fn parse(text: &str) -> Result<Value, FormatError> {
    folding::parse(bounded(text)?).map_err(unreadable)
}

pub(crate) fn unreadable(error: serde_json::Error) -> FormatError {
    FormatError::new(if error.is_eof() {
        let (line, column) = (error.line(), error.column());
        format!("the saved game is cut off: it ends early, at line {line} column {column}")
    } else {
        format!("the saved game cannot be read as JSON: {error}")
    })
}

fn format_in(document: &Value) -> Result<String, FormatError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Named {
        format: String,
    }
    if document.get("appversion").is_some() {
        return Ok(JCLOISTERZONE.to_owned());
    }
    Ok(Place::top().read::<Named>(document)?.format.to_lowercase())
}

/// The format that a saved game names, in lower case.
///
/// # Errors
/// If the text is not a saved game.
pub fn format_of(text: &str) -> Result<String, FormatError> {
    format_in(&parse(text)?)
}

/// Where in a saved game something is, for error messages.
#[derive(Clone)]
pub(crate) struct Place(String);

impl Place {
    pub fn top() -> Self {
        Self("saved game".to_owned())
    }

    pub fn key(&self, key: &str) -> Self {
        Self(format!("{}, {}", self.0, quoted(key)))
    }

    /// An item of the list under `key`, counted from 0.
    pub fn item(&self, key: &str, index: usize) -> Self {
        let noun = match key {
            "moves" => "move".to_owned(),
            "players" => "player".to_owned(),
            "pile" => "pile tile".to_owned(),
            "replay" => "replay message".to_owned(),
            _ => format!("{}, item", quoted(key)),
        };
        Self(format!("{}, {noun} {}", self.0, index + 1))
    }

    /// Reads each item of the list under `key`.
    pub fn each<T, Read>(
        &self,
        key: &str,
        items: &[T],
        mut read: impl FnMut(&T, &Self) -> Result<Read, FormatError>,
    ) -> Result<Vec<Read>, FormatError> {
        items.iter().enumerate().map(|(index, item)| read(item, &self.item(key, index))).collect()
    }

    pub fn error(&self, problem: impl Display) -> FormatError {
        FormatError::new(format!("{}: {problem}", self.0))
    }

    /// The value of a key that cannot be left out here.
    pub fn required<T>(&self, value: Option<T>, key: &str) -> Result<T, FormatError> {
        value.ok_or_else(|| self.error(format!("\"{key}\" is missing")))
    }

    /// Blames this place for what the rules refused.
    pub fn check<T>(&self, result: Result<T, impl Refusal>) -> Result<T, FormatError> {
        result.map_err(|refusal| FormatError { reason: refusal.reason(), ..self.error(refusal) })
    }

    /// The value that stands here, as a Rust type.
    pub fn read<T: DeserializeOwned>(&self, value: &Value) -> Result<T, FormatError> {
        serde_path_to_error::deserialize(value).map_err(|error| {
            let (mut place, mut path) = (self.clone(), error.path().iter().peekable());
            while let Some(Segment::Map { key }) = path.next() {
                place = match path.next_if(|next| matches!(next, Segment::Seq { .. })) {
                    Some(&Segment::Seq { index }) => place.item(key, index),
                    _ => place.key(key),
                };
            }
            place.error(in_plain_words(&error.inner().to_string()))
        })
    }
}

/// Serde's message, without Rust's terms and with a user's text cut short.
fn in_plain_words(message: &str) -> String {
    if let Some(key) = message.strip_prefix("missing field ") {
        return format!("{} is missing", key.replace('`', "\""));
    }
    let Some((fault, wanted)) = message.rsplit_once(", expected ") else {
        return clipped(message, 200);
    };
    if let Some(key) = fault.strip_prefix("unknown field ") {
        let known = wanted.trim_start_matches("one of ").replace('`', "");
        return format!("unknown key {}; expected {known}", quoted(key.trim_matches('`')));
    }
    let wanted = match wanted {
        "i64" => "a whole number",
        "usize" => "a whole number from 0",
        "f64" => "a number",
        "a string" => "text",
        "a sequence" => "a list",
        "a map" => "an object",
        "a boolean" => "true or false",
        other => other,
    };
    let found = fault.split_once(": ").map_or(fault, |(_, found)| found).replace('`', "");
    let found = match found.as_str() {
        "sequence" => "a list",
        "map" => "an object",
        other => other,
    };
    format!("expected {wanted}, found {}", clipped(found, 60))
}

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields, expecting = "an object")]
    struct Body {
        moves: Vec<Vec<i64>>,
        pile: Vec<String>,
    }

    const TEXT: &str = "{\n  \"format\": \"f\",\n  \"version\": 1,\n  \"moves\": [\n    [1, 2],\n    []\n  ],\n  \"pile\": []\n}\n";

    #[test]
    fn each_item_of_a_list_gets_a_line() {
        let body = Body { moves: vec![vec![1, 2], vec![]], pile: vec![] };
        assert_eq!(write("f", 1, &body), TEXT);
        assert_eq!(read(&TEXT.to_uppercase(), "f"), Ok(body));
    }

    #[test]
    fn faults_are_told_in_plain_words() {
        for (old, new, message) in [
            ("2]", "2.5]", "move 1: expected a whole number, found floating point 2.5"),
            ("\"pile\": []", "\"pile\": {}", "\"pile\": expected a list, found an object"),
            (",\n  \"pile\": []", "", "saved game: \"pile\" is missing"),
            ("pile", "pole", "unknown key \"pole\"; expected moves or pile"),
        ] {
            let error = read::<Body>(&TEXT.replace(old, new), "f").unwrap_err().message;
            assert!(error.ends_with(message), "{error}");
        }
    }
}
