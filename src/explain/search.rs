//! The hunt for steps: those kept so far, and the work done.

use std::collections::HashMap;

use super::sets::Candidate;
use super::step::Step;
use super::technique::{CHAINS, Technique};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::Cell;

/// A tick is a few dozen instructions, so that a unit of the budget is a few microseconds.
const TICKS_PER_UNIT: usize = 256;

const TICKS_PER_STEP: usize = 64;

/// Each listed use is charged heavily, so that the budget bounds memory too.
const TICKS_PER_USE: usize = 2048;

/// Which steps a search keeps.
#[derive(Clone, Copy)]
pub enum Quarry {
    /// The first of the easiest.
    Easiest,
    /// All that are rated this or less. If there is none, all of the easiest.
    UpTo(u8),
    /// This many different uses of one technique.
    Uses(Technique, usize),
}

pub struct Search<'a, 'b> {
    budget: &'a mut Budget<'b>,
    ticks: usize,
    quarry: Quarry,
    /// The index of the only condition to reason from, if it is not all of them.
    pub condition: Option<usize>,
    /// The highest rating that is still of interest.
    limit: u8,
    steps: Vec<Step>,
    /// For each use, by its pattern and its effect, its place in `steps`.
    uses: HashMap<(Vec<Cell>, Vec<Candidate>), usize>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(quarry: Quarry, ceiling: u8, budget: &'a mut Budget<'b>) -> Self {
        let (ticks, condition, steps, uses) = Default::default();
        Self { budget, ticks, quarry, condition, limit: ceiling, steps, uses }
    }

    pub fn wants(&self, rating: u8) -> bool {
        rating <= self.limit
    }

    /// How far above `rating` a step may be and still be wanted.
    pub fn room_above(&self, rating: u8) -> Option<u8> {
        self.limit.checked_sub(rating)
    }

    /// Whether chains will only be taken and never shown, so that they need no proofs.
    pub fn is_silent(&self) -> bool {
        matches!(self.quarry, Quarry::UpTo(_))
    }

    /// Keeps `step` if there is one, and it does something and is wanted.
    pub fn offer(&mut self, step: impl Into<Option<Step>>) {
        let Some(step) = step.into() else { return };
        if !self.wants(step.rating) || step.place.is_empty() && step.eliminate.is_empty() {
            return;
        }
        match self.quarry {
            Quarry::Easiest => {
                self.limit = step.rating - 1;
                self.steps.clear();
            }
            Quarry::UpTo(enough) if step.rating.max(enough) < self.limit => {
                self.limit = step.rating.max(enough);
                self.steps.clear();
            }
            Quarry::UpTo(_) => {}
            Quarry::Uses(technique, most) if step.technique == technique => {
                return self.list(step, most);
            }
            Quarry::Uses(..) => return,
        }
        self.ticks += TICKS_PER_STEP;
        self.steps.push(step);
    }

    /// Records a use. Very many chains can have one effect, so of those only the easiest is kept.
    fn list(&mut self, step: Step, most: usize) {
        let is_chain = step.technique.is_rated() && step.rating >= CHAINS;
        let pattern = if is_chain { Vec::new() } else { step.cells.clone() };
        let effect = [&step.place[..], &step.eliminate].concat();
        let index = *self.uses.entry((pattern, effect)).or_insert(self.steps.len());
        self.ticks += TICKS_PER_STEP;
        match self.steps.get_mut(index) {
            Some(known) if step.rating < known.rating => *known = step,
            Some(_) => {}
            None => {
                self.ticks += TICKS_PER_USE;
                self.steps.push(step);
            }
        }
        if self.steps.len() >= most {
            self.limit = 0;
        }
    }

    pub fn budget(&mut self) -> &mut Budget<'b> {
        self.budget
    }

    pub fn has_step(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Whether the steps kept are easy enough to take without looking for easier ones.
    pub fn has_enough(&self) -> bool {
        matches!(self.quarry, Quarry::UpTo(enough) if self.has_step() && self.limit <= enough)
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// Runs a search of its own on the same budget.
    pub fn aside(
        &mut self,
        quarry: Quarry,
        find: impl FnOnce(&mut Search) -> Result<()>,
    ) -> Result<Vec<Step>> {
        let mut inner = Search { ticks: self.ticks, ..Search::new(quarry, u8::MAX, self.budget) };
        find(&mut inner)?;
        self.ticks = inner.ticks;
        Ok(inner.steps)
    }

    #[inline]
    pub fn tick(&mut self, ticks: usize) -> Result<()> {
        self.ticks += ticks;
        if self.ticks < TICKS_PER_UNIT {
            return Ok(());
        }
        let units = self.ticks / TICKS_PER_UNIT;
        self.ticks %= TICKS_PER_UNIT;
        self.budget.spend(units as u64)
    }
}
