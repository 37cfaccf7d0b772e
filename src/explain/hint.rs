//! The way to the next digit, without the steps that it does not need.

use super::search::Quarry;
use super::solver::Solver;
use super::step::Step;
use crate::budget::Budget;
use crate::digits::Digits;
use crate::error::Result;
use crate::grid::Grid;
use crate::rules::Rules;

/// A step, and the position to show it on.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// For each cell its digit, or else its candidates.
    pub before: Vec<Digits>,
    pub step: Step,
}

/// The eliminations that the next digit needs, and then the step that places it. Where no digit
/// follows, all the eliminations that there are.
pub fn hint(
    rules: &Rules,
    grid: &Grid,
    is_proper: bool,
    budget: &mut Budget,
) -> Result<Vec<Lesson>> {
    let (mut solver, mut steps) = (Solver::new(rules, grid, is_proper), Vec::new());
    let mut position = solver.candidates().to_vec();
    while let Some(step) = solver.look(Quarry::Easiest, budget)?.pop() {
        solver.take(&step);
        let is_last = !step.place.is_empty();
        steps.push(step);
        if is_last {
            steps = needed(steps, position.len());
            break;
        }
    }
    let lesson = |step: Step| {
        let before = position.clone();
        step.eliminate.iter().for_each(|&(cell, digit)| position[cell] -= Digits::only(digit));
        Lesson { before, step }
    };
    Ok(steps.into_iter().map(lesson).collect())
}

/// The last of `steps`, after those eliminations of the others that it rests on.
fn needed(steps: Vec<Step>, cells: usize) -> Vec<Step> {
    let (mut wanted, mut kept) = (vec![Digits::NONE; cells], Vec::new());
    for mut step in steps.into_iter().rev() {
        step.eliminate.retain(|&(cell, digit)| wanted[cell].contains(digit));
        if !step.eliminate.is_empty() || !step.place.is_empty() {
            step.premises.iter().for_each(|&(cell, digits)| wanted[cell] |= digits);
            kept.push(step);
        }
    }
    kept.reverse();
    kept
}
