//! Enumerates the columns that some rows could keep, and notes what is wrong with each shape.

use super::choose::Chooser;
use super::notes::{LEFT_OUT, SLIP, SPACER_AS_ROW, UNLIKE_ROW};
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, Split, commonest_width, middle};
use super::selection::{Role, selections};
use super::token::{Kind, Token, Tokens};
use crate::error::{Fault, Result};
use crate::formats::words::plural;
use crate::model::SIDES;

/// Grids stacked with nothing between them are read up to this many rows.
pub const MAX_ROWS: usize = 2000;

/// Offers `whole` with each choice of empty columns left out. `is_padded` says that empty rows were
/// left out, and `period` is the number of rows between two spacer rows.
pub fn offer<'t>(
    chooser: &mut Chooser<'_, '_, 't>,
    whole: &Reading<'t>,
    is_padded: bool,
    period: Option<usize>,
) -> Result<()> {
    let (stated, width, height) =
        (chooser.context.preamble.side, commonest_width(&whole.rows), whole.rows.len());
    let regular = || whole.rows.iter().filter(|row| row.width() == width);
    let is_spare =
        |at: usize| whole.split != Split::Spaced && regular().all(|row| row.slots[at].is_empty());
    let roles: Vec<_> =
        (0..width).map(|at| if is_spare(at) { Role::Empty } else { Role::Cells }).collect();
    // A table whose outer fields are all empty has its outer bars.
    let is_unframed = whole.split == Split::Unframed;
    if is_unframed && [roles.first(), roles.last()] == [Some(&Role::Empty); 2] {
        return Ok(());
    }
    for across in selections(&roles) {
        let columns = across.count();
        let side = stated.unwrap_or_else(|| nearest_side(height, columns));
        // Empty lines are left out, and stacked grids are split, only for a stated or usual side.
        let is_expected = stated.is_some() || USUAL_SIDES.contains(&side);
        let are_abreast = side == 9 && height == 9 && columns > 9 && columns % 9 == 0;
        let misfits = if columns == side || are_abreast { 0 } else { regular().count() };
        if !is_expected && is_padded
            || (!is_expected || is_unframed) && columns < width
            || [period, across.period].into_iter().flatten().any(|period| side % period != 0)
            || !chooser
                .wants(whole.score.cost + LEFT_OUT.cost * (width - columns) + SLIP.cost * misfits)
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
            && rows.iter().any(|row| row.has_gutters(side))
        {
            let parts =
                (0..columns).step_by(side).flat_map(|at| rows.iter().map(move |row| (row, at)));
            rows = parts.map(|(row, at)| row.with(row.slots[at..at + side].to_vec())).collect();
        }
        let mut reading = Reading { side, ..whole.with(rows) };
        reading.score.add(LEFT_OUT, width - columns);
        if across.period.is_some_and(|period| period < side) && is_padded && period.is_none() {
            let empty = reading.rows.iter().find(|row| row.is_empty());
            reading.score.repair(SPACER_AS_ROW, empty.map(Row::start));
        }
        note_shape(chooser.context.text, &mut reading, is_expected);
        chooser.offer(reading)?;
    }
    Ok(())
}

/// Adds repairs for a wrong width or height, or an odd outer row. These are reported first.
fn note_shape(text: &str, reading: &mut Reading, may_stack: bool) {
    let Reading { side, ref rows, ref headers, split, ref mut score, .. } = *reading;
    let (height, lesser) = (rows.len(), score.fault.take());
    let mut misfits = rows.iter().zip(1..).filter(|(row, _)| row.width() != side);
    if let Some((row, number)) = misfits.next() {
        score.repair_with(SLIP, 1 + misfits.count(), || {
            let cause = format!("Row {number} has {}, not {side}", plural(row.width(), "cell"));
            let stray = (split != Split::Markup).then(|| stray_text(text, row)).flatten();
            stray.unwrap_or(Fault::new(row.start(), cause))
        });
    }
    let grids = if may_stack { ((height + side / 2) / side).max(1) } else { 1 };
    let is_too_tall = height > MAX_ROWS;
    score.repair_with(SLIP, height.abs_diff(grids * side).clamp(is_too_tall.into(), 2), || {
        let under = if headers.is_empty() { "" } else { " under its column labels" };
        let cause = match is_too_tall {
            true => format!("More than {MAX_ROWS} rows; part the grids with blank lines"),
            false => format!("The grid has {height} rows{under}, not {side}"),
        };
        Fault::new(rows[0].start(), cause)
    });
    let is_odd = |row: &&Row| row.width() == side && row.is_unlike(middle(rows), side);
    let odd = [&rows[0], &rows[height - 1]].into_iter().find(is_odd);
    // A stray cell is a repair of its own.
    score.repair(UNLIKE_ROW, odd.filter(|row| !row.has_stray(side)).map(Row::start));
    score.fault = score.fault.take().or(lesser);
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
    Some(Fault::new(stray.start, cause))
}
