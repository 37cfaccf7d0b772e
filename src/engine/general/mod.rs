//! Any size and any rules.
//!
//! A depth-first [`Walk`] solves most puzzles at once. When it stalls, a [`matching`] looks for a
//! region that cannot be filled, and then the puzzle goes as [`clauses`] to a SAT solver, which
//! can [`learn`] from its failures.

mod agenda;
mod clauses;
mod learn;
mod matching;
mod propagate;
mod sink;
mod walk;

use std::ops::ControlFlow;

pub use walk::{Node, NodeKind, Strategy, Walk};

use self::learn::Learner;
use super::Visitor;
use crate::budget::Budget;
use crate::digits::Digit;
use crate::error::Result;
use crate::grid::Grid;
use crate::rules::Rules;

/// Most puzzles are solved with fewer failures, and are spared the matching.
const FAILURES_BEFORE_MATCHING: u32 = 16;

/// Past this many solutions they are plentiful, and walking to them is faster than learning.
const MAX_REMEMBERED: usize = 256;

pub fn search(rules: &Rules, grid: &Grid, budget: &mut Budget, visit: Visitor) -> Result<()> {
    explore(rules, grid, budget, &mut |solution, _| visit(solution))
}

pub fn count(rules: &Rules, grid: &Grid, limit: u64, budget: &mut Budget) -> Result<u64> {
    let mut count = 0;
    if limit > 0 {
        explore(rules, grid, budget, &mut |_, budget| {
            count += 1;
            budget.report(count);
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    Ok(count)
}

fn explore(
    rules: &Rules,
    grid: &Grid,
    budget: &mut Budget,
    visit: &mut dyn FnMut(&[Digit], &mut Budget) -> ControlFlow<()>,
) -> Result<()> {
    let primitives = rules.with_implied(budget)?;
    let mut walk = Walk::with_primitives(rules, &primitives, grid, Strategy::Both);
    let (mut visited, mut failures) = (Vec::new(), 0);
    while let Some(node) = walk.next(budget)? {
        match node.kind {
            NodeKind::Choice => continue,
            NodeKind::Failure => failures += 1,
            NodeKind::Solution => {
                if visit(walk.digits(), budget).is_break() {
                    break;
                }
                visited.extend((visited.len() <= MAX_REMEMBERED).then(|| walk.digits().to_vec()));
                failures = 0;
            }
        }
        if failures == FAILURES_BEFORE_MATCHING
            && visited.is_empty()
            && !matching::can_be_filled(rules, walk.root())
        {
            break;
        }
        if failures == patience(rules.side()) && visited.len() <= MAX_REMEMBERED {
            let mut learner = Learner::new(rules, &primitives, walk.root(), budget)?;
            visited.iter().for_each(|solution| learner.forbid(solution));
            while let Some(solution) = learner.solve(budget)? {
                if visit(&solution, budget).is_break() {
                    break;
                }
                learner.forbid(&solution);
            }
            break;
        }
    }
    Ok(())
}

/// Failures in a row after which the walk has stalled. On a large board it seldom recovers.
fn patience(side: usize) -> u32 {
    if side <= 16 { 400 } else { 100 }
}
