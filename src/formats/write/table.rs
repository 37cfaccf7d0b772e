//! Fills in an Org or Markdown table where it stands.

use std::ops::Range;

use super::written::Written;

/// One line of a table.
struct TableLine<'t> {
    margin: &'t str,
    /// Each field's text, the bar or joint after it, and the cell that it holds.
    fields: Vec<(&'t str, &'t str, Option<usize>)>,
    rest: &'t str,
    is_border: bool,
}

/// The table on `lines`, aligned, with each of `symbols` in the field at the same index of `places`.
/// A `None` leaves its field as it is. Columns never shrink, so an aligned table keeps its shape.
pub fn fill_table(
    text: &str,
    lines: Range<usize>,
    places: &[Range<usize>],
    symbols: &[Option<String>],
) -> Written {
    let mut start = lines.start;
    let parse = |line: &'_ str| {
        let at = start;
        start += line.len() + 1;
        at..at + line.len()
    };
    let ranges: Vec<_> = text[lines].split('\n').map(parse).collect();
    let table: Vec<_> =
        ranges.into_iter().map(|line| TableLine::parse(text, line, places)).collect();
    let content = |&(old, _, cell): &(&str, &str, Option<usize>)| -> String {
        cell.and_then(|cell| symbols[cell].clone()).unwrap_or_else(|| old.trim().into())
    };
    let mut widths = Vec::new();
    for line in table.iter().filter(|line| !line.is_border) {
        widths.resize(widths.len().max(line.fields.len()), 3);
        for (width, field) in widths.iter_mut().zip(&line.fields) {
            *width = field.0.chars().count().max(content(field).chars().count() + 2).max(*width);
        }
    }
    let mut written = Written::default();
    for line in &table {
        written.text.push_str(line.margin);
        for (column, field @ &(old, bar, cell)) in line.fields.iter().enumerate() {
            let (new, old_width) = (content(field), old.chars().count());
            let width = widths.get(column).copied().unwrap_or(old_width);
            let start = written.text.len();
            if line.is_border {
                let missing = "-".repeat(width.saturating_sub(old_width));
                let middle = old.find('-').unwrap_or(0);
                written.text.extend([&old[..middle], &missing, &old[middle..]]);
            } else if old_width == width && old.trim() == new {
                written.text.push_str(old);
            } else {
                written.text.push_str(&format!("{new:>0$} ", width - 1));
            }
            if cell.is_some() {
                let at = start + written.text[start..].find(&new).unwrap_or(0);
                written.places.push(at..at + new.len());
            }
            written.text.push_str(bar);
        }
        written.text.extend([line.rest, "\n"]);
    }
    written.text.pop();
    written
}

impl<'t> TableLine<'t> {
    fn parse(text: &'t str, line: Range<usize>, places: &[Range<usize>]) -> Self {
        let whole = &text[line.clone()];
        let Some(first_bar) = whole.find('|') else {
            return Self { margin: whole, fields: Vec::new(), rest: "", is_border: true };
        };
        let cell_in = |field: Range<usize>| {
            let cell = places.partition_point(|place| place.start < field.start);
            places.get(cell).filter(|place| place.end <= field.end).map(|_| cell)
        };
        let is_border = cell_in(line.clone()).is_none()
            && whole.contains('-')
            && !whole[first_bar..].contains(char::is_alphanumeric);
        let (mut fields, mut start) = (Vec::new(), first_bar + 1);
        while let Some(length) = whole[start..].find(|c| c == '|' || is_border && c == '+') {
            let end = start + length;
            let cell = cell_in(line.start + start..line.start + end);
            fields.push((&whole[start..end], &whole[end..=end], cell));
            start = end + 1;
        }
        Self { margin: &whole[..=first_bar], fields, rest: &whole[start..], is_border }
    }
}
