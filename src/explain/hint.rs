//! The way to the next digit, without the steps that it does not need.

use super::finders::UNRATED;
use super::prelude::*;
use super::pruning::prune;
use super::solver::Solver;

/// The work that one hint may spend on looking for patterns.
const WORK_ON_PATTERNS: u64 = 200_000;

/// A step, and the position to show it on.
#[derive(Clone, Debug)]
pub struct HintStep {
    /// For each cell its digit, or else its candidates.
    pub before: Vec<Digits>,
    pub step: Step,
}

/// The eliminations that the next digit needs, and then the step that places it. If no digit can
/// be placed, every elimination that was found.
pub fn hint(
    rules: &Rules,
    grid: &Grid,
    is_proper: bool,
    budget: &mut Budget,
) -> Result<Vec<HintStep>> {
    let (mut solver, mut steps) = (Solver::new(rules, grid, is_proper), Vec::new());
    let (start, mut position) = (solver.board.clone(), solver.candidates().to_vec());
    let mut work_left = WORK_ON_PATTERNS;
    while let Some(mut step) = solver.find(StepFilter::Easiest, budget)?.pop() {
        if is_chain(&step) {
            let spent = budget.spent();
            let pattern =
                budget.within(work_left, |own| shorter_pattern(&solver.board, &step, own))?;
            work_left = work_left.saturating_sub(budget.spent() - spent);
            step = pattern.flatten().unwrap_or(step);
        }
        solver.apply(&step);
        let is_last = !step.place.is_empty();
        steps.push(step);
        if is_last {
            steps = prune(&start, steps, budget)?;
            break;
        }
    }
    let with_position = |step: Step| {
        let before = position.clone();
        step.eliminate.iter().for_each(|&(cell, digit)| position[cell] -= Digits::only(digit));
        HintStep { before, step }
    };
    Ok(steps.into_iter().map(with_position).collect())
}

fn is_chain(step: &Step) -> bool {
    use Technique::{AlignedTripleExclusion, FourStrongLinks, ThreeStrongLinks};
    step.rating >= LOWEST_CHAIN_RATING && step.technique != AlignedTripleExclusion
        || matches!(step.technique, ThreeStrongLinks | FourStrongLinks)
}

/// The smallest use of the first unrated pattern whose explanation is shorter than `chain`'s.
fn shorter_pattern(board: &Board, chain: &Step, budget: &mut Budget) -> Result<Option<Step>> {
    let length = |step: &Step| step.length(board.rules);
    for finder in UNRATED {
        let mut search = StepSearch::new(StepFilter::Easiest, u8::MAX, budget);
        finder.find(board, &mut search)?;
        if let Some(step) = search.into_steps().pop().filter(|step| length(step) < length(chain)) {
            return Ok(Some(step));
        }
    }
    Ok(None)
}
