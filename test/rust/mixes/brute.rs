//! The oracle: every way to fill rows, columns and boxes, sifted by the predicates.

use sudoku_core::model::{BLANK, Grid};
use sudoku_core::rules::Rule;

use super::predicates::{Filled, boxes};

/// Up to `limit` ways to fill the blanks of `digits` under the rows, columns and boxes alone.
pub fn fillings(side: usize, rules: &[Rule], digits: &[u8], limit: usize) -> Vec<Vec<u8>> {
    let labels = boxes(side as i64, rules);
    let sees = |one: usize, other: usize| {
        let shares_a_box = labels.as_ref().is_some_and(|labels| labels[one] == labels[other]);
        one != other && (one / side == other / side || one % side == other % side || shares_a_box)
    };
    let peers = |cell| (0..digits.len()).filter(|&other| sees(cell, other)).collect();
    let (peers, mut found): (Vec<_>, _) = ((0..digits.len()).map(peers).collect(), Vec::new());
    extend(side as u8, &peers, &mut digits.to_vec(), limit, &mut found);
    found
}

fn extend(
    side: u8,
    peers: &[Vec<usize>],
    digits: &mut [u8],
    limit: usize,
    found: &mut Vec<Vec<u8>>,
) {
    let Some(cell) = digits.iter().position(|&digit| digit == BLANK) else {
        return found.push(digits.to_vec());
    };
    for digit in 1..=side {
        if found.len() < limit && peers[cell].iter().all(|&peer| digits[peer] != digit) {
            digits[cell] = digit;
            extend(side, peers, digits, limit, found);
        }
    }
    digits[cell] = BLANK;
}

/// The fillings of `puzzle` that are solutions, and those that are not. Both are sorted.
pub fn sift(rules: &[Rule], puzzle: &Grid) -> (Vec<Vec<u8>>, Vec<Vec<u8>>) {
    fillings(puzzle.side(), rules, puzzle.digits(), usize::MAX).into_iter().partition(|digits| {
        puzzle.cells().all(|cell| puzzle.allowed(cell).contains(digits[cell]))
            && Filled { side: puzzle.side() as i64, digits, rules }.is_solution()
    })
}
