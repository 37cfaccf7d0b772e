//! Enumerates the columns that some rows could keep, and notes what is wrong with each shape.

use std::ops::Range;

use super::choose::Chooser;
use super::found::Fault;
use super::notes::{LEFT_OUT, SLIP, SPACER_AS_ROW, Score, UNLIKE_ROW};
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, Split, commonest_width, middle};
use super::selection::{Role, selections};
use super::token::{Kind, Token, Tokens};
use crate::budget::Budget;
use crate::error::Result;
use crate::grid::SIDES;
use crate::text::words::plural;

/// Grids stacked with nothing between them are read up to this many rows.
pub const MAX_ROWS: usize = 2000;

/// What is settled about a reading once its rows are.
pub struct Frame<'t> {
    pub headers: Vec<Row<'t>>,
    pub span: Range<usize>,
    pub split: Split,
    /// Whether empty rows are left out, and how many rows stand between those that are spacers.
    pub is_padded: bool,
    pub period: Option<usize>,
}

impl<'t> Frame<'t> {
    pub fn offer_columns(
        &self,
        chooser: &mut Chooser<'_, 't>,
        rows: Vec<Row<'t>>,
        score: Score,
        budget: &mut Budget,
    ) -> Result<()> {
        let (stated, width, height) =
            (chooser.context.preamble.side, commonest_width(&rows), rows.len());
        let regular = || rows.iter().filter(|row| row.width() == width);
        let is_spare = |at: usize| {
            self.split != Split::Spaced && regular().all(|row| row.slots[at].is_empty())
        };
        let roles: Vec<_> =
            (0..width).map(|at| if is_spare(at) { Role::Empty } else { Role::Cells }).collect();
        // A table whose outer fields are all empty has its outer bars.
        let is_unframed = self.split == Split::Unframed;
        if is_unframed && [roles.first(), roles.last()] == [Some(&Role::Empty); 2] {
            return Ok(());
        }
        for across in selections(&roles) {
            let (columns, mut score) = (across.count(), score.clone());
            let side = stated.unwrap_or_else(|| nearest_side(height, columns));
            let is_flexible = stated.is_some() || USUAL_SIDES.contains(&side);
            let periods = [self.period, across.period].into_iter().flatten();
            let is_misfit = columns != side && (side != 9 || height != 9 || columns % 9 != 0);
            score.add(LEFT_OUT, width - columns);
            if !is_flexible && self.is_padded
                || (!is_flexible || is_unframed) && columns < width
                || periods.into_iter().any(|period| side % period != 0)
                || !chooser
                    .wants(score.cost + if is_misfit { SLIP.cost * regular().count() } else { 0 })
            {
                continue;
            }
            budget.spend(height as u64)?;
            let part = |row: &Row<'t>| {
                let kept =
                    row.slots.iter().enumerate().filter(|&(at, _)| at >= width || across.keeps(at));
                row.with(kept.map(|(_, slot)| slot.clone()).collect())
            };
            let mut rows: Vec<_> = rows.iter().map(part).collect();
            if !is_misfit
                && columns > side
                && rows.iter().all(|row| row.width() == columns)
                && rows.iter().any(|row| row.has_gutters(side))
            {
                let abreast =
                    (0..columns).step_by(side).flat_map(|at| rows.iter().map(move |row| (row, at)));
                rows =
                    abreast.map(|(row, at)| row.with(row.slots[at..at + side].to_vec())).collect();
            }
            let has_spaced_stacks = across.period.is_some_and(|period| period < side);
            let is_in_doubt = has_spaced_stacks && self.is_padded && self.period.is_none();
            score.repair(
                SPACER_AS_ROW,
                rows.iter().find(|row| is_in_doubt && row.is_empty()).map(Row::start),
            );
            self.note_shape(chooser.context.text, &rows, side, is_flexible, &mut score);
            let reading = Reading::new(side, rows, self.split, self.span.clone(), score);
            chooser.offer(Reading { headers: self.headers.clone(), ..reading }, budget)?;
        }
        Ok(())
    }

    /// Notes what keeps `rows` from being grids of this side. That is told before any other repair.
    fn note_shape(
        &self,
        text: &str,
        rows: &[Row],
        side: usize,
        may_stack: bool,
        score: &mut Score,
    ) {
        let (height, lesser) = (rows.len(), score.fault.take());
        let mut misfits = rows.iter().enumerate().filter(|(_, row)| row.width() != side);
        if let Some((index, row)) = misfits.next() {
            score.repair_with(SLIP, 1 + misfits.count(), || {
                let cause =
                    format!("Row {} has {}, not {side}", index + 1, plural(row.width(), "cell"));
                let stray = (self.split != Split::Markup).then(|| stray_text(text, row)).flatten();
                stray.unwrap_or(Fault { at: row.start(), cause })
            });
        }
        let grids = if may_stack { ((height + side / 2) / side).max(1) } else { 1 };
        let is_too_tall = height > MAX_ROWS;
        score.repair_with(SLIP, height.abs_diff(grids * side).clamp(is_too_tall.into(), 2), || {
            let under = if self.headers.is_empty() { "" } else { " under its column labels" };
            let cause = match is_too_tall {
                true => format!("More than {MAX_ROWS} rows; part the grids with blank lines"),
                false => format!("The grid has {height} rows{under}, not {side}"),
            };
            Fault { at: rows[0].start(), cause }
        });
        let is_odd = |row: &&Row| row.width() == side && row.is_unlike(middle(rows), side);
        let odd = [&rows[0], &rows[height - 1]].into_iter().find(is_odd);
        // A stray cell is a repair of its own.
        let is_clean = |row: &&Row| row.slots.iter().all(|slot| slot.could_fit(side));
        score.repair(UNLIKE_ROW, odd.filter(is_clean).map(Row::start));
        score.fault = score.fault.take().or(lesser);
    }
}

/// The side that a block of this shape most likely has, or meant.
fn nearest_side(height: usize, width: usize) -> usize {
    let is_near = |side: &usize| width.abs_diff(*side) <= 1 || height == *side;
    let usual = USUAL_SIDES.into_iter().find(is_near).filter(|_| width != height && width + 1 >= 9);
    usual.unwrap_or(width.clamp(*SIDES.start(), *SIDES.end()))
}

/// The word or sign that has cut `row` short, if one has.
fn stray_text(text: &str, row: &Row) -> Option<Fault> {
    let tokens = |start| Tokens::new(text, start..row.line.end);
    // Text before the cells is a label, unless it fills a field that the row lacks.
    let is_label =
        |token: &Token| !token.is_cells() && (row.delimiter.is_none() || !row.follows_word);
    let has_cells = tokens(row.line.start).any(|token| token.is_cells());
    let mut rest = tokens(row.line.start).skip_while(|token| has_cells && is_label(token));
    let is_culprit = |token: &Token| {
        tokens(token.end).any(|token| token.is_cells())
            || row.delimiter.is_some_and(|it| it != '|' && text[..token.start].ends_with(it))
            || row.width() == 0
    };
    let stray =
        rest.find(|token| matches!(token.kind, Kind::Word | Kind::Sign)).filter(is_culprit)?;
    let cause = format!("\"{:.20}\" is not a blank or a digit", &text[stray.start..stray.end]);
    Some(Fault { at: stray.start, cause })
}
