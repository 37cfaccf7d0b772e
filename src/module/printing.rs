//! The primitives behind export and sheets.

use anyhow::Context;
use emacs::{Result, Value, defun};

use super::arguments::{self, amount, choice, is, text};
use super::call::{ROOT_ERROR, guarded};
use super::lisp::{Lisp, NIL, plist};
use super::passage::on_text;
use crate::budget::Budget;
use crate::edit::{Located, finding_at};
use crate::error::Error;
use crate::grid::Grid;
use crate::memory::ensure_room;
use crate::puzzle::Puzzle;
use crate::sheet::{Entry, Format};
use crate::text::read::Expect;
use crate::text::read_one;

const FORMATS: [(&str, Format); 2] = [("html", Format::Html), ("tex", Format::Tex)];

/// About the memory that a puzzle and its answer take on a sheet, for each cell.
const BYTES_PER_CELL: usize = 2000;

/// Return a :picture for FORMAT of the grid at AT in TEXT, or nil if it has no attribute line.
#[defun(name = "-export")]
fn export<'e>(text: Value<'e>, at: usize, format: Value<'e>) -> Result<Value<'e>> {
    on_text(text, at, |text, at, _, budget| {
        let Some(finding) = finding_at(text, at, Expect::Grid, budget)? else { return Ok(NIL) };
        let Located { found, puzzle } = Located::new(finding).map_err(Error::InText)?;
        let picture = match choice(format, "The format", &FORMATS)? {
            _ if found.attributes.start.is_none() => return Ok(NIL),
            Format::Html => puzzle.scene().svg(),
            Format::Tex => puzzle.scene().tikz(),
        };
        Ok(plist![":picture" => picture])
    })
}

/// A PUZZLE, or a plist of `sudoku-solve-parse`.
fn entry(value: Value, budget: &mut Budget) -> Result<Entry> {
    let env = value.env;
    if is("stringp", value)? {
        let found = read_one(&text(value)?, budget)?;
        let (puzzle, about) = (Puzzle::new(&found, &[])?, found.about);
        return Ok(Entry { puzzle, title: about.title, author: about.author });
    }
    let is_plist = is("keywordp", env.call("car-safe", [value])?)?;
    let part = |key| env.call("plist-get", (is_plist.then_some(value), env.intern(key)?));
    let words = |key| Some(part(key)?).filter(Value::is_not_nil).map(text).transpose();
    let source = if is_plist { part(":puzzle")? } else { value };
    let mut puzzle = arguments::puzzle(source, part(":rules")?, budget)?;
    let givens = words(":givens")?.and_then(|line| Grid::from_line(&line));
    puzzle.clues = givens.filter(|givens| givens.side() == puzzle.grid.side()).or(puzzle.clues);
    Ok(Entry { puzzle, title: words(":title")?, author: words(":author")? })
}

/// Return the text of a file in FORMAT with the vector PUZZLES, PER-PAGE to a page. If ANSWERS is
/// non-nil, add their solutions.
#[defun(name = "-sheet")]
fn sheet<'e>(
    puzzles: emacs::Vector<'e>,
    format: Value<'e>,
    per_page: Value<'e>,
    answers: Value<'e>,
) -> Result<Value<'e>> {
    guarded(format.env, |budget| {
        let format = choice(format, "The extension of a sheet's file", &FORMATS)?;
        let per_page = match amount(per_page, ":per-page")?.unwrap_or(4) {
            count @ (1 | 2 | 4 | 6) => count as usize,
            _ => {
                return per_page
                    .env
                    .signal(ROOT_ERROR, (":per-page must be 1, 2, 4 or 6", per_page));
            }
        };
        let numbered =
            |(number, value)| entry(value, budget).with_context(|| format!("Puzzle {number}"));
        let entries = (1..).zip(puzzles).map(numbered).collect::<Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Err(Error::Impossible("A sheet needs a puzzle".into()).into());
        }
        ensure_room(entries.iter().map(|it| BYTES_PER_CELL * it.puzzle.grid.cells().len()).sum())?;
        Ok(crate::sheet::sheet(&entries, format, per_page, answers.is_not_nil(), budget)?.into())
    })
}
