//! Reading plain arguments, with errors that name them.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};

use super::errors::{rules_error, wrong_type};
use crate::words::{Number, counted, quoted};
use crate::{FormatError, Random, check_size, decode};

pub type Any<'py> = Bound<'py, PyAny>;

/// The most items in a list argument, so that an endless iterator is refused too.
pub const MAX_ITEMS: usize = 100_000;

/// Lets functions take a type as an argument, by a reader with its own messages.
macro_rules! argument {
    ($type:ty, |$value:ident| $read:expr) => {
        impl pyo3::FromPyObject<'_, '_> for $type {
            type Error = pyo3::PyErr;

            #[inline]
            fn extract(value: pyo3::Borrowed<'_, '_, pyo3::PyAny>) -> pyo3::PyResult<Self> {
                let $value: &pyo3::Bound<'_, pyo3::PyAny> = &value;
                $read
            }
        }
    };
}
pub(super) use argument;

/// Declares a type for each argument that is a plain value with a name or a range of its own.
macro_rules! plain_arguments {
    ($($(#[$doc:meta])* $name:ident($type:ty) = |$value:ident| $read:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name(pub $type);
        $crate::bindings::args::argument!($name, |$value| Ok(Self($read)));
    )*};
}
pub(super) use plain_arguments;

plain_arguments! {
    X(i64) = |value| int(value, "x")?;
    Y(i64) = |value| int(value, "y")?;
    Seed(u64) = |value| seed(value)?;
    /// Which game of a seed.
    Index(u64) = |value| unsigned(value, "index")?;
    /// Pixels a tile.
    Size(u32) = |value| int_within(value, "size", 4, 2000)? as u32;
    /// A text to parse, given as a str or as the bytes of a file.
    Document(String) = |value| document(value)?;
}

/// An int, or anything that stands for one, such as numpy's.
pub fn index<'py>(value: &Any<'py>, what: &str) -> PyResult<Any<'py>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    let converted = value.py().import("operator")?.call_method1("index", (value,));
    converted.map_err(|error| as_wrong_type(error, what, "an int", value))
}

fn as_wrong_type(error: PyErr, what: &str, wanted: &str, value: &Any<'_>) -> PyErr {
    if error.is_instance_of::<PyTypeError>(value.py()) {
        wrong_type(what, wanted, value)
    } else {
        error
    }
}

/// An int. One beyond 64 bits becomes the nearest end, which is as far out of range as it was.
#[inline]
pub fn int(value: &Any<'_>, what: &str) -> PyResult<i64> {
    value.extract().or_else(|error: PyErr| {
        if !error.is_instance_of::<PyOverflowError>(value.py()) {
            return Err(as_wrong_type(error, what, "an int", value));
        }
        Ok(if index(value, what)?.lt(0)? { i64::MIN } else { i64::MAX })
    })
}

pub fn int_within(value: &Any<'_>, what: &str, low: i64, high: i64) -> PyResult<i64> {
    match int(value, what)? {
        number if (low..=high).contains(&number) => Ok(number),
        number => {
            Err(rules_error(format!("{what} must be from {low} to {high}, not {}", Number(number))))
        }
    }
}

pub fn unsigned(value: &Any<'_>, what: &str) -> PyResult<u64> {
    index(value, what)?
        .extract()
        .map_err(|_| rules_error(format!("{what} must be from 0 to 2**64-1")))
}

#[inline]
pub fn flag(value: &Any<'_>, what: &str) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(what, "True or False", value))
}

/// Readers for `from_py_with`, for the arguments that have a default.
macro_rules! readers {
    ($($name:ident $(as $spelled:literal)?: $read:ident -> $type:ty),* $(,)?) => {$(
        #[inline]
        pub fn $name(value: &Any<'_>) -> PyResult<$type> {
            $read(value, [$($spelled,)? stringify!($name)][0])
        }
    )*};
}

readers! {
    players: int -> i64,
    rotation: int -> i64,
    farmer_edition: int -> i64,
    small_city_points: int -> i64,
    seed: unsigned -> u64,
    start: unsigned -> u64,
    confirm: flag -> bool,
    try_only as "tryOnly": flag -> bool,
    has_dragon: flag -> bool,
    spots: flag -> bool,
    counts: flag -> bool,
    ports: flag -> bool,
    course: flag -> bool,
    farmers: flag -> bool,
    river_clearance: flag -> bool,
    anticlockwise: flag -> bool,
    recall: flag -> bool,
    second_turn: flag -> bool,
    as_if_over as "final": flag -> bool,
    current_player: int -> i64,
    show_placements as "placements": flag -> bool,
}

pub fn pixels(size: Option<Size>) -> Option<u32> {
    size.map(|size| size.0)
}

/// The random choices of a new game: those of its seed, or fresh ones.
pub fn random(py: Python<'_>, seed: Option<Seed>) -> PyResult<Random> {
    let fresh = || py.import("secrets")?.call_method1("randbits", (64,))?.extract();
    Ok(Random::new(seed.map_or_else(fresh, |seed| Ok(seed.0))?, 0))
}

#[inline]
pub fn text<'a>(value: &'a Any<'_>, what: &str) -> PyResult<&'a str> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(what, "a str", value))?;
    string
        .to_str()
        .map_err(|_| rules_error(format!("{what} is not valid Unicode: it has a lone surrogate")))
}

pub fn document(value: &Any<'_>) -> PyResult<String> {
    let text = if let Ok(bytes) = value.cast::<PyBytes>() {
        decode(bytes.as_bytes())?
    } else if let Ok(bytes) = value.cast::<PyByteArray>() {
        decode(&bytes.to_vec())?
    } else {
        let text =
            value.cast::<PyString>().map_err(|_| wrong_type("text", "a str or bytes", value))?;
        check_size(value.len()?)?;
        let unreadable =
            |_| FormatError::new("the text is not valid Unicode: it has a lone surrogate");
        text.to_str().map_err(unreadable)?.to_owned()
    };
    if !text.contains(['\n', '#'])
        && [".txt", ".json", ".jcz", ".xml"].iter().any(|end| text.ends_with(end))
    {
        let advice = "pass the file's contents, as in Path(name).read_bytes()";
        return Err(FormatError::new(format!(
            "{} looks like a file's name: {advice}",
            quoted(&text)
        ))
        .into());
    }
    Ok(text)
}

/// Reads each item of a list, or of any other iterable that is not text or a dict.
pub fn each_within<'py, T>(
    value: &Any<'py>,
    what: &str,
    limit: usize,
    mut read: impl FnMut(&Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    let mut take = |item: Any<'py>| {
        if items.len() == limit {
            return Err(rules_error(format!("{what} has too many items: the limit is {limit}")));
        }
        if items.is_empty() {
            items.reserve(limit.min(40));
        }
        items.push(read(&item)?);
        Ok(())
    };
    if let Ok(list) = value.cast_exact::<PyList>() {
        list.iter().try_for_each(take)?;
    } else if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>()
    {
        return Err(wrong_type(what, "a list", value));
    } else {
        let mut iterator =
            value.try_iter().map_err(|error| as_wrong_type(error, what, "a list", value))?;
        iterator.try_for_each(|item| take(item?))?;
    }
    Ok(items)
}

pub fn each<'py, T>(
    value: &Any<'py>,
    what: &str,
    read: impl FnMut(&Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    each_within(value, what, MAX_ITEMS, read)
}

/// The items of a tuple or list of a fixed length. `shape` shows it, as in "(x, y)".
pub fn unpack<'py, const COUNT: usize>(
    value: &Any<'py>,
    what: &str,
    shape: &str,
) -> PyResult<[Any<'py>; COUNT]> {
    if !value.is_instance_of::<PyTuple>() && !value.is_instance_of::<PyList>() {
        return Err(wrong_type(what, shape, value));
    }
    each(value, what, |item| Ok(item.clone()))?.try_into().map_err(|items: Vec<_>| {
        rules_error(format!("{what} must be {shape}, but it has {}", counted(items.len(), "item")))
    })
}

/// Reads each key and value of a mapping.
pub fn entries<'py, T>(
    value: &Any<'py>,
    what: &str,
    read: impl Fn(&Any<'py>, &Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    entries_within(value, what, MAX_ITEMS, read)
}

pub fn entries_within<'py, T>(
    value: &Any<'py>,
    what: &str,
    limit: usize,
    read: impl Fn(&Any<'py>, &Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let items = value
        .getattr(intern!(value.py(), "items"))
        .map_err(|_| wrong_type(what, "a dict", value))?;
    each_within(&items.call0()?, what, limit, |entry| {
        let [key, value] = unpack(entry, what, "(key, value)")?;
        read(&key, &value)
    })
}
