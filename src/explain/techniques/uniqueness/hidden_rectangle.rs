//! The hidden rectangle: a deadly pattern that one candidate would complete by itself.

use crate::explain::prelude::*;

/// One corner has just the two digits. If one of them has no other places in the lines of the
/// opposite corner, the other digit there would force the pattern.
pub fn hidden_rectangle(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let layout = board.rules.layout();
    for near in board.bivalue_cells().filter(|_| board.is_proper) {
        search.tick(board.cells().len())?;
        let (pair, (near_row, near_column)) = (board.candidates(near), layout.position(near));
        let has_pair = |&cell: &Cell| (pair - board.candidates(cell)).is_empty();
        for far in board.cells().filter(has_pair) {
            let (row, column) = layout.position(far);
            let beside = [(row, near_column), (near_row, column)]
                .map(|(row, column)| row * layout.columns() + column);
            let corners = [near, beside[0], far, beside[1]];
            if beside.contains(&far) || !beside.iter().all(has_pair) || !can_swap(board, corners) {
                continue;
            }
            let [Some(row), Some(column)] = beside.map(|cell| full_line(board, [far, cell])) else {
                continue;
            };
            let is_confined = |&digit: &Digit| {
                [row, column].iter().all(|&at| board.places(at, digit).count_ones() == 2)
            };
            for digit in pair.iter().filter(is_confined) {
                let other = pair - Digits::only(digit);
                let mut step = Step::new(grade, corners, move |words, _| {
                    let (digit, other) = (words.digit(digit), words.digits(other, "or"));
                    format!(
                        "1. Suppose {} is {other}\n2. Then {} and {} have their {digit} in {}\n\
                         3. Then {} is {other}\n\
                         The four corners could swap their digits, but the puzzle has one solution",
                        words.cell(far),
                        words.region(row),
                        words.region(column),
                        words.cells(&beside, "and"),
                        words.cell(near)
                    )
                });
                for (line, cell) in [row, column].into_iter().zip(beside) {
                    step = step.relying_on(Digits::only(digit), board.blank_cells(line));
                    step = step.linking(&[(far, digit), (cell, digit)], true);
                }
                let step = step.marking(pair).relying_on_cells([near]).labelling("start", [far]);
                search.offer(step.eliminating(board.among(far, other).collect()));
            }
        }
    }
    Ok(())
}

/// A row or column that holds every digit, and both of `cells`.
fn full_line(board: &Board, cells: [Cell; 2]) -> Option<usize> {
    let full = board.geometry.memberships[cells[0]].iter().filter(|member| member.is_full);
    let mut lines = full.map(|member| member.region).filter(|&region| board.is_line(region));
    lines.find(|&line| board.geometry.positions(line, &cells).is_some())
}

/// Whether the two digits could be swapped: every region has as many even `corners` as odd ones,
/// and no other rule constrains them.
fn can_swap(board: &Board, corners: [Cell; 4]) -> bool {
    let regions = |one: usize, other: usize| {
        let mut regions = [one, other].map(|at| board.rules.regions_of(corners[at])).concat();
        regions.sort_unstable();
        regions
    };
    regions(0, 2) == regions(1, 3)
        && !corners.iter().any(|&cell| board.geometry.constrained.contains(cell))
}
