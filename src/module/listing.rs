//! The primitives behind the functions that return many solutions.

use emacs::{Result, Value, defun};

use super::arguments::{self, amount, choice, text};
use super::call::guarded;
use super::lisp::{Lisp, plist};
use crate::advice::has_one_solution;
use crate::batch::Batch;
use crate::puzzle::Puzzle;
use crate::solve;
use crate::text::write::{Style, write};

/// Return at most LIMIT solutions of PUZZLE under RULES, as lines.
#[defun(name = "-all")]
fn all<'e>(puzzle: Value<'e>, rules: Value<'e>, limit: Value<'e>) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        let Puzzle { grid, rules, .. } = arguments::puzzle(puzzle, rules, budget)?;
        let solutions = solve::all(&rules, &grid, amount(limit, ":limit")?, budget)?;
        let lines =
            solutions.into_iter().map(|solution| budget.spend(1).map(|()| Lisp::from(&solution)));
        Ok(Lisp::List(lines.collect::<std::result::Result<_, _>>()?))
    })
}

/// Return at most LIMIT solutions of PUZZLE under RULES, in its own symbols and in STYLE.
/// If there is none, signal why.
#[defun(name = "-answers")]
fn answers<'e>(
    puzzle: Value<'e>,
    rules: Value<'e>,
    limit: Value<'e>,
    style: Value<'e>,
) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        let puzzle = arguments::puzzle(puzzle, rules, budget)?;
        has_one_solution(&puzzle, budget)?;
        let (Puzzle { grid, rules, .. }, mut answers) = (&puzzle, Vec::new());
        let style = choice(style, "The style", &Style::NAMED)?;
        for solution in solve::all(rules, grid, amount(limit, ":solutions")?, budget)? {
            budget.spend(1)?;
            answers.push(write(&solution, rules, style).text);
        }
        Ok(Lisp::list(answers))
    })
}

/// Return a line of results for each puzzle in STRING, solved under RULES on THREADS.
#[defun(name = "-batch")]
fn batch<'e>(string: Value<'e>, rules: Value<'e>, threads: Value<'e>) -> Result<Value<'e>> {
    guarded(string.env, |budget| {
        let (rules, threads) = (&arguments::rules(rules)?, arguments::threads(threads)?);
        let results = Batch { text: &text(string)?, rules, threads }.solve(budget)?;
        Ok(if results.is_ascii() {
            Lisp::Ascii(results)
        } else {
            String::from_utf8(results)?.into()
        })
    })
}

/// Solve the puzzles in STRING on THREADS, and return a plist of their :text and their counts.
#[defun(name = "-report")]
fn report<'e>(string: Value<'e>, threads: Value<'e>) -> Result<Value<'e>> {
    guarded(string.env, |budget| {
        let report =
            Batch { text: &text(string)?, rules: &[], threads: arguments::threads(threads)? }
                .report(budget)?;
        Ok(plist![
            ":text" => report.text,
            ":unique" => report.unique,
            ":multiple" => report.multiple,
            ":none" => report.none,
            ":unreadable" => report.unreadable,
        ])
    })
}
