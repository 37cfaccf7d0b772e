//! Clause learning: the SAT solver, under the budget.

use std::cell::{Cell, RefCell};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::clauses::Encoding;
use super::sink::Sink;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Digit, Digits};
use crate::rules::{Primitive, Rules};

/// A decision is charged a unit of work for this many cells, which makes its units about as long
/// as the walk's.
const CELLS_PER_UNIT: usize = 16;

/// A conflict is charged this much, and a unit for each literal of the clause that it teaches.
const WORK_PER_CONFLICT: u64 = 8;

/// Lends the budget to the solver, which asks before each decision whether to stop.
struct Watch<'b> {
    budget: RefCell<Budget<'b>>,
    work_per_decision: u64,
    /// Work not yet charged, for the clauses learnt since the last decision.
    owed: Cell<u64>,
    stop: RefCell<Option<Error>>,
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            *self.owed.get_mut() += WORK_PER_CONFLICT + clause.len() as u64;
        }
    }

    fn stop(&self) -> bool {
        let spend =
            || self.budget.borrow_mut().spend(self.work_per_decision + self.owed.take()).err();
        let mut stop = self.stop.borrow_mut();
        *stop = stop.take().or_else(spend);
        stop.is_some()
    }
}

impl Sink for Solver<Watch<'_>> {
    /// The solver tries a new literal as true first: a placement has far more consequences than an
    /// elimination.
    fn new_literal(&mut self) -> Lit {
        Lit::new(self.new_var(lbool::TRUE, true), true)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.add_clause_reuse(&mut clause.into_iter().collect());
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        self.cb_mut().budget.get_mut().spend(work)
    }
}

pub struct Learner<'b> {
    solver: Solver<Watch<'b>>,
    encoding: Encoding,
}

impl<'b> Learner<'b> {
    pub fn new(
        rules: &Rules,
        primitives: &[Primitive],
        candidates: &[Digits],
        budget: &mut Budget<'b>,
    ) -> Result<Self> {
        let work_per_decision = candidates.len().div_ceil(CELLS_PER_UNIT) as u64;
        let watch = Watch {
            budget: Budget::unlimited().into(),
            work_per_decision,
            owed: 0.into(),
            stop: None.into(),
        };
        // A longer memory for conflicts and fewer learnt clauses than the defaults. The limit is a
        // share of the original clauses, which are many because nearly all are pairs.
        let options = SolverOpts { var_decay: 0.99, learntsize_factor: 0.1, ..Default::default() };
        let mut solver = Solver::new(options, watch);
        let encode = |solver: &mut _| Encoding::new(rules, primitives, candidates, solver);
        let encoding = lend(budget, &mut solver, encode)?;
        Ok(Self { solver, encoding })
    }

    /// After an error it can be called again, and goes on with what it has learnt.
    pub fn solve(&mut self, budget: &mut Budget<'b>) -> Result<Option<Vec<Digit>>> {
        let outcome = lend(budget, &mut self.solver, |solver| solver.solve_limited(&[]));
        if let Some(stop) = self.solver.cb_mut().stop.take() {
            return Err(stop);
        }
        let is_true = |literal| self.solver.value_lit(literal) == lbool::TRUE;
        Ok((outcome == lbool::TRUE).then(|| self.encoding.decode(is_true)))
    }

    pub fn forbid(&mut self, solution: &[Digit]) {
        let placements = solution.iter().enumerate();
        let literals = placements.filter_map(|(cell, &digit)| self.encoding.literal(cell, digit));
        self.solver.add(literals.map(|literal| !literal));
    }
}

/// Runs `task` on `solver` while that holds `budget`.
fn lend<'b, T>(
    budget: &mut Budget<'b>,
    solver: &mut Solver<Watch<'b>>,
    task: impl FnOnce(&mut Solver<Watch<'b>>) -> T,
) -> T {
    std::mem::swap(budget, solver.cb_mut().budget.get_mut());
    let result = task(solver);
    std::mem::swap(budget, solver.cb_mut().budget.get_mut());
    result
}
