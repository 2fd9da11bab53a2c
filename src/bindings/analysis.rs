//! Reading what `bots.analyze` says of a game's turns.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::args::{self, Any};
use super::errors::{rules_error, wrong_type};
use crate::render::{Cost, NO_COSTLY_MOVE, Verdict};

fn read_field<'py>(row: &Any<'py>, name: &str) -> PyResult<Any<'py>> {
    let wanted = "a TurnLoss, from bots.analyze(game, turns=True)";
    row.getattr(name).map_err(|_| wrong_type("each item of analysis", wanted, row))
}

fn read_cost(row: &Any<'_>) -> PyResult<Cost> {
    let number = |name| read_field(row, name)?.extract::<f64>();
    Ok(Cost {
        chance: number("best_win_chance")? - number("win_chance")?,
        loss: number("loss")?,
        bounds: (number("loss_low")?, number("loss_high")?),
        is_exact: read_field(row, "exact")?.extract()?,
    })
}

/// What a `TurnLoss` lost, in words.
#[pyfunction]
fn cost_words(turn: &Any<'_>, has_points: bool) -> PyResult<String> {
    Ok(read_cost(turn)?.in_words(has_points))
}

/// These `TurnLoss`es by the chance that they lost, and then by points.
#[pyfunction]
fn worst_first(turns: Vec<Any<'_>>) -> PyResult<Vec<Any<'_>>> {
    let costs = turns.into_iter().map(|turn| Ok((read_cost(&turn)?, turn)));
    let mut costs = costs.collect::<PyResult<Vec<_>>>()?;
    costs.sort_by(|a, b| a.0.worst_first(&b.0));
    Ok(costs.into_iter().map(|(_, turn)| turn).collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("NO_COSTLY_MOVE", NO_COSTLY_MOVE)?;
    module.add_function(wrap_pyfunction!(cost_words, module)?)?;
    module.add_function(wrap_pyfunction!(worst_first, module)?)
}

/// One verdict a turn, in order. `mover` gives the seat that moves after so many turns, if the
/// move is legal then.
pub fn read_verdicts<Move>(
    analysis: Option<&Any<'_>>,
    played: &[Move],
    mover: impl Fn(usize, Move) -> Option<usize>,
) -> PyResult<Vec<Verdict<Move>>>
where
    Move: Copy + PartialEq + for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
{
    let Some(analysis) = analysis else { return Ok(Vec::new()) };
    let verdicts = args::each(analysis, "analysis", |row| {
        let field = |name| read_field(row, name);
        let turn = args::unsigned(&field("turn")?, "turn")? as usize;
        let foreign = || {
            rules_error(format!("the analysis is of another game: its turn {turn} does not fit"))
        };
        let read_move = |name| field(name)?.extract::<Move>().map_err(|_| foreign());
        let (own, best) = (read_move("move")?, read_move("best")?);
        let before = turn.checked_sub(1).filter(|&before| played.get(before) == Some(&own));
        let seat = before.and_then(|before| mover(before, best)).ok_or_else(foreign)?;
        let verdict = Verdict {
            turn,
            seat,
            best,
            win_chance: field("win_chance")?.extract()?,
            cost: read_cost(row)?,
            is_costly: field("costly")?.extract()?,
            reason: field("reason")?.extract()?,
        };
        Ok((turn, verdict))
    })?;
    Ok(BTreeMap::from_iter(verdicts).into_values().collect())
}
