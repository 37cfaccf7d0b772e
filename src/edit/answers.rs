//! Solutions in place of their puzzles.

use std::ops::Range;

use super::Edit;
use super::cells::write_cells;
use super::locate::{Located, locate_among};
use super::lookahead::{Lookahead, line_start};
use super::page::{Host, Page};
use super::stepping::Shown;
use crate::budget::Budget;
use crate::error::{Error, Fault, Result};
use crate::formats::Text;
use crate::formats::read::{Expect, ExtentKind, Passed, Scanner};
use crate::formats::write::AttributeLines;
use crate::formats::write::{Style, write};
use crate::model::Grid;
use crate::solver::diagnose::diagnose;
use crate::solver::solutions;

/// Only this many grids get faces, which cost Emacs some thirty times the memory of their text.
const MAX_FACED: u64 = 500;

/// Which grids to solve.
#[derive(Clone, Debug)]
pub enum Scope {
    /// The grids on these lines. The text before is read only for attribute lines, and the text
    /// after only to find where a new grid can go.
    Lines(Range<usize>),
    At(usize),
}

impl Scope {
    /// All of each line that has a part of `span`.
    pub fn lines(text: &str, Range { start, end }: Range<usize>) -> Self {
        let rest = text[end..].split_inclusive('\n').next().filter(|_| line_start(text, end) < end);
        Self::Lines(line_start(text, start)..end + rest.map_or(0, str::len))
    }
}

/// How a solution is written, and whether it goes below its puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub style: Style,
    pub keeps_puzzle: bool,
}

#[derive(Debug, Default)]
pub struct Solved {
    pub edits: Vec<Edit>,
    pub solved: u64,
    /// Of the solved grids, those that were full already.
    pub full: u64,
    /// Of the solved grids, those with more than one solution.
    pub multiple: u64,
    /// The grids that got their setter's stored solution, as their rules were not understood.
    pub stored: u64,
    pub failed: u64,
    pub first_fault: Option<Fault>,
    pub passed: Passed,
    /// For stepping: the solution written for the first grid that has several, which the edits
    /// track. With it is a byte in its puzzle, if that stays above it.
    pub shown: Option<(Shown, Option<usize>)>,
}

struct Solving<'t> {
    text: &'t str,
    placement: Placement,
    page: Page<'t>,
    findings: Lookahead<'t>,
    solved: Solved,
}

/// Solves the grids that can be solved. Progress is the number of grids seen.
pub fn solve_text<'t>(
    text: impl Into<Text<'t>>,
    scope: Scope,
    placement: Placement,
    host: &'t mut dyn Host,
    budget: &mut Budget,
) -> Result<Solved> {
    let text = text.into();
    let (page, solved) = (Page::new(text.string, host), Solved::default());
    let solving = |findings| Solving { text: text.string, placement, page, findings, solved };
    let solving = match scope {
        Scope::At(at) => {
            let (grid, findings) = locate_among(text, at, budget)?;
            let mut solving = solving(findings);
            solving.add(&grid, budget)?;
            solving
        }
        Scope::Lines(lines) => {
            let scanner =
                Scanner::new(text.until(lines.end), Expect::AnyText).chosen_from(lines.start);
            let whole = Some(text).filter(|text| lines.end < text.len());
            let mut solving = solving(Lookahead::new(scanner, whole));
            solving.add_all(lines.start, budget)?;
            solving
        }
    };
    Ok(Solved { edits: solving.page.into_edits(), ..solving.solved })
}

impl Solving<'_> {
    fn add_all(&mut self, start: usize, budget: &mut Budget) -> Result<()> {
        while let Some(finding) = self.findings.next(budget)? {
            if finding.lines().end <= start {
                continue;
            }
            match Located::new(finding) {
                Ok(grid) if self.page.is_answer(&grid.found) => {}
                Ok(grid) => self.add(&grid, budget)?,
                Err(fault) => {
                    self.solved.failed += 1;
                    self.solved.first_fault.get_or_insert(fault);
                }
            }
            budget.report(self.solved.solved + self.solved.failed);
        }
        self.solved.passed = self.findings.passed().clone();
        self.solved.passed.squares.retain(|&square| square >= start);
        self.solved.passed.nearest.take_if(|nearest| nearest.at < start);
        Ok(())
    }

    fn add(&mut self, grid: &Located, budget: &mut Budget) -> Result<()> {
        let puzzle = &grid.puzzle;
        let rules = match puzzle.rules() {
            Ok(rules) => rules,
            Err(unknown) => return self.add_unread(grid, &unknown, budget),
        };
        let found_solutions = solutions(rules, &puzzle.grid, 2, budget)?;
        let Some(solution) = found_solutions.first() else {
            self.solved.failed += 1;
            // A diagnosis can be slow, and only the first is shown.
            if self.solved.first_fault.is_none() {
                self.solved.first_fault = Some(grid.blame(diagnose(puzzle, budget)?));
            }
            return Ok(());
        };
        let is_multiple = found_solutions.len() > 1;
        self.write(grid, solution, is_multiple && self.solved.shown.is_none(), budget)?;
        self.solved.solved += 1;
        self.solved.full += u64::from(puzzle.grid.is_full());
        self.solved.multiple += u64::from(is_multiple);
        Ok(())
    }

    /// Writes the setter's stored solution, if it is whole and has the digits of the grid.
    fn add_unread(&mut self, grid: &Located, unknown: &Error, budget: &mut Budget) -> Result<()> {
        let mut digits = grid.puzzle.grid.givens();
        let fits = |stored: &&Grid| digits.all(|(cell, digit)| stored.given(cell) == Some(digit));
        if let Some(stored) = grid.puzzle.stored_solution().filter(fits) {
            self.write(grid, stored, false, budget)?;
            self.solved.stored += 1;
        } else {
            self.solved.failed += 1;
            let fault = || Fault::new(grid.found.span().start, unknown.to_string());
            self.solved.first_fault.get_or_insert_with(fault);
        }
        Ok(())
    }

    fn write(
        &mut self,
        Located { found, puzzle }: &Located,
        solution: &Grid,
        is_tracked: bool,
        budget: &mut Budget,
    ) -> Result<()> {
        let is_new = |cell| puzzle.grid.given(cell).is_none();
        let (has_faces, may_change) =
            (self.solved.solved < MAX_FACED, !self.placement.keeps_puzzle);
        let mut origin = None;
        if found.extent.kind == ExtentKind::Table && may_change && !self.page.has_passed(found) {
            let digit = |cell| solution.given(cell).filter(|_| is_new(cell));
            let mut edits = write_cells(self.text, found, digit);
            for (index, edit) in edits.iter_mut().enumerate() {
                edit.tracked = (is_tracked && index == 0).then_some(0..0);
                edit.filled.retain(|_| has_faces);
            }
            self.page.push_grid(edits);
        } else {
            let written = write(solution, puzzle.known_rules(), self.placement.style);
            let faced = puzzle.grid.indices().filter(|&cell| has_faces && is_new(cell));
            let new = Edit {
                filled: faced.map(|cell| written.places[cell].clone()).collect(),
                tracked: is_tracked.then(|| written.places[0].clone()),
                ..Edit::new(0..0, written.text)
            };
            let old = (found, &mut self.findings);
            if found.extent.kind == ExtentKind::Alone
                && may_change
                && self.page.can_replace(found)?
            {
                let attributes = AttributeLines::default().rules(&found.own_rules);
                self.page.replace(old, attributes, new, budget)?;
            } else if puzzle.grid.is_full()
                || !self.page.add_below(old, &AttributeLines::of(puzzle), new, budget)?
            {
                return Ok(());
            } else {
                origin = Some(found.places[0].start);
            }
        }
        if is_tracked {
            let shown = Shown { puzzle: puzzle.grid.clone(), solution: solution.clone(), index: 0 };
            self.solved.shown = Some((shown, origin));
        }
        Ok(())
    }
}
