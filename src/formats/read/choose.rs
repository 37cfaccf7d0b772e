//! The one place that decides what a piece of text is.

use super::context::Context;
use super::notes::{ENOUGH, SEVERAL_SOLUTIONS};
use super::reading::Reading;
use super::score::score;
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::model::{Grid, cell_name};
use crate::rules::Rules;
use crate::solver::solutions;

/// Enough work to find two solutions of any sparse square. One that needs more counts as a puzzle.
const WORK_FOR_TWO_SOLUTIONS: u64 = 20_000;

pub enum Verdict<'t> {
    Grids(Box<Reading<'t>>),
    /// A near miss: text up to this byte that was meant as a grid, but has a fault.
    Miss(Fault, usize),
    /// Text up to `end` that is laid out like a grid, but has too little evidence to be one.
    Passed {
        why: Fault,
        evidence: i32,
        end: usize,
    },
    /// A well-formed square, up to this byte, that is probably other data.
    OtherData(Fault, usize),
    Nothing,
}

/// Keeps the cheapest of the readings of one piece of text.
pub struct Chooser<'c, 'b, 't> {
    pub context: &'c Context<'t>,
    pub budget: &'c mut Budget<'b>,
    best: Option<Reading<'t>>,
    /// How the best differs from another grid that costs the same.
    tie: Option<Fault>,
}

impl<'c, 'b, 't> Chooser<'c, 'b, 't> {
    pub fn new(context: &'c Context<'t>, budget: &'c mut Budget<'b>) -> Self {
        Self { context, budget, best: None, tie: None }
    }

    /// Whether a reading of this cost could still win or tie. None can once the best costs 0.
    pub fn wants(&self, cost: usize) -> bool {
        self.best.as_ref().is_none_or(|best| cost <= best.score.cost && best.score.cost > 0)
    }

    pub fn offer(&mut self, mut reading: Reading<'t>) -> Result<()> {
        if !self.wants(reading.score.cost) {
            return Ok(());
        }
        self.budget.spend(reading.rows.len() as u64)?;
        score(&mut reading, self.context);
        let (cost, is_whole) = (reading.score.cost, reading.score.fault.is_none());
        match &mut self.best {
            Some(best) if cost > best.score.cost => {}
            Some(best) if is_whole && best.score.fault.is_none() && best.grids == reading.grids => {
                self.tie = self.tie.take().filter(|_| cost == best.score.cost);
                best.score.cost = cost;
            }
            // At equal cost, a reading with a repair beats a sound one: the grid is in doubt.
            Some(best) if cost == best.score.cost && (is_whole || best.score.fault.is_some()) => {
                if is_whole && best.score.fault.is_none() {
                    self.tie = Some(difference(best, &reading));
                }
            }
            _ => (self.best, self.tie) = (Some(reading), None),
        }
        Ok(())
    }

    pub fn verdict(self) -> Result<Verdict<'t>> {
        let Some(mut best) = self.best.filter(|best| !best.score.is_shapeless) else {
            return Ok(Verdict::Nothing);
        };
        let (evidence, at, side) = (best.score.evidence, best.rows[0].start(), best.side);
        let left_alone =
            |reason| Fault::new(at, format!("A {side}x{side} square was left alone, as {reason}"));
        let fault = best.score.fault.take().or(self.tie);
        if evidence < ENOUGH {
            let reason = best.score.objection.unwrap_or("nothing marks it as a puzzle");
            let why = fault.unwrap_or_else(|| left_alone(reason));
            let evidence = if best.score.is_noise { i32::MIN } else { evidence };
            return Ok(Verdict::Passed { why, evidence, end: best.span.end });
        }
        if let Some(fault) = fault {
            return Ok(Verdict::Miss(fault, best.span.end));
        }
        if evidence + SEVERAL_SOLUTIONS.evidence < ENOUGH
            && !is_grouped(&best)
            && self.context.is_unexplained(&best.span)
            && are_all_open(&best.grids, self.budget)?
        {
            return Ok(Verdict::OtherData(left_alone(SEVERAL_SOLUTIONS.says), best.span.end));
        }
        Ok(Verdict::Grids(Box::new(best)))
    }
}

/// Whether wider gaps in its rows show the stacks, or it is all one word.
fn is_grouped(reading: &Reading) -> bool {
    reading.is_one_word() || reading.rows.iter().all(|row| row.has_gutters(reading.side.isqrt()))
}

fn are_all_open(grids: &[Grid], budget: &mut Budget) -> Result<bool> {
    for grid in grids {
        let rules = Rules::new(grid.side(), &[])?;
        let found = budget.within(WORK_FOR_TWO_SOLUTIONS, |it| solutions(&rules, grid, 2, it))?;
        if found.is_none_or(|found| found.len() < 2) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Names a digit that two readings put in different places.
fn difference(one: &Reading, other: &Reading) -> Fault {
    let place = |reading: &Reading, at: usize| {
        let cell = reading.slots().position(|slot| slot.span.start == at && !slot.is_empty());
        cell.map_or("no cell".into(), |cell| cell_name(cell % reading.side.pow(2), reading.side))
    };
    let digits = |reading| Reading::slots(reading).filter(|slot| !slot.entry.is_blank()).take(81);
    let differing = digits(one).chain(digits(other)).find_map(|slot| {
        let [a, b] = [one, other].map(|reading| place(reading, slot.span.start));
        (a != b)
            .then(|| (slot.span.start, format!(": this {} could be in {a} or in {b}", slot.text)))
    });
    let (at, detail) = differing.unwrap_or((one.rows[0].start(), String::new()));
    Fault::new(at, format!("Cannot tell which rows and columns belong to the grid{detail}"))
}
