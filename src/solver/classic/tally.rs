//! One puzzle on all the lanes, in any order, to count its solutions.

use super::board::ClassicBoard;
use super::lanes::Lanes;
use super::ordered::SWEEPS_BEFORE_STALL;
use crate::budget::Budget;
use crate::error::Result;
use crate::solver::vector::Kernel;

impl Kernel {
    /// Visits the solutions, up to `limit`. Their number so far is added to the progress.
    pub(super) fn tally(
        self,
        puzzle: &ClassicBoard,
        limit: u64,
        budget: &mut Budget,
    ) -> Result<u64> {
        let mut lanes = Lanes::new(self);
        // Setting all the lanes aside at once costs no more than taking one board out of them.
        let mut waiting: Vec<Lanes> = Vec::new();
        lanes.load(0, puzzle);
        let (before, mut count, mut fruitless_sweeps) = (budget.done(), 0, 0);
        while count < limit {
            while let Some(top) = waiting.last_mut() {
                lanes.refill_from(top);
                if !top.busy().is_empty() {
                    break;
                }
                waiting.truncate(waiting.len() - 1);
            }
            if lanes.busy().is_empty() {
                break;
            }
            let report = lanes.sweep();
            if !report.stuck.is_empty() {
                lanes.split_all(report.stuck, &mut waiting);
            }
            count += report.solved.len();
            budget.report(before + count);
            budget.spend(1)?;

            fruitless_sweeps = if report.solved.is_empty() { fruitless_sweeps + 1 } else { 0 };
            if fruitless_sweeps > SWEEPS_BEFORE_STALL {
                if count == 0 && !puzzle.has_solution(budget)? {
                    break;
                }
                waiting.push(std::mem::replace(&mut lanes, Lanes::new(self)));
                if let Some(board) = next_solvable(&mut waiting, budget)? {
                    lanes.load(0, &board);
                }
                fruitless_sweeps = 0;
            }
        }
        Ok(count.min(limit))
    }
}

/// Takes boards off the top of `waiting` until one has a solution.
fn next_solvable(waiting: &mut Vec<Lanes>, budget: &mut Budget) -> Result<Option<ClassicBoard>> {
    while let Some(top) = waiting.last_mut() {
        match top.unload() {
            Some(board) if board.has_solution(budget)? => return Ok(Some(board)),
            Some(_) => {}
            None => drop(waiting.pop()),
        }
    }
    Ok(None)
}
