//! Kropki dots and sandwich sums, which are read straight off the grid.

use super::sheet::Sheet;
use crate::model::Cell;
use crate::rules::{Datum, Rule};

/// Every possible dot, with the rules that no dot is missing. A hard puzzle shows about half of the
/// dots, and has no such rules.
pub fn dots(sheet: &mut Sheet, is_hard: bool) -> Vec<Rule> {
    let mut rules = Vec::new();
    if !is_hard {
        rules.extend(["all-differences", "all-ratios"].map(|name| Rule::new(name, [])));
    }
    for cell in sheet.solution.cells() {
        for other in sheet.beside(cell).filter(|&other| other > cell) {
            let (one, two) = (sheet.digit(cell), sheet.digit(other));
            let fitting = [
                ("difference", 1, one.abs_diff(two) == 1),
                ("ratio", 2, one.max(two) == 2 * one.min(two)),
            ];
            let fitting: Vec<_> = fitting.into_iter().filter(|dot| dot.2).collect();
            if let Some((name, number, _)) = sheet.pick(&fitting)
                && (!is_hard || sheet.rng.bool())
            {
                rules.push(sheet.rule(name, Some(number), &[cell, other]));
            }
        }
    }
    rules
}

/// A sum for each row, and then for each column.
pub fn sandwiches(sheet: &Sheet) -> Vec<Rule> {
    let side = sheet.side;
    let rows = (0..side).map(|row| ((row + 1, 0), row * side, 1));
    let columns = (0..side).map(|column| ((0, column + 1), column, side));
    let clue = |((row, column), first, stride): ((usize, usize), Cell, usize)| {
        let line: Vec<_> = (first..).step_by(stride).take(side).collect();
        let filling = line.split(|&cell| [1, side].contains(&sheet.digit(cell))).nth(1);
        let sum = sheet.sum(filling.unwrap_or_default());
        Rule::new("sandwich", [Datum::integer(sum as i64), Datum::cell(row as i64, column as i64)])
    };
    rows.chain(columns).map(clue).collect()
}
