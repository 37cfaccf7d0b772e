//! The primitives behind the functions that return many solutions.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::Instant;

use emacs::{Result, Value, defun};

use super::arguments::{self, amount, text};
use super::call::guarded;
use super::lisp::{BYTES_PER_OBJECT, Lisp};
use super::source;
use crate::budget::Budget;
use crate::error::Error;
use crate::formats::MAX_TEXT_BYTES;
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

/// Return a line of results for each puzzle in STRING, solved under RULES on THREADS.
#[defun(name = "-batch")]
fn batch<'e>(string: Value<'e>, rules: Value<'e>, threads: Value<'e>) -> Result<Value<'e>> {
    guarded(string.env, |budget| {
        let (rules, threads) = (&arguments::rules(rules)?, arguments::threads(threads)?);
        let results = Batch { text: &text(string)?, rules, threads }.solve(budget)?;
        Ok(if results.is_ascii() {
            Lisp::Bytes(results)
        } else {
            String::from_utf8(results)?.into()
        })
    })
}

/// Return the results of the puzzles in STRING for a user to browse, or nil if there is none.
#[defun(name = "-report")]
fn report(string: Value<'_>) -> Result<Value<'_>> {
    guarded(string.env, |budget| {
        let (text, threads) = (&text(string)?, arguments::cores());
        let start = Instant::now();
        let (lines, tally) = Batch { text, rules: &[], threads }.report(budget)?;
        let Tally { unique, multiple, none, unreadable } = tally;
        let speed = (unique + multiple + none) as f64 / start.elapsed().as_secs_f64().max(1e-6);
        let heading = format!(
            "{unique} unique, {multiple} multiple, {none} none, {unreadable} unreadable; \
             {speed:.0} puzzles a second\n\n"
        );
        Ok((!lines.is_empty()).then(|| heading + &lines).into())
    })
}

/// Return (LINES SOLVED): the batch of STRING, and whether it has puzzles, each with a solution.
#[defun(name = "-judge")]
fn judge(string: Value<'_>) -> Result<Value<'_>> {
    guarded(string.env, |budget| {
        let (text, threads) = (&text(string)?, arguments::cores());
        let (lines, tally) = Batch { text, rules: &[], threads }.solve_and_tally(budget)?;
        let is_solved = !lines.is_empty() && tally.none + tally.unreadable == 0;
        Ok(Lisp::list([Lisp::Bytes(lines), is_solved.into()]))
    })
}
