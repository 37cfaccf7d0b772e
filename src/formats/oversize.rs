//! Detects boards that are too large for the reader, so that the error can say so.

use crate::model::SIDES;

/// A longer text is not looked at, as this cannot be interrupted.
const MAX_BYTES: usize = 1 << 20;

/// Whether all of `text` is one square of cells that is too large, perhaps under a size header.
pub fn is_oversize_board(text: &str) -> bool {
    if text.len() > MAX_BYTES {
        return false;
    }
    let is_cell = |byte: u8| byte == b'.' || byte.is_ascii_digit() || byte.is_ascii_uppercase();
    let is_parting = |c: char| c.is_whitespace() || "|,-+".contains(c);
    let header = text.lines().next().filter(|line| line.len() <= 8);
    let body = &text[header.map_or(0, str::len)..];
    let (mut words, mut symbols) = (0usize, 0);
    for word in body.split(is_parting).filter(|word| !word.is_empty()) {
        if !word.bytes().all(is_cell) {
            return false;
        }
        (words, symbols) = (words + 1, symbols + word.len());
    }
    let is_too_large = |cells: usize| cells.isqrt() > *SIDES.end() && cells.isqrt().pow(2) == cells;
    // A word is a cell, a row or the whole board.
    is_too_large(words) || is_too_large(symbols) && [1, symbols.isqrt()].contains(&words)
}
