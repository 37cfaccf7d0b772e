//! Kropki dots and sandwich sums, which are read straight off the grid.

use super::draft::Draft;
use crate::generate::prelude::*;

/// Every possible dot, with the rules that no dot is missing. A hard puzzle shows about half of the
/// dots, and has no such rules.
pub fn dots(draft: &mut Draft, is_hard: bool) -> Vec<Rule> {
    let mut rules = Vec::new();
    if !is_hard {
        rules.extend(["all-differences", "all-ratios"].map(|name| Rule::new(name, [])));
    }
    for cell in draft.layout.cells() {
        for other in draft.neighbours(cell).filter(|&other| other > cell) {
            let (one, two) = (draft.value(cell), draft.value(other));
            let fitting = [
                ("difference", 1, one.abs_diff(two) == 1),
                ("ratio", 2, one.max(two) == 2 * one.min(two)),
            ];
            let fitting: Vec<_> = fitting.into_iter().filter(|dot| dot.2).collect();
            if let Some((name, number, _)) = draft.pick(&fitting)
                && (!is_hard || draft.rng.bool())
            {
                rules.push(draft.rule(name, Some(number), &[cell, other]));
            }
        }
    }
    rules
}

/// A sum for each row, and then for each column.
pub fn sandwiches(draft: &Draft) -> Vec<Rule> {
    let (side, values) = (draft.layout.columns(), draft.layout.values());
    let is_crust = |&cell: &Cell| [*values.start(), *values.end()].contains(&draft.value(cell));
    let rows = (0..side).map(|row| ((row + 1, 0), row * side, 1));
    let columns = (0..side).map(|column| ((0, column + 1), column, side));
    let clue = |((row, column), first, stride): ((usize, usize), Cell, usize)| {
        let line: Vec<_> = (first..).step_by(stride).take(side).collect();
        let sum = draft.sum(line.split(is_crust).nth(1).unwrap_or_default());
        Rule::new("sandwich", [Datum::integer(sum), Datum::cell(row as i64, column as i64)])
    };
    rows.chain(columns).map(clue).collect()
}
