//! HoDoKu's library lines: `:CODE:DIGITS:CELLS:DELETED:...`, and `CELLS:DELETED` alone.

use super::decoder::{Named, split_while};
use crate::formats::decoded::Decoded;
use crate::model::{BLANK, Grid};

/// A field with fewer cells is taken for other text, not for a damaged grid.
const MIN_DAMAGED_CELLS: usize = 61;

pub fn decode(line: &str) -> Option<Named> {
    let is_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    let (code, rest) = field(line, is_name)?;
    code.get(..4).filter(|code| code.bytes().all(|byte| byte.is_ascii_digit()))?;
    let (_, rest) = field(rest, is_name)?;
    decode_from(line, line.len() - rest.strip_prefix(':')?.len())
}

/// Where the cells start, if a `+` after `before` could be the first among them.
pub fn start(before: &[u8]) -> Option<usize> {
    let is_cell = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
    let start = before.len() - before.iter().rev().take_while(is_cell).count();
    (!before[..start].ends_with(b"+")).then_some(start)
}

/// Decodes a line that has lost its first fields. Only a `+` tells it from a grid with a comment.
pub fn decode_bare(line: &str) -> Option<Named> {
    split_while(line, is_in_cells).1.strip_prefix(':')?;
    decode_from(line, 0)
}

fn is_in_cells(byte: u8) -> bool {
    b".+0123456789".contains(&byte)
}

fn decode_from(line: &str, start: usize) -> Option<Named> {
    let (cells, rest) = split_while(&line[start..], is_in_cells);
    if cells.len() < MIN_DAMAGED_CELLS {
        return None;
    }
    let is_listed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b' ';
    let (deleted, rest) = field(rest, is_listed).unwrap_or(("", rest));
    // The other fields tell what a technique would find.
    let steps = field(rest, |byte| b" :0123456789".contains(&byte));
    let steps = steps.map_or(0, |(steps, _)| steps.rfind(':').map_or(1, |last| last + 2));
    let places = cells.match_indices(|sign| sign != '+').map(|(at, _)| start + at).collect();
    let length = line.len() - rest.len() + steps;
    Some(Named { places, ..Named::new(length, position(cells, deleted)) })
}

fn field(rest: &str, belongs: fn(u8) -> bool) -> Option<(&str, &str)> {
    Some(split_while(rest.strip_prefix(':')?, belongs))
}

fn position(cells: &str, deleted: &str) -> Result<Decoded, String> {
    let line = cells.replace('+', "");
    let grid = Grid::from_line(&line).filter(|grid| grid.layout().standard_side() == Some(9));
    let mut grid = grid.ok_or_else(|| format!("The grid has {} cells, not 81", line.len()))?;
    // A `+` marks a player's digit.
    let mut clues = grid.clone();
    let played = cells.match_indices('+').enumerate().map(|(count, (at, _))| at - count);
    played.filter(|&cell| cell < 81).for_each(|cell| clues.set(cell, BLANK));
    for word in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            let form = "a digit, a row and a column";
            return Err(format!("\"{word:.20}\" is not a deleted candidate: {form}"));
        };
        let cell = usize::from((row - b'1') * 9 + (column - b'1'));
        if grid.given(cell).is_none() {
            grid.mark(cell, grid.allowed(cell).iter().filter(|&it| it != digit - b'0').collect());
        }
    }
    Ok(Decoded::new(grid, Vec::new()).with_clues(clues))
}
