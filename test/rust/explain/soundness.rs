//! Every step holds in every solution, on seeded puzzles of each kind.

use fastrand::Rng;
use sudoku_core::model::{BLANK, Digits, Grid};
use sudoku_core::rules::Rules;

use super::{rules, sound_steps};
use crate::support::naive;

/// The most solutions that a puzzle with several is left with.
const SEVERAL: usize = 6;

fn random_solution(rules: &Rules, rng: &mut Rng) -> Grid {
    let side = rules.layout().columns();
    let attempt = || {
        let mut grid = Grid::empty(side);
        (0..side / 2).for_each(|_| grid.set(rng.usize(grid.indices()), rng.u8(1..=side as u8)));
        naive::solutions(rules, &grid, 1).pop()
    };
    std::iter::repeat_with(attempt).take(10_000).flatten().next().expect("the rules allow a grid")
}

/// Takes away givens for as long as at most `limit` solutions remain.
fn with_givens(rules: &Rules, solution: &Grid, limit: usize, rng: &mut Rng) -> Grid {
    let (mut puzzle, mut givens) = (solution.clone(), solution.givens().collect::<Vec<_>>());
    rng.shuffle(&mut givens);
    for (cell, digit) in givens {
        puzzle.set(cell, BLANK);
        if naive::solutions(rules, &puzzle, limit + 1).len() > limit {
            puzzle.set(cell, digit);
        }
    }
    puzzle
}

/// Pencils in random marks and no givens, then rubs marks out until at most `limit` solutions
/// remain.
fn with_marks(rules: &Rules, solution: &Grid, limit: usize, rng: &mut Rng) -> Grid {
    let mut puzzle = Grid::empty(rules.layout().columns());
    for (cell, digit) in solution.givens() {
        puzzle.mark(cell, Digits(rng.u32(..)) | Digits::only(digit));
    }
    loop {
        let found = naive::solutions(rules, &puzzle, limit + 1);
        if found.len() <= limit {
            return puzzle;
        }
        let entries = found.iter().flat_map(Grid::givens);
        let wrong: Vec<_> = entries.filter(|&(at, digit)| solution.digits()[at] != digit).collect();
        let (cell, digit) = rng.choice(wrong).unwrap();
        puzzle.mark(cell, puzzle.allowed(cell) - Digits::only(digit));
    }
}

/// Pencil marks make the oracle slow, so only small boards get them.
fn check_puzzles_of(rules: &Rules, solution: &Grid, rng: &mut Rng) {
    for limit in [1, SEVERAL] {
        let (_, is_solved) = sound_steps(rules, &with_givens(rules, solution, limit, rng), limit);
        let has_plain_boxes = rules.box_shape().is_some() || rules.boxes().is_empty();
        let is_plain = rules.primitives().is_empty() && rules.square_side().is_some();
        assert!(is_solved || limit > 1 || !(is_plain && has_plain_boxes));
        if rules.layout().columns() <= 6 {
            sound_steps(rules, &with_marks(rules, solution, limit, rng), limit);
        }
    }
}

fn check(side: usize, changes: &str, rounds: usize) {
    let (rules, rng) = (rules(side, changes), &mut Rng::with_seed(1));
    for _ in 0..rounds {
        check_puzzles_of(&rules, &random_solution(&rules, rng), rng);
    }
}

#[test]
fn steps_hold_on_boards_of_each_size() {
    for (side, rounds) in [(4, 30), (5, 15), (6, 10), (8, 2), (9, 1)] {
        check(side, "", rounds);
    }
}

#[test]
fn steps_hold_with_other_boxes() {
    check(6, "latin", 4);
    check(6, "(box 3 2)", 4);
    check(5, r#"(jigsaw "aaabb aabbb ccddd cceed ceeed")"#, 10);
}

#[test]
fn steps_hold_with_extra_regions() {
    check(6, "diagonal", 6);
    check(4, "windows", 20);
    check(4, "disjoint", 20);
    check(6, "(region r1c1 r3c2 r4c5) (region r2c2 r6c6)", 6);
}

#[test]
fn steps_hold_under_chess_rules() {
    check(6, "anti-knight", 4);
    check(6, "anti-king", 4);
}

#[test]
fn steps_hold_under_non_consecutive() {
    check(6, "non-consecutive latin", 4);
}

#[test]
fn steps_hold_with_cages() {
    let (plain, rng) = (Rules::new(6, &[]).unwrap(), &mut Rng::with_seed(1));
    for _ in 0..10 {
        let solution = random_solution(&plain, rng);
        let cage = |_| {
            let (corner, mut seen) = (rng.usize(0..5) * 6 + rng.usize(0..5), Digits::NONE);
            let mut cells = String::new();
            for cell in
                [0, 1, 6, 7].map(|offset| corner + offset).into_iter().take(rng.usize(1..=4))
            {
                if !seen.contains(solution.digits()[cell]) {
                    seen |= Digits::only(solution.digits()[cell]);
                    cells += &format!(" {}", plain.layout().cell_name(cell));
                }
            }
            format!("(cage {}{cells})", seen.iter().sum::<u8>())
        };
        let cages: String = (0..5).map(cage).collect();
        check_puzzles_of(&rules(6, &cages), &solution, rng);
    }
}

#[test]
fn steps_hold_on_the_widest_board() {
    let (rules, rng) = (Rules::new(32, &[]).unwrap(), &mut Rng::with_seed(1));
    let digit = |cell: usize| ((cell / 32 % 4 * 8 + cell / 128 + cell) % 32) as u8 + 1;
    let digits = (0..1024).map(|cell| if rng.u8(0..4) == 0 { BLANK } else { digit(cell) });
    let (steps, _) = sound_steps(&rules, &Grid::new(32, digits.collect()), 64);
    assert!(steps.len() > 200);
}
