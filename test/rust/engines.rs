use std::ops::ControlFlow;

use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::error::{Error, Result};
use sudoku_core::model::Grid;
use sudoku_core::rules::Rules;
use sudoku_core::solver::classic::{ClassicBoard, Kernel, Level};
use sudoku_core::solver::{self, Visitor, general};

use crate::support::isomorph::isomorph;
use crate::support::naive;
use crate::support::puzzles::{SOLUTION, full_grid, grid, rules_of, thinned};

fn collect(limit: usize, search: impl FnOnce(&mut Budget, Visitor) -> Result<()>) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    let mut visit = |solution: &[u8]| {
        found.push(solution.to_vec());
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    search(&mut Budget::unlimited(), &mut visit).unwrap();
    found
}

fn sorted(mut solutions: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    solutions.sort();
    solutions
}

fn naive_solutions(rules: &Rules, puzzle: &Grid) -> Vec<Vec<u8>> {
    sorted(
        naive::solutions(rules, puzzle, usize::MAX).iter().map(|s| s.digits().to_vec()).collect(),
    )
}

/// Puzzles with no, one and many solutions.
fn random_puzzles(count: u64) -> Vec<Grid> {
    let rules = Rules::new(9, &[]).unwrap();
    let puzzle = |seed| {
        let rng = &mut Rng::with_seed(seed);
        let mut puzzle = thinned(&isomorph(&grid(SOLUTION), rng), rng.u32(42..60), rng);
        if seed % 3 == 0 {
            puzzle.set(rng.usize(..81), rng.u8(1..=9));
        }
        puzzle
    };
    let is_small = |puzzle: &Grid| naive::solutions(&rules, puzzle, 500).len() < 500;
    (0..count).map(puzzle).filter(is_small).collect()
}

fn count(side: usize, rules: &str) -> u64 {
    let rules = rules_of(side, rules);
    solver::count(&rules, &Grid::empty(side), u64::MAX, &mut Budget::unlimited()).unwrap()
}

#[test]
fn every_level_and_the_general_engine_find_what_the_naive_solver_finds() {
    let rules = Rules::new(9, &[]).unwrap();
    let mut kinds_seen = [0; 3];
    for puzzle in random_puzzles(300) {
        let (expected, board) = (naive_solutions(&rules, &puzzle), ClassicBoard::from(&puzzle));
        kinds_seen[expected.len().min(2)] += 1;
        let general =
            collect(usize::MAX, |budget, visit| general::search(&rules, &puzzle, budget, visit));
        assert_eq!(sorted(general), expected, "{puzzle}");
        for kernel in Kernel::available() {
            let found = collect(usize::MAX, |budget, visit| kernel.search(&board, budget, visit));
            assert_eq!(sorted(found), expected, "{} {puzzle}", kernel.level().name());
            let counted = kernel.count(&board, u64::MAX, &mut Budget::unlimited());
            assert_eq!(counted, Ok(expected.len() as u64), "{} {puzzle}", kernel.level().name());
        }
    }
    assert!(kinds_seen.iter().all(|&seen| seen > 20), "{kinds_seen:?}");
}

#[test]
fn the_order_of_solutions_is_the_same_at_every_level_and_in_batches() {
    let rng = &mut Rng::with_seed(1);
    let sparse = (0..100).map(|_| thinned(&full_grid(9, rng), rng.u32(0..35), rng));
    let boards: Vec<_> =
        sparse.chain(random_puzzles(100)).map(|puzzle| ClassicBoard::from(&puzzle)).collect();
    let orders = |kernel: Kernel| -> Vec<_> {
        boards
            .iter()
            .map(|board| collect(40, |budget, visit| kernel.search(board, budget, visit)))
            .collect()
    };
    let expected = orders(Kernel::capped(Level::Scalar));
    for kernel in Kernel::available() {
        assert_eq!(orders(kernel), expected, "{}", kernel.level().name());
        let verdicts =
            kernel.solve_each(boards.len(), |i| boards[i].clone(), &mut Budget::unlimited());
        for (verdict, order) in verdicts.unwrap().iter().zip(&expected) {
            assert_eq!(usize::from(verdict.solutions), order.len().min(2));
            assert!(order.first().is_none_or(|first| *first == verdict.first));
        }
    }
}

#[test]
fn a_cap_never_raises_the_level() {
    assert_eq!(Kernel::capped(Level::Scalar).level(), Level::Scalar);
    assert_ne!(Kernel::capped(Level::Avx2).level(), Level::Avx512);
    assert!([Level::Neon, Level::Scalar].contains(&Kernel::capped(Level::Neon).level()));
    assert_eq!(Kernel::capped(Level::Avx512), Kernel::available()[0]);
}

/// Counts to 20 with each driver, on little work.
fn assert_quick_count(puzzle: &Grid, expected: u64, work: u64) {
    let (kernel, board) = (Kernel::best(), ClassicBoard::from(puzzle));
    let outcome = Budget::unlimited().within(work, |budget| {
        Ok((kernel.count(&board, 20, budget)?, kernel.solve_one(&board, budget)?.solutions.into()))
    });
    assert_eq!(outcome, Ok(Some((expected, expected.min(2)))), "{puzzle}");
}

#[test]
fn tricky_grids_get_their_status_in_every_orientation_with_little_work() {
    for row in include_str!("../fixtures/tricky.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        for seed in 0..200 {
            let puzzle = isomorph(&grid(fields[0]), &mut Rng::with_seed(seed));
            assert_quick_count(&puzzle, fields[1].parse().unwrap_or(20), 1000);
        }
    }
}

#[test]
fn sparse_grids_that_the_sweep_cannot_refute_do_not_stall_it() {
    // Four digits have three cells of box 1, no two of which share a line.
    let mut pigeonhole = Grid::empty(9);
    for cell in [1, 2, 9, 11, 18, 19] {
        pigeonhole.mark(cell, (5..=9).collect());
    }
    // Rows 1, 4 and 7 have two columns for their 1s.
    let mut fish = Grid::empty(9);
    for cell in (0..81).filter(|cell| cell / 9 % 3 == 0 && ![0, 3].contains(&(cell % 9))) {
        fish.mark(cell, (2..=9).collect());
    }
    for puzzle in [pigeonhole, fish] {
        assert_quick_count(&puzzle, 0, 10_000);
        let verdicts = Kernel::best().solve_each(
            20,
            |_| ClassicBoard::from(&puzzle),
            &mut Budget::unlimited(),
        );
        assert!(verdicts.unwrap().iter().all(|verdict| verdict.solutions == 0));
    }
}

#[test]
fn a_search_finds_its_way_out_of_a_dead_subtree() {
    // The first guess puts a 1 in r9c2. Then 1 to 4 have three cells of box 1.
    let mut puzzle = Grid::empty(9);
    for cell in [2, 9, 11, 18, 19] {
        puzzle.mark(cell, (5..=9).collect());
    }
    puzzle.mark(1, [1, 5, 6, 7, 8, 9].into_iter().collect());
    puzzle.mark(73, (1..=2).collect());
    let (board, mut firsts) = (ClassicBoard::from(&puzzle), Vec::new());
    for kernel in Kernel::available() {
        let budget = &mut Budget::unlimited();
        let count = budget.within(100_000, |budget| kernel.count(&board, 1000, budget));
        assert_eq!(count, Ok(Some(1000)));
        let verdict = budget.within(100_000, |budget| kernel.solve_one(&board, budget));
        firsts.push(puzzle.with_digits(&verdict.unwrap().unwrap().first));
    }
    assert!(firsts.iter().all(|first| first == &firsts[0]));
    assert!(
        firsts[0].completes(&puzzle) && Rules::new(9, &[]).unwrap().clashes(&firsts[0]).is_empty()
    );
}

#[test]
fn large_counts_are_those_of_the_solutions_visited() {
    const MOST: u64 = 1_500_000;
    let (rng, kernel, mut sizes) = (&mut Rng::with_seed(3), Kernel::best(), Vec::new());
    for round in 0..40 {
        let solution = full_grid(9, rng);
        let mut puzzle = solution.clone();
        // Every fourth puzzle has few givens in its first band, which then has too many ways.
        let mut cells = Vec::from_iter(if round % 4 == 0 { 21..81 } else { 0..81 });
        rng.shuffle(&mut cells);
        cells.truncate(if round % 4 == 0 { 27 } else { 23 });
        for (cell, digit) in solution.givens().filter(|(cell, _)| !cells.contains(cell)) {
            puzzle.set(cell, 0);
            let struck = rng.u8(1..=60);
            puzzle.mark(cell, (1..=9).filter(|&other| other == digit || other != struck).collect());
        }
        let (board, budget, mut visited) =
            (ClassicBoard::from(&puzzle), &mut Budget::unlimited(), 0);
        let mut visit = |_: &[u8]| {
            visited += 1;
            if visited < MOST { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        kernel.search(&board, budget, &mut visit).unwrap();
        for limit in [MOST, visited, visited / 2, 3000] {
            assert_eq!(kernel.count(&board, limit, budget), Ok(visited.min(limit)), "{puzzle}");
        }
        sizes.push(visited);
    }
    assert!(sizes.iter().filter(|&size| (10_000..MOST).contains(size)).count() > 10, "{sizes:?}");
}

#[test]
fn a_count_that_must_be_split_is_exact() {
    // With 2, 3 and 4 missing from the givens, the solutions come in sixes.
    let givens = format!("{:.<27}{}", "", SOLUTION[27..].replace(['2', '3', '4'], "."));
    let (mut puzzle, budget) = (grid(&givens), &mut Budget::unlimited());
    (27..81).filter(|cell| cell % 9 < 6 && cell % 2 == 0).for_each(|cell| puzzle.set(cell, 0));
    let mut count =
        |puzzle: &Grid| Kernel::best().count(&ClassicBoard::from(puzzle), u64::MAX, budget);
    let whole = count(&puzzle).unwrap();
    let parts = (1..=9).map(|digit| {
        puzzle.set(13, digit);
        count(&puzzle).unwrap()
    });
    assert_eq!(parts.sum::<u64>(), whole);
    assert!(whole > 1 << 20 && whole % 6 == 0, "{whole}");
}

#[test]
fn known_counts_hold() {
    assert_eq!(count(4, ""), 288);
    assert_eq!(count(4, "latin"), 576);
    assert_eq!(count(5, "latin"), 161_280);
    assert_eq!(count(6, "diagonal"), 8640);
}

#[test]
fn the_miracle_rules_allow_72_grids_and_two_clues_fix_one() {
    let miracle = "anti-knight anti-king non-consecutive";
    assert_eq!(count(9, miracle), 72);
    let (rules, mut puzzle) = (rules_of(9, miracle), Grid::empty(9));
    puzzle.set(4 * 9 + 2, 1);
    puzzle.set(5 * 9 + 6, 2);
    let found = collect(2, |budget, visit| solver::search(&rules, &puzzle, budget, visit));
    assert!(found.len() == 1 && naive::solves(&rules, &puzzle, &puzzle.with_digits(&found[0])));
}

#[test]
fn large_boards_are_solved() {
    for (side, percent) in [(12, 30), (16, 35), (25, 42), (32, 60)] {
        let (rng, rules) = (&mut Rng::with_seed(2), Rules::new(side, &[]).unwrap());
        let puzzle = thinned(&full_grid(side, rng), percent, rng);
        let found = collect(1, |budget, visit| solver::search(&rules, &puzzle, budget, visit));
        assert!(naive::solves(&rules, &puzzle, &puzzle.with_digits(&found[0])), "{puzzle}");
    }
}

#[test]
fn both_engines_stop_when_the_watcher_says_so() {
    for side in [9, 16] {
        let mut budget = Budget::watched(&|counted| counted < 1000);
        let counted = solver::count(
            &Rules::new(side, &[]).unwrap(),
            &Grid::empty(side),
            u64::MAX,
            &mut budget,
        );
        assert_eq!(counted, Err(Error::Cancelled));
    }
}
