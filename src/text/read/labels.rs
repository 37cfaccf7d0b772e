//! Labels above the columns and beside the rows.

use super::cell::Slot;
use super::notes::{BROKEN_COUNT, LEFT_OUT, Score};
use super::row::Row;
use super::token::narrow;

/// A label's place in its sequence: 3 for `3`, `3.`, `r3` and `C`.
fn value(label: &str) -> Option<usize> {
    let mut signs = label.trim_end_matches('.').chars().map(narrow).peekable();
    match (signs.next_if(char::is_ascii_alphabetic), signs.peek()) {
        (Some(letter), None) => Some(letter.to_digit(36)? as usize - 9),
        (None | Some('r' | 'R' | 'c' | 'C'), Some(_)) => signs
            .try_fold(0usize, |sum, c| sum.checked_mul(10)?.checked_add(c.to_digit(10)? as usize)),
        _ => None,
    }
}

/// Whether `label` comes right after `previous`. Forums skip the letter I.
fn follows(previous: &str, label: &str) -> bool {
    value(previous)
        .is_some_and(|it| value(label).is_some_and(|next| next.checked_sub(it) == Some(1)))
        || previous.eq_ignore_ascii_case("H") && label.eq_ignore_ascii_case("J")
        || previous == "9" && label.eq_ignore_ascii_case("A")
}

/// Each word of `row`, and how many slots it has.
fn words<'t>(text: &'t str, row: &Row) -> impl DoubleEndedIterator<Item = (&'t str, usize)> {
    let word = |slots: &[Slot]| {
        (text[slots[0].span.start..slots[slots.len() - 1].span.end].trim(), slots.len())
    };
    row.slots.chunk_by(|_, next| !next.parting.word).map(word)
}

/// Whether the words or the cells of `row` count up from 0 or 1.
pub fn names_columns(text: &str, row: &Row) -> bool {
    let count_up = |labels: &mut dyn Iterator<Item = &str>| {
        let first = labels.next().filter(|it| value(it).is_some_and(|it| it <= 1));
        let step = |(last, count), label| follows(last, label).then_some((label, count + 1));
        first
            .and_then(|it| labels.fold(Some((it, 1)), |so_far, label| step(so_far?, label)))
            .is_some_and(|it| it.1 >= 4)
    };
    count_up(&mut words(text, row).map(|it| it.0).filter(|it| !it.is_empty()))
        || count_up(&mut row.filled())
}

/// `rows` without their outermost words, if those mostly count up.
pub fn without<'t>(
    text: &str,
    rows: &[Row<'t>],
    score: &Score,
    from_end: bool,
) -> Option<(Vec<Row<'t>>, Score)> {
    // The empty fields outside a label go with it.
    let outermost = |row: &Row| {
        let mut slots = 0;
        let label = |(word, length): (_, usize)| {
            slots += length;
            (word != "").then_some((word, slots))
        };
        let found = if from_end {
            words(text, row).rev().find_map(label)
        } else {
            words(text, row).find_map(label)
        };
        found.unwrap_or_default()
    };
    let labels: Vec<(&str, usize)> = rows.iter().map(outermost).collect();
    let first = labels[0].0;
    let is_step = |&row: &usize| {
        let (above, own) = (labels[row - 1], labels[row]);
        follows(above.0, own.0) && (above.1 == own.1 || rows[row].delimiter.is_none())
    };
    let steps = (1..rows.len()).filter(is_step).count();
    if steps < 3 || 2 * steps < rows.len() {
        return None;
    }
    // The count starts again where grids are stacked.
    let is_broken = |row: &usize| !is_step(row) && (labels[*row].0 != first || *row < 4);
    // A count that starts elsewhere, as years do, says something that the grid does not.
    let must_stay = value(first).is_none_or(|start| start > 1);
    let strip = |(row, &(_, slots)): (&Row<'t>, &(&str, usize))| {
        let (left, right) = row.slots.split_at(if from_end { row.width() - slots } else { slots });
        let mut row = row.with(if from_end { left } else { right }.to_vec());
        match (left.last(), right.first()) {
            (_, Some(label)) if must_stay && from_end => {
                row.body.end = label.span.start.max(row.body.start)
            }
            (Some(label), _) if must_stay && !from_end => {
                row.body.start = label.span.end.min(row.body.end)
            }
            _ => {}
        }
        row
    };
    let mut score = score.clone();
    score.add(LEFT_OUT, 1);
    score.repair(BROKEN_COUNT, (1..rows.len()).find(is_broken).map(|row| rows[row].body.start));
    Some((rows.iter().zip(&labels).map(strip).collect(), score))
}
