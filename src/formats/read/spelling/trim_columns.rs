//! Offers some rows with each choice of empty columns left out, and checks each shape.

use super::chooser::Chooser;
use super::penalties::{LEFT_OUT, MISTAKE, SPACER_AS_ROW, UNLIKE_ROW};
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, RowSplit, commonest_width, middle};
use super::selection::{RowRole, selections};
use crate::error::{Fault, Result};
use crate::formats::read::token::{Token, TokenKind, Tokens};
use crate::formats::words::plural;
use crate::model::SIDES;

/// Grids stacked with nothing between them are read up to this many rows.
pub const MAX_ROWS: usize = 2000;

/// `is_padded` says that empty rows were left out of `whole`, and `period` is the number of rows
/// between two spacer rows.
pub fn offer<'t>(
    chooser: &mut Chooser<'_, '_, 't>,
    whole: &Reading<'t>,
    is_padded: bool,
    period: Option<usize>,
) -> Result<()> {
    let (stated, width, height) =
        (chooser.context.stated_side(), commonest_width(&whole.rows), whole.rows.len());
    let regular = || whole.rows.iter().filter(|row| row.width() == width);
    let is_spare = |at: usize| {
        whole.split != RowSplit::Spaced && regular().all(|row| row.slots[at].is_empty())
    };
    let roles: Vec<_> =
        (0..width).map(|at| if is_spare(at) { RowRole::Empty } else { RowRole::Cells }).collect();
    let is_unframed = whole.split == RowSplit::Unframed;
    for across in selections(&roles) {
        let columns = across.count();
        let side = stated.unwrap_or_else(|| nearest_side(height, columns));
        // Padding is left out, and stacked grids are split, only for a stated or usual side.
        let is_expected = stated.is_some() || USUAL_SIDES.contains(&side);
        let are_abreast = side == 9 && height == 9 && columns > 9 && columns % 9 == 0;
        let misfits = if columns == side || are_abreast { 0 } else { regular().count() };
        if !is_expected && is_padded
            || (!is_expected || is_unframed) && columns < width
            || [period, across.period].into_iter().flatten().any(|period| side % period != 0)
            || !chooser.wants(whole.score.cost + LEFT_OUT * (width - columns) + MISTAKE * misfits)
        {
            continue;
        }
        chooser.budget.spend(height as u64)?;
        let part = |row: &Row<'t>| {
            let kept =
                row.slots.iter().enumerate().filter(|&(at, _)| at >= width || across.keeps(at));
            row.with(kept.map(|(_, slot)| slot.clone()).collect())
        };
        let mut rows: Vec<_> = whole.rows.iter().map(part).collect();
        if are_abreast
            && rows.iter().all(|row| row.width() == columns)
            && rows.iter().any(|row| row.has_wider_gaps(side))
        {
            let parts =
                (0..columns).step_by(side).flat_map(|at| rows.iter().map(move |row| (row, at)));
            rows = parts.map(|(row, at)| row.with(row.slots[at..at + side].to_vec())).collect();
        }
        let mut reading = Reading { side, ..whole.with(rows) };
        // A last column that has a label of its own is less likely to be padding.
        let is_labelled = |header: &Row| {
            header.width() >= width && header.slots.last().is_some_and(|last| !last.is_empty())
        };
        reading.score.add_if(
            LEFT_OUT,
            !across.keeps(width.saturating_sub(1)) && whole.headers.iter().any(is_labelled),
        );
        reading.score.cost += LEFT_OUT * (width - columns);
        if across.period.is_some_and(|period| period < side) && is_padded && period.is_none() {
            let empty = reading.rows.iter().find(|row| row.is_empty());
            reading.score.add_flaw(SPACER_AS_ROW, empty.map(Row::start));
        }
        check_shape(chooser.context.text, &mut reading, is_expected);
        chooser.offer(reading)?;
    }
    Ok(())
}

/// Adds faults for a wrong width or height, or an odd outer row. These are reported first.
fn check_shape(text: &str, reading: &mut Reading, may_stack: bool) {
    let Reading { side, ref rows, ref headers, split, ref mut score, .. } = *reading;
    let (height, earlier) = (rows.len(), score.fault.take());
    let mut misfits = rows.iter().zip(1..).filter(|(row, _)| row.width() != side);
    if let Some((row, number)) = misfits.next() {
        score.add_faults(MISTAKE, 1 + misfits.count(), || {
            let cause = format!("Row {number} has {}, not {side}", plural(row.width(), "cell"));
            let stray = (split != RowSplit::Markup).then(|| stray_text(text, row)).flatten();
            stray.unwrap_or(Fault::new(row.start(), cause))
        });
    }
    let grids = if may_stack { ((height + side / 2) / side).max(1) } else { 1 };
    let is_too_tall = height > MAX_ROWS;
    score.add_faults(MISTAKE, height.abs_diff(grids * side).clamp(is_too_tall.into(), 2), || {
        let under = if headers.is_empty() { "" } else { " under its column labels" };
        let cause = match is_too_tall {
            true => format!("More than {MAX_ROWS} rows; part the grids with blank lines"),
            false => format!("The grid has {height} rows{under}, not {side}"),
        };
        Fault::new(rows[0].start(), cause)
    });
    let is_odd = |row: &&Row| row.width() == side && row.is_unlike(middle(rows), side);
    let odd = [&rows[0], &rows[height - 1]].into_iter().find(is_odd);
    // A stray cell is a fault of its own.
    score.add_flaw(UNLIKE_ROW, odd.filter(|row| !row.has_stray(side)).map(Row::start));
    score.fault = score.fault.take().or(earlier);
}

/// The side that a block of this shape most likely has, or meant.
fn nearest_side(height: usize, width: usize) -> usize {
    let is_near = |side: &usize| width.abs_diff(*side) <= 1 || height == *side;
    let usual = USUAL_SIDES.into_iter().find(is_near).filter(|_| width != height && width + 1 >= 9);
    usual.unwrap_or(width.clamp(*SIDES.start(), *SIDES.end()))
}

/// The word or sign that has cut `row` short, if one has.
pub fn stray_text(text: &str, row: &Row) -> Option<Fault> {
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
    let stray = rest
        .find(|token| matches!(token.kind, TokenKind::Word | TokenKind::Sign))
        .filter(is_culprit)?;
    let cause = format!("\"{:.20}\" is not a blank or a digit", &text[stray.start..stray.end]);
    Some(Fault::new(stray.start, cause))
}
