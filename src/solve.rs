//! Questions that the search answers: which solutions there are, and what they have in common.

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::digits::Digits;
use crate::engine;
use crate::error::{Error, Result};
use crate::grid::{BLANK, Cell, Grid};
use crate::rules::Rules;

/// The most solutions that are listed for a caller who gave no limit.
const MAX_UNLIMITED: u64 = 1_000_000;

/// The most cells in a list of solutions.
const MAX_LISTED_CELLS: usize = 256 << 20;

/// The first `limit` solutions, in the puzzle's symbols.
pub fn solutions(rules: &Rules, grid: &Grid, limit: u64, budget: &mut Budget) -> Result<Vec<Grid>> {
    let mut found = Vec::new();
    if limit > 0 {
        engine::search(rules, grid, budget, &mut |digits| {
            found.push(grid.with_digits(digits));
            if (found.len() as u64) < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
    }
    Ok(found)
}

pub fn first(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<Option<Grid>> {
    Ok(solutions(rules, grid, 1, budget)?.pop())
}

pub fn is_solvable(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<bool> {
    Ok(engine::count(rules, grid, 1, budget)? > 0)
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
    Ok(match budget.within(WORK, |budget| engine::count(rules, grid, MOST + 1, budget))? {
        Some(count @ ..=MOST) => SolutionCount::Exactly(count),
        Some(_) => SolutionCount::AtLeast(MOST),
        None => SolutionCount::AtLeast(0),
    })
}

/// The word for having this many solutions.
pub fn status(solutions: usize) -> &'static str {
    ["none", "unique", "multiple"][solutions.min(2)]
}

/// Like [`solutions`], but refuses a list that is too long to hold.
pub fn all(
    rules: &Rules,
    grid: &Grid,
    limit: Option<u64>,
    budget: &mut Budget,
) -> Result<Vec<Grid>> {
    let that_fit = (MAX_LISTED_CELLS / grid.cells().len()) as u64;
    let most = if limit.is_some() { that_fit } else { that_fit.min(MAX_UNLIMITED) };
    if limit.is_none_or(|limit| limit > most)
        && engine::count(rules, grid, most + 1, budget)? > most
    {
        return Err(Error::TooLarge(format!(
            "There are over {most} solutions; give a :limit below that"
        )));
    }
    solutions(rules, grid, limit.unwrap_or(most), budget)
}

/// For each cell, the digits that it holds in some solution.
pub fn exact_candidates(rules: &Rules, grid: &Grid, budget: &mut Budget) -> Result<Vec<Digits>> {
    let mut seen = vec![Digits::NONE; grid.cells().len()];
    if !is_solvable(rules, grid, budget)? {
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
        let others = Digits::all(grid.side()) - Digits::only(digit);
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
