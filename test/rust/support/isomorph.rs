//! The same 9x9 puzzle in another guise.

use fastrand::Rng;
use sudoku_core::model::Grid;

/// Relabels the digits, permutes the rows, columns, bands and stacks, and perhaps transposes.
pub fn isomorph(grid: &Grid, rng: &mut Rng) -> Grid {
    let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut labels[1..]);
    let (rows, columns) = (shuffled_lines(rng), shuffled_lines(rng));
    let (down, across) = if rng.bool() { (9, 1) } else { (1, 9) };
    let source = |cell: usize| rows[cell / 9] * down + columns[cell % 9] * across;
    Grid::new(9, (0..81).map(|cell| labels[grid.digits()[source(cell)] as usize]).collect())
}

fn shuffled_lines(rng: &mut Rng) -> Vec<usize> {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    rng.shuffle(&mut groups);
    groups.iter_mut().for_each(|group| rng.shuffle(group));
    groups.concat()
}
