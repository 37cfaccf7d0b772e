//! Sukaku: nine signs for each of 81 cells, the digit where it is a candidate and else `.` or `0`.

use super::decoder::{Named, split_while};
use crate::formats::decoded::Decoded;
use crate::model::{Digits, Grid, Layout};

/// A damaged Sukaku is reported only after this many valid cells, too many to be chance.
const MIN_DAMAGED_CELLS: usize = 19;

/// How many borders, spaces and comment markers may stand between two cells.
const MAX_GAP_BYTES: usize = 400;

/// The digit of each place in the nine cells of a row.
const PLACES: &[u8; 81] =
    b"123456789123456789123456789123456789123456789123456789123456789123456789123456789";

/// Whether each of `signs`, up to 81, is a blank or the digit of its place in a cell. It has no
/// early exit, since every line of a collection is tested and a branch would be hard to predict.
#[inline]
pub fn could_start_sukaku(signs: &[u8]) -> bool {
    let is_stray = |(&sign, &digit): (&u8, &u8)| {
        u8::from(sign != b'.') & u8::from(sign != b'0') & u8::from(sign != digit)
    };
    signs.iter().zip(PLACES).fold(0, |strays, pair| strays | is_stray(pair)) == 0
}

fn is_sign(byte: u8) -> bool {
    byte == b'.' || byte.is_ascii_digit()
}

fn is_gap(byte: u8) -> bool {
    b" \t\r\n|+-,;#>/".contains(&byte)
}

pub fn decode(text: &str) -> Option<Named> {
    let cell_at =
        |at: usize| text.as_bytes()[at..].first_chunk::<9>().filter(|it| could_start_sukaku(*it));
    cell_at(0)?;
    let (mut grid, mut places, mut end) = (Grid::empty(Layout::square(9)), Vec::new(), 0);
    let (mut empty_cells, mut has_clue) = (0, false);
    for cell in 0..81 {
        let start =
            end + text[end..].bytes().take(MAX_GAP_BYTES).take_while(|&it| is_gap(it)).count();
        let Some(signs) = cell_at(start) else { break };
        let marks: Digits = signs.iter().filter(|&&it| it > b'0').map(|it| it - b'0').collect();
        // A few cells may have no candidates. With more, this is an empty grid or a row of dots.
        empty_cells += usize::from(marks.is_empty());
        if empty_cells > 3 {
            break;
        }
        match marks.single() {
            Some(digit) => grid.set(cell, digit),
            None => grid.mark(cell, marks),
        }
        places.push(start + marks.single().map_or(0, |digit| usize::from(digit) - 1));
        (end, has_clue) = (start + 9, has_clue || marks.len() < 9);
    }
    let goes_on = matches!(text.as_bytes()[end..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    let cause = match places.len() {
        81 if !goes_on => {
            return Some(Named { places, ..Named::new(end, Ok(Decoded::new(grid, Vec::new()))) });
        }
        cells if cells < MIN_DAMAGED_CELLS || !has_clue => return None,
        81 => "The Sukaku has more than 729 signs".into(),
        cells => format!("The Sukaku breaks off after {cells} of its 81 cells, of nine signs each"),
    };
    let (rest, _) = split_while(&text[end..], |byte| is_sign(byte) || is_gap(byte));
    Some(Named::new(end + rest.split("\n\n").next()?.trim_end().len(), Err(cause)))
}
