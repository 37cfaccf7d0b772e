//! Puzzles to test with.

use std::sync::Arc;

use fastrand::Rng;
use sudoku_core::model::{BLANK, Grid};
use sudoku_core::rules::{Declared, Rule, Rules, default_box};

pub const PUZZLE: &str =
    "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";
pub const SOLUTION: &str =
    "145327698839654127672918543496185372218473956753296481367542819984761235521839764";

pub fn grid(line: &str) -> Grid {
    Grid::from_line(line).expect("a line")
}

/// The rules that `source` lists, as in `diagonal (cage 3 r1c1 r1c2)`. `side` is that of
/// the board, unless they give it a shape.
pub fn rules_of(side: usize, source: &str) -> Arc<Rules> {
    let rules = Rule::read_all(source).expect("a list of rules");
    let layout = Declared::of(&rules).expect("a board").layout(side);
    Rules::new(layout, &rules).expect("rules that fit")
}

/// A full standard grid, made with no engine's help: a pattern with its lines and digits shuffled.
pub fn full_grid(side: usize, rng: &mut Rng) -> Grid {
    let (rows, columns) = default_box(side).unwrap_or((1, side));
    let mut lines = |size: usize| {
        let mut groups: Vec<Vec<_>> =
            (0..side).step_by(size).map(|at| (at..at + size).collect()).collect();
        rng.shuffle(&mut groups);
        groups.iter_mut().for_each(|group| rng.shuffle(group));
        groups.concat()
    };
    let (down, across, labels) = (lines(rows), lines(columns), lines(side));
    let digit = |cell: usize| {
        let (row, column) = (down[cell / side], across[cell % side]);
        labels[(row % rows * columns + row / rows + column) % side] as u8 + 1
    };
    Grid::new(side, (0..side * side).map(digit).collect())
}

/// `solution` with each cell kept at the given chance.
pub fn thinned(solution: &Grid, percent: u32, rng: &mut Rng) -> Grid {
    let kept =
        solution.digits().iter().map(|&digit| if rng.u32(..100) < percent { digit } else { BLANK });
    solution.with_digits(&kept.collect::<Vec<_>>())
}
