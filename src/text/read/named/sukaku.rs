//! Sukaku: nine signs for each of 81 cells, the digit where it is a candidate and else `.` or `0`.

use super::decoder::Named;
use crate::digits::Digits;
use crate::grid::Grid;
use crate::text::decoded::Decoded;

const SIGNS: usize = 729;

/// More signs in their places than this, which is two rows' worth, are no other thing by chance.
const MIN_DAMAGED_SIGNS: usize = 162;

/// How many borders, spaces and comment markers may stand between two cells.
const MAX_GAP_BYTES: usize = 400;

/// Whether each of `signs` is a blank, or the digit of its place in a cell.
#[inline]
pub fn could_start_sukaku(signs: &[u8]) -> bool {
    signs.iter().zip((b'1'..b':').cycle()).all(|(&sign, digit)| [b'.', b'0', digit].contains(&sign))
}

pub fn decode(text: &str) -> Option<Named> {
    text.as_bytes().first_chunk::<9>().filter(|signs| could_start_sukaku(*signs))?;
    let (mut cells, mut places, mut end) = (Vec::new(), Vec::new(), 0);
    let is_gap = |byte: &&u8| b" \t\r\n|+-,;#>/".contains(byte);
    while cells.len() < 81 {
        let start =
            end + text.as_bytes()[end..].iter().take(MAX_GAP_BYTES).take_while(is_gap).count();
        let signs = text.as_bytes()[start..].first_chunk::<9>();
        let Some(signs) = signs.filter(|signs| could_start_sukaku(*signs)) else { break };
        let marks: Digits =
            signs.iter().filter(|&&sign| sign > b'0').map(|sign| sign - b'0').collect();
        // A cell may have run out of candidates, but an empty grid or a leader is not meant so.
        if marks.is_empty() && cells.iter().filter(|it: &&Digits| it.is_empty()).count() >= 3 {
            break;
        }
        cells.push(marks);
        places.push(start + marks.single().map_or(0, |digit| usize::from(digit) - 1));
        end = start + 9;
    }
    let is_sign = |byte: &u8| *byte == b'.' || byte.is_ascii_digit();
    let goes_on = text.as_bytes()[end..]
        .iter()
        .take(2)
        .take_while(|byte| is_sign(byte))
        .any(u8::is_ascii_digit);
    if cells.len() < 81 || goes_on {
        let is_sukaku =
            9 * cells.len() > MIN_DAMAGED_SIGNS && cells.iter().any(|marks| marks.len() < 9);
        let rest = text.as_bytes()[end..]
            .iter()
            .take(2 * SIGNS)
            .take_while(|byte| is_sign(byte) || is_gap(byte));
        let paragraph = is_sukaku.then(|| &text[end..end + rest.count()])?.split("\n\n").next()?;
        let cause = format!(
            "The Sukaku breaks off after {} of its 81 cells, of nine signs each",
            cells.len()
        );
        let cause = if cells.len() == 81 {
            format!("The Sukaku has more than {SIGNS} signs")
        } else {
            cause
        };
        return Some(Named::new(end + paragraph.trim_end().len(), Err(cause)));
    }
    let mut grid = Grid::empty(9);
    for (cell, marks) in cells.into_iter().enumerate() {
        match marks.single() {
            Some(digit) => grid.set(cell, digit),
            None => grid.mark(cell, marks),
        }
    }
    Some(Named { places, ..Named::new(end, Ok(Decoded::new(grid, Vec::new()))) })
}
