//! Many games that step together.

use super::table::Chunk;
use super::{Encoding, Error, Table, move_of};
use crate::parallel::for_each_job;
use crate::words::Number;
use crate::{Random, shares};

/// Rows that a thread takes at a time.
const ROWS_PER_JOB: usize = 16;

/// What a step did to a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outcome {
    #[default]
    GoesOn,
    /// With each seat's share of the win.
    Over(Vec<f64>),
    /// The game cannot be written any more, and was given up.
    Truncated(Error),
}

/// All that it takes to play a game again.
struct Record<Move> {
    /// Which game of the seed.
    deal: u64,
    moves: Vec<Move>,
}

struct Row<E: Encoding> {
    position: E::Position,
    placed: Option<E::Move>,
    legal: Vec<(usize, E::Move)>,
    record: Record<E::Move>,
    previous: Option<Record<E::Move>>,
    outcome: Outcome,
}

/// A row's deals are its own: they depend on no other row, and not on the size of the batch.
const TO_NEXT_DEAL: u64 = 1 << 32;

impl<E: Encoding> Row<E> {
    fn new(encoding: &E, seed: u64, deal: u64) -> Result<Self, Error> {
        let mut row = Self {
            position: encoding.deal(&mut Random::new(seed, deal)),
            placed: None,
            legal: Vec::new(),
            record: Record { deal, moves: Vec::new() },
            previous: None,
            outcome: Outcome::GoesOn,
        };
        row.list_legal(encoding)?;
        if row.legal.is_empty() { Err(Error::NoTurns) } else { Ok(row) }
    }

    fn list_legal(&mut self, encoding: &E) -> Result<(), Error> {
        self.legal.clear();
        encoding.list_legal(&self.position, self.placed, &mut self.legal)
    }

    fn step(&mut self, encoding: &E, seed: u64, chosen: E::Move) {
        self.placed = E::first_step(chosen).filter(|_| self.placed.is_none());
        if let Some(placed) = self.placed {
            encoding.play_first_step(&mut self.position, placed);
        } else {
            encoding.play(&mut self.position, chosen);
            self.record.moves.push(chosen);
        }
        self.outcome = if E::to_move(&self.position).is_none() {
            Outcome::Over(shares(encoding.seats(), &E::winners(&self.position)))
        } else {
            self.list_legal(encoding).map_or_else(Outcome::Truncated, |()| Outcome::GoesOn)
        };
        if self.outcome != Outcome::GoesOn {
            self.deal_again(encoding, seed);
        }
    }

    fn deal_again(&mut self, encoding: &E, seed: u64) {
        let deal = self.record.deal.wrapping_add(TO_NEXT_DEAL);
        let moves = Vec::with_capacity(self.record.moves.len());
        self.previous = Some(std::mem::replace(&mut self.record, Record { deal, moves }));
        self.position = encoding.deal(&mut Random::new(seed, deal));
        self.list_legal(encoding).expect("every deal starts from the map that the first did");
    }
}

/// Games in rows. A row whose game ends is dealt another, so each always has a player to move.
pub struct Batch<E: Encoding> {
    encoding: E,
    seed: u64,
    threads: usize,
    rows: Vec<Row<E>>,
}

impl<E: Encoding> Batch<E> {
    /// # Errors
    /// If a new game is over already, or cannot be written.
    pub fn new(encoding: E, size: u32, seed: u64, threads: usize) -> Result<Self, Error> {
        let rows = (0..size).map(|row| Row::new(&encoding, seed, row.into()));
        let rows = rows.collect::<Result<_, _>>()?;
        Ok(Self { encoding, seed, threads, rows })
    }

    pub fn encoding(&self) -> &E {
        &self.encoding
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Takes an action in each row.
    ///
    /// # Errors
    /// If one is illegal. No game moves then.
    ///
    /// # Panics
    /// Unless there is an action for each row.
    pub fn step(&mut self, actions: &[i64]) -> Result<(), Error> {
        assert_eq!(actions.len(), self.rows.len());
        let check = |(index, (row, &action)): (usize, (&Row<E>, &i64))| {
            move_of(&row.legal, action).ok_or(Error::IllegalInRow(index, Number(action)))
        };
        let moves: Vec<_> =
            self.rows.iter().zip(actions).enumerate().map(check).collect::<Result<_, _>>()?;
        let jobs = self.rows.chunks_mut(ROWS_PER_JOB).zip(moves.chunks(ROWS_PER_JOB));
        for_each_job(jobs, self.threads, |(rows, moves)| {
            for (row, &chosen) in rows.iter_mut().zip(moves) {
                row.step(&self.encoding, self.seed, chosen);
            }
        });
        Ok(())
    }

    /// What the last step did to each row.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.rows.iter().map(|row| &row.outcome)
    }

    pub fn to_move(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().filter_map(|row| E::to_move(&row.position))
    }

    /// Writes what each mover sees, in place of what the table held.
    pub fn observe(&self, table: &mut Table) {
        let jobs = self.rows.chunks(ROWS_PER_JOB).zip(table.chunks(ROWS_PER_JOB));
        for_each_job(jobs, self.threads, |(rows, chunk)| {
            for (row, (out, written)) in rows.iter().zip(chunk.cleared_rows()) {
                let seat = E::to_move(&row.position).unwrap_or_default();
                let result = self.encoding.observe(&row.position, row.placed, seat, out, written);
                result.expect("a game that cannot be written is given up");
            }
        });
    }

    /// Marks the legal actions, in place of what the table held.
    pub fn mask(&self, table: &mut Table) {
        let cleared = table.chunks(self.size()).flat_map(Chunk::cleared_rows);
        for (row, (out, written)) in self.rows.iter().zip(cleared) {
            row.legal.iter().for_each(|&(action, _)| out[action] = 1);
            let actions = row.legal.iter().map(|&(action, _)| action);
            written.extend(actions.clone().min().zip(actions.max()).map(|(a, b)| a..b + 1));
        }
    }

    /// A row's game, without a turn that is half done.
    pub fn game(&self, row: usize) -> E::Game {
        self.replay(&self.rows[row].record)
    }

    /// The game that ended last in a row.
    pub fn last_game(&self, row: usize) -> Option<E::Game> {
        self.rows[row].previous.as_ref().map(|record| self.replay(record))
    }

    fn replay(&self, record: &Record<E::Move>) -> E::Game {
        self.encoding.replay(&mut Random::new(self.seed, record.deal), &record.moves)
    }
}
