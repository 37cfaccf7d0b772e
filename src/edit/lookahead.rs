//! The reader's findings in turn, and which of them share their attribute lines.
//!
//! A run of puzzles shares the lines above its first. An edit in the middle ends the run, so the
//! puzzles after it need lines of their own.

use std::collections::VecDeque;

use crate::budget::Budget;
use crate::error::Result;
use crate::formats::Text;
use crate::formats::read::{Expect, Finding, Found, Passed, Scanner};

pub struct Lookahead<'t> {
    scanner: Scanner<'t>,
    /// Findings that were scanned ahead and are not yet taken.
    ahead: VecDeque<Finding>,
    /// All of the text, if only its start is scanned: a run may go on past that.
    whole: Option<Text<'t>>,
    /// The latest run of grids that share attribute lines.
    run: Option<Run>,
}

#[derive(Clone, Copy)]
struct Run {
    attributes_start: usize,
    first_grid: usize,
}

impl<'t> Lookahead<'t> {
    pub fn new(scanner: Scanner<'t>, whole: Option<Text<'t>>) -> Self {
        Self { scanner, ahead: VecDeque::new(), whole, run: None }
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Finding>> {
        let finding = match self.ahead.pop_front() {
            None => self.scanner.next(budget)?,
            early => early,
        };
        if let Some(Finding::Grid(found)) = &finding
            && let Some(start) = found.attributes.start
            && self.run.is_none_or(|run| run.attributes_start != start)
        {
            self.run = Some(Run { attributes_start: start, first_grid: found.extent.lines.start });
        }
        Ok(finding)
    }

    /// The next finding, without taking it.
    pub fn peek(&mut self, budget: &mut Budget) -> Result<Option<&Finding>> {
        if self.ahead.is_empty() {
            self.ahead.extend(self.scanner.next(budget)?);
        }
        Ok(self.ahead.front())
    }

    pub fn passed(&self) -> &Passed {
        &self.scanner.passed
    }

    /// Whether an earlier grid stands between `found`, the last one taken, and its attribute lines.
    pub fn inherits(&self, found: &Found) -> bool {
        self.run.is_some_and(|run| {
            found.attributes.start == Some(run.attributes_start)
                && run.first_grid < found.extent.lines.start
        })
    }

    /// Where the first finding after `at` starts, if it shares the attribute lines of `found`.
    /// A near miss on the very next line would share them once it was mended.
    pub fn next_in_run(
        &mut self,
        found: &Found,
        at: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>> {
        if found.attributes.start.is_none() {
            return Ok(None);
        }
        while self.ahead.back().is_none_or(|last| last.lines().start <= at) {
            match (self.scanner.next(budget)?, self.whole) {
                (Some(finding), _) => self.ahead.push_back(finding),
                (None, None) => return Ok(None),
                (None, Some(text)) => {
                    return Self::new(Scanner::new(text, Expect::Grid), None)
                        .next_in_run(found, at, budget);
                }
            }
        }
        let next = &self.ahead[self.ahead.partition_point(|early| early.lines().start <= at)];
        let is_in_run = match next {
            Finding::Grid(next) => next.attributes.start == found.attributes.start,
            Finding::Fault { lines, .. } => lines.start == at + 1,
        };
        Ok(is_in_run.then_some(next.lines().start))
    }
}

/// Where the attribute lines start that bear on the first grid from `at` on, or else its line.
pub fn attributes_start(text: Text, at: usize, budget: &mut Budget) -> Result<usize> {
    let at = line_start(&text, at);
    let mut start = at;
    // Most texts have no keyword at all, and need not be read.
    if !text[..at].contains("#+") {
        return Ok(at);
    }
    for expect in [Expect::Grid, Expect::Puzzle] {
        let mut scanner = Scanner::new(text, expect);
        while let Some(finding) = scanner.next(budget)? {
            if finding.lines().end > at {
                start = start.min(match finding {
                    Finding::Grid(found) => found.attributes.start.unwrap_or(at),
                    Finding::Fault { fault, lines } if fault.at < lines.start => {
                        line_start(&text, fault.at)
                    }
                    Finding::Fault { .. } => at,
                });
                break;
            }
        }
    }
    Ok(start)
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}
