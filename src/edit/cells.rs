//! Digits written into a grid where it stands, with an edit for each cell.

use std::ops::Range;

use super::Edit;
use crate::formats::read::{ExtentKind, Found};
use crate::formats::write::fill_table;
use crate::model::{BLANK, Cell, Digit, Symbols};

/// Writes the digit that `new` gives each cell, if any; it may be [`BLANK`]. A table stays aligned.
pub fn write_cells(text: &str, found: &Found, new: impl Fn(Cell) -> Option<Digit>) -> Vec<Edit> {
    // A blank is written as the grid's other blanks are.
    let blank = match found.grid.layout().cells().find(|&cell| found.grid.given(cell).is_none()) {
        Some(cell) => text[found.places[cell].clone()].trim(),
        None if found.extent.kind == ExtentKind::Table => "",
        None => ".",
    };
    let write = |digit| if digit == BLANK { blank.into() } else { found.grid.symbols.write(digit) };
    let symbol = |cell| new(cell).map(write);
    let symbols = Vec::from_iter(found.grid.indices().map(symbol));
    if found.extent.kind == ExtentKind::Table {
        return in_table(text, found, &symbols);
    }
    let cell = |(place, symbol): (&Range<usize>, Option<String>)| {
        Some(in_text(text, place.clone(), &symbol?, found.grid.symbols == Symbols::Numbers))
    };
    found.places.iter().zip(symbols).filter_map(cell).collect()
}

/// Writes `symbol` over `span`. It may take a space from before it, so that columns stay in line.
fn in_text(text: &str, mut span: Range<usize>, symbol: &str, is_flush_right: bool) -> Edit {
    if span.len() < symbol.len() && text[..span.start].ends_with("  ") {
        span.start -= 1;
    }
    let width = text[span.clone()].chars().count();
    let text =
        if is_flush_right { format!("{symbol:>width$}") } else { format!("{symbol:width$}") };
    let start = text.len() - text.trim_start().len();
    Edit { filled: Vec::from_iter(Some(start..start + symbol.len())), ..Edit::new(span, text) }
}

/// Filling a table changes no bar, so the old and the new one are compared field by field.
fn in_table(text: &str, found: &Found, symbols: &[Option<String>]) -> Vec<Edit> {
    let lines = found.extent.lines.clone();
    let table = fill_table(text, lines.clone(), &found.places, symbols);
    let places = table.places.iter().zip(symbols);
    let mut digits =
        places.filter_map(|(place, symbol)| symbol.as_ref().and(Some(place))).peekable();
    let (mut edits, mut old_at, mut new_at) = (Vec::new(), lines.start, 0);
    for (old, new) in text[lines].split('|').zip(table.text.split('|')) {
        let digit = digits.next_if(|place| place.end <= new_at + new.len());
        let digit = digit.map(|place| place.start - new_at..place.end - new_at);
        if old != new {
            edits.push(difference(old_at, old, new, digit));
        }
        (old_at, new_at) = (old_at + old.len() + 1, new_at + new.len() + 1);
    }
    edits
}

/// The least edit that turns `old`, which starts at `at`, into `new`, and writes all of `digit`.
pub fn difference(at: usize, old: &str, new: &str, digit: Option<Range<usize>>) -> Edit {
    let common_bytes = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(c, _)| c.len_utf8()).sum()
    };
    let before = digit.as_ref().map_or(new, |digit| &new[..digit.start]);
    let head = common_bytes(&mut old.chars().zip(before.chars()));
    let after = &new[digit.as_ref().map_or(head, |digit| digit.end)..];
    let tail = common_bytes(&mut old[head..].chars().rev().zip(after.chars().rev()));
    Edit {
        filled: Vec::from_iter(digit.map(|digit| digit.start - head..digit.end - head)),
        ..Edit::new(at + head..at + old.len() - tail, &new[head..new.len() - tail])
    }
}
