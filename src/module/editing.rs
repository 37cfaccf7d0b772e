//! The module functions behind the commands that write. Each takes a [`passage`](super::passage).
//!
//! Only Lisp knows the buffer's mode, so it passes a function HOST. Called with the offsets BEG and
//! END of some lines, HOST says whether they are code. Called with nil and the END of a line, it
//! returns `(DISTANCE MARGIN OPEN CLOSE)` for the first [`Spot`] from there on.

use std::ops::Range;

use emacs::{Result, Value, defun};

use super::arguments::{self, choice, kept, property};
use super::lisp::{Lisp, NIL, plist};
use super::passage::{byte, on_text};
use super::source;
use crate::edit::{self, Host, Placement, Scope, Shown, Spot};
use crate::error::{self, Error};
use crate::formats::position::Positions;
use crate::formats::write::{Format, Style};

pub(super) struct Buffer<'e, 't> {
    host: Value<'e>,
    text: &'t str,
    positions: Positions<'t>,
    /// The error or quit that HOST signalled, to be passed on.
    exit: Option<anyhow::Error>,
}

impl Buffer<'_, '_> {
    fn ask<T>(&mut self, question: impl FnOnce(&mut Self) -> Result<T>) -> error::Result<T> {
        question(self).map_err(|exit| {
            self.exit = Some(exit);
            Error::Cancelled
        })
    }
}

impl Host for Buffer<'_, '_> {
    fn is_code(&mut self, lines: Range<usize>) -> error::Result<bool> {
        let span = (self.positions.offset(lines.start), self.positions.offset(lines.end));
        self.ask(|buffer| Ok(buffer.host.call(span)?.is_not_nil()))
    }

    fn below(&mut self, end: usize) -> error::Result<Spot> {
        self.ask(|Self { host, text, positions, .. }| {
            let spot = host.call(((), positions.offset(end)))?;
            let part = |index: usize| host.env.call("nth", (index, spot));
            let string = |index| part(index)?.into_rust::<Option<String>>();
            let distance = part(0)?.into_rust::<Option<usize>>()?.unwrap_or(0);
            let at = end + byte(&text[end..], distance);
            Ok(Spot { at, margin: string(1)?, brackets: string(2)?.zip(string(3)?) })
        })
    }
}

pub(super) fn with_host<T>(
    host: Value,
    text: &str,
    work: impl FnOnce(&mut Buffer) -> error::Result<T>,
) -> Result<T> {
    let mut buffer = Buffer { host, text, positions: Positions::new(text), exit: None };
    let outcome = work(&mut buffer);
    buffer.exit.map_or(Ok(()), Err)?;
    Ok(outcome?)
}

/// Return the start of the attribute lines in TEXT that bear on what follows AT, or else of its line.
#[defun(name = "-attributes-start")]
fn attributes_start(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, positions, budget| {
        Ok(positions.offset(edit::attributes_start(*text, at, budget)?).into())
    })
}

/// Solve the grid at AT in TEXT, or those on the lines from AT to END, as STYLE. KEEP keeps the puzzles.
#[defun(name = "-solve-text")]
fn solve_text<'e>(
    text: Value<'e>,
    at: usize,
    host: Value<'e>,
    end: Option<usize>,
    style: Value<'e>,
    keep: Value<'e>,
) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let scope = end.map_or(Scope::At(at), |end| Scope::lines(text, at..byte(text, end)));
        let style = choice(style, "sudoku-solve-table-style", &Style::NAMED[..2])?;
        let placement = Placement { style, keeps_puzzle: keep.is_not_nil() };
        let solved =
            with_host(host, text, |host| edit::solve_text(text, scope, placement, host, budget))?;
        let (summary, squares) = (solved.summary(), &solved.passed.squares);
        let is_empty = solved.solved + solved.stored == 0 && squares.is_empty();
        let nearest = solved.passed.nearest.filter(|_| is_empty);
        let (shown, origin) = solved.shown.unzip();
        Ok(plist![
            ":edits" => positions.edits(solved.edits),
            ":solved" => solved.solved + solved.stored,
            ":failed" => solved.failed,
            ":summary" => summary,
            ":first-fault" => solved.first_fault.or(nearest).map(|fault| positions.fault(fault)),
            ":kept" => squares.first().map(|&at| Lisp::list([kept_squares(squares.len()), positions.offset(at).into()])),
            ":shown" => shown.map(Lisp::kept),
            ":origin" => origin.flatten().map(|at| positions.offset(at)),
        ])
    })
}

/// A format string for `format-message`, whose `%s` is the position of the first square.
fn kept_squares(count: usize) -> Lisp {
    let squares =
        if count == 1 { "a square".into() } else { format!("{count} squares, the first") };
    format!("Kept {squares} at %s, which may be other data; `sudoku-solve-at-point' would solve it")
        .into()
}

/// Return the :edits that replace SHOWN, at PLACE in TEXT, by the solution BY steps on, or nil.
/// ORIGIN is the place of its puzzle, if that was kept, and AT is point.
#[defun(name = "-step")]
fn step<'e>(
    text: Value<'e>,
    at: usize,
    shown: Value<'e>,
    place: usize,
    origin: Option<usize>,
    by: i64,
) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let (shown, origin) = (kept::<Shown>(shown)?, origin.map(|origin| byte(text, origin)));
        let stepped = edit::step(*text, [at, byte(text, place)], origin, &shown, by, budget)?;
        Ok(stepped.map_or(NIL, |stepped| {
            let (number, more) = (stepped.shown.index + 1, if stepped.is_open { "+" } else { "" });
            plist![
                ":edits" => positions.edits(stepped.edits),
                ":text" => format!("Showing solution {number} of {}{more} (n: next, p: previous)", stepped.total),
                ":shown" => Lisp::kept(stepped.shown),
            ]
        }))
    })
}

/// Return the :edits that reveal the cell at AT in TEXT.
#[defun(name = "-reveal")]
fn reveal(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, positions, budget| {
        Ok(plist![":edits" => positions.edits(edit::reveal(*text, at, budget)?)])
    })
}

/// Return the :edits that rewrite the grid at AT in TEXT in STYLE.
#[defun(name = "-convert")]
fn convert<'e>(text: Value<'e>, at: usize, host: Value<'e>, style: Value<'e>) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let format = choice(style, "The style", &Format::named())?;
        let edits = with_host(host, text, |host| edit::convert(*text, at, format, host, budget))?;
        Ok(plist![":edits" => positions.edits(edits)])
    })
}

/// Return the :edits that put a new puzzle near AT in TEXT. MAKE is called with the rules that
/// hold there, and returns a plist with a :puzzle and perhaps :rules of its own.
#[defun(name = "-insert")]
fn insert<'e>(text: Value<'e>, at: usize, host: Value<'e>, make: Value<'e>) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let place = with_host(host, text, |host| edit::opening(*text, at, host, budget))?;
        let made = make.call((Lisp::rules(&place.rules),))?;
        let own_rules = arguments::rules(property(made, ":rules")?)?;
        let rules = [&place.rules[..], &own_rules].concat();
        let puzzle = source::puzzle_below("", property(made, ":puzzle")?, &rules, budget)?;
        let edit = place.insert(&puzzle, &own_rules);
        Ok(plist![":edits" => positions.edits(vec![edit])])
    })
}
