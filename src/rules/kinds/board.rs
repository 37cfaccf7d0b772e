//! Rules that say what the board is. [`Declared`](crate::rules::Declared) has already read those
//! about its layout.

use super::prelude::*;
use crate::rules::Subgrid;

const OVERLAPPING: &str = "Each of the overlapping grids is a sudoku of its own";

pub const KINDS: &[Kind] = &[
    Kind { form: "(unread STRING)", subject: Subject::Unknown, ..Kind::DEFAULT },
    Kind { form: "(size ROWS COLUMNS)", subject: Subject::Layout, ..Kind::DEFAULT },
    Kind {
        form: "(values LOW HIGH)",
        subject: Subject::Layout,
        lower: |rule| {
            let (low, high) = rule.value_range();
            rule.set_caption(format!("The digits run from {low} to {high}"));
            Ok(())
        },
        ..Kind::DEFAULT
    },
    Kind {
        form: "(grids SIDE CELL...)",
        caption: OVERLAPPING,
        subject: Subject::Layout,
        ..Kind::DEFAULT
    },
    Kind { form: "samurai", caption: OVERLAPPING, subject: Subject::Layout, ..Kind::DEFAULT },
    Kind {
        form: "no-lines",
        caption: "Digits may repeat in rows and columns",
        subject: Subject::Lines,
        lower: |rule| {
            rule.lowered.base.has_lines = false;
            Ok(())
        },
        ..Kind::DEFAULT
    },
    Kind {
        form: "latin",
        caption: "There are no boxes",
        subject: Subject::Boxes,
        lower: |rule| {
            rule.lowered.base.set_box_shape(None);
            Ok(())
        },
        ..Kind::DEFAULT
    },
    Kind {
        form: "(box ROWS COLUMNS)",
        caption: "No digit repeats in a box",
        subject: Subject::Boxes,
        lower: rectangles,
        ..Kind::DEFAULT
    },
    Kind {
        form: "(jigsaw MAP)",
        caption: "Each outlined piece holds every digit",
        subject: Subject::Boxes,
        lower: jigsaw,
        ..Kind::DEFAULT
    },
];

/// On an ordinary square, a box that is not full is far likelier a slip than meant.
fn must_be_full(rule: &Lowering) -> bool {
    rule.base().square_side().is_some() && rule.stated.iter().all(|it| it.name() != "size")
}

fn rectangles(rule: &mut Lowering) -> Result<()> {
    let (rows, columns): (i64, i64) = rule.arguments();
    let (digits, is_full) = (rule.layout.digit_count(), must_be_full(rule));
    let refuse = |fault| Err(Error::unreadable(format!("A box of {rows} by {columns} {fault}")));
    if is_full && rows.checked_mul(columns) != Some(digits as i64) {
        return refuse(format!("does not hold {digits} cells"));
    }
    let Subgrid { rows: height, columns: width, .. } = rule.base().subgrids[0];
    let (rows, columns) = (rows as usize, columns as usize);
    if !height.is_multiple_of(rows) || !width.is_multiple_of(columns) {
        return refuse(format!("does not tile a grid of {height} by {width}"));
    }
    let is_a_line = rule.base().has_lines && [(1, width), (height, 1)].contains(&(rows, columns));
    rule.lowered.base.set_box_shape((!is_a_line).then_some((rows, columns)));
    Ok(())
}

fn jigsaw(rule: &mut Lowering) -> Result<()> {
    let (layout, (map,)): (_, (String,)) = (rule.layout, rule.arguments());
    let mut letters = Vec::from_iter(map.chars().filter(|letter| !letter.is_whitespace()));
    // The map may have a sign for each hole, or leave the holes out.
    if letters.len() == layout.area() {
        letters = layout.cells().map(|cell| letters[cell]).collect();
    }
    let (count, digits) = (layout.cells().count(), layout.digit_count());
    if letters.len() != count {
        let fault = format!("The jigsaw map has {} letters for {count} cells", letters.len());
        return Err(Error::unreadable(fault));
    }
    let mut pieces: Vec<(char, Vec<Cell>)> = Vec::new();
    for (cell, letter) in layout.cells().zip(letters) {
        match pieces.iter_mut().find(|(name, _)| *name == letter) {
            Some((_, cells)) => cells.push(cell),
            None => pieces.push((letter, vec![cell])),
        }
    }
    for (letter, cells) in pieces.iter().filter(|(_, cells)| cells.len() != digits) {
        if cells.len() > digits || must_be_full(rule) {
            let fault = format!("Jigsaw piece {letter} has {} cells, not {digits}", cells.len());
            return Err(Error::unreadable(fault));
        }
        rule.set_caption("No digit repeats in an outlined piece");
    }
    rule.lowered.base.set_boxes(pieces.into_iter().map(|(_, cells)| cells).collect());
    Ok(())
}
