//! The rule of 45: houses have a known sum. Subtracting their cages gives the sum of the cells that
//! are left over (innies) or stick out (outies).

use super::prelude::*;
use super::view::{View, leavings};
use crate::explain::conditions::{Condition, Source, equation};
use crate::rules::{Constraint, ImpliedSum};

/// A sum with more blanks than two is rated this much higher.
const LONG: u8 = 2;

/// A sum with one blank.
pub fn place(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for_each_sum(
        board,
        search,
        |blanks| (blanks == 1).then_some(grade),
        |view, search| {
            let (blanks, filled): (Vec<Cell>, Vec<Cell>) =
                view.condition.cells.iter().partition(|&&cell| !board.candidates(cell).is_empty());
            let known: Vec<_> = filled
                .iter()
                .filter_map(|&at| Some((at, board.contents()[at].single()?)))
                .collect();
            let blank = blanks[0];
            let Some(digit) = view.kept_in(blank).single() else { return Ok(()) };
            let mut step = view.step_with(board, move |words, condition, _| match known[..] {
                [] => {
                    let sum = sum_of(condition).filter(|sum| sum.inside.is_empty());
                    let word = if sum.is_some() { "with" } else { "without" };
                    format!("{}, {word} {}", totals(words, condition), words.cell(blank))
                }
                _ => format!(
                    "{}\nAlready {}",
                    arithmetic(words, condition),
                    words.outcome(&known, &[])
                ),
            });
            // Arithmetic needs no candidates.
            step.premises.clear();
            search.offer(with_parts(step, board, view.condition).placing((blank, digit)));
            Ok(())
        },
    )
}

pub fn eliminate(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    let grade_for = |blanks| (blanks > 1).then_some(grade.plus(if blanks > 2 { LONG } else { 0 }));
    for_each_sum(board, search, grade_for, |view, search| {
        let (narrowed, victims) = (view.narrowed(board), view.victims(board));
        let narrowing = (!victims.is_empty()).then(|| {
            view.step_with(board, move |words, condition, step| {
                let left = leavings(words, "That", &narrowed, step);
                format!("{}\n{left}", arithmetic(words, condition))
            })
        });
        let required = view.required(board, search, |words, condition, needs| {
            format!("{}\nEvery way to make that {needs}", arithmetic(words, condition))
        })?;
        for step in narrowing.map(|step| step.eliminating(victims)).into_iter().chain(required) {
            search.offer(with_parts(step, board, view.condition));
        }
        Ok(())
    })
}

/// Calls `offer` on each sum. `grade_for` gets its number of blanks, and returns `None` to skip it.
fn for_each_sum(
    board: &Board,
    search: &mut Search,
    grade_for: impl Fn(usize) -> Option<Grade>,
    offer: impl Fn(&View, &mut Search) -> Result<()>,
) -> Result<()> {
    for (index, condition) in board.conditions(search)?.all.iter().enumerate() {
        search.tick(1)?;
        let blanks = condition.cells.iter().filter(|&&cell| !board.candidates(cell).is_empty());
        if sum_of(condition).is_some()
            && let Some(grade) = grade_for(blanks.count()).filter(|it| search.wants(it.rating))
            && let Some(view) = View::of(board, index, grade, search)?
        {
            offer(&view, search)?;
        }
    }
    Ok(())
}

fn sum_of(condition: &Condition) -> Option<&ImpliedSum> {
    if let Source::Houses(sum) = &condition.source { Some(sum) } else { None }
}

/// Adds the houses' cells to the step, and labels the cells of the sum "innie" or "outie".
fn with_parts(mut step: Step, board: &Board, condition: &Condition) -> Step {
    let Some(sum) = sum_of(condition) else { return step };
    step.cells.extend(sum.houses.iter().flat_map(|&house| &board.rules.regions()[house].cells));
    step.cells.sort_unstable();
    step.cells.dedup();
    let parts = [("innie", sum.inside.clone()), ("outie", sum.outside.clone())];
    step.parts.extend(parts.into_iter().filter(|(_, cells)| !cells.is_empty()));
    step
}

/// "Row 1 adds up to 45 and its cages to 38".
fn totals(words: &Words, condition: &Condition) -> String {
    let Some(sum) = sum_of(condition) else { return String::new() };
    let whole = sum.houses.len() * Digits::all(words.rules.side()).sum();
    let is_cage = |&part: &usize| {
        let rule = words.rules.primitives()[part].rule;
        let mut own = words.rules.primitives().iter().filter(|primitive| primitive.rule == rule);
        own.any(|primitive| matches!(primitive.constraint, Constraint::Distinct(_)))
    };
    let noun = if sum.parts.iter().all(is_cage) { "cage" } else { "sum" };
    let plural = if sum.parts.len() == 1 { "" } else { "s" };
    let (verb, its) = if sum.houses.len() == 1 { ("adds", "its") } else { ("add", "their") };
    format!(
        "{} {verb} up to {whole} and {its} {noun}{plural} to {}",
        capital(words.regions(&sum.houses)),
        whole as i64 - sum.total,
    )
}

fn arithmetic(words: &Words, condition: &Condition) -> String {
    let Some(sum) = sum_of(condition) else { return String::new() };
    let misses = [("leaves out", &sum.inside), ("takes in", &sum.outside)];
    let misses = misses.iter().filter(|(_, cells)| !cells.is_empty());
    let misses = misses.map(|(verb, cells)| format!("{verb} {}", words.cells(cells, "and")));
    format!(
        "{}\nThe second total {}\nHence {}",
        totals(words, condition),
        misses.collect::<Vec<_>>().join(", and "),
        equation(words, sum)
    )
}
