//! A search for one solution that may give up.

use std::ops::ControlFlow;

use super::prelude::*;
use crate::solver;

/// The result of a bounded search.
pub enum Bounded {
    Solution(Grid),
    NoSolution,
    /// The work ran out.
    Unknown,
}

/// Looks for a solution with at most `work` units.
pub fn solve(rules: &Rules, puzzle: &Grid, work: u64, budget: &mut Budget) -> Result<Bounded> {
    let mut result = Bounded::NoSolution;
    let mut keep = |digits: &[Digit]| {
        result = Bounded::Solution(puzzle.with_digits(digits));
        ControlFlow::Break(())
    };
    if rules.is_classic() {
        // The kernel never takes long, and a limit on its work would vary with the processor.
        solver::search(rules, puzzle, budget, &mut keep)?;
    } else if budget.within(work, |own| solver::search(rules, puzzle, own, &mut keep))?.is_none() {
        return Ok(Bounded::Unknown);
    }
    Ok(result)
}
