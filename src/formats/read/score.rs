//! Completes a reading's score: the repairs that its cells need, and the evidence for it.

use super::cell::{Entry, Slot, decode};
use super::context::Context;
use super::evidence::Square;
use super::notes::*;
use super::reading::{Reading, USUAL_SIDES, box_steps, drawn_box};
use super::row::{Row, Split, commonest};
use super::survey::{FEWEST_GIVENS, Survey};
use crate::error::Fault;
use crate::model::Grid;
use crate::rules::default_box;

/// Scores `reading`, and decodes its grids if they have the right shape.
pub fn score(reading: &mut Reading, context: &Context) {
    let (side, mut score) = (reading.side, std::mem::take(&mut reading.score));
    let (is_whole, is_run) = (score.fault.is_none(), reading.is_run());
    let (trust, given, mut least) = (context.trust(&reading.span), score.evidence, i32::MAX);
    for rows in reading.rows.chunks(if is_whole { side } else { usize::MAX }) {
        let survey = Survey::of(rows, side);
        let has_boxes = !is_run && has_boxes(rows, &survey);
        let before = context.text[rows[0].line.start..rows[0].start()].trim_end().chars().last();
        score.add_if(BLANK_AS_MARKER, rows[0].blank_marks(side).any(|it| Some(it) == before));
        score.add_if(UNUSUAL_SIDE, !is_whole && !USUAL_SIDES.contains(&side));
        // The columns of a run that has lost or gained a cell are not known.
        score.add(CLASH, if is_whole || !is_run { survey.clashes.min(MAX_CLASHES) } else { 0 });
        score.add(SLIP, survey.strays.saturating_sub(is_whole.into()));
        if is_whole && !is_run {
            let is_told = has_boxes || context.preamble.side.is_some();
            score.repair_with(COULD_BE_NINE, (!is_told && could_be_nine(&survey)).into(), || {
                let cure = format!("if that is right, put \"{side}x{side}\" above it");
                let cause = format!("The grid has {side} columns but no digit above 9; {cure}");
                Fault::new(rows[0].start(), cause)
            });
            score.repair(CROOKED_WALL, crooked_row(rows).map(Row::start));
        }
        if is_whole {
            let slots: Vec<_> = rows.iter().flat_map(|row| &row.slots).collect();
            let is_listed = rows[0].delimiter.is_some_and(|it| it != '|');
            match decode(&slots, &context.preamble.attributes) {
                Ok(grid) => {
                    if is_run {
                        score.repair(PARTING_DASH, parting_dash(&slots));
                    } else if is_listed || reading.split == Split::Unframed {
                        score.repair(EMPTY_FIELD, stray_empty_field(context.text, &slots, &grid));
                    }
                    reading.grids.push(grid);
                }
                Err(fault) => score.repair_with(SLIP, 1, || fault),
            }
        }
        // The evidence for several grids is that of the weakest.
        score.evidence = given;
        let is_damaged = score.fault.is_some();
        let square = Square { reading, context, trust, survey, has_boxes, is_damaged };
        square.notes().for_each(|note| score.add(note, 1));
        score.is_shapeless |= square.is_shapeless();
        score.is_noise |= square.is_noise();
        least = least.min(score.evidence);
    }
    reading.score = Score { evidence: least, ..score };
}

fn has_boxes(rows: &[Row], survey: &Survey) -> bool {
    let (side, [band, stack]) = (survey.side, box_steps(rows, survey.side));
    let are_drawn = default_box(side).is_some_and(|it| band == Some(it.0) || stack == Some(it.1))
        || rows.len() == side && stack.is_some() && drawn_box(rows).is_some();
    // A gap among a few short rows shows nothing by itself.
    let has_bars = stack.is_some() || rows[0].delimiter == Some('|');
    let is_sound = rows.len() == side && survey.clashes == 0 && survey.is_varied();
    are_drawn && (side >= 9 || has_bars || is_sound)
}

fn could_be_nine(survey: &Survey) -> bool {
    (10..=13).contains(&survey.side)
        && survey.values >> 10 == 0
        && survey.has_empty_line
        && (survey.givens >= FEWEST_GIVENS || survey.has_mixed_blanks())
}

/// A row with a wall that the others lack, or the first of rows whose stacks differ in width.
fn crooked_row<'r, 't>(rows: &'r [Row<'t>]) -> Option<&'r Row<'t>> {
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
        usual.count_ones() > 1 && !rows.len().is_multiple_of(usual.trailing_zeros() as usize);
    rows.iter().find(is_crooked).or(is_skewed.then_some(&rows[0]))
}

/// Where a field is empty, in a list that writes most of its blanks out.
fn stray_empty_field(text: &str, slots: &[&Slot], grid: &Grid) -> Option<usize> {
    let is_bare = |slot: &Slot| slot.is_empty() && !text[slot.span.end..].starts_with(['"', '\'']);
    let mut empty = slots.iter().filter(|slot| is_bare(slot));
    let first = empty.next()?.span.start;
    let is_blank = |&cell: &usize| grid.given(cell).is_none() && slots[cell].entry.is_blank();
    let blanks = grid.cells().filter(is_blank).count();
    (blanks > 2 * (1 + empty.count())).then_some(first)
}

/// Where a dash stands, among more zeros than could be digits.
fn parting_dash(slots: &[&Slot]) -> Option<usize> {
    let dash = slots.iter().find(|slot| slot.entry == Entry::Mark('-'))?;
    let zeros = slots.iter().filter(|slot| slot.entry == Entry::Symbol(0)).count();
    (zeros > slots.len().isqrt()).then_some(dash.span.start)
}
