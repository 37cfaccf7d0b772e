//! The primitives behind the functions that read and write grids.

use std::ops::Range;

use emacs::{Result, Value, defun};

use super::arguments::{choice, text};
use super::call::guarded;
use super::lisp::{Lisp, NIL, plist};
use super::source;
use crate::formats::position::Positions;
use crate::formats::read_each;
use crate::formats::write::Format;

/// Signal `sudoku-solve-too-large' if a text of BYTES is past the limit.
#[defun(name = "-check-size")]
fn check_size(env: &emacs::Env, bytes: usize) -> Result<Value<'_>> {
    guarded(env, |_| Ok(crate::formats::check_size(bytes).map(|()| NIL)?))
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

/// Return a plist for each grid in STRING, with all that it says and where it stands.
#[defun(name = "-parse")]
fn parse(string: Value<'_>) -> Result<Value<'_>> {
    guarded(string.env, |budget| {
        let text = text(string)?;
        let (mut grids, mut positions) = (Vec::new(), Positions::new(&text));
        read_each(&text, budget, |found| {
            let Range { start, end } = found.span();
            grids.push(plist![
                ":puzzle" => &found.grid,
                ":rules" => Lisp::rules(&found.all_rules()),
                ":givens" => found.attributes.clues.as_ref(),
                ":title" => found.about.title,
                ":author" => found.about.author,
                ":start" => positions.offset(start),
                ":end" => positions.offset(end),
            ]);
        })?;
        Ok(Lisp::List(grids))
    })
}

/// Return PUZZLE written in STYLE, with the boxes of RULES.
#[defun(name = "-format")]
fn format<'e>(puzzle: Value<'e>, rules: Value<'e>, style: Value<'e>) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        let puzzle = source::puzzle(puzzle, rules, budget)?;
        let (grid, rules, clues) = (&puzzle.grid, puzzle.rules()?, &puzzle.clues);
        let format = choice(style, "The style", &Format::named())?;
        Ok(format.write(grid, clues.as_ref(), rules)?.into())
    })
}
