//! The rows of tables in HTML and in wiki markup.

use std::ops::Range;

use super::cell::{Separator, Slot};
use super::row::Row;
use crate::formats::words::starts_with_keyword;

/// Enough for a 25x25 table with a class on every cell.
const MAX_BYTES: usize = 1 << 17;

/// The rows of the table that opens at `start`, if one does, and how far it was read.
pub fn table(text: &str, start: usize) -> Option<(Vec<Row<'_>>, usize)> {
    let end = (0..=text.len().min(start + MAX_BYTES)).rfind(|&end| text.is_char_boundary(end))?;
    let mut table = MarkupTable { text: &text[..end], rows: Vec::new() };
    let end = match &text[start..end] {
        rest if rest.starts_with("{|") => table.wiki(start),
        rest if starts_with_keyword(rest, "<table") => table.html(start),
        _ => return None,
    };
    table.rows.retain(|row| row.width() > 0);
    if let [first, .., last] = &mut table.rows[..] {
        (first.line.start, last.line.end) = (start, end);
    }
    Some((table.rows, end))
}

struct MarkupTable<'t> {
    text: &'t str,
    rows: Vec<Row<'t>>,
}

impl MarkupTable<'_> {
    fn html(&mut self, start: usize) -> usize {
        let (text, mut cell) = (self.text, None);
        for (at, _) in text[start..].match_indices('<').skip(1) {
            let (at, tag) = (start + at, &text[start + at + 1..]);
            let length =
                tag.bytes().take_while(|&it| it.is_ascii_alphabetic() || it == b'/').count();
            let name = tag[..length].to_ascii_lowercase();
            if matches!(name.trim_start_matches('/'), "table" | "tr" | "td" | "th") {
                cell.take().into_iter().for_each(|start| self.push_cell(start..at));
            }
            match name.as_str() {
                // Only the innermost table can be a grid.
                "table" => self.rows.clear(),
                "/table" => return at + 1 + length,
                "tr" => self.rows.push(Row::default()),
                "td" | "th" => cell = Some(at),
                _ => {}
            }
        }
        text.len()
    }

    fn wiki(&mut self, mut at: usize) -> usize {
        self.rows.push(Row::default());
        for line in self.text[at..].split_inclusive('\n') {
            let (mut start, content) = (at + line.len() - line.trim_start().len() + 1, line.trim());
            at += line.len();
            match content.as_bytes() {
                [b'|', b'}', ..] => return start + 1,
                [b'|', b'-', ..] => self.rows.push(Row::default()),
                [b'|', b'+', ..] => {}
                [marker @ (b'|' | b'!'), ..] => {
                    for cell in content[1..].split(if *marker == b'!' { "!!" } else { "||" }) {
                        // A cell's attributes end with a bar.
                        let attributes = cell.find('|').map_or(0, |bar| bar + 1);
                        self.push_cell(start + attributes..start + cell.len());
                        start += cell.len() + 2;
                    }
                }
                _ => {}
            }
        }
        at
    }

    /// Adds the cell that is written in `span`: its text, or else the value of its input field.
    fn push_cell(&mut self, span: Range<usize>) {
        let written = &self.text[span.clone()];
        let mut pieces = written.split('<');
        let mut shown = (pieces.next().into_iter())
            .chain(pieces.filter_map(|piece| Some(piece.split_once('>')?.1)))
            .flat_map(|piece| piece.split("&nbsp;").flat_map(|it| it.split("&#160;")))
            .map(|piece| piece.trim_matches(|c: char| c.is_whitespace() || c == '\''))
            .filter(|piece| !piece.is_empty());
        let value = || {
            let value = written.split_once(" value=")?.1.trim_start_matches(['"', '\'']);
            value.split(|c: char| !c.is_alphanumeric()).next()
        };
        let offset = |part: &str| part.as_ptr().addr() - self.text.as_ptr().addr();
        let place = shown.next().or_else(value).map_or(span.end..span.end, |first| {
            let last = shown.last().unwrap_or(first);
            offset(first)..offset(last) + last.len()
        });
        if let Some(row) = self.rows.last_mut() {
            row.line = if row.width() == 0 { span.start } else { row.line.start }..span.end;
            row.body = row.line.clone();
            row.slots.push(Slot::new(self.text, place, Separator::WORD));
        }
    }
}
