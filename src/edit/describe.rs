//! Whether a puzzle is proper and how hard it is, without a digit of its solution.

use std::ops::Range;

use crate::budget::Budget;
use crate::edit::Located;
use crate::error::Result;
use crate::explain::difficulty;
use crate::explain::rate;
use crate::formats::plural;
use crate::solver::{SolutionCount, count_quickly, solutions};

pub struct Description {
    pub text: String,
    /// Where two solutions differ, if there are several.
    pub cells: Vec<Range<usize>>,
}

/// If `:givens` states the clues, they are what is counted and rated. A player's mistake is an
/// error, and so is a puzzle with no solution.
pub fn describe(located: &Located, budget: &mut Budget) -> Result<Description> {
    located.is_proper(budget)?;
    let (grid, rules) = (&located.puzzle.grid, located.puzzle.rules()?);
    let (layout, clues) = (grid.layout(), located.puzzle.setter_grid());
    let size = format!("{}x{}", layout.rows(), layout.columns());
    let mut text = format!("{size} with {}", plural(clues.givens().count(), "given"));
    let mut cells = Vec::new();
    if let [first, second] = &solutions(rules, clues, 2, budget)?[..] {
        let differing = grid.indices().filter(|&cell| first.given(cell) != second.given(cell));
        cells.extend(differing.map(|cell| located.found.places[cell].clone()));
        let count = match count_quickly(rules, clues, budget)? {
            SolutionCount::Exactly(count) => count.to_string(),
            SolutionCount::AtLeast(count) => format!("{}+", count.max(2)),
        };
        text += &format!(": not proper, {count} solutions; two of them differ in the marked cells");
    } else if !clues.is_full() {
        let rating = rate(rules, clues, true, None, budget)?;
        text += &format!(": one solution; {}", difficulty(rating, true));
    }
    let blanks = layout.cells().count() - grid.givens().count();
    if blanks == 0 {
        text += "; it is complete and correct";
    } else if clues.digits() != grid.digits() {
        text += &format!("; no mistakes so far, {} to go", plural(blanks, "cell"));
    }
    Ok(Description { text, cells })
}
