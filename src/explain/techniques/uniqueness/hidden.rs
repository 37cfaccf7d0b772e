//! The hidden rectangle: a deadly pattern that one candidate would complete by itself.

use crate::explain::techniques::prelude::*;

/// One corner has just the two digits. If one of them has no other places in the lines of the
/// opposite corner, the other digit there would force the pattern.
pub fn hidden_rectangle(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    let side = board.side();
    let bivalue =
        board.cells().filter(|&cell| board.is_proper && board.candidates(cell).len() == 2);
    for near in bivalue {
        search.tick(board.cells().len())?;
        let pair = board.candidates(near);
        for far in
            board.cells().filter(|far| far / side != near / side && far % side != near % side)
        {
            let (row, column) = (far / side, side + far % side);
            let beside = [row * side + near % side, near / side * side + far % side];
            let corners = [near, beside[0], far, beside[1]];
            if !corners.iter().all(|&at| (pair - board.candidates(at)).is_empty())
                || !can_swap(board, corners)
            {
                continue;
            }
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
                    step = step.lacking(Digits::only(digit), board.blank_cells(line));
                    step = step.linking((far, digit), (cell, digit), true);
                }
                let step = step.about(pair).given_cells([near]).part("start", [far]);
                search.offer(step.eliminating(board.among(far, other).collect()));
            }
        }
    }
    Ok(())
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
        && !corners.iter().any(|&cell| board.geometry.bound.contains(cell))
}
