//! Questions that the search answers: which solutions there are, and what they have in common.

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::error::Result;
use crate::memory::Growth;
use crate::model::{BLANK, Cell, Digits, Grid};
use crate::rules::Rules;
use crate::solver;

/// After this many consecutive solutions with no new digit, `exact_candidates` stops listing them
/// and searches for the remaining candidates.
const STALE_SOLUTIONS: usize = 100;

/// On a board with more cells than this, it stops at the first solution.
const SMALL_AREA: usize = 81;

/// The first `limit` solutions, in the puzzle's symbols.
pub fn solutions(rules: &Rules, grid: &Grid, limit: u64, budget: &mut Budget) -> Result<Vec<Grid>> {
    let (mut found, mut growth, mut room) = (Vec::new(), Growth::default(), Ok(()));
    if limit > 0 {
        solver::search(rules, grid, budget, &mut |digits| {
            found.push(grid.with_digits(digits));
            room = growth.add(size_of::<Grid>() + digits.len());
            if room.is_ok() && (found.len() as u64) < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
    }
    room.map(|()| found)
}

pub fn first(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<Option<Grid>> {
    Ok(solutions(rules, grid, 1, budget)?.pop())
}

pub fn is_solvable(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<bool> {
    Ok(solver::count(rules, grid, 1, budget)? > 0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionCount {
    Exactly(u64),
    AtLeast(u64),
}

/// Counts for a message: only up to a thousand, and only while that is quick.
pub fn count_quickly(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<SolutionCount> {
    const MOST: u64 = 1000;
    const WORK: u64 = 100_000;
    Ok(match budget.within(WORK, |budget| solver::count(rules, grid, MOST + 1, budget))? {
        Some(count @ ..=MOST) => SolutionCount::Exactly(count),
        Some(_) => SolutionCount::AtLeast(MOST),
        None => SolutionCount::AtLeast(0),
    })
}

/// The word for having this many solutions.
pub fn status(solutions: usize) -> &'static str {
    ["none", "unique", "multiple"][solutions.min(2)]
}

/// For each cell, the digits that it holds in some solution. A hole has none.
pub fn exact_candidates(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<Vec<Digits>> {
    let mut seen = vec![Digits::NONE; rules.layout().area()];
    // Listing the solutions is quickest while they are few, or keep showing new digits.
    let (mut stale, patience) = (0, if seen.len() <= SMALL_AREA { STALE_SOLUTIONS } else { 1 });
    solver::search(rules, grid, budget, &mut |solution| {
        stale += 1;
        for (seen, &digit) in seen
            .iter_mut()
            .zip(solution)
            .filter(|(seen, digit)| **digit != BLANK && !seen.contains(**digit))
        {
            (*seen, stale) = (*seen | Digits::only(digit), 0);
        }
        if stale < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    if stale < patience || solver::general::find_unseen(rules, grid, &mut seen, budget)? {
        return Ok(seen);
    }
    for (cell, candidates) in rules.candidates(grid).into_iter().enumerate() {
        while let Some(solution) = first_with(rules, grid, cell, candidates - seen[cell], budget)? {
            solution.givens().for_each(|(cell, digit)| seen[cell] |= Digits::only(digit));
        }
    }
    Ok(seen)
}

/// The givens that can each be removed without adding a solution.
pub fn redundant(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<Vec<Cell>> {
    let mut spare = Vec::new();
    for (cell, digit) in grid.givens() {
        let others = rules.layout().digits() - Digits::only(digit);
        spare.extend(first_with(rules, grid, cell, others, budget)?.is_none().then_some(cell));
    }
    Ok(spare)
}

/// The first solution in which `cell`, whatever it holds now, has one of `digits`.
pub fn first_with(
    rules: &Rules,
    grid: &Grid,
    cell: Cell,
    digits: Digits,
    budget: &mut Budget,
) -> Result<Option<Grid>> {
    if digits.is_empty() {
        return Ok(None);
    }
    let mut trial = grid.clone();
    trial.set(cell, BLANK);
    trial.mark(cell, digits);
    first(rules, &trial, budget)
}
