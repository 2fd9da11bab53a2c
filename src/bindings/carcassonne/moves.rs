//! `Move`.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyTuple, PyType};

use super::convert::{SpotPair, read_spot, read_square, spot_pair};
use crate::bindings::args::{self, Any, argument, plain_arguments};
use crate::bindings::errors::wrong_type;
use crate::bindings::pickles::{Reduced, unpickle};
use crate::carcassonne::{Error, Figure, FigureMove, Move, Position, Rotation, Spot, Square};

/// One turn of Carcassonne: the rotation of the current tile, its square, and an optional meeple.
///
/// `meeple` is the meeple's place on the tile, as `(edge, number)`. With expansions, `figure` says
/// which figure goes there, and `recall=True` takes the abbot back instead. A move that uses either
/// of those unpacks to six values. Any other move unpacks to four.
///
/// >>> from tilerules.carcassonne import Move
/// >>> rotation, x, y, meeple = Move(1, 2, 0, meeple=("left", 1))
/// >>> meeple
/// ('left', 1)
#[pyclass(name = "Move", module = "tilerules.carcassonne", frozen)]
pub struct PyMove {
    inner: Move,
    /// `(x, y)` as given, where they may not fit in 64 bits.
    far: Option<Py<PyTuple>>,
}

impl From<Move> for PyMove {
    fn from(inner: Move) -> Self {
        Self { inner, far: None }
    }
}

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, PyMove::from(self))
    }
}

/// The base game's moves of one placement, by spot and then with no figure.
type Shared = [PyOnceLock<Py<PyMove>>; Spot::COUNT + 1];

/// Making and freeing its moves was half the cost of a turn in Python. So those near the origin are
/// each made once.
#[inline]
fn shared(square: Square, rotation: Rotation) -> Option<&'static Shared> {
    const SPAN: usize = 32;
    static MOVES: [[[OnceLock<Box<Shared>>; 4]; SPAN]; SPAN] =
        [const { [const { [const { OnceLock::new() }; 4] }; SPAN] }; SPAN];
    let index = |number: i64| usize::try_from(number.wrapping_add(SPAN as i64 / 2)).ok();
    let once =
        &MOVES.get(index(square.x)?)?.get(index(square.y)?)?[usize::from(rotation.turns() % 4)];
    Some(once.get_or_init(|| Box::new(std::array::from_fn(|_| PyOnceLock::new()))))
}

#[inline(always)]
pub fn legal_moves<'py>(py: Python<'py>, position: &Position) -> PyResult<Vec<Bound<'py, PyMove>>> {
    let (mut moves, mut failure, mut placement) = (Vec::with_capacity(128), None, None);
    position.for_each_action(
        #[inline(always)]
        |action| {
            let slot = match action.figure {
                FigureMove::Pass => {
                    placement =
                        shared(position.map().grid().square(action.cell), action.tile.rotation());
                    placement.map(|all| &all[Spot::COUNT])
                }
                FigureMove::Put(Figure::Meeple, part) => {
                    placement.map(|all| &all[action.tile.spot_of(part.into()).index()])
                }
                _ => None,
            };
            match slot.and_then(|once| once.get(py)) {
                Some(known) => moves.push(known.bind(py).clone()),
                None => match make(py, position.spell(action), slot) {
                    Ok(made) => moves.push(made),
                    Err(error) => failure = Some(error),
                },
            }
        },
    );
    failure.map_or(Ok(moves), Err)
}

#[inline(never)]
fn make<'py>(
    py: Python<'py>,
    chosen: Move,
    slot: Option<&PyOnceLock<Py<PyMove>>>,
) -> PyResult<Bound<'py, PyMove>> {
    let made = chosen.into_pyobject(py)?;
    if let Some(once) = slot {
        once.get_or_init(py, || made.clone().unbind());
    }
    Ok(made)
}

/// Words the refusal of a move with the rotation that the move has.
pub fn refused(chosen: Move) -> impl Fn(Error) -> PyErr {
    move |error| {
        error.called(format!("the current tile at rotation {}", chosen.rotation.turns())).into()
    }
}

argument!(Move, |value| {
    Ok(value.cast_exact::<PyMove>().map_err(|_| wrong_type("move", "a Move", value))?.get().inner)
});

plain_arguments! {
    MeepleSpot(Spot) = |value| {
        let [edge, number] = args::unpack(value, "meeple", "(edge, number)")?;
        read_spot(&edge, &number)?
    };
}

impl PyMove {
    fn square<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match &self.far {
            Some(given) => Ok(given.bind(py).clone()),
            None => (self.inner.square.x, self.inner.square.y).into_pyobject(py),
        }
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (rotation, x, y, meeple) = (self.rotation(), self.x(py)?, self.y(py)?, self.meeple());
        match self.inner.figure {
            FigureMove::Pass | FigureMove::Put(Figure::Meeple, _) => {
                (rotation, x, y, meeple).into_pyobject(py)
            }
            _ => (rotation, x, y, meeple, self.figure(), self.recall()).into_pyobject(py),
        }
    }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(
        signature = (rotation, x, y, meeple=None, figure=Figure::Meeple, recall=false),
        text_signature = "(rotation, x, y, meeple=None, figure='meeple', recall=False)"
    )]
    fn new(
        rotation: Rotation,
        x: &Any<'_>,
        y: &Any<'_>,
        meeple: Option<MeepleSpot>,
        figure: Figure,
        #[pyo3(from_py_with = args::recall)] recall: bool,
    ) -> PyResult<Self> {
        let figure = FigureMove::new(meeple.map(|spot| spot.0), figure, recall)?;
        let square = read_square(x, y)?;
        let inner = Move { rotation, square, figure };
        if [square.x, square.y].iter().all(|number| ![i64::MIN, i64::MAX].contains(number)) {
            return Ok(inner.into());
        }
        let given = PyTuple::new(x.py(), [args::index(x, "x")?, args::index(y, "y")?])?;
        Ok(Self { inner, far: Some(given.unbind()) })
    }

    /// Quarter turns clockwise, 0 to 3.
    #[getter]
    fn rotation(&self) -> u8 {
        self.inner.rotation.turns()
    }

    /// The square's column. It grows to the east.
    #[getter]
    fn x<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.square(py)?.get_item(0)
    }

    /// The square's row. It grows to the north.
    #[getter]
    fn y<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.square(py)?.get_item(1)
    }

    /// The figure's place on the tile, as `(edge, number)` with a lower-case edge; or None.
    #[getter]
    fn meeple(&self) -> Option<SpotPair> {
        self.inner.figure.put().map(|(_, spot)| spot_pair(spot))
    }

    /// Which figure is placed: "meeple", "big", "abbot", "builder" or "pig".
    #[getter]
    fn figure(&self) -> &'static str {
        self.inner.figure.put().map_or(Figure::Meeple, |(figure, _)| figure).name()
    }

    /// Whether the player takes the abbot back.
    #[getter]
    fn recall(&self) -> bool {
        self.inner.figure == FigureMove::Recall
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.fields(py)?.try_iter()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.inner == other.inner
            && (self.far.is_none() || self.square(py)?.eq(other.square(py)?)?))
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), self.inner)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let shown = self.fields(py)?.get_slice(0, if self.meeple().is_some() { 4 } else { 3 });
        let more = match self.inner.figure {
            FigureMove::Pass | FigureMove::Put(Figure::Meeple, _) => String::new(),
            FigureMove::Put(figure, _) => format!(", figure='{}'", figure.name()),
            FigureMove::Recall => ", recall=True".to_owned(),
        };
        let shown = shown.repr()?.to_string();
        Ok(format!("Move{}{more})", &shown[..shown.len() - 1]))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Ok((py.get_type::<Self>().into_any(), self.fields(py)?))
    }

    /// Reads a pickle of version 2.
    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &Any<'_>) -> PyResult<Self> {
        let [_, rotation, x, y, meeple, figure, recall] = unpickle(state)?;
        Self::new(
            rotation.extract()?,
            &x,
            &y,
            meeple.extract()?,
            figure.extract()?,
            recall.extract()?,
        )
    }
}
