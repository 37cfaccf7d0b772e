//! The puzzle in a function's argument, which is a string or rows.

use emacs::{Result, Value};

use super::arguments::{is, rules, text};
use super::rows::Rows;
use crate::budget::Budget;
use crate::model::Puzzle;
use crate::rules::Rule;

/// The one grid in `source`, a string or rows, under `more_rules`.
pub fn puzzle(source: Value, more_rules: Value, budget: &mut Budget) -> Result<Puzzle> {
    puzzle_below("", source, &rules(more_rules)?, budget)
}

/// Like [`puzzle`], under the attribute lines in `above` too.
pub fn puzzle_below(
    above: &str,
    source: Value,
    more_rules: &[Rule],
    budget: &mut Budget,
) -> Result<Puzzle> {
    if !is("stringp", source)? {
        return Rows::new(source)?.puzzle(above, more_rules, budget);
    }
    let mut text = text(source)?;
    text.insert_str(0, above);
    Ok(crate::formats::read_puzzle(&text, more_rules, budget)?)
}
