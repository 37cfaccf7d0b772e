//! The patterns that have no rating, and finding every use of a technique.

use std::collections::HashSet;

use sudoku_core::budget::Budget;
use sudoku_core::explain::Technique::{self, *};
use sudoku_core::explain::{Solver, Step, find, hint};
use sudoku_core::model::{Digits, Grid};

use super::rules;
use super::techniques::PUZZLES;
use crate::support::naive;

fn uses(grid: &Grid, technique: Technique, limit: usize) -> Vec<Step> {
    find(&rules(9, ""), grid, true, technique, limit, &mut Budget::unlimited()).unwrap()
}

fn classic_puzzles() -> impl Iterator<Item = Grid> {
    PUZZLES.iter().filter(|it| it.1.is_empty()).map(|it| Grid::from_line(it.2).unwrap())
}

/// An empty board with these pencil marks, each a row, a column and the digits run together.
fn marked(marks: &[(usize, usize, &str)]) -> Grid {
    let mut grid = Grid::empty(9);
    for &(row, column, digits) in marks {
        grid.mark(9 * row + column - 10, digits.bytes().map(|digit| digit - b'0').collect());
    }
    grid
}

/// Leaves 1 only these columns in `row`.
fn confine(grid: &mut Grid, row: usize, columns: &[usize]) {
    for cell in (1..=9).filter(|it| !columns.contains(it)).map(|column| 9 * row + column - 10) {
        grid.mark(cell, grid.allowed(cell) - Digits::only(1));
    }
}

fn first_lines(grid: &Grid, technique: Technique) -> Vec<String> {
    uses(grid, technique, usize::MAX)[0].lines(&rules(9, ""), grid.symbols)
}

#[test]
fn every_use_of_every_pattern_is_true() {
    let mut seen = HashSet::new();
    for puzzle in classic_puzzles() {
        let solution = naive::solutions(&rules(9, ""), &puzzle, 1).remove(0);
        for &technique in Technique::ALL.iter().filter(|it| !it.is_rated()) {
            for step in uses(&puzzle, technique, 300) {
                let is_false = |&(cell, digit): &(usize, u8)| solution.digits()[cell] != digit;
                assert!(step.eliminate.iter().all(is_false), "{puzzle}: {step:?}");
                seen.insert(step.technique);
            }
        }
    }
    assert_eq!(seen.len(), 10);
}

#[test]
fn uses_are_found_past_easier_steps_and_up_to_a_limit() {
    let grid = marked(&[(1, 1, "12"), (1, 5, "12"), (5, 2, "34"), (8, 2, "34"), (9, 9, "5")]);
    let cells =
        |limit| uses(&grid, NakedPair, limit).into_iter().map(|it| it.cells).collect::<Vec<_>>();
    assert_eq!(cells(9), [[0, 4], [37, 64]]);
    assert_eq!((cells(1).len(), cells(0).len()), (1, 0));
}

#[test]
fn a_sashimi_fish_is_a_finned_fish() {
    let mut grid = Grid::empty(9);
    confine(&mut grid, 1, &[1, 5]);
    confine(&mut grid, 5, &[1, 4, 6]);
    let expected = [
        "In the base rows 1 and 5, the digit 1 fits only in columns 1 and 5, or in a fin",
        "If it is in a fin, r5c4 or r5c6, the cells that see all the fins lose it",
        "If not, the base leaves no 1 for the rest of those columns",
        "So r4c5 and r6c5 cannot be 1",
    ];
    assert_eq!(first_lines(&grid, FinnedFish), expected);
}

#[test]
fn an_empty_rectangle_has_its_line_outside_its_box() {
    let steps: Vec<_> = classic_puzzles().flat_map(|it| uses(&it, EmptyRectangle, 99)).collect();
    let box_of = |cell: usize| (cell / 27, cell % 9 / 3);
    assert!(!steps.is_empty());
    for Step { links, .. } in steps {
        let [inside, near, far] =
            [links[0].from, links[2].from, links[2].to].map(|it| box_of(it.0));
        assert!(near != inside && far != inside, "{links:?}");
    }
}

#[test]
fn a_w_wing_joins_two_like_cells_by_a_strong_link() {
    let mut grid = marked(&[(1, 1, "12"), (5, 5, "12")]);
    confine(&mut grid, 9, &[1, 5]);
    assert_eq!(uses(&grid, WWing, 9)[0].eliminate, [(4, 2), (36, 2)]);
}

#[test]
fn two_sets_with_two_restricted_digits_lock_their_others() {
    let grid = marked(&[(1, 1, "12"), (1, 4, "13"), (1, 5, "23")]);
    let steps = uses(&grid, AlsXz, 99);
    assert!(
        steps.iter().any(|it| it.eliminate.contains(&(12, 3)) && it.eliminate.contains(&(8, 1)))
    );
}

#[test]
fn a_sue_de_coq_clears_its_line_and_its_box() {
    let grid = marked(&[(1, 1, "1234"), (1, 2, "1234"), (1, 9, "12"), (3, 3, "34")]);
    let steps = uses(&grid, SueDeCoq, 1);
    assert_eq!(steps[0].parts, [("core", vec![0, 1]), ("wing", vec![8]), ("wing", vec![20])]);
    assert_eq!(steps[0].eliminate.len(), 2 * 12);
}

#[test]
fn hints_prefer_patterns_to_chains_and_the_steps_never_take_them() {
    let (rules, budget) = (rules(9, ""), &mut Budget::unlimited());
    let mut preferred = 0;
    for puzzle in classic_puzzles() {
        let mut solver = Solver::new(&rules, &puzzle, true);
        let Some(step) = solver.next_step(budget).unwrap().filter(|it| it.rating < 90) else {
            continue;
        };
        let hinted = hint(&rules, &puzzle, true, budget).unwrap();
        assert!(step.technique.is_rated());
        preferred += hinted.iter().filter(|it| !it.step.technique.is_rated()).count();
    }
    assert!(preferred > 3);
}
