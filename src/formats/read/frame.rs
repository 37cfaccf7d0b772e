//! Enumerates the readings of some rows: each set of titles, labels and spacers to leave out.

use super::cell::Entry;
use super::choose::Chooser;
use super::labels::{self, names_columns};
use super::notes::{CORNER, DISPLACED_ROW, EMPTY_HEADER, LEFT_OUT};
use super::reading::Reading;
use super::row::{Row, Split, commonest_width, middle};
use super::selection::{Role, selections};
use super::{columns, spaced};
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
    let is_title = |row: &Row| {
        split != Split::Spaced
            && (row.width() != width || row.is_unlike(middle(rows), width.max(9)))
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
pub fn offer<'t>(chooser: &mut Chooser<'_, '_, 't>, block: &[Row<'t>], split: Split) -> Result<()> {
    let [first, _, .., last] = block else { return Ok(()) };
    let text = chooser.context.text;
    let roles = row_roles(text, block, split);
    for down in selections(&roles).into_iter().filter(|down| down.count() >= 3) {
        let (kept, left_out): (Vec<_>, Vec<_>) = (0..block.len()).partition(|&row| down.keeps(row));
        let (top, mut is_padded) = (kept[0], false);
        let has_stand_in =
            kept.iter().any(|&row| roles[row] == Role::Labels || block[row].is_empty());
        let is_under_header = block[top].follows_rule && !block[top + 1].follows_rule;
        let mut reading = Reading::new(split, first.line.start..last.line.end);
        reading
            .score
            .add_if(CORNER, roles[top] == Role::Labels && block[top].slots[0].entry.is_blank());
        for index in left_out {
            let (row, role) = (&block[index], roles[index]);
            let is_empty_header =
                index + 1 == top && is_under_header && role == Role::Empty && row.is_empty();
            reading.score.add(if is_empty_header { EMPTY_HEADER } else { LEFT_OUT }, 1);
            if is_empty_header || role == Role::Labels {
                reading.headers.push(row.clone());
            } else if role == Role::Empty {
                is_padded = true;
            } else if has_stand_in && could_be_row(row, &block[top]) {
                reading.score.repair(DISPLACED_ROW, Some(row.start()));
            }
        }
        if !chooser.wants(reading.score.cost) {
            continue;
        }
        chooser.budget.spend(kept.len() as u64)?;
        reading.rows = kept.iter().map(|&row| block[row].clone()).collect();
        for row in reading.rows.iter_mut().step_by(down.period.unwrap_or(usize::MAX)) {
            row.follows_rule = true;
        }
        for mut reading in labels::variants(text, reading) {
            if split != Split::Spaced || spaced::lay_out(chooser.context, &mut reading) {
                columns::offer(chooser, &reading, is_padded, down.period)?;
            }
        }
    }
    Ok(())
}

fn could_be_row(title: &Row, row: &Row) -> bool {
    let cells =
        title.slots.iter().filter(|slot| matches!(slot.entry, Entry::Symbol(_) | Entry::Mark('.')));
    !title.follows_word && title.delimiter == row.delimiter && cells.count() >= 2
}
