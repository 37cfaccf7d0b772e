//! Enumerates the readings of some rows: each set of titles, labels and spacers to leave out.

use super::cell::Entry;
use super::choose::Chooser;
use super::columns::Frame;
use super::labels::{self, names_columns};
use super::notes::{CORNER, DISPLACED_ROW, EMPTY_HEADER, LEFT_OUT, RARE_SPLIT, Score};
use super::row::{Row, Split, commonest_width, middle};
use super::selection::{Role, selections};
use super::spaced;
use crate::budget::Budget;
use crate::error::Result;

/// How many titles or captions may touch a grid on one side.
pub const MAX_TITLES: usize = 3;

fn row_roles(text: &str, rows: &[Row], split: Split) -> Vec<Role> {
    let is_spare = |row: &Row| {
        split != Split::Spaced
            && row.width() > 0
            && !row.follows_word
            && (row.is_empty() || row.is_drawn())
    };
    let mut roles: Vec<_> =
        rows.iter().map(|row| if is_spare(row) { Role::Empty } else { Role::Cells }).collect();
    let (width, last) = (commonest_width(rows), rows.len() - 1);
    let is_title = |row: &Row| match split {
        Split::Spaced => false,
        _ => row.width() != width || row.is_unlike(middle(rows), width.max(9)),
    };
    for is_top in [true, false] {
        let edge = (0..=last).map(|index| if is_top { index } else { last - index });
        let edge: Vec<_> =
            edge.filter(|&row| roles[row] == Role::Cells).take(MAX_TITLES + 1).collect();
        for (count, row) in edge.into_iter().enumerate() {
            if (is_top || roles.contains(&Role::Labels)) && names_columns(text, &rows[row]) {
                roles[row] = Role::Labels;
            } else if count < MAX_TITLES && is_title(&rows[row]) {
                roles[row] = Role::Title;
            } else {
                break;
            }
        }
    }
    roles
}

/// Offers every reading of `block`.
pub fn offer<'t>(
    chooser: &mut Chooser<'_, 't>,
    block: &[Row<'t>],
    split: Split,
    budget: &mut Budget,
) -> Result<()> {
    let [first, _, .., last] = block else { return Ok(()) };
    let (text, span) = (chooser.context.text, first.line.start..last.line.end);
    let roles = row_roles(text, block, split);
    for down in selections(&roles).into_iter().filter(|down| down.count() >= 3) {
        let (kept, left_out): (Vec<_>, Vec<_>) = (0..block.len()).partition(|&row| down.keeps(row));
        let is_empty_header = |&row: &usize| {
            row + 1 == kept[0]
                && roles[row] == Role::Empty
                && block[row].is_empty()
                && block[row + 1].follows_rule
                && !block[row + 2].follows_rule
        };
        let is_header = |row: &usize| roles[*row] == Role::Labels || is_empty_header(row);
        let mut score = Score::default();
        left_out.iter().for_each(|row| {
            score.add(if is_empty_header(row) { EMPTY_HEADER } else { LEFT_OUT }, 1)
        });
        score.add_if(RARE_SPLIT, matches!(split, Split::Unframed | Split::Dashed));
        score.add_if(
            CORNER,
            roles[kept[0]] == Role::Labels && block[kept[0]].slots[0].entry.is_blank(),
        );
        if !chooser.wants(score.cost) {
            continue;
        }
        budget.spend(kept.len() as u64)?;
        let is_like_row = |row: &&Row| {
            let digits = row.slots.iter().filter(|slot| matches!(slot.entry, Entry::Symbol(_)));
            !row.follows_word && row.delimiter == block[kept[0]].delimiter && digits.count() >= 2
        };
        let has_stand_in =
            kept.iter().any(|&row| roles[row] == Role::Labels || block[row].is_empty());
        let titles = left_out.iter().filter(|&&row| roles[row] == Role::Title && has_stand_in);
        score.repair(
            DISPLACED_ROW,
            titles.map(|&row| &block[row]).find(is_like_row).map(Row::start),
        );

        let mut rows: Vec<_> = kept.iter().map(|&row| block[row].clone()).collect();
        rows.iter_mut()
            .step_by(down.period.unwrap_or(usize::MAX))
            .for_each(|row| row.follows_rule = true);
        let mut variants = vec![(rows, score)];
        for from_end in [false, true] {
            let stripped =
                variants.iter().filter_map(|it| labels::without(text, &it.0, &it.1, from_end));
            variants.extend(stripped.collect::<Vec<_>>());
        }
        let headers = left_out.iter().filter(|row| is_header(row)).map(|&row| block[row].clone());
        let is_padded = left_out.iter().any(|row| roles[*row] == Role::Empty && !is_header(row));
        let frame = Frame {
            headers: headers.collect(),
            span: span.clone(),
            split,
            is_padded,
            period: down.period,
        };
        for (mut rows, mut score) in variants {
            if split != Split::Spaced || spaced::lay_out(chooser.context, &mut rows, &mut score) {
                frame.offer_columns(chooser, rows, score, budget)?;
            }
        }
    }
    Ok(())
}
