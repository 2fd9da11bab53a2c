//! The JSON that both games' saved files share.
//!
//! Keys are read in any letter case. An unknown or repeated key is an error, since skipping one
//! could load another game than the one that was meant.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{MAX_DEPTH, bounded};
use crate::words::{clipped, joined, quoted};
use crate::{FormatError, Refusal};

const VERSION: i64 = 1;

pub(crate) fn string(text: &str) -> String {
    Value::from(text).to_string()
}

/// A list with one item a line.
pub(crate) fn list(items: impl Iterator<Item = String>) -> String {
    match joined(items, ",\n    ") {
        items if items.is_empty() => "[]".to_owned(),
        items => format!("[\n    {items}\n  ]"),
    }
}

/// A whole file, from keys and values that are JSON already.
pub(crate) fn write(format: &str, fields: &[(&str, String)]) -> String {
    let header = [("format", string(format)), ("version", VERSION.to_string())];
    let lines = header.iter().chain(fields).map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}\n", joined(lines, ",\n"))
}

pub(crate) fn read(text: &str) -> Result<Value, FormatError> {
    let mut parser = serde_json::Deserializer::from_str(bounded(text)?);
    let parsed = Nested(0).deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    parsed.map_err(|error| {
        FormatError::new(if error.is_eof() {
            let (line, column) = (error.line(), error.column());
            format!("the saved game is cut off: it ends early, at line {line} column {column}")
        } else {
            format!("the saved game cannot be read as JSON: {error}")
        })
    })
}

/// The format that a saved game names, in lower case.
///
/// # Errors
/// If the text is not a saved game.
pub fn format_of(text: &str) -> Result<String, FormatError> {
    Field::top(&read(text)?).format()
}

/// Builds a value at some depth, with its keys in lower case.
#[derive(Clone, Copy)]
struct Nested(usize);

impl Nested {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.0 == MAX_DEPTH {
            return Err(E::custom(format!(
                "it is nested too deep (the depth limit is {MAX_DEPTH})"
            )));
        }
        Ok(Self(self.0 + 1))
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = access.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (inner, mut fields) = (self.deeper()?, Map::new());
        while let Some(key) = access.next_key::<String>()? {
            if fields.insert(key.to_lowercase(), access.next_value_seed(inner)?).is_some() {
                return Err(de::Error::custom(format!("the key {} is repeated", quoted(&key))));
            }
        }
        Ok(fields.into())
    }
}

/// A value of a saved game that knows where it is, for error messages.
pub(crate) struct Field<'a> {
    value: &'a Value,
    place: String,
}

impl<'a> Field<'a> {
    fn top(value: &'a Value) -> Self {
        Self { value, place: "saved game".to_owned() }
    }

    fn format(&self) -> Result<String, FormatError> {
        Ok(self.get("format")?.text()?.to_lowercase())
    }

    /// The top of a document that has this format, a known version and only these other keys.
    pub fn root(value: &'a Value, format: &str, keys: &[&str]) -> Result<Self, FormatError> {
        let root = Self::top(value);
        let found = root.format()?;
        if found != format {
            return Err(root.error(format!("the format is {}, not {format:?}", quoted(&found))));
        }
        match root.get("version")?.integer()? {
            VERSION => root.object(&[&["format", "version"], keys].concat()),
            newer if newer > VERSION => Err(root.error(format!(
                "version {newer} is newer than this release reads (version {VERSION}); upgrade tilerules"
            ))),
            other => Err(root.error(format!("there is no version {other}"))),
        }
    }

    pub fn error(&self, problem: impl Display) -> FormatError {
        FormatError::new(format!("{}: {problem}", self.place))
    }

    fn expected(&self, wanted: &str) -> FormatError {
        self.error(format!("expected {wanted}, found {}", clipped(&self.value.to_string(), 60)))
    }

    /// Blames this field for what the rules refused.
    pub fn check<T>(&self, result: Result<T, impl Refusal>) -> Result<T, FormatError> {
        result.map_err(|refusal| FormatError { reason: refusal.reason(), ..self.error(refusal) })
    }

    fn fields(&self) -> Result<&'a Map<String, Value>, FormatError> {
        self.value.as_object().ok_or_else(|| self.expected("an object"))
    }

    /// This field, if it is an object with no other keys than these.
    pub fn object(self, keys: &[&str]) -> Result<Self, FormatError> {
        match self.fields()?.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => Err(self.error(format!(
                "unknown key {}; expected {}",
                quoted(key),
                keys.join(", ")
            ))),
            None => Ok(self),
        }
    }

    pub fn optional(&self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|value| !value.is_null())?;
        Some(Self { value, place: format!("{}, \"{key}\"", self.place) })
    }

    pub fn get(&self, key: &str) -> Result<Self, FormatError> {
        self.fields()?;
        self.optional(key).ok_or_else(|| self.error(format!("\"{key}\" is missing")))
    }

    pub fn integer(&self) -> Result<i64, FormatError> {
        self.value.as_i64().ok_or_else(|| self.expected("a whole number"))
    }

    pub fn text(&self) -> Result<&'a str, FormatError> {
        self.value.as_str().ok_or_else(|| self.expected("text"))
    }

    /// The items of the list under `key`, each called `noun` and its number from 1.
    pub fn items(&self, key: &str, noun: &str) -> Result<impl Iterator<Item = Self>, FormatError> {
        let list = self.get(key)?;
        let items = list.value.as_array().ok_or_else(|| list.expected("a list"))?;
        let numbered = items.iter().zip(1..);
        Ok(numbered.map(move |(value, number)| Self {
            value,
            place: format!("{}, {noun} {number}", self.place),
        }))
    }

    pub fn moves(&self) -> Result<impl Iterator<Item = Self>, FormatError> {
        self.items("moves", "move")
    }
}
