//! One rule's own logic: what it leaves in its cells, and the digits that they must hold.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::prelude::*;
use super::view::{View, leavings};
use crate::explain::conditions::{Condition, Source, Ways};
use crate::rules::Constraint;

/// A cage with more sets of digits does not list them.
const MOST_SETS_TOLD: usize = 4;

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

/// A digit that a rule's cells must hold acts on the cells that see them, as pointing does.
pub fn require(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for_each_rule(board, search, grade, |view, search| {
        let sets = Sets::of(view);
        let steps = view.required(board, search, move |words, condition, needs| {
            let rule = condition.phrase(words);
            match sets.tell(words) {
                Some(sets) => format!("{} must be {sets}\nIt {needs}", capital(rule)),
                None => format!("However it is filled, {rule} {needs}"),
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

/// Two kinds of condition have symbols of their own.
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
    let (sets, narrowed) = (Sets::of(view), view.narrowed(board));
    view.step_with(board, move |words, condition, step| {
        let (rule, left) = (capital(condition.phrase(words)), leavings(words, &narrowed, step));
        match sets.tell(words) {
            Some(sets) => format!("{rule} must be {sets}\nThat leaves {left}"),
            None => format!("{rule} leaves {left}"),
        }
    })
}

/// The ways to fill a cage, as sets of digits. Other conditions have none.
#[derive(Clone)]
struct Sets(Option<Arc<Ways>>);

impl Sets {
    fn of(view: &View) -> Self {
        let is_cage = view.condition.cage_total().is_some() && view.condition.cells.len() > 1;
        Self(view.ways.clone().filter(|_| is_cage))
    }

    /// "1+9 or 2+8".
    fn tell(&self, words: &Words) -> Option<String> {
        let sorted = |row: &[Digit]| row.iter().copied().collect::<Digits>().iter().collect();
        let sets: BTreeSet<Vec<Digit>> = self.0.as_ref()?.rows().map(sorted).collect();
        let sum =
            |set: &Vec<_>| set.iter().map(|&it| words.digit(it)).collect::<Vec<_>>().join("+");
        (sets.len() <= MOST_SETS_TOLD).then(|| list(sets.iter().map(sum), "or"))
    }
}
