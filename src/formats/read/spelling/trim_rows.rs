//! Offers some rows with each choice of titles, labels and spacers left out.

use super::cell::SlotKind;
use super::chooser::Chooser;
use super::labels::{self, labels_columns};
use super::penalties::{DISPLACED_ROW, HEADER_AS_ROW, LEFT_OUT};
use super::reading::Reading;
use super::row::{Row, RowSplit, commonest_width, has_empty_header, middle};
use super::selection::{RowRole, selections};
use super::{spaced, trim_columns};
use crate::error::Result;

/// How many titles or captions may touch a grid on one side.
pub const MAX_TITLES: usize = 3;

fn row_roles(text: &str, rows: &[Row], split: RowSplit, width: usize) -> Vec<RowRole> {
    let is_spare = |row: &Row| {
        split != RowSplit::Spaced
            && row.width() > 0
            && !row.follows_word
            && (row.is_empty() || row.is_all_strokes())
    };
    let mut roles: Vec<_> = rows
        .iter()
        .map(|row| if is_spare(row) { RowRole::Empty } else { RowRole::Cells })
        .collect();
    let last = rows.len() - 1;
    let is_title = |row: &Row| {
        split != RowSplit::Spaced
            && (row.width() != width || row.is_unlike(middle(rows), width.max(9)))
    };
    for is_top in [true, false] {
        let edge = (0..=last).map(|index| if is_top { index } else { last - index });
        let edge: Vec<_> =
            edge.filter(|&row| roles[row] == RowRole::Cells).take(MAX_TITLES + 1).collect();
        for (count, row) in edge.into_iter().enumerate() {
            if (is_top || roles.contains(&RowRole::Labels)) && labels_columns(text, &rows[row]) {
                roles[row] = RowRole::Labels;
            } else if count < MAX_TITLES && is_title(&rows[row]) {
                roles[row] = RowRole::Title;
            } else {
                break;
            }
        }
    }
    roles
}

/// Offers every reading of `block`.
pub fn offer<'t>(
    chooser: &mut Chooser<'_, '_, 't>,
    block: &[Row<'t>],
    split: RowSplit,
) -> Result<()> {
    let [first, _, .., last] = block else { return Ok(()) };
    let text = chooser.context.text;
    // Nothing is outside the bars of a framed table, and reading it so would invent a column.
    let is_framed =
        |row: &Row| matches!(&row.slots[..], [a, .., b] if a.is_empty() && b.is_empty());
    let width = commonest_width(block);
    if split == RowSplit::Unframed && block.iter().filter(|it| it.width() == width).all(is_framed) {
        return Ok(());
    }
    let roles = row_roles(text, block, split, width);
    for down in selections(&roles).into_iter().filter(|down| down.count() >= 3) {
        let (kept, left_out): (Vec<_>, Vec<_>) = (0..block.len()).partition(|&row| down.keeps(row));
        let (top, mut is_padded) = (kept[0], false);
        let has_stand_in =
            kept.iter().any(|&row| roles[row] == RowRole::Labels || block[row].is_empty());
        let is_header =
            |row: usize| roles[row] == RowRole::Empty && has_empty_header(&block[row..]);
        let mut reading = Reading::new(split, first.line.start..last.line.end);
        for index in left_out {
            let (row, role) = (&block[index], roles[index]);
            let is_empty_header = index + 1 == top && is_header(index);
            reading.score.add_if(LEFT_OUT, !is_empty_header);
            if is_empty_header || role == RowRole::Labels {
                reading.headers.push(row.clone());
            } else if role == RowRole::Empty {
                is_padded = true;
            } else if has_stand_in && could_be_row(row, &block[top]) {
                reading.score.add_flaw(DISPLACED_ROW, Some(row.start()));
            }
        }
        reading.score.add_flaw(HEADER_AS_ROW, is_header(top).then(|| block[top].start()));
        if !chooser.wants(reading.score.cost) {
            continue;
        }
        chooser.budget.spend(kept.len() as u64)?;
        reading.rows = kept.iter().map(|&row| block[row].clone()).collect();
        for row in reading.rows.iter_mut().step_by(down.period.unwrap_or(usize::MAX)) {
            row.follows_border = true;
        }
        for mut reading in labels::variants(text, reading) {
            if split != RowSplit::Spaced || spaced::lay_out(chooser.context, &mut reading) {
                trim_columns::offer(chooser, &reading, is_padded, down.period)?;
            }
        }
    }
    Ok(())
}

/// Whether `title` is so like `row` that it may be a damaged row.
fn could_be_row(title: &Row, row: &Row) -> bool {
    let cells = title
        .slots
        .iter()
        .filter(|slot| matches!(slot.kind, SlotKind::Symbol(_) | SlotKind::BlankSign('.')));
    !title.follows_word && title.delimiter == row.delimiter && cells.count() >= 2
}
