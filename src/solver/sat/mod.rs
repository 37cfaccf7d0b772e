//! A SAT solver under the budget. It is given the puzzle as clauses, and learns from its failures.

mod clauses;
mod sink;

use std::cell::{Cell, RefCell};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use self::clauses::Encoding;
use self::sink::Sink;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::memory::Growth;
use crate::model::{BLANK, Digit, Digits};
use crate::rules::{Primitive, Rules};

/// A decision is charged a unit of work for this many cells, which makes its units about as long
/// as backtracking's.
const CELLS_PER_UNIT: usize = 16;

/// A conflict is charged this much, and a unit for each literal of the clause that it teaches.
const WORK_PER_CONFLICT: u64 = 8;

/// About what the solver keeps for a variable, for a clause, and for each literal of a clause.
const BYTES_PER_VARIABLE: usize = 160;
const BYTES_PER_CLAUSE: usize = 48;
const BYTES_PER_LITERAL: usize = 6;

fn bytes_of(clause: &[Lit]) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * clause.len()
}

/// Lends the budget to the solver, which asks before each decision whether to stop.
struct Meter<'b> {
    budget: RefCell<Budget<'b>>,
    work_per_decision: u64,
    /// Work not yet charged, for the clauses learnt since the last decision.
    owed: Cell<u64>,
    growth: Growth,
    stop: RefCell<Option<Error>>,
}

impl Meter<'_> {
    /// The solver would abort if memory ran out, so it is stopped while there is still some.
    fn grow(&mut self, bytes: usize) {
        if let Err(error) = self.growth.add(bytes) {
            self.stop.get_mut().get_or_insert(error);
        }
    }
}

impl Callbacks for Meter<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            *self.owed.get_mut() += WORK_PER_CONFLICT + clause.len() as u64;
            self.grow(bytes_of(clause));
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.growth.remove(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        let spend =
            || self.budget.borrow_mut().spend(self.work_per_decision + self.owed.take()).err();
        let mut stop = self.stop.borrow_mut();
        *stop = stop.take().or_else(spend);
        stop.is_some()
    }
}

impl Sink for Solver<Meter<'_>> {
    /// The solver tries a new literal as true first: a placement has far more consequences than an
    /// elimination.
    fn new_literal(&mut self) -> Lit {
        self.cb_mut().grow(BYTES_PER_VARIABLE);
        Lit::new(self.new_var(lbool::TRUE, true), true)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let mut clause = Vec::from_iter(clause);
        self.cb_mut().grow(bytes_of(&clause));
        self.add_clause_reuse(&mut clause);
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        let meter = self.cb_mut();
        meter.stop.get_mut().take().map_or_else(|| meter.budget.get_mut().spend(work), Err)
    }
}

pub struct SatSearch<'b> {
    solver: Solver<Meter<'b>>,
    encoding: Encoding,
}

impl<'b> SatSearch<'b> {
    pub fn new(
        rules: &Rules,
        primitives: &[Primitive],
        candidates: &[Digits],
        budget: &mut Budget<'b>,
    ) -> Result<Self> {
        let work_per_decision = candidates.len().div_ceil(CELLS_PER_UNIT) as u64;
        let meter = Meter {
            budget: Budget::unlimited().into(),
            work_per_decision,
            owed: 0.into(),
            growth: Growth::default(),
            stop: None.into(),
        };
        // A longer memory for conflicts and fewer learnt clauses than the defaults. The limit is a
        // share of the original clauses, which are many because nearly all are pairs.
        let options = SolverOpts { var_decay: 0.99, learntsize_factor: 0.1, ..Default::default() };
        let mut solver = Solver::new(options, meter);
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

    /// Rules out `solution` from now on.
    pub fn forbid(&mut self, solution: &[Digit]) {
        let placements = solution.iter().enumerate().filter(|&(_, &digit)| digit != BLANK);
        let literals = placements.filter_map(|(cell, &digit)| self.encoding.literal(cell, digit));
        self.solver.add(literals.map(|literal| !literal));
    }
}

/// Runs `task` on `solver` while that holds `budget`.
fn lend<'b, T>(
    budget: &mut Budget<'b>,
    solver: &mut Solver<Meter<'b>>,
    task: impl FnOnce(&mut Solver<Meter<'b>>) -> T,
) -> T {
    std::mem::swap(budget, solver.cb_mut().budget.get_mut());
    let result = task(solver);
    std::mem::swap(budget, solver.cb_mut().budget.get_mut());
    result
}
