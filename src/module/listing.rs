//! The module functions that return many solutions.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use emacs::{Env, Result, Value, defun};

use super::arguments::{self, amount};
use super::call::guarded;
use super::lisp::{BYTES_PER_OBJECT, Lisp, plist};
use super::passage::OwnedText;
use super::source;
use crate::budget::Budget;
use crate::error::Error;
use crate::formats::{MAX_TEXT_BYTES, check_size};
use crate::memory::ensure_room;
use crate::model::Puzzle;
use crate::solver;
use crate::solver::batch::{Batch, Tally};

/// The most solutions that are listed for a caller who gave no limit.
const MAX_UNLIMITED: u64 = 1_000_000;

/// A list that may be longer than this is counted before it is made.
const SHORT_LIST: u64 = 1000;

/// How many solutions to list, at `bytes` of memory each. Too many to hold is an error.
pub fn list_length(
    puzzle: &Puzzle,
    limit: Option<u64>,
    bytes: usize,
    budget: &mut Budget,
) -> Result<u64> {
    let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
    if let Some(limit @ ..=SHORT_LIST) = limit {
        return Ok(limit);
    }
    let that_fit = (MAX_TEXT_BYTES / grid.cells().len()) as u64;
    let most = if limit.is_some() { that_fit } else { that_fit.min(MAX_UNLIMITED) };
    let count = solver::count(rules, grid, limit.unwrap_or(u64::MAX).min(most + 1), budget)?;
    if count > most {
        let sentence = format!("There are over {most} solutions; give a :limit below that");
        return Err(Error::TooLarge(sentence).into());
    }
    ensure_room(count as usize * bytes)?;
    Ok(count)
}

/// Return at most LIMIT solutions of PUZZLE under RULES, as lines.
#[defun(name = "-all")]
fn all<'e>(puzzle: Value<'e>, rules: Value<'e>, limit: Value<'e>) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        let puzzle = source::puzzle(puzzle, rules, budget)?;
        let (grid, rules, limit) = (&puzzle.grid, puzzle.rules()?, amount(limit, ":limit")?);
        let width = grid.cells().len();
        let count = list_length(&puzzle, limit, 2 * width + BYTES_PER_OBJECT, budget)? as usize;
        let mut text = Vec::with_capacity(count * width);
        if count > 0 {
            solver::search(rules, grid, budget, &mut |digits| {
                write!(text, "{}", grid.with_digits(digits)).expect("a vector takes any bytes");
                let is_done = text.len() == count * width;
                if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        Ok(Lisp::Lines { text: String::from_utf8(text)?, width })
    })
}

/// Solve the puzzles in STRING under RULES on THREADS. Return a plist of the :lines of results, and
/// of how many are :unique, :multiple, :none and :unreadable. With NUMBERED, each line that is not
/// unique starts with its puzzle's line number.
#[defun(name = "-batch")]
fn batch<'e>(
    string: Value<'e>,
    rules: Value<'e>,
    threads: Value<'e>,
    numbered: Value<'e>,
) -> Result<Value<'e>> {
    guarded(string.env, |budget| {
        let (rules, threads) = (&arguments::rules(rules)?, arguments::threads(threads)?);
        let text = OwnedText::new(string)?;
        let batch = Batch { text: text.as_text(), rules, threads };
        let (lines, Tally { unique, multiple, none, unreadable }) =
            if numbered.is_not_nil() { batch.report(budget)? } else { batch.solve(budget)? };
        Ok(plist![
            ":lines" => if lines.is_ascii() { Lisp::Bytes(lines) } else { String::from_utf8(lines)?.into() },
            ":unique" => unique,
            ":multiple" => multiple,
            ":none" => none,
            ":unreadable" => unreadable,
        ])
    })
}

/// Return the bytes of standard input. Emacs's own way to read it ends a line at each CR too.
#[defun(name = "-standard-input")]
fn standard_input(env: &Env) -> Result<Value<'_>> {
    guarded(env, |_| {
        let mut bytes = Vec::new();
        io::stdin().take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        check_size(bytes.len())?;
        Ok(Lisp::Bytes(bytes))
    })
}
