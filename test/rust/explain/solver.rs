//! Ratings, ceilings, limits and cancellation.

use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::error::Error;
use sudoku_core::explain::{Rating, Solver, Technique, rate};
use sudoku_core::model::{Digits, Grid};
use sudoku_core::rules::Rules;

use super::{first_step, rules, sound_steps};
use crate::support::isomorph::isomorph;
use crate::support::puzzles::full_grid;

const XY_WING: &str =
    "1.36.4.2.5.6.39..14.81.536.284597613937.61...651..3...742956138365718294819342756";
const GRAVE: &str =
    "62387.4.19483.1..71576.48.373426891529.7...4858.4..7.2869132574372546189415987..6";
const CHAINS: &str =
    "..3125678..6973142712468539231647895....91263.6.3.24176..7.43211...397563...16984";

fn rating_of(grid: &Grid, is_proper: bool, ceiling: Option<u8>) -> Rating {
    let rules = Rules::new(grid.layout().columns(), &[]).unwrap();
    rate(&rules, grid, is_proper, ceiling, &mut Budget::unlimited()).unwrap()
}

fn grid(line: &str) -> Grid {
    Grid::from_line(line).unwrap()
}

#[test]
fn a_rating_is_that_of_the_hardest_step() {
    let (steps, is_solved) = sound_steps(&Rules::new(9, &[]).unwrap(), &grid(CHAINS), 1);
    let rating = rating_of(&grid(CHAINS), true, None);
    assert!(is_solved && !rating.at_least);
    assert_eq!(Some(rating.rating), steps.iter().map(|step| step.rating).max());
}

#[test]
fn a_rating_is_the_same_in_any_orientation() {
    let rng = &mut Rng::with_seed(1);
    for puzzle in [XY_WING, GRAVE, CHAINS].map(grid) {
        let expected = rating_of(&puzzle, true, None).rating;
        assert!((0..5).all(|_| rating_of(&isomorph(&puzzle, rng), true, None).rating == expected));
    }
}

#[test]
fn a_ceiling_admits_its_own_rating_and_no_higher() {
    let exact = Rating { rating: 42, technique: Some(Technique::XyWing), at_least: false };
    assert_eq!(rating_of(&grid(XY_WING), true, Some(42)), exact);
    let stuck = Rating { rating: 31, technique: None, at_least: true };
    assert_eq!(rating_of(&grid(XY_WING), true, Some(30)), stuck);
}

#[test]
fn a_full_grid_needs_no_step() {
    let none = Rating { rating: 0, technique: None, at_least: false };
    assert_eq!(rating_of(&grid("1234341221434321"), true, None), none);
}

#[test]
fn an_empty_grid_has_no_step_and_no_rating() {
    let none = Rating { rating: 0, technique: None, at_least: true };
    assert_eq!(rating_of(&Grid::empty(9), false, None), none);
}

#[test]
fn uniqueness_is_assumed_only_of_a_proper_puzzle() {
    let grave = Some(Technique::BivalueUniversalGrave);
    assert_eq!(rating_of(&grid(GRAVE), true, None).technique, grave);
    let unpromised = rating_of(&grid(GRAVE), false, None);
    assert!(unpromised.at_least && unpromised.technique != grave);
}

#[test]
fn a_rectangle_is_deadly_only_if_the_rules_allow_the_swap() {
    let mut puzzle = Grid::empty(9);
    [0, 3, 9].into_iter().for_each(|cell| puzzle.mark(cell, [1, 5].into_iter().collect()));
    let is_deadly = |changes: &str| {
        let rules = rules(9, changes);
        let mut solver = Solver::new(&rules, &puzzle, true);
        let steps = std::iter::from_fn(|| solver.next_step(&mut Budget::unlimited()).unwrap());
        steps.take(6).any(|step| step.technique == Technique::UniqueRectangle)
    };
    assert!(is_deadly(""));
    for rule in ["diagonal", "anti-king", "non-consecutive", "(cage 10 r2c4 r5c5)"] {
        assert!(!is_deadly(rule), "{rule}");
    }
}

#[test]
fn a_placement_bars_consecutive_digits_beside_it() {
    let (rules, mut puzzle) = (rules(9, "non-consecutive"), Grid::empty(9));
    puzzle.mark(0, Digits::only(5));
    let mut solver = Solver::new(&rules, &puzzle, false);
    solver.next_step(&mut Budget::unlimited()).unwrap();
    assert_eq!(solver.candidates()[0], Digits::only(5));
    assert_eq!(solver.candidates()[1], [1, 2, 3, 7, 8, 9].into_iter().collect());
}

#[test]
fn grids_with_no_solution_come_to_an_end() {
    let rng = &mut Rng::with_seed(1);
    for changes in ["", "(cage 7 r1c1 r1c2 r2c1)", "non-consecutive anti-king"] {
        let rules = rules(6, changes);
        for _ in 0..100 {
            let mut puzzle = Grid::empty(6);
            puzzle.indices().for_each(|cell| puzzle.mark(cell, Digits(rng.u32(..))));
            (0..rng.u8(0..6)).for_each(|_| puzzle.set(rng.usize(0..36), rng.u8(1..=6)));
            let mut solver = Solver::new(&rules, &puzzle, true);
            let steps = std::iter::from_fn(|| solver.next_step(&mut Budget::unlimited()).unwrap());
            assert!(steps.map(|step| step.text(&rules, puzzle.symbols)).take(999).count() < 999);
        }
    }
}

#[test]
fn the_work_on_a_large_empty_grid_is_bounded() {
    for side in [16, 32] {
        let (rules, mut budget) = (Rules::new(side, &[]).unwrap(), Budget::unlimited());
        assert!(rate(&rules, &Grid::empty(side), false, None, &mut budget).unwrap().at_least);
        assert!(budget.spent() < 500_000);
    }
}

#[test]
fn the_work_under_thousands_of_overlapping_regions_is_bounded() {
    let row = |row| (1..=16).map(|column| format!(" r{row}c{column}")).collect::<String>();
    let rules = rules(16, &format!("(region{}) (region{})", row(1), row(2)).repeat(2048));
    // Each digit has two places in every region, so that strong links abound.
    let (mut puzzle, budget) = (Grid::empty(16), &mut Budget::unlimited());
    for (cell, digit) in full_grid(16, &mut Rng::with_seed(1)).givens() {
        puzzle.mark(cell, Digits(0b11 << ((digit - 1) / 2 * 2)));
    }
    assert!(rate(&rules, &puzzle, false, None, budget).unwrap().at_least);
    assert!(budget.spent() < 500_000);
}

#[test]
fn a_cancelled_solver_can_go_on() {
    let (rules, puzzle) = (Rules::new(9, &[]).unwrap(), grid(CHAINS));
    let mut solver = Solver::new(&rules, &puzzle, false);
    assert_eq!(solver.next_step(&mut Budget::watched(&|_| false)).err(), Some(Error::Cancelled));
    let step = solver.next_step(&mut Budget::unlimited()).unwrap().unwrap();
    assert_eq!(step.eliminate, first_step(&rules, &puzzle).eliminate);
}
