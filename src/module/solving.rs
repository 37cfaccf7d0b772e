//! The module functions that solve one puzzle.

use emacs::{Result, Value, defun};

use super::arguments::{self, amount, is};
use super::call::guarded;
use super::lisp::{Lisp, plist};
use super::passage::OwnedText;
use super::source;
use crate::formats::read_puzzle;
use crate::solver;
use crate::solver::diagnose::{conflict, rule_conflict};

/// Return the first solution of the grid in STRING as a line, or nil if it has none.
///
/// STRING holds exactly one grid, in any form that `sudoku-solve-read' reads.
/// Anything else signals `sudoku-solve-unreadable'.
#[defun]
fn solve(string: Value<'_>) -> Result<Value<'_>> {
    guarded(string.env, |budget| {
        let puzzle = read_puzzle(OwnedText::new(string)?.as_text(), &[], budget)?;
        let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
        Ok(solver::first(rules, grid, budget)?.as_ref().into())
    })
}

/// Return the first solution of PUZZLE under RULES, found on THREADS: as rows for rows, and
/// else as a line.
#[defun(name = "-first")]
fn first<'e>(puzzle: Value<'e>, rules: Value<'e>, threads: Value<'e>) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        budget.allow_threads(arguments::threads(threads)?);
        let is_rows =
            (is("listp", puzzle)? || is("vectorp", puzzle)?) && !source::is_plist(puzzle)?;
        let puzzle = source::puzzle(puzzle, rules, budget)?;
        let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
        Ok(match solver::first(rules, grid, budget)? {
            Some(solution) if is_rows => Lisp::rows(grid.layout(), |cell| {
                solution.given(cell).map(|digit| Lisp::Integer(grid.layout().value(digit))).into()
            }),
            solution => solution.as_ref().into(),
        })
    })
}

/// Return the plist of `sudoku-solve-check' for PUZZLE, RULES, REDUNDANT and THREADS.
#[defun(name = "-check")]
fn check<'e>(
    puzzle: Value<'e>,
    rules: Value<'e>,
    redundant: Value<'e>,
    threads: Value<'e>,
) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        budget.allow_threads(arguments::threads(threads)?);
        let puzzle = source::puzzle(puzzle, rules, budget)?;
        let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
        let found = solver::solutions(rules, grid, 2, budget)?;
        let conflict = found.is_empty().then(|| conflict(rules, grid, budget)).transpose()?;
        let mut verdict = plist![
            ":status" => Lisp::Symbol(solver::status(found.len())),
            ":solution" => found.first(),
            ":other" => found.get(1),
            ":conflicts" => conflict.as_ref().map(|conflict| Lisp::cells(&conflict.members, grid.layout())),
        ];
        let guilty = found.is_empty().then(|| rule_conflict(rules, grid, budget)).transpose()?;
        if let Some(guilty) = guilty.as_ref().filter(|guilty| !guilty.members.is_empty()) {
            let stated = guilty.members.iter().map(|&rule| &rules.stated()[rule]);
            verdict = verdict.and(plist![":rule-conflicts" => Lisp::rules(stated)]);
        }
        if [conflict, guilty].iter().flatten().any(|conflict| conflict.is_partial) {
            verdict = verdict.and(plist![":partial" => true]);
        }
        if redundant.is_not_nil() {
            let cells =
                if found.is_empty() { Vec::new() } else { solver::redundant(rules, grid, budget)? };
            verdict = verdict.and(plist![":redundant" => Lisp::cells(&cells, grid.layout())]);
        }
        Ok(verdict)
    })
}

/// Return the number of solutions of PUZZLE under RULES, at most LIMIT, on THREADS.
#[defun(name = "-count")]
fn count<'e>(
    puzzle: Value<'e>,
    rules: Value<'e>,
    limit: Value<'e>,
    threads: Value<'e>,
) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        budget.allow_threads(arguments::threads(threads)?);
        let puzzle = source::puzzle(puzzle, rules, budget)?;
        let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
        Ok(solver::count(rules, grid, amount(limit, ":limit")?.unwrap_or(u64::MAX), budget)?.into())
    })
}

/// Return rows of the candidates of PUZZLE under RULES; if EXACT, those in some solution.
/// The search runs on THREADS.
#[defun(name = "-candidates")]
fn candidates<'e>(
    puzzle: Value<'e>,
    rules: Value<'e>,
    exact: Value<'e>,
    threads: Value<'e>,
) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        budget.allow_threads(arguments::threads(threads)?);
        let puzzle = source::puzzle(puzzle, rules, budget)?;
        let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
        let cells = if exact.is_not_nil() {
            solver::exact_candidates(rules, grid, budget)?
        } else {
            rules.candidates(grid)
        };
        let value = |digit| Lisp::Integer(grid.layout().value(digit));
        Ok(Lisp::rows(grid.layout(), |cell| Lisp::list(cells[cell].iter().map(value))))
    })
}
