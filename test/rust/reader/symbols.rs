//! Pencil marks, and the symbols of large boards.

use fastrand::Rng;
use sudoku_core::formats::write::{Style, write};
use sudoku_core::model::Digits;
use sudoku_core::rules::Rules;

use super::{fixture, one};
use crate::support::puzzles::{full_grid, thinned};

#[test]
fn pencil_marks_restrict_their_cells() {
    assert_eq!(
        one(&fixture("pencil-marks.txt")).unwrap().allowed(1),
        [2, 4, 9].into_iter().collect()
    );
    let braced = one(&fixture("bars.txt").replacen('.', "{1}", 1)).unwrap();
    assert_eq!((braced.given(0), braced.allowed(0)), (None, Digits::only(1)));
}

#[test]
fn zero_is_a_digit_or_a_blank_as_the_grid_shows() {
    let rng = &mut Rng::with_seed(5);
    let puzzle = thinned(&full_grid(16, rng), 50, rng);
    let text = write(&puzzle, &Rules::new(16, &[]).unwrap(), Style::Sdk).text;
    assert_eq!(one(&text.replace('.', "0")), Ok(puzzle.clone()));
    let mixed = text.replacen('.', "0", 1);
    assert!(one(&mixed).unwrap_err().starts_with("0 could be a digit or a blank here"));
    assert_eq!(one(&format!("#+ATTR_SUDOKU: :symbols 1-G\n{mixed}")), Ok(puzzle));
}
