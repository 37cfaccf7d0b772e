//! The notes that a reading gets for what its cells hold, and for where it stands.

use super::cell::{Entry, Slot, decode};
use super::context::{Context, Trust};
use super::line::{lines_before, without_margin};
use super::notes::*;
use super::reading::{Reading, USUAL_SIDES, box_steps, drawn_box};
use super::row::{Row, Split, commonest_width};
use super::survey::Survey;
use crate::grid::BLANK;
use crate::rules::default_box;

/// Completes the score of `reading`, and decodes its grids unless it needs a repair.
pub fn score(reading: &mut Reading, context: &Context) {
    let (side, mut score) = (reading.side, std::mem::take(&mut reading.score));
    let trust = context.trust(&reading.span);
    let is_whole = score.fault.is_none();
    let (given, mut least) = (score.evidence, i32::MAX);
    for rows in reading.rows.chunks(if is_whole { side } else { usize::MAX }) {
        let survey = Survey::of(rows, side);
        let [band, stack] = box_steps(rows, side);
        let has_boxes = default_box(side)
            .is_some_and(|it| band == Some(it.0) || stack == Some(it.1))
            || rows.len() == side && stack.is_some() && drawn_box(rows).is_some();
        // A gap among a few short rows shows nothing by itself.
        let has_boxes = has_boxes
            && (side >= 9
                || stack.is_some()
                || rows[0].delimiter == Some('|')
                || is_whole && survey.clashes == 0 && survey.is_varied());
        let before = context.text[rows[0].line.start..rows[0].start()].trim_end().chars().last();
        score.add_if(BLANK_AS_MARKER, rows[0].blank_marks(side).any(|it| Some(it) == before));
        score.add_if(UNUSUAL_SIDE, !is_whole && !USUAL_SIDES.contains(&side));
        // The columns of a run that has lost or gained a cell are not known.
        score.add(
            CLASH,
            if is_whole || !reading.is_run() { survey.clashes.min(MAX_CLASHES) } else { 0 },
        );
        score.add(SLIP, survey.strays.saturating_sub(is_whole.into()));
        if is_whole {
            let could_be_nine = (10..=13).contains(&side) && survey.values >> 10 == 0;
            let is_in_doubt = could_be_nine
                && (survey.givens >= 17 || survey.odd_blanks > 2)
                && survey.has_empty_line;
            let is_told = has_boxes || context.preamble.side.is_some() || reading.is_run();
            score.repair_with(COULD_BE_NINE, (is_in_doubt && !is_told).into(), || {
                let cure = format!("if that is right, put \"{side}x{side}\" above it");
                rows[0].slots[0]
                    .fault(format!("The grid has {side} columns but no digit above 9; {cure}"))
            });
            score.repair(
                CROOKED_WALL,
                crooked_row(rows).filter(|_| !reading.is_run()).map(Row::start),
            );
            let slots: Vec<_> = rows.iter().flat_map(|row| &row.slots).collect();
            match decode(&slots, &context.preamble.attributes) {
                Ok(grid) => {
                    let is_table = rows[0].delimiter == Some('|') && reading.split == Split::Fields;
                    let is_listed = rows[0].delimiter.is_some() && !is_table && !reading.is_run();
                    let stray = || stray_empty_field(context.text, &slots, grid.digits());
                    score.repair(EMPTY_FIELD, is_listed.then(stray).flatten());
                    reading.grids.push(grid);
                }
                Err(fault) => score.repair_with(SLIP, 1, || fault),
            }
        }
        // Several grids are only as like puzzles as the least of them.
        score.evidence = given;
        weigh(&mut score, &survey, has_boxes, reading, context.text, trust);
        least = least.min(score.evidence);
    }
    reading.score = Score { evidence: least, ..score };
}

/// Notes all that speaks for and against a puzzle.
fn weigh(
    score: &mut Score,
    survey: &Survey,
    has_boxes: bool,
    reading: &Reading,
    text: &str,
    trust: Trust,
) {
    let Survey { side, cells, givens, strays, clashes, .. } = *survey;
    let (is_usual, is_damaged) = (USUAL_SIDES.contains(&side), score.fault.is_some());
    let has_boxes = has_boxes && !survey.is_lookalike() && !reading.is_run();
    let has_dots = survey.dots * 8 > cells && !survey.is_lookalike();
    let has_clues = survey.is_orderly()
        && survey.is_varied()
        && givens >= if is_damaged { side } else { 2 * (side - 1) };
    let is_one_word = reading.is_one_word()
        && match (is_damaged, trust) {
            (false, Trust::None) => side == 9 && givens >= 8 && (3 * clashes <= givens || has_dots),
            (true, Trust::None) => {
                (side..=2 * cells / 3).contains(&givens)
                    && survey.is_varied()
                    && survey.odd_blanks + survey.zeros.min(survey.signs) <= 2
                    && (strays == 0 || cells == side * side)
            }
            (false, _) => side == 9,
            (true, _) => givens > 0,
        };
    score.add_if(DECLARED, trust == Trust::Stated);
    score.add_if(ALONE, trust == Trust::Likely);
    score.add_if(if is_usual { USUAL_SIDE } else { UNUSUAL_SIDE }, true);
    score.add_if(if has_boxes { BOXES } else { DOTS }, has_boxes || has_dots);
    score.add_if(CLUES, is_usual && has_clues);
    score.add_if(ONE_WORD, is_one_word);
    score.is_garbled |= 3 * strays > cells;
    if trust == Trust::Stated {
        return;
    }
    let is_sparse = is_usual && has_dots && givens <= 3 * side;
    score.add_if(DISORDER, !survey.is_orderly() && !is_sparse && !(is_damaged && is_one_word));
    let is_ruler =
        givens == 0 && !matches!(reading.rows[0].slots.first(), Some(Slot { text: "." | "0", .. }));
    let is_leader = givens < side / 2 && trust == Trust::None;
    let is_board = (survey.odd_blanks > 0 || survey.has_ticks) && !survey.is_varied();
    score.add_if(PICTURE, is_board && !is_one_word);
    score.add(PICTURE, 2 * usize::from(reading.is_run() && (is_ruler || is_leader)));
    // Ranges in code, such as `0..4`, have two kinds of blank.
    let has_zero = || side < 9 && reading.slots().any(|slot| slot.text == "0");
    let is_table = || {
        givens == 0
            || survey.is_punctuated
            || has_dots && has_zero()
            || reading.is_run() && side < 9 && reading.slots().any(|it| it.entry == Entry::Figures)
            || is_under_names(text, reading)
    };
    score.add_if(SMALL_TABLE, !is_usual && trust == Trust::None && is_table());
    if is_damaged {
        let is_drawn = has_boxes || has_dots;
        let has_givens = match (is_drawn, trust) {
            (true, Trust::Likely) => givens > 0,
            (true, _) => givens >= side / 2 && survey.values.count_ones() as usize > side / 3,
            (false, _) => givens >= side && survey.is_varied(),
        };
        let is_like = survey.is_orderly()
            && has_givens
            && (is_drawn || !reading.is_one_word())
            && is_near(reading, is_drawn, givens, trust);
        let is_expected = is_usual || is_drawn && trust == Trust::Likely;
        score.add_if(
            FAR,
            !(is_expected && strays <= (side / 3).max(cells / 18) && (is_like || is_one_word)),
        );
    }
}

/// Whether the shape of a reading that needs a repair is near enough to a grid's.
fn is_near(reading: &Reading, is_drawn: bool, givens: usize, trust: Trust) -> bool {
    let (rows, side) = (&reading.rows, reading.side);
    let (width, height) = (commonest_width(rows), rows.len());
    let is_close = width.abs_diff(side) + height.abs_diff(side) <= 1 + usize::from(width == side)
        || is_drawn && (width == side || height == side)
        || width == side && height > side && givens >= 2 * side;
    let is_labelled_table = width != side && rows.iter().all(|row| row.follows_word);
    // The words of a run, or the rows, of a grid with a slip are nearly all of one length.
    let slots: Vec<_> = reading.slots().collect();
    let mut lengths: Vec<_> = match reading.is_run() {
        true => slots.chunk_by(|_, next| !next.parting.word).map(<[_]>::len).collect(),
        false => rows.iter().map(Row::width).collect(),
    };
    lengths.sort_unstable();
    let is_even = lengths.chunk_by(|a, b| a == b).any(|alike| 4 * alike.len() >= 3 * lengths.len());
    is_close && !is_labelled_table && (is_even || trust > Trust::None)
}

/// Whether it is a table whose columns have names.
fn is_under_names(text: &str, reading: &Reading) -> bool {
    let above = lines_before(text, reading.rows[0].line.start).take(2);
    let mut table =
        above.map(|line| without_margin(&text[line])).take_while(|it| it.starts_with('|'));
    reading.headers.is_empty()
        && reading.rows[0].delimiter == Some('|')
        && table.any(|line| line.contains(char::is_alphabetic))
}

/// A row with a wall that the others lack, or the first of rows whose stacks differ in width.
fn crooked_row<'r, 't>(rows: &'r [Row<'t>]) -> Option<&'r Row<'t>> {
    let walls = |row: &Row| row.walls().fold(0u64, |walls, wall| walls | 1 << wall);
    let walled: Vec<_> = rows.iter().map(|row| (row, walls(row))).filter(|it| it.1 != 0).collect();
    let agreeing = |walls| walled.iter().filter(|other| other.1 == walls).count();
    let &(model, usual) = walled.iter().max_by_key(|it| agreeing(it.1))?;
    let is_crooked = |&&(row, own): &&(&Row, u64)| {
        let is_uneven = row.walls().any(|wall| wall % own.trailing_zeros() as usize != 0);
        own & !usual != 0 && (is_uneven || 2 * agreeing(own) <= walled.len())
    };
    let is_skewed =
        usual.count_ones() > 1 && !rows.len().is_multiple_of(usual.trailing_zeros() as usize);
    walled.iter().find(is_crooked).map(|it| it.0).or(is_skewed.then_some(model))
}

/// Where a field is empty, in a list that writes most of its blanks out.
fn stray_empty_field(text: &str, slots: &[&Slot], digits: &[u8]) -> Option<usize> {
    let cells = slots.iter().zip(digits);
    let blanks = cells.filter(|&(slot, &digit)| digit == BLANK && slot.entry.is_blank());
    let is_bare = |slot: &Slot| slot.is_empty() && !text[slot.span.end..].starts_with(['"', '\'']);
    let mut empty = blanks.clone().filter(|it| is_bare(it.0));
    let first = empty.next()?.0.span.start;
    (blanks.count() > 2 * (1 + empty.count())).then_some(first)
}
