//! Clean-ups that need the whole block: dropping borders, restoring trimmed fields, joining `||`.

use super::cell::Slot;
use super::row::{Row, commonest_width};
use crate::formats::read::token::is_wall;
use crate::model::SIDES;

pub fn tidy<'t>(text: &'t str, rows: &mut Vec<Row<'t>>) {
    if rows.len() >= 3 {
        drop_borders(rows);
        restore_trimmed_fields(text, rows);
        join_double_walls(text, rows);
    }
}

fn drop_borders(rows: &mut Vec<Row>) {
    // A line of dashes is a row only where the other rows have dashes for blanks.
    let real = || rows.iter().filter(|row| !row.is_all_strokes());
    let width = commonest_width(real());
    let is_in_use =
        |mark| real().take(*SIDES.end()).any(|row| row.blank_signs(width).any(|it| it == mark));
    let is_blanks = |row: &Row| {
        row.width() == width && row.blank_signs(width).filter(|&it| is_in_use(it)).count() == width
    };
    let are_borders: Vec<_> =
        rows.iter().map(|row| row.is_all_strokes() && !is_blanks(row)).collect();
    rows.iter_mut()
        .skip(1)
        .zip(&are_borders)
        .for_each(|(row, is_border)| row.follows_border |= is_border);
    let mut are_borders = are_borders.into_iter();
    rows.retain(|_| are_borders.next() == Some(false));
}

fn restore_trimmed_fields<'t>(text: &'t str, rows: &mut [Row<'t>]) {
    // If only one line is short, it has more likely lost a delimiter.
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let is_trimmed = |row: &Row| {
        row.slots.last().is_some_and(|slot| !slot.is_empty())
            && row.blank_signs(widest).next().is_none()
    };
    if rows.iter().any(Row::is_sheet_row)
        && rows.iter().filter(|row| row.width() < widest).count() > 1
        && rows.iter().all(is_trimmed)
        && rows.iter().flat_map(|row| &row.slots).any(Slot::is_empty)
    {
        for row in rows.iter_mut() {
            row.slots.resize(
                widest,
                Slot::new(text, row.body.end..row.body.end, row.slots[0].separator),
            );
        }
    }
}

/// Drops the empty field inside each `||`, if the table writes its blanks in some other way.
fn join_double_walls(text: &str, rows: &mut [Row]) {
    let width = commonest_width(&*rows);
    let is_regular = |row: &Row| row.delimiter == Some('|') && row.width() == width;
    let is_seam = |slot: &Slot| {
        let (before, after) = text.split_at(slot.span.start);
        before.ends_with(is_wall) && after.starts_with(is_wall)
    };
    let regular = || rows.iter().filter(|row| is_regular(row));
    let seams: Vec<_> = (0..width).map(|at| regular().all(|row| is_seam(&row.slots[at]))).collect();
    let mut others = regular().flat_map(|row| row.slots.iter().zip(&seams)).filter(|it| !it.1);
    if seams.contains(&true)
        && others.clone().all(|it| !is_seam(it.0))
        && others.any(|it| it.0.kind.is_blank())
    {
        rows.iter_mut().for_each(|row| row.slots.retain(|slot| !is_seam(slot)));
    }
}
