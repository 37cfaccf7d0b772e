//! One digit, written into a grid as it stands.

use super::cells::write_cells;
use super::locate::{Located, locate};
use super::{Edit, apply};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::formats::Text;
use crate::model::{Cell, Digit, Digits};
use crate::solver::first_with;

/// Writes the digit of the cell at `at`, if every solution has the same one there.
pub fn reveal(text: Text, at: usize, budget: &mut Budget) -> Result<Vec<Edit>> {
    let located = locate(text, at, budget)?;
    let (rules, grid) = (located.puzzle.rules()?, &located.puzzle.grid);
    let cell =
        located.cell_at(&text, at).ok_or_else(|| Error::unreadable("Point is not on a cell"))?;
    let name = grid.layout().cell_name(cell);
    let digit = located.solutions(1, budget)?[0].digits()[cell];
    if grid.given(cell).is_some() {
        return Err(Error::Impossible(format!("Cell {name} is filled already")));
    }
    if let Some(other) =
        first_with(rules, grid, cell, grid.allowed(cell) - Digits::only(digit), budget)?
    {
        let [one, other] = [digit, other.digits()[cell]].map(|digit| grid.symbols.write(digit));
        return Err(Error::Impossible(format!(
            "Cell {name} is {one} in one solution and {other} in another"
        )));
    }
    enter(text, &located, cell, digit, budget)
}

/// Writes `digit` into `cell`, and changes as little else as it can.
fn enter(
    text: Text,
    located: &Located,
    cell: Cell,
    digit: Digit,
    budget: &mut Budget,
) -> Result<Vec<Edit>> {
    let found = &located.found;
    let edits = write_cells(&text, found, |other| (other == cell).then_some(digit));
    // Not every form has room for a digit: spaces for blanks may have been trimmed away.
    let mut expected = found.grid.clone();
    expected.set(cell, digit);
    // Only headers above the grid bear on it, and the edits do not move those.
    let edited = Text { string: &apply(&text, &edits), ..text };
    match locate(edited, found.places[cell].start, budget) {
        Ok(reread) if reread.found.grid.digits() == expected.digits() => Ok(edits),
        Err(Error::Cancelled) => Err(Error::Cancelled),
        _ => Err(Error::Impossible(format!(
            "Cell {} is {}, but this form has no room for it; convert the grid to a table",
            expected.layout().cell_name(cell),
            expected.symbols.write(digit)
        ))),
    }
}
