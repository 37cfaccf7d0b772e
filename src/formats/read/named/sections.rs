//! An .sdk file of a game in progress: `[Puzzle]` holds the clues, and `[State]` the game so far.

use super::decoder::{Named, split_while};
use crate::formats::decoded::Decoded;
use crate::model::Grid;

pub fn decode(text: &str) -> Option<Named> {
    let is_part = |byte: u8| byte.is_ascii_digit() || byte == b'.' || byte.is_ascii_whitespace();
    let (clues, rest) = split_while(text.strip_prefix("[Puzzle]")?, is_part);
    let (state, rest) = split_while(rest.strip_prefix("[State]")?, is_part);
    let start = text.len() - rest.len() - state.len();
    let places: Vec<_> =
        state.match_indices(|it: char| !it.is_whitespace()).map(|it| start + it.0).collect();
    let game = || {
        let mut grid = cells(state, "[State]")?;
        let clues = cells(clues, "[Puzzle]")?;
        // Some programs leave the clues out of the state.
        for (cell, digit) in clues.givens() {
            grid.set(cell, grid.given(cell).unwrap_or(digit));
        }
        Ok(Decoded::new(grid, Vec::new()).with_clues(clues))
    };
    Some(Named { places, ..Named::new(start + state.trim_end().len(), game()) })
}

fn cells(section: &str, name: &str) -> Result<Grid, String> {
    let rows = section.lines().map(|row| row.replace(char::is_whitespace, ""));
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    Grid::from_line(&rows.concat())
        .filter(|grid| is_even && grid.layout().standard_side() == Some(9))
        .ok_or_else(|| format!("The {name} section does not have 9 rows of 9 cells"))
}
