//! JSudoku's killers: `3x3::k:`, then for each cell 256 times its cage's total, plus the cage's
//! index.

use super::decoder::{Named, small_number, split_while};
use crate::formats::decoded::{Decoded, cage, groups};
use crate::model::{Grid, Layout, SIDES};
use crate::rules::Rule;

pub fn decode(id: &str) -> Option<Named> {
    let (columns, rest) = small_number(id)?;
    let (rows, rest) = small_number(rest.strip_prefix('x')?)?;
    let numbers = rest.strip_prefix("::k:").or(rest.strip_prefix(":d:k:"))?;
    let (numbers, after) = split_while(numbers, |byte| byte.is_ascii_digit() || byte == b':');
    Some(Named::new(id.len() - after.len(), killer(numbers, rows, columns, rest.starts_with(":d"))))
}

fn killer(numbers: &str, rows: usize, columns: usize, is_x: bool) -> Result<Decoded, String> {
    let (side, diagonal) = (rows * columns, is_x.then(|| Rule::new("diagonal", [])));
    // Nothing says which way round other boxes lie.
    if rows != columns || !SIDES.contains(&side) {
        return Err("Only JSudoku killers with square boxes, up to 5x5, are read".into());
    }
    let numbers: Result<Vec<usize>, _> = numbers.split_terminator(':').map(str::parse).collect();
    let numbers = numbers
        .ok()
        .filter(|it| it.len() == side * side)
        .ok_or_else(|| format!("The JSudoku killer does not have {} numbers", side * side))?;
    // A cell with no total is in no cage.
    let cages = groups(numbers.into_iter().map(|number| (number >= 256).then_some(number)));
    let layout = Layout::square(side);
    let cages = cages.iter().map(|(number, cells)| cage(number / 256, cells, &layout));
    Ok(Decoded::new(Grid::empty(layout), diagonal.into_iter().chain(cages).collect()))
}
