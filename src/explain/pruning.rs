//! Dropping the eliminations that a placement does not depend on.

use super::finders::finders_for;
use super::prelude::*;

/// The work for finding the fewest premises of the steps that use a rule. If it runs out, such a
/// step keeps every earlier elimination in its cells.
const WORK: u64 = 100_000;

/// Keeps the last of `steps`, and only those earlier eliminations that it needs. The steps were
/// taken from `start`, and only the last may place a digit.
pub fn prune(start: &Board, steps: Vec<Step>, budget: &mut Budget) -> Result<Vec<Step>> {
    let minimal = budget.within(WORK, |budget| {
        let kept = needed_steps(start, steps.clone(), |step, earlier, wanted| {
            minimal_premises(start, step, earlier, wanted, budget)
        })?;
        reword(start, kept, budget)
    })?;
    let with_all_premises = || needed_steps(start, steps, |step, _, _| Ok(step.premises.clone()));
    minimal.flatten().map_or_else(with_all_premises, Ok)
}

type Premises = Vec<(Cell, Digits)>;

/// Works back from the last step. `premises` gets a step, the steps before it, and the
/// eliminations that later steps need.
fn needed_steps(
    start: &Board,
    mut steps: Vec<Step>,
    mut premises: impl FnMut(&Step, &[Step], &[Digits]) -> Result<Premises>,
) -> Result<Vec<Step>> {
    let (mut wanted, mut kept) = (vec![Digits::NONE; start.cells().len()], Vec::new());
    while let Some(mut step) = steps.pop() {
        step.eliminate.retain(|&(cell, digit)| wanted[cell].contains(digit));
        if !step.eliminate.is_empty() || !step.place.is_empty() {
            for (cell, digits) in premises(&step, &steps, &wanted)? {
                wanted[cell] |= digits;
            }
            kept.push(step);
        }
    }
    kept.reverse();
    Ok(kept)
}

/// The premises that `step` really needs. A step that uses a rule lists every elimination in its
/// cells, so this tries it without each in turn.
fn minimal_premises(
    start: &Board,
    step: &Step,
    earlier: &[Step],
    wanted: &[Digits],
    budget: &mut Budget,
) -> Result<Premises> {
    if step.condition.is_none() {
        return Ok(step.premises.clone());
    }
    let losses = earlier.iter().flat_map(|step| step.eliminate.iter().copied());
    let mut losses: Vec<_> =
        losses.filter(|lost| step.premises.iter().any(|it| it.0 == lost.0)).collect();
    for index in (0..losses.len()).rev() {
        let (cell, digit) = losses.remove(index);
        let mut board = start.clone();
        losses.iter().for_each(|&lost| board.eliminate(lost));
        if wanted[cell].contains(digit) || find_again(&board, step, budget)?.is_none() {
            losses.insert(index, (cell, digit));
        }
    }
    Ok(losses.into_iter().map(|(cell, digit)| (cell, Digits::only(digit))).collect())
}

/// Rewrites the steps that use a rule, since pruning changed the candidates that they describe.
fn reword(start: &Board, mut steps: Vec<Step>, budget: &mut Budget) -> Result<Option<Vec<Step>>> {
    let mut board = start.clone();
    for step in &mut steps {
        if step.condition.is_some() {
            let Some(fresh) = find_again(&board, step, budget)? else { return Ok(None) };
            *step = fresh;
        }
        step.eliminate.iter().for_each(|&lost| board.eliminate(lost));
    }
    Ok(Some(steps))
}

/// Finds `step` again on `board`: one from the same condition, with the same effect.
fn find_again(board: &Board, step: &Step, budget: &mut Budget) -> Result<Option<Step>> {
    budget.spend(1 + board.regions().len() as u64 / 64)?;
    for finder in finders_for(step.technique) {
        let mut search = StepSearch::new(StepFilter::UpTo(u8::MAX), u8::MAX, budget);
        search.condition = step.condition;
        finder.find(board, &mut search)?;
        let has_same_effect = |fresh: &Step| {
            fresh.place == step.place
                && step.eliminate.iter().all(|it| fresh.eliminate.contains(it))
        };
        if let Some(fresh) = search.into_steps().into_iter().find(has_same_effect) {
            return Ok(Some(fresh.eliminating(step.eliminate.clone())));
        }
    }
    Ok(None)
}
