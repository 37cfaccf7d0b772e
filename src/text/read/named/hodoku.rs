//! HoDoKu's library lines: `:CODE:DIGITS:CELLS:DELETED:...`.

use super::decoder::{Named, split_while};
use crate::digits::Digits;
use crate::grid::Grid;
use crate::text::decoded::Decoded;

pub fn decode(line: &str) -> Option<Named> {
    let field =
        |rest, belongs: fn(u8) -> bool| Some(split_while(str::strip_prefix(rest, ':')?, belongs));
    let is_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    let is_code =
        |code: &str| code.len() >= 4 && code.as_bytes()[..4].iter().all(u8::is_ascii_digit);
    let (_, rest) = field(line, is_name).filter(|it| is_code(it.0))?;
    let (_, rest) = field(rest, is_name)?;
    let start = line.len() - rest.len() + 1;
    let (cells, rest) =
        field(rest, |byte| b".+0123456789".contains(&byte)).filter(|it| it.0.len() > 60)?;
    let (deleted, rest) =
        field(rest, |byte| byte.is_ascii_alphanumeric() || byte == b' ').unwrap_or(("", rest));
    // The other fields tell what a technique would find.
    let steps = if rest.starts_with(':') {
        split_while(rest, |byte| b" :0123456789".contains(&byte)).0
    } else {
        ""
    };
    let length = line.len() - rest.len() + steps.rfind(':').map_or(0, |last| last + 1);
    let places = cells.match_indices(|sign| sign != '+').map(|(at, _)| start + at).collect();
    Some(Named { places, ..Named::new(length, position(cells, deleted)) })
}

fn position(cells: &str, deleted: &str) -> Result<Decoded, String> {
    let line = cells.replace('+', "");
    let mut grid = Grid::from_line(&line)
        .filter(|grid| grid.side() == 9)
        .ok_or_else(|| format!("The grid has {} cells, not 81", line.len()))?;
    // A `+` marks a player's digit.
    let mut clues = grid.clone();
    let played = cells.match_indices('+').enumerate().map(|(count, (at, _))| at - count);
    played.filter(|&cell| cell < 81).for_each(|cell| clues.set(cell, 0));
    for candidate in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = candidate.as_bytes()
        else {
            return Err(format!(
                "\"{candidate:.20}\" is not a deleted candidate: a digit, a row and a column"
            ));
        };
        let cell = usize::from((row - b'1') * 9 + (column - b'1'));
        if grid.given(cell).is_none() {
            grid.mark(
                cell,
                grid.allowed(cell).iter().filter(|&it| it != digit - b'0').collect::<Digits>(),
            );
        }
    }
    Ok(Decoded::new(grid, Vec::new()).with_clues(clues))
}
