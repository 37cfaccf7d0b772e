//! Turns what was chosen into findings, and keeps those until the caller asks for them.

use std::collections::VecDeque;
use std::ops::Range;

use super::context::Context;
use super::extent::{extent, shared_extent};
use super::found::{Finding, Form, Found};
use super::named::{Named, Outcome};
use super::reading::{Reading, drawn_box};
use super::row::{Row, Split};
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::formats::decoded::Decoded;
use crate::model::{About, BLANK, Grid};

#[derive(Default)]
pub struct Findings {
    pub ready: VecDeque<Finding>,
    /// The last grid and where its lines end, if its answer or its puzzle may stand beside it.
    last: Option<(Grid, usize)>,
}

impl Findings {
    /// Whether a finding can be returned. A full grid is held back until the end of its lines, as
    /// it may be the answer to a puzzle beside it.
    pub fn is_ready(&self, at: usize) -> bool {
        let waits = self.last.as_ref().is_some_and(|(grid, end)| *end > at && grid.is_full());
        self.ready.len() > usize::from(waits)
    }

    /// Adds what the format that starts at `at` holds, and returns where it ends.
    pub fn add_named(
        &mut self,
        at: usize,
        named: Named,
        context: &mut Context,
        budget: &mut Budget,
    ) -> Result<usize> {
        let end = at + named.length;
        budget.spend(1 + named.length as u64 / 16)?;
        let Decoded { grid, clues, rules: own_rules, about } =
            match (named.outcome, context.preamble.fault()) {
                (_, Some(fault)) => return self.refuse(fault, end, context, budget),
                (Outcome::Puzzle(decoded), _) => *decoded,
                (Outcome::Refused(cause) | Outcome::Mention(cause), _) => {
                    return self.refuse(Fault::new(at, cause), end, context, budget);
                }
                (Outcome::Other, _) => return Ok(end),
            };
        let mut places: Vec<_> = named.places.iter().map(|it| at + it..at + it + 1).collect();
        places.resize(grid.cells().len(), at..end);
        let extent = shared_extent(context.text, context.lines_of(at..end, budget)?);
        let attributes = context.preamble.take(clues);
        self.push(
            Found { grid, places, extent, attributes, drawn_box: None, own_rules, about },
            context,
        );
        Ok(end)
    }

    /// Adds a fault for the lines up to `end`. A fault in the attribute lines replaces `fault`.
    pub fn refuse(
        &mut self,
        fault: Fault,
        end: usize,
        context: &mut Context,
        budget: &mut Budget,
    ) -> Result<usize> {
        let lines = context.lines_of(context.line.start..end, budget)?;
        (context.floor, self.last) = (context.floor.max(lines.end), None);
        let fault = context.preamble.fault().unwrap_or(fault);
        self.ready.push_back(Finding::Fault { fault, lines });
        Ok(end)
    }

    /// Adds the grids of `reading`, and returns where their lines end.
    pub fn accept(
        &mut self,
        reading: Reading,
        context: &mut Context,
        budget: &mut Budget,
    ) -> Result<usize> {
        let Reading { side, rows, mut headers, split, span, grids, .. } = reading;
        let text = context.text;
        let top = rows[0].line.start;
        let titles = if top > context.line.end { &text[context.line.start..top] } else { "" };
        let is_heading = |line: &&str| line.starts_with('*') && line.ends_with('\n');
        titles.split_inclusive('\n').filter(is_heading).for_each(|it| context.preamble.pass(it));
        let end = rows.iter().chain(&headers).map(|row| row.line.end).max().unwrap_or(span.end);
        if let Some(fault) = context.preamble.fault() {
            return self.refuse(fault, end, context, budget);
        }
        let are_abreast = rows.get(side).is_some_and(|next| next.line == rows[0].line);
        let ceilings =
            rows.iter().step_by(side).skip(1).map(|row| row.line.start).chain([usize::MAX]);
        for ((grid, rows), ceiling) in grids.into_iter().zip(rows.chunks(side)).zip(ceilings) {
            budget.spend(side as u64)?;
            let own = context.lines_of(rows[0].body.start..rows[side - 1].body.end, budget)?;
            let (headers, room) = (std::mem::take(&mut headers), context.floor..ceiling);
            let mut extent = match split {
                Split::Markup => shared_extent(text, context.lines_of(span.clone(), budget)?),
                _ => extent(text, rows, &headers, split, own, room),
            };
            let is_above = |it: &Range<usize>| it.end + 1 == extent.lines.start;
            if let Some(header) = context.preamble.header.take().filter(is_above)
                && extent.form == Form::Alone
            {
                extent.lines.start = header.start;
            }
            // Lines that two grids share must not be replaced.
            if are_abreast || extent.lines.start < context.floor {
                extent.form = Form::Shared;
            }
            let places = rows.iter().flat_map(|row| &row.slots).map(|it| it.span.clone()).collect();
            let (attributes, drawn_box) =
                (context.preamble.take(clues(rows, &grid)), drawn_box(rows));
            let (own_rules, about) = (Vec::new(), About::default());
            self.push(
                Found { grid, places, extent, attributes, drawn_box, own_rules, about },
                context,
            );
        }
        Ok(end)
    }

    /// A full grid beside the puzzle that it completes is its answer, and is skipped.
    fn push(&mut self, found: Found, context: &mut Context) {
        match self.last.take().filter(|&(_, end)| found.places[0].start < end) {
            Some((puzzle, _)) if found.grid.completes(&puzzle) => return,
            Some((answer, _)) if answer.completes(&found.grid) => drop(self.ready.pop_back()),
            _ if found.extent.form != Form::Shared => {}
            _ => self.last = Some((found.grid.clone(), found.extent.lines.end)),
        }
        context.floor = context.floor.max(found.extent.lines.end);
        self.ready.push_back(match found.changed_clue() {
            Some(fault) => Finding::Fault { fault, lines: found.extent.lines },
            None => Finding::Grid(Box::new(found)),
        });
    }
}

/// The clues of `grid`, if its rows mark some digits as a player's.
fn clues(rows: &[Row], grid: &Grid) -> Option<Grid> {
    let mut are_played = rows.iter().flat_map(|row| &row.slots).map(|slot| slot.is_played());
    let digits = are_played.clone().zip(grid.digits());
    let digits = digits.map(|(is_played, &digit)| if is_played { BLANK } else { digit });
    are_played.any(|it| it).then(|| Grid::new(grid.side(), digits.collect()))
}
