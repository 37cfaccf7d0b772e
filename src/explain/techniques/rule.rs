//! Steps from one rule: the candidates that it removes, and the digits that its cells must hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::prelude::*;
use super::view::{View, leavings};
use crate::explain::conditions::{Condition, Source, Ways};
use crate::rules::{Constraint, Primitive};

/// The most ways to fill a rule that a step lists, and the most cells if their order matters.
const MOST_OPTIONS_TOLD: usize = 4;
const MOST_CELLS_TOLD: usize = 4;

/// A rule that leaves a cell one digit.
pub fn place(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for_each_rule(board, search, grade, |view, search| {
        for (cell, kept) in view.narrowed(board) {
            search.offer(kept.single().map(|digit| step(view, board).placing((cell, digit))));
        }
        Ok(())
    })
}

pub fn eliminate(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for_each_rule(board, search, grade, |view, search| {
        let victims = view.victims(board);
        if !victims.is_empty() {
            search.offer(step(view, board).eliminating(victims));
        }
        Ok(())
    })
}

/// A digit that a rule's cells must hold is removed from the cells that see all its places there.
pub fn require(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for_each_rule(board, search, grade, |view, search| {
        let options = Options(view.ways.clone());
        let steps = view.required(board, search, move |words, condition, needs| {
            match options.tell(words, condition) {
                Some(options) => format!("{options}\nIt {needs}"),
                None => format!("However it is filled, {} {needs}", condition.phrase(words)),
            }
        })?;
        steps.into_iter().for_each(|step| search.offer(step));
        Ok(())
    })
}

fn for_each_rule(
    board: &Board,
    search: &mut Search,
    grade: Grade,
    offer: impl Fn(&View, &mut Search) -> Result<()>,
) -> Result<()> {
    for (index, condition) in board.conditions(search)?.all.iter().enumerate() {
        if matches!(condition.source, Source::Houses(_)) || !search.wants(grade.rating) {
            break;
        }
        let grade = Grade { technique: technique_for(condition, board), ..grade };
        if let Some(view) = View::of(board, index, grade, search)? {
            offer(&view, search)?;
        }
    }
    Ok(())
}

/// Cage sums and non-consecutive pairs are named as techniques of their own.
fn technique_for(condition: &Condition, board: &Board) -> Technique {
    let bars_neighbours = match &condition.primitives[0].constraint {
        Constraint::Pair(relation) => board.digits().all(|digit| {
            let allowed = relation.forward.of(digit) | Digits::only(digit);
            allowed == Digits::all(board.side()) - Digits::next_to(digit)
        }),
        _ => false,
    };
    match condition.cage_total() {
        Some(_) => Technique::CageSum,
        None if bars_neighbours => Technique::NonConsecutive,
        None => Technique::Rule,
    }
}

fn step(view: &View, board: &Board) -> Step {
    let (options, narrowed) = (Options(view.ways.clone()), view.narrowed(board));
    view.step_with(board, move |words, condition, step| match options.tell(words, condition) {
        Some(options) => format!("{options}\n{}", leavings(words, "That", &narrowed, step)),
        None => leavings(words, &capital(condition.phrase(words)), &narrowed, step),
    })
}

/// The ways to fill a condition's cells, if they are known.
#[derive(Clone)]
struct Options(Option<Arc<Ways>>);

impl Options {
    /// A sentence that lists them, if they are few: as sets of digits where the order is free.
    fn tell(&self, words: &Words, condition: &Condition) -> Option<String> {
        let (cells, rule) = (&condition.cells, condition.phrase(words));
        let rows = self.0.as_ref().filter(|_| cells.len() > 1)?.rows();
        let has_sets = |it: &Primitive| matches!(it.constraint, Constraint::Distinct(Some(_)));
        let is_cage = condition.cage_total().is_some();
        let is_set = is_cage || condition.primitives.iter().any(has_sets);
        let sorted = |row: &[Digit]| row.iter().copied().collect::<Digits>().iter().collect();
        let options: BTreeSet<Vec<Digit>> =
            rows.map(|row| if is_set { sorted(row) } else { row.to_vec() }).collect();
        if options.len() > MOST_OPTIONS_TOLD || !is_set && cells.len() > MOST_CELLS_TOLD {
            return None;
        }
        let told = |option: &Vec<_>| {
            let digits: Vec<_> = option.iter().map(|&digit| words.digit(digit)).collect();
            digits.join(if is_cage { "+" } else { "-" })
        };
        let options = list(options.iter().map(told), "or");
        Some(match (is_cage, is_set) {
            (true, _) => format!("{} must be {options}", capital(rule)),
            (_, true) => format!("{} must hold {options}, in some order", capital(rule)),
            _ => format!("By {rule}, {} must be {options}", words.cells(cells, "and")),
        })
    }
}
