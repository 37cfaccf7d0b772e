//! The steps that lead on from a position, each with the position to show it on.

use crate::budget::Budget;
use crate::error::Result;
use crate::explain::{self, HintStep, Rating, Solver, rate};
use crate::model::Puzzle;

pub struct Deduction {
    pub position: Puzzle,
    pub hint_step: HintStep,
}

/// The eliminations that the next digit needs, and then the step that places it, if any does.
pub fn next_steps(puzzle: &Puzzle, is_proper: bool, budget: &mut Budget) -> Result<Vec<Deduction>> {
    let steps = explain::hint(puzzle.rules()?, &puzzle.grid, is_proper, budget)?;
    Ok(steps
        .into_iter()
        .map(|hint_step| Deduction { position: puzzle.clone(), hint_step })
        .collect())
}

/// Every step, and the puzzle's rating if they solve it.
pub fn all_steps(
    puzzle: &Puzzle,
    is_proper: bool,
    budget: &mut Budget,
) -> Result<(Vec<Deduction>, Option<Rating>)> {
    let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
    let mut current = puzzle.clone();
    current.clues = Some(puzzle.setter_grid().clone());
    let (mut solver, mut steps) = (Solver::new(rules, grid, is_proper), Vec::new());
    loop {
        let before = solver.candidates().to_vec();
        let Some(step) = solver.next_step(budget)? else { break };
        let position = current.clone();
        step.place.iter().for_each(|&(cell, digit)| current.grid.set(cell, digit));
        steps.push(Deduction { position, hint_step: HintStep { before, step } });
    }
    let rating = solver.is_solved().then(|| rate(rules, grid, is_proper, None, budget));
    Ok((steps, rating.transpose()?))
}
