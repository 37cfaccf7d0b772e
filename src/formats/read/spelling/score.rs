//! Adds what a reading's cells cost, and decodes its grids.

use super::cell::{Slot, SlotKind, decode};
use super::counts::{CellCounts, FEWEST_GIVENS};
use super::labels::labels_columns;
use super::penalties::*;
use super::reading::{Reading, USUAL_SIDES, box_steps, drawn_box};
use super::row::{Row, RowSplit, commonest};
use crate::error::Fault;
use crate::formats::read::context::{Context, Trust};
use crate::model::Grid;
use crate::rules::default_box;

pub fn score(reading: &mut Reading, context: &Context) {
    let (side, text) = (reading.side, context.text);
    let (has_shape, is_flat) = (reading.is_sound(), reading.is_flat());
    let is_stated = context.trust(&reading.span) == Trust::Stated;
    let highest = context.declared().values.map_or(side, |values| usize::from(*values.end()));
    let (score, top) = (&mut reading.score, &reading.rows[0]);
    let has_corner = top.slots.first().is_some_and(|slot| slot.kind.is_blank());
    score.add_if(CORNER, !is_flat && has_corner && labels_columns(text, top));
    for rows in reading.rows.chunks(if has_shape { side } else { usize::MAX }) {
        let counts = CellCounts::up_to(highest, rows, side);
        let before = text[rows[0].line.start..rows[0].start()].trim_end().chars().last();
        score.add_if(BLANK_AS_MARKER, rows[0].blank_signs(side).any(|it| Some(it) == before));
        score.add_if(UNUSUAL_SIDE * if has_shape { 1 } else { 2 }, !USUAL_SIDES.contains(&side));
        score.cost += MISTAKE * counts.strays.saturating_sub(has_shape.into());
        // The columns of a flat grid that has lost or gained a cell are not known.
        if has_shape || !is_flat {
            score.clashes += counts.clashes.min(MAX_CLASHES);
            score.add_if(DISORDER, !is_stated && !counts.is_orderly());
        }
        if has_shape && !is_flat {
            let is_in_doubt = could_be_nine(&counts)
                && !has_boxes(rows, &counts)
                && context.stated_side().is_none();
            score.add_faults(COULD_BE_NINE, is_in_doubt.into(), || {
                let cure = format!("if that is right, put \"{side}x{side}\" above it");
                let cause = format!("The grid has {side} columns but no digit above 9; {cure}");
                Fault::new(rows[0].start(), cause)
            });
            score.add_flaw(CROOKED_WALL, crooked_row(rows).map(Row::start));
        }
        if has_shape {
            let slots: Vec<_> = rows.iter().flat_map(|row| &row.slots).collect();
            let is_listed = rows[0].delimiter.is_some_and(|it| it != '|');
            match decode(&slots, context.square(side), context) {
                Ok(grid) => {
                    if is_flat {
                        score.add_flaw(SEPARATING_DASH, separating_dash(&slots));
                    } else if is_listed || reading.split == RowSplit::Unframed {
                        score.add_flaw(EMPTY_FIELD, stray_empty_field(text, &slots, &grid));
                    }
                    reading.grids.push(grid);
                }
                Err(fault) => score.add_faults(MISTAKE, 1, || fault),
            }
        }
        reading.counts.push(counts);
    }
    score.cost += CLASH * score.clashes;
}

/// Whether borders or walls show the boxes of the grid that has these `rows`.
pub fn has_boxes(rows: &[Row], counts: &CellCounts) -> bool {
    let (side, [band, stack]) = (counts.side, box_steps(rows, counts.side));
    let are_drawn = default_box(side).is_some_and(|it| band == Some(it.0) || stack == Some(it.1))
        || rows.len() == side && stack.is_some() && drawn_box(rows).is_some();
    // A gap among a few short rows shows nothing by itself.
    let has_bars = stack.is_some() || rows[0].delimiter == Some('|');
    let has_fair_digits = rows.len() == side && counts.clashes == 0 && counts.is_varied();
    are_drawn && (side >= 9 || has_bars || has_fair_digits)
}

fn could_be_nine(counts: &CellCounts) -> bool {
    (10..=13).contains(&counts.side)
        && counts.values >> 10 == 0
        && counts.has_empty_row_or_column
        && (counts.givens >= FEWEST_GIVENS || counts.has_mixed_blanks())
}

/// A row with a wall that the others lack, or the first of rows whose stacks differ in width.
pub fn crooked_row<'r, 't>(rows: &'r [Row<'t>]) -> Option<&'r Row<'t>> {
    let walls = |row: &Row| row.walls().fold(0u64, |walls, wall| walls | 1 << wall);
    let walled: Vec<_> = rows.iter().map(walls).filter(|&walls| walls != 0).collect();
    let (usual, _) = commonest(walled.iter().copied());
    let is_crooked = |row: &&Row| {
        let own = walls(row);
        let is_uneven = row.walls().any(|wall| wall % own.trailing_zeros() as usize != 0);
        let is_rare = || 2 * walled.iter().filter(|&&it| it == own).count() <= walled.len();
        own & !usual != 0 && (is_uneven || is_rare())
    };
    let is_skewed =
        usual.count_ones() > 1 && !rows[0].width().is_multiple_of(usual.trailing_zeros() as usize);
    rows.iter().find(is_crooked).or(is_skewed.then_some(&rows[0]))
}

/// Where a field is empty, in a list that writes most of its blanks out.
fn stray_empty_field(text: &str, slots: &[&Slot], grid: &Grid) -> Option<usize> {
    let is_bare = |slot: &Slot| slot.is_empty() && !text[slot.span.end..].starts_with(['"', '\'']);
    let mut empty = slots.iter().filter(|slot| is_bare(slot));
    let first = empty.next()?.span.start;
    let is_blank = |&cell: &usize| grid.given(cell).is_none() && slots[cell].kind.is_blank();
    let blanks = grid.indices().filter(is_blank).count();
    (blanks > 2 * (1 + empty.count())).then_some(first)
}

/// Where a dash stands, among more zeros than could be digits.
fn separating_dash(slots: &[&Slot]) -> Option<usize> {
    let dash = slots.iter().find(|slot| slot.kind == SlotKind::BlankSign('-'))?;
    let zeros = slots.iter().filter(|slot| slot.kind == SlotKind::Symbol(0)).count();
    (zeros > slots.len().isqrt()).then_some(dash.span.start)
}
