//! The grid at point, and faults that point into it.

use std::ops::Range;

use super::lookahead::Lookahead;
use crate::budget::Budget;
use crate::error::{Error, Fault, Result};
use crate::formats::Text;
use crate::formats::read::{Expect, Finding, Found, Scanner};
use crate::model::{Cell, Grid, Puzzle};
use crate::solver::diagnose::{Diagnosis, diagnose, wrong_entries};
use crate::solver::solutions;

/// A puzzle, and where it is written.
pub struct Located {
    pub found: Found,
    pub puzzle: Puzzle,
}

impl Located {
    /// Fails on a near miss, and on rules that do not fit the grid.
    pub fn new(finding: Finding) -> std::result::Result<Self, Fault> {
        match finding {
            Finding::Fault { fault, .. } => Err(fault),
            Finding::Grid(found) => match found.puzzle(&[]) {
                Ok(puzzle) => Ok(Self { found: *found, puzzle }),
                Err(error) => Err(Fault::new(found.places[0].start, error.to_string())),
            },
        }
    }

    /// The first `limit` solutions. Having none is [`Error::InText`].
    pub fn solutions(&self, limit: u64, budget: &mut Budget) -> Result<Vec<Grid>> {
        let found = solutions(self.puzzle.rules()?, &self.puzzle.grid, limit, budget)?;
        if found.is_empty() {
            Err(Error::InText(self.blame(diagnose(&self.puzzle, budget)?)))
        } else {
            Ok(found)
        }
    }

    /// Whether there is just one solution. A wrong entry, or having none, is [`Error::InText`].
    pub fn is_proper(&self, budget: &mut Budget) -> Result<bool> {
        if let Some(mistake) = wrong_entries(&self.puzzle, budget)? {
            return Err(Error::InText(self.blame(mistake)));
        }
        Ok(self.solutions(2, budget)?.len() == 1)
    }

    pub fn blame(&self, Diagnosis { text, cells, suspect }: Diagnosis) -> Fault {
        let place = |cell: Cell| self.found.places[cell].clone();
        let culprits = Some(cells.into_iter().map(place).collect());
        Fault { at: place(suspect.unwrap_or(0)).start, cause: text, culprits }
    }

    /// The cell that `at` is in: on its symbol, or else beside it with no wall between.
    pub fn cell_at(&self, text: &str, at: usize) -> Option<Cell> {
        let places = &self.found.places;
        let distance = |cell: Cell| {
            let place = &places[cell];
            let is_before = place.end <= at && place.start < at;
            let gap = if is_before { place.end..at } else { at..place.start.max(at) };
            // Point stands before a character, so on a tie the cell after it is the nearer.
            let is_beside = text[gap.clone()].chars().all(|c| c == ' ');
            is_beside.then_some(2 * gap.len() + usize::from(is_before))
        };
        let cells = self.puzzle.grid.layout().cells();
        cells.filter_map(|cell| Some((distance(cell)?, cell))).min().map(|(_, cell)| cell)
    }
}

/// The grid at `at`. If none is found there, the text is read again less strictly, since the user
/// has pointed at it.
pub fn locate<'t>(text: impl Into<Text<'t>>, at: usize, budget: &mut Budget) -> Result<Located> {
    Ok(locate_among(text, at, budget)?.0)
}

/// Like [`locate`], with the findings that come after the grid's line.
pub fn locate_among<'t>(
    text: impl Into<Text<'t>>,
    at: usize,
    budget: &mut Budget,
) -> Result<(Located, Lookahead<'t>)> {
    let text = text.into();
    for expect in [Expect::Grid, Expect::Puzzle] {
        let mut findings = Lookahead::new(Scanner::new(text, expect), None);
        if let Some(finding) = nearest(&text, at, &mut findings, budget)? {
            return Ok((Located::new(finding).map_err(Error::InText)?, findings));
        }
    }
    Err(Error::NoGridAtPoint)
}

/// The finding that is nearest to `at`, if `at` is on its lines or at their edge.
pub fn finding_at<'t>(
    text: impl Into<Text<'t>>,
    at: usize,
    expect: Expect,
    budget: &mut Budget,
) -> Result<Option<Finding>> {
    let text = text.into();
    nearest(&text, at, &mut Lookahead::new(Scanner::new(text, expect), None), budget)
}

fn nearest(
    text: &str,
    at: usize,
    findings: &mut Lookahead,
    budget: &mut Budget,
) -> Result<Option<Finding>> {
    let mut nearest = None;
    while let Some(finding) = findings.peek(budget)? {
        let starts_later = finding.lines().start > at;
        let nearer = distance(text, finding, at)
            .filter(|distance| nearest.as_ref().is_none_or(|(least, _)| distance < least));
        if nearer.is_some() || !starts_later {
            nearest = nearer.zip(findings.next(budget)?).or(nearest);
        }
        if starts_later {
            break;
        }
    }
    Ok(nearest.map(|(_, finding)| finding))
}

/// How far `at` is from the finding: first whether it is off its lines, then in bytes from a cell.
fn distance(text: &str, finding: &Finding, at: usize) -> Option<(bool, usize)> {
    let lines = finding.lines();
    let is_on_keywords = || {
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        text[line_start..lines.start].lines().all(|line| {
            let line = line.trim_start();
            line.starts_with("#+") || line.starts_with("\\begin")
        })
    };
    // After a paste, point is on the empty line below.
    let is_just_below =
        || at == lines.end + 1 && matches!(text.as_bytes().get(at), None | Some(b'\n'));
    let is_off = at < lines.start || at > lines.end;
    if is_off && !(if at < lines.start { is_on_keywords() } else { is_just_below() }) {
        return None;
    }
    let away = |span: &Range<usize>| span.start.saturating_sub(at) + at.saturating_sub(span.end);
    match finding {
        Finding::Grid(found) => Some((is_off, found.places.iter().map(away).min()?)),
        Finding::Fault { fault, .. } => Some((is_off, fault.at.abs_diff(at))),
    }
}
