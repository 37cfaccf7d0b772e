//! The primitives behind the functions that read and write grids.

use emacs::{Result, Value, defun};

use super::arguments::{self, choice, text};
use super::call::guarded;
use super::lisp::{Lisp, NIL};
use crate::puzzle::Puzzle;
use crate::text::read_each;
use crate::text::write::{Style, write};

/// Signal `sudoku-solve-too-large' if a text of BYTES is past the limit.
#[defun(name = "-check-size")]
fn check_size(env: &emacs::Env, bytes: usize) -> Result<Value<'_>> {
    guarded(env, |_| Ok(crate::text::check_size(bytes).map(|()| NIL)?))
}

/// Return a line for each grid in STRING.
#[defun(name = "-read")]
fn read(string: Value<'_>) -> Result<Value<'_>> {
    guarded(string.env, |budget| {
        let mut lines = Vec::new();
        read_each(&text(string)?, budget, |found| lines.push(Lisp::from(&found.grid)))?;
        Ok(Lisp::List(lines))
    })
}

/// Return PUZZLE written in STYLE, with the boxes of RULES.
#[defun(name = "-format")]
fn format<'e>(puzzle: Value<'e>, rules: Value<'e>, style: Value<'e>) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        let Puzzle { grid, rules, .. } = arguments::puzzle(puzzle, rules, budget)?;
        Ok(write(&grid, &rules, choice(style, "The style", &Style::NAMED)?).text.into())
    })
}
