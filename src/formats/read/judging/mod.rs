//! Judges whether what a text spells is a puzzle. Only this part of the reader needs a solver.

mod evidence;
pub mod samurai;

use self::evidence::{ENOUGH, weigh};
use super::context::Context;
use super::spelling::reading::Reading;
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::model::Grid;
use crate::rules::{Rule, Rules};
use crate::solver::count;

/// Enough work to find two solutions of any sparse square.
const WORK_FOR_TWO_SOLUTIONS: u64 = 20_000;

/// With less evidence than this, a square among words must have just one solution.
const ENOUGH_FOR_SEVERAL_SOLUTIONS: i32 = 65;

/// With less evidence than this, text is not mentioned even when no grid is found.
const WORTH_NAMING: i32 = -75;

/// The same in a long text, which is full of tables and code, if nothing there speaks of a puzzle.
const WORTH_NAMING_IN_LONG_TEXT: i32 = 10;
const LONG_TEXT_BYTES: usize = 2000;

pub enum Assessment<'t> {
    Grids(Box<Reading<'t>>),
    /// Text up to this byte that was meant as a grid, but has a fault.
    NearMiss(Fault, usize),
    /// A well-formed square that is probably other data, and why.
    OtherData(Box<Reading<'t>>, Fault),
    /// Text up to `end` that is laid out like a grid, but has too little evidence to be one. It has
    /// a `why` if it is worth naming.
    Passed {
        why: Option<Fault>,
        evidence: i32,
        end: usize,
    },
    Nothing,
}

impl<'t> Assessment<'t> {
    /// For a reading that is known to be meant as a puzzle.
    pub fn of_puzzle(mut reading: Reading<'t>) -> Self {
        match reading.score.fault.take().or(reading.doubt.take()) {
            Some(fault) => Self::NearMiss(fault, reading.span.end),
            None => Self::Grids(Box::new(reading)),
        }
    }
}

pub fn judge<'t>(
    reading: Option<Reading<'t>>,
    context: &Context,
    budget: &mut Budget,
) -> Result<Assessment<'t>> {
    let Some(reading) = reading else { return Ok(Assessment::Nothing) };
    let Some(weight) = weigh(&reading, context) else { return Ok(Assessment::Nothing) };
    let (evidence, at, side, end) =
        (weight.evidence, reading.rows[0].start(), reading.side, reading.span.end);
    let left_alone =
        |reason| Fault::new(at, format!("A {side}x{side} square was left alone, as {reason}"));
    if evidence < ENOUGH {
        let why =
            reading.score.fault.or(reading.doubt).unwrap_or_else(|| left_alone(weight.objection));
        let is_lost = context.text.len() > context.chosen + LONG_TEXT_BYTES
            && evidence < WORTH_NAMING_IN_LONG_TEXT
            && context.is_unexplained(&(why.at.min(end)..end));
        let is_named = evidence >= WORTH_NAMING && !weight.is_noise && !is_lost;
        return Ok(Assessment::Passed { why: is_named.then_some(why), evidence, end });
    }
    Ok(match Assessment::of_puzzle(reading) {
        Assessment::Grids(reading)
            if evidence < ENOUGH_FOR_SEVERAL_SOLUTIONS
                && !is_grouped(&reading)
                && context.is_unexplained(&reading.span)
                && all_have(2, &reading.grids, &[], budget)? =>
        {
            let why = left_alone("it has no boxes drawn, and more than one solution");
            Assessment::OtherData(reading, why)
        }
        other => other,
    })
}

/// Whether wider gaps in its rows show the stacks, or it is all one word.
fn is_grouped(reading: &Reading) -> bool {
    reading.is_one_word() || reading.rows.iter().all(|row| row.has_wider_gaps(reading.side.isqrt()))
}

/// Whether a short search finds this many `solutions` of each grid, counting up to two.
fn all_have<'g>(
    solutions: u64,
    grids: impl IntoIterator<Item = &'g Grid>,
    rules: &[Rule],
    budget: &mut Budget,
) -> Result<bool> {
    for grid in grids {
        let rules = Rules::new(grid.layout(), rules)?;
        if budget.within(WORK_FOR_TWO_SOLUTIONS, |it| count(&rules, grid, 2, it))?
            != Some(solutions)
        {
            return Ok(false);
        }
    }
    Ok(true)
}
