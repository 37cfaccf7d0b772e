//! The primitives behind export and sheets.

use anyhow::Context;
use emacs::{Result, Value, defun};

use super::arguments::{amount, choice, is, kept, text};
use super::call::{ROOT_ERROR, guarded};
use super::lisp::{Lisp, NIL, plist};
use super::passage::on_text;
use super::source;
use crate::budget::Budget;
use crate::edit::{Located, finding_at};
use crate::error::Error;
use crate::formats::read::{Expect, Found, Scanner};
use crate::formats::read_one;
use crate::memory::ensure_room;
use crate::model::Grid;
use crate::picture::Scene;
use crate::picture::sheet::{Entry, Markup};

const FORMATS: [(&str, Markup); 2] = [("html", Markup::Html), ("tex", Markup::Tex)];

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
            Markup::Html => Scene::of(&puzzle).svg(),
            Markup::Tex => Scene::of(&puzzle).tikz(),
        };
        Ok(plist![":picture" => picture])
    })
}

fn entry_of(found: Found) -> crate::error::Result<Entry> {
    let (puzzle, about) = (found.puzzle(&[])?, found.about);
    Ok(Entry { puzzle, title: about.title, author: about.author })
}

/// Return the grids of TEXT from AT on as :entries, which are objects for `sudoku-core--sheet'.
#[defun(name = "-entries")]
fn entries(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, _, budget| {
        let (mut scanner, mut entries) = (Scanner::new(text, Expect::Notes), Vec::new());
        while let Some(finding) = scanner.next(budget)? {
            if finding.lines().end > at {
                let Located { found, .. } = Located::new(finding).map_err(Error::InText)?;
                entries.push(Lisp::Kept(Box::new(entry_of(found)?)));
            }
        }
        Ok(plist![":entries" => Lisp::List(entries)])
    })
}

/// A PUZZLE, a plist of `sudoku-solve-parse`, or one of the [`entries`].
fn entry(value: Value, budget: &mut Budget) -> Result<Entry> {
    let env = value.env;
    if is("stringp", value)? {
        return Ok(entry_of(read_one(&text(value)?, budget)?)?);
    } else if is("user-ptrp", value)? {
        return Ok(kept::<Entry>(value)?.clone());
    }
    let is_plist = is("keywordp", env.call("car-safe", [value])?)?;
    let part = |key| env.call("plist-get", (is_plist.then_some(value), env.intern(key)?));
    let words = |key| Some(part(key)?).filter(Value::is_not_nil).map(text).transpose();
    let source = if is_plist { part(":puzzle")? } else { value };
    let mut puzzle = source::puzzle(source, part(":rules")?, budget)?;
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
        Ok(crate::picture::sheet::sheet(&entries, format, per_page, answers.is_not_nil(), budget)?
            .into())
    })
}
