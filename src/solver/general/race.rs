//! The lanes, with a share of the work for the SAT solver, until either has every solution.

use std::ops::ControlFlow::{self, Break, Continue};

use super::learn::Learner;
use super::matching;
use super::visits::Visits;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Digit, Digits};
use crate::rules::{Constraint, Primitive, Rules};
use crate::solver::lanes::{Model, Search};
use crate::solver::vector::Kernel;

/// The SAT solver gets as much work as the lanes up to a point, and then one part in this many.
const LATE_SHARE: u64 = 16;

pub struct Race<'a, 'b> {
    rules: &'a Rules,
    primitives: &'a [Primitive],
    candidates: Vec<Digits>,
    learner: Option<Learner<'b>>,
    /// The work that had been done at the start.
    start: u64,
    learning_work: u64,
    /// The work of the lanes at which the SAT solver next has a turn.
    next_turn: u64,
    /// Up to this much work, the SAT solver has an equal share.
    trust: u64,
}

impl<'a, 'b> Race<'a, 'b> {
    pub fn new(rules: &'a Rules, primitives: &'a [Primitive], candidates: Vec<Digits>) -> Self {
        // Learning is poor at arithmetic, good at the rest, and best on jigsaws and large boards.
        let is_arithmetic = |primitive: &Primitive| match primitive.constraint {
            Constraint::Sum(_) | Constraint::Automaton(_) => true,
            Constraint::Digits(_) | Constraint::Distinct(_) | Constraint::Pair(_) => false,
        };
        let (next_turn, trust) = match (rules.side(), primitives.iter().any(is_arithmetic)) {
            (_, true) => (200_000, 0),
            (..=9, false) if rules.box_shape().is_none() => (5_000, 2_000_000),
            (..=9, false) => (100_000, 20_000),
            (_, false) => (30_000, u64::MAX),
        };
        Self {
            rules,
            primitives,
            candidates,
            learner: None,
            start: 0,
            learning_work: 0,
            next_turn,
            trust,
        }
    }

    /// Leaves the lanes to work alone.
    pub fn without_learning(self) -> Self {
        Self { next_turn: u64::MAX, ..self }
    }

    pub fn run(
        mut self,
        kernel: Kernel,
        wanted: u64,
        visits: &mut Visits,
        budget: &mut Budget<'b>,
    ) -> Result<()> {
        let model = Model::new(self.rules, self.primitives, budget)?;
        let search = Search::new(kernel, &model, &self.candidates, wanted);
        self.start = budget.spent();
        search.run(budget, &mut |solutions, budget| self.follow_turn(solutions, visits, budget))?;
        Ok(())
    }

    /// Offers the solutions from one turn of the lanes, then runs the SAT solver if its turn is
    /// due.
    fn follow_turn(
        &mut self,
        solutions: &[Digit],
        visits: &mut Visits,
        budget: &mut Budget<'b>,
    ) -> Result<ControlFlow<()>> {
        let mut solutions = solutions.chunks(self.candidates.len());
        if solutions.any(|solution| visits.offer_from_lanes(solution, budget).is_break()) {
            return Ok(Break(()));
        }
        let (before, lanes_work) =
            (budget.spent(), budget.spent() - self.start - self.learning_work);
        if lanes_work < self.next_turn || !visits.has_room() {
            return Ok(Continue(()));
        }
        self.next_turn = lanes_work + lanes_work / 2;
        let learner = match &mut self.learner {
            Some(learner) => learner,
            None if !matching::can_be_filled(self.rules, &self.candidates) => return Ok(Break(())),
            none => {
                none.insert(Learner::new(self.rules, self.primitives, &self.candidates, budget)?)
            }
        };
        let share = (lanes_work.min(self.trust) + lanes_work / LATE_SHARE)
            .saturating_sub(self.learning_work);
        visits.remembered().iter().for_each(|solution| learner.forbid(solution));
        let outcome = budget.within(share, |budget| {
            while visits.has_room() {
                match learner.solve(budget)? {
                    Some(solution) if visits.offer(&solution, budget).is_continue() => {
                        learner.forbid(&solution)
                    }
                    _ => return Ok(Break(())),
                }
            }
            Ok(Continue(()))
        })?;
        self.learning_work += budget.spent() - before;
        Ok(outcome.unwrap_or(Continue(())))
    }
}
