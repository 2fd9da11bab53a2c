//! Reading what `bots.analyze` says of a game's turns.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::args::{self, Any};
use super::errors::{rules_error, wrong_type};
use crate::render::Verdict;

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
        let wanted = "a TurnLoss, from bots.analyze(game, turns=True)";
        let field =
            |name| row.getattr(name).map_err(|_| wrong_type("each item of analysis", wanted, row));
        let turn = args::unsigned(&field("turn")?, "turn")? as usize;
        let foreign = || {
            rules_error(format!("the analysis is of another game: its turn {turn} does not fit"))
        };
        let read_move = |name| field(name)?.extract::<Move>().map_err(|_| foreign());
        let (own, best) = (read_move("move")?, read_move("best")?);
        let before = turn.checked_sub(1).filter(|&before| played.get(before) == Some(&own));
        let seat = before.and_then(|before| mover(before, best)).ok_or_else(foreign)?;
        let number = |name| field(name)?.extract::<f64>();
        let verdict = Verdict {
            turn,
            seat,
            best,
            win_chance: number("win_chance")?,
            chance_lost: number("best_win_chance")? - number("win_chance")?,
            loss: number("loss")?,
            bounds: (number("loss_low")?, number("loss_high")?),
            is_costly: field("costly")?.extract()?,
            reason: field("reason")?.extract()?,
        };
        Ok((turn, verdict))
    })?;
    Ok(BTreeMap::from_iter(verdicts).into_values().collect())
}
