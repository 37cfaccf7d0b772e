//! Labels above the columns and beside the rows.

use super::cell::Slot;
use super::penalties::{BROKEN_COUNT, LABELS_OR_DIGITS, LEFT_OUT};
use super::reading::Reading;
use super::row::Row;
use crate::formats::read::token::narrow;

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
    row.slots.chunk_by(|_, next| !next.separator.word).map(word)
}

/// Whether the words or the cells of `row` count up from 0 or 1.
pub fn labels_columns(text: &str, row: &Row) -> bool {
    count_up(words(text, row).map(|it| it.0).filter(|it| !it.is_empty())) || count_up(row.filled())
}

fn count_up<'t>(mut labels: impl Iterator<Item = &'t str>) -> bool {
    let Some(first) = labels.next().filter(|first| is_start(first)) else { return false };
    let step = |(last, count), label| follows(last, label).then_some((label, count + 1));
    labels.try_fold((first, 1), step).is_some_and(|(_, count)| count >= 4)
}

fn is_start(label: &str) -> bool {
    value(label).is_some_and(|value| value <= 1)
}

/// `reading` as it is, and without the labels that it may have on its left, its right, or both.
pub fn variants<'t>(text: &str, reading: Reading<'t>) -> Vec<Reading<'t>> {
    let mut variants = vec![reading];
    for is_right in [false, true] {
        let stripped: Vec<_> =
            variants.iter().filter_map(|it| without(text, it, is_right)).collect();
        variants.extend(stripped);
    }
    variants
}

/// The first of `words` that is not empty, and how many slots it has with the empty ones before it.
fn outermost<'t>(mut words: impl Iterator<Item = (&'t str, usize)>) -> (&'t str, usize) {
    let mut slots = 0;
    let word = words.find(|&(word, length)| {
        slots += length;
        !word.is_empty()
    });
    word.map_or(("", 0), |(word, _)| (word, slots))
}

/// `reading` without the outermost words of its rows, if those mostly count up.
fn without<'t>(text: &str, reading: &Reading<'t>, is_right: bool) -> Option<Reading<'t>> {
    let rows = &reading.rows;
    let label = |row| {
        if is_right { outermost(words(text, row).rev()) } else { outermost(words(text, row)) }
    };
    let labels: Vec<_> = rows.iter().map(label).collect();
    let is_step = |&row: &usize| {
        let (above, own) = (labels[row - 1], labels[row]);
        follows(above.0, own.0) && (above.1 == own.1 || rows[row].delimiter.is_none())
    };
    let steps = (1..rows.len()).filter(is_step).count();
    if steps < 3 || 2 * steps < rows.len() {
        return None;
    }
    // Labels that do not start at 0 or 1, such as years, are the user's data and must be kept.
    let must_stay = !is_start(labels[0].0);
    let mut stripped = reading.with(rows.clone());
    for (row, &(_, slots)) in stripped.rows.iter_mut().zip(&labels).filter(|it| it.1.1 > 0) {
        let (width, body) = (row.width(), &mut row.body);
        if must_stay && is_right {
            body.end = row.slots[width - slots].span.start.max(body.start);
        } else if must_stay {
            body.start = row.slots[slots - 1].span.end.min(body.end);
        }
        row.slots.drain(if is_right { width - slots..width } else { 0..slots });
    }
    // The count starts again where grids are stacked.
    let is_broken = |row: &usize| !is_step(row) && (labels[*row].0 != labels[0].0 || *row < 4);
    let broken = (1..rows.len()).find(is_broken);
    stripped.score.cost += LEFT_OUT;
    stripped.score.add_flaw(BROKEN_COUNT, broken.map(|row| rows[row].body.start));
    let ends_in_delimiter = |row: &Row| {
        row.is_sheet_row() && row.width() == rows.len() && row.slots[row.width() - 1].is_empty()
    };
    let is_in_doubt = reading.headers.is_empty() && stripped.rows.iter().all(ends_in_delimiter);
    stripped.score.add_flaw(LABELS_OR_DIGITS, is_in_doubt.then(|| rows[0].start()));
    Some(stripped)
}
