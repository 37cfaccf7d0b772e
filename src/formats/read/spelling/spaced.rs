//! Grids whose blanks are spaces, so that only a digit's column tells its cell.

use super::cell::{Separator, Slot};
use super::counts::{CellCounts, FEWEST_GIVENS};
use super::penalties::LOOSE_COLUMNS;
use super::reading::Reading;
use super::row::Row;
use crate::formats::read::context::Context;
use crate::formats::read::token::{is_space, is_wall};
use crate::model::SIDES;
use crate::rules::default_box;

/// The most characters from one cell to the next, and the most that a wall adds to that.
const MAX_PITCH: usize = 4;

/// Gives each row a slot for every cell. Returns whether the rows are laid out in columns at all.
pub fn lay_out<'t>(context: &Context<'t>, reading: &mut Reading<'t>) -> bool {
    let Reading { rows, score, has_loose_columns, .. } = reading;
    let (text, stated) = (context.text, context.stated_side());
    let side = stated.unwrap_or(rows.len());
    let column =
        |row: &Row, at| text[row.line.start..at].trim_start_matches('\u{feff}').chars().count();
    let walls_of = |row: &Row| -> Vec<_> {
        let walls = text[row.body.clone()].match_indices(is_wall);
        walls.map(|(at, _)| column(row, row.body.start + at)).collect()
    };
    let is_plain = |row: &Row| {
        row.blank_signs(side).next().is_none() && !text[row.body.clone()].contains(['\t', ',', ';'])
    };
    let walls = walls_of(&rows[0]);
    if !SIDES.contains(&side)
        || !rows.iter().all(|row| is_plain(row) && walls_of(row).len() == walls.len())
    {
        return false;
    }
    let counts = CellCounts::of(rows, 9);
    let is_like_nine = side.abs_diff(9) <= 1
        && counts.givens >= FEWEST_GIVENS
        && counts.strays <= 3
        && rows.chunks(1).all(|row| CellCounts::of(row, row[0].width().clamp(9, 32)).clashes <= 1)
        && rows.iter().filter(|row| row.width() == 9).count() < 5;
    let slots = rows.iter().flat_map(|row| row.slots.iter().map(move |slot| (row, slot)));
    let mut taken: Vec<_> = slots.map(|(row, slot)| column(row, slot.span.start)).collect();
    taken.sort_unstable();
    taken.dedup();
    // With no frame to show where it ends, any ragged text would fit into some board.
    let is_bounded = !walls.is_empty() || stated.is_some();
    let own = if is_bounded { spacings(&taken, &walls, side) } else { Vec::new() };
    let spacings = if own.is_empty() && is_like_nine { spacings(&taken, &walls, 9) } else { own };
    let cells =
        |spacing: &Vec<usize>| taken.iter().map(|it| spacing.binary_search(it)).collect::<Vec<_>>();
    let is_sure = !spacings.is_empty()
        && spacings.iter().all(|spacing| cells(spacing) == cells(&spacings[0]))
        && rows.iter().all(|row| walls_of(row) == walls)
        && !was_aligned_by_org(text, rows);
    let is_in_doubt =
        side == 9 && is_like_nine && (!spacings.is_empty() || (2..8).contains(&walls.len()));
    if !is_sure && !is_in_doubt {
        return false;
    }
    *has_loose_columns = !is_sure;
    score.add_flaw(LOOSE_COLUMNS, (!is_sure).then(|| rows[0].body.start));
    for row in rows {
        let line = text[row.line.clone()].trim_end_matches('\r');
        let characters: Vec<_> = line.char_indices().filter(|&(_, c)| c != '\u{feff}').collect();
        let slot = |column: usize| {
            let (at, length) =
                characters.get(column).map_or((line.len(), 0), |&(at, c)| (at, c.len_utf8()));
            Slot::new(text, row.line.start + at..row.line.start + at + length, Separator::default())
        };
        if is_sure {
            row.slots = spacings[0].iter().copied().map(slot).collect();
            row.body.start = row.body.start.min(row.slots[0].span.start);
        } else {
            // This reading will be refused anyway, so its columns need not be right.
            row.slots.iter_mut().for_each(|slot| slot.separator = Separator::default());
            row.slots.resize(side, slot(usize::MAX));
        }
    }
    true
}

/// Every even spacing of `side` columns that covers those `taken` and fits between the `walls`.
fn spacings(taken: &[usize], walls: &[usize], side: usize) -> Vec<Vec<usize>> {
    let Some(&leftmost) = taken.first() else { return Vec::new() };
    let box_width = default_box(side).map_or(side, |(_, columns)| columns);
    let mut spacings = Vec::new();
    for (pitch, wall_width) in (1..=MAX_PITCH).flat_map(|p| (0..=MAX_PITCH).map(move |w| (p, w))) {
        let offset = |cell: usize| cell * pitch + cell / box_width * wall_width;
        for first in (0..side).filter_map(|cell| leftmost.checked_sub(offset(cell))) {
            let spacing: Vec<_> = (0..side).map(|cell| first + offset(cell)).collect();
            let mut cells_before_walls = walls.iter().map(|wall| spacing.binary_search(wall).err());
            let mut expected: Vec<_> = (0..=side).step_by(box_width).collect();
            let walls_fit = cells_before_walls.all(|cells| {
                let at = expected.iter().position(|&boundary| Some(boundary) == cells);
                at.map(|at| expected.remove(at)).is_some()
            }) && (walls.is_empty()
                || expected.iter().all(|cells| cells % side == 0));
            if walls_fit && taken.iter().all(|column| spacing.binary_search(column).is_ok()) {
                spacings.push(spacing);
            }
        }
    }
    spacings
}

/// Org trims each field of a table and pushes it to one side, which moves digits between cells.
fn was_aligned_by_org(text: &str, rows: &[Row]) -> bool {
    let fields = |row: &Row| text[row.body.clone()].strip_prefix('|').map(|rest| rest.split('|'));
    let Some(table) = rows.iter().map(fields).collect::<Option<Vec<_>>>() else { return false };
    let is_pushed = |column: usize| {
        let all = table.iter().filter_map(|fields| fields.clone().nth(column));
        let mut filled = all.filter(|field| !field.chars().all(is_space));
        filled.clone().all(|field| field.starts_with(' ') && !field.starts_with("  "))
            || filled.all(|field| field.ends_with(' ') && !field.ends_with("  "))
    };
    (0..table[0].clone().count()).all(is_pushed)
}
