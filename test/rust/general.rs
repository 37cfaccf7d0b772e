//! The general engine on puzzles that stall its walk, so that the lanes or clause learning finish them.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::error::{Error, Result};
use sudoku_core::generate::{Request, generate};
use sudoku_core::model::{BLANK, Digits, Grid, Layout};
use sudoku_core::rules::Rules;
use sudoku_core::solver::classic::Kernel;
use sudoku_core::solver::tree::{Limits, Strategy, explore};
use sudoku_core::solver::{Visitor, exact_candidates, general};

use crate::support::engines;
use crate::support::naive;
use crate::support::puzzles::{full_grid, rules_of, thinned};

/// A killer with no givens: a letter for each cage, and the sums in the order of the letters.
const KILLER_MAP: &str =
    "aabbbcdee afbbccdde affghccie ffgghhjik llmggnjii lommpjjqi rommppsqq rottpuqqv rrrtttvvv";
const KILLER_SUMS: &[i64] =
    &[22, 23, 25, 18, 14, 23, 23, 12, 25, 20, 9, 16, 29, 8, 18, 12, 21, 22, 4, 29, 6, 26];

/// Its first `cages` cages.
fn killer(cages: usize) -> String {
    let letters = KILLER_MAP.replace(' ', "");
    let cage = |(letter, &sum)| {
        let cells = letters
            .match_indices::<char>(letter)
            .map(|(cell, _)| Layout::square(9).cell_name(cell));
        format!("(cage {sum} {})", cells.collect::<Vec<_>>().join(" "))
    };
    ('a'..='z').zip(KILLER_SUMS).take(cages).map(cage).collect()
}

/// Up to `limit` solutions, each checked, and none twice.
fn solutions(rules: &Rules, puzzle: &Grid, limit: usize, budget: &mut Budget) -> Vec<Grid> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut visit = |digits: &[u8]| {
        let solution = puzzle.with_digits(digits);
        assert!(naive::solves(rules, puzzle, &solution) && seen.insert(digits.to_vec()));
        found.push(solution);
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    general::search(rules, puzzle, budget, &mut visit).unwrap();
    found
}

fn assert_quick_count(rules: &Rules, puzzle: &Grid, expected: u64, work: u64) {
    let counted = Budget::unlimited().within(work, |own| general::count(rules, puzzle, 20, own));
    assert_eq!(counted, Ok(Some(expected)), "{puzzle}");
}

/// Drops or changes a clue of a proper puzzle, and compares each count with a plain walk's.
/// Returns how many of those walks stalled.
fn compare_with_the_walk(changes: &str, seed: u64) -> usize {
    let (rules, budget) = (rules_of(9, changes), &mut Budget::unlimited());
    let proper = generate(&rules, &Request { seed, ..Request::default() }, budget).unwrap();
    let (limits, mut stalled) = (Limits { solutions: 300, nodes: 40_000 }, 0);
    for (cell, digit) in proper.givens().take(4) {
        for changed in [BLANK, digit % 9 + 1] {
            let mut puzzle = proper.clone();
            puzzle.set(cell, changed);
            let walk = explore(&rules, &puzzle, Strategy::Both, None, limits, budget, |_| {});
            let Some(walk) = walk.ok().filter(|walk| walk.is_complete) else { continue };
            let found = solutions(&rules, &puzzle, limits.solutions as usize, budget);
            assert_eq!(found.len() as u64, walk.solutions, "{puzzle} {changes:?}");
            stalled += usize::from(walk.failures > 400 * (walk.solutions + 1));
        }
    }
    stalled
}

#[test]
fn the_race_finds_the_solutions_that_a_plain_walk_finds() {
    let jigsaw = "AAAABBCCC AAABBBCCC AABBBBCCC DDDEEEFFF DDDEEEFFF DDGEEEFFI DGGHHHFII GGGHHHIII \
                  GGGHHHIII";
    let sets = [
        "anti-knight (cage 17 r3c3 r3c4 r4c4 r4c5)",
        "anti-knight anti-king",
        "non-consecutive anti-knight",
        &format!("(jigsaw {jigsaw:?}) diagonal anti-king"),
    ];
    for changes in sets {
        assert!(
            (0..8).any(|seed| compare_with_the_walk(changes, seed) > 0),
            "no walk stalled under {changes:?}"
        );
    }
}

#[test]
fn a_killer_with_no_givens_is_proved_unique_with_little_work() {
    let (rules, empty) = (rules_of(9, &killer(22)), Grid::empty(9));
    assert_eq!(solutions(&rules, &empty, 2, &mut Budget::unlimited()).len(), 1);
    assert_quick_count(&rules, &empty, 1, 40_000);
}

#[test]
fn the_two_clue_miracle_is_proved_unique_with_little_work() {
    let rules = rules_of(9, "anti-knight anti-king non-consecutive");
    let mut puzzle = Grid::empty(9);
    puzzle.set(4 * 9 + 2, 1);
    puzzle.set(5 * 9 + 6, 2);
    assert_quick_count(&rules, &puzzle, 1, 1000);
}

#[test]
fn tricky_grids_get_their_status_with_little_work() {
    for row in include_str!("../fixtures/tricky.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let (rules, puzzle) = (Rules::new(9, &[]).unwrap(), Grid::from_line(fields[0]).unwrap());
        assert_quick_count(&rules, &puzzle, fields[1].parse().unwrap_or(20), 10_000);
    }
}

#[test]
fn too_few_digits_for_some_cells_of_a_large_board_is_seen_at_once() {
    let mut puzzle = Grid::empty(25);
    (600..613).for_each(|cell| puzzle.mark(cell, (1..=12).collect()));
    assert_quick_count(&Rules::new(25, &[]).unwrap(), &puzzle, 0, 100_000);
}

/// At this share of givens a 25x25 board is hardest.
fn stalling_board(seed: u64) -> Grid {
    let rng = &mut Rng::with_seed(seed);
    thinned(&full_grid(25, rng), 45, rng)
}

#[test]
fn large_boards_get_the_same_solutions_for_the_same_work_each_time() {
    let rules = Rules::new(25, &[]).unwrap();
    for puzzle in (0..3).map(stalling_board) {
        let run = || {
            let budget = &mut Budget::unlimited();
            (solutions(&rules, &puzzle, 2, budget), budget.spent())
        };
        let first = run();
        assert!(!first.0.is_empty() && first == run());
    }
}

#[test]
fn a_large_board_without_boxes_is_solved() {
    let (rules, rng) = (rules_of(25, "latin"), &mut Rng::with_seed(0));
    let puzzle = thinned(&full_grid(25, rng), 59, rng);
    assert_eq!(solutions(&rules, &puzzle, 1, &mut Budget::unlimited()).len(), 1);
}

#[test]
fn the_search_can_be_stopped_at_every_stage() {
    let (rules, puzzle) = (Rules::new(25, &[]).unwrap(), stalling_board(0));
    let count_until = |last: u64| {
        let polls = Cell::new(0);
        let watcher = |_| polls.replace(polls.get() + 1) < last;
        (general::count(&rules, &puzzle, 1, &mut Budget::watched(&watcher)), polls.get())
    };
    let (_, polls) = count_until(u64::MAX);
    for last in (0..6).map(|sixths| polls * sixths / 6) {
        assert_eq!(count_until(last), (Err(Error::Cancelled), last + 1));
    }
}

/// The first `limit` solutions, in order, and the work that they took.
fn listed(
    limit: usize,
    threads: usize,
    search: impl FnOnce(&mut Budget, Visitor) -> Result<()>,
) -> (Vec<Vec<u8>>, u64) {
    let (mut found, budget) = (Vec::new(), &mut Budget::unlimited());
    budget.allow_threads(threads);
    let mut visit = |digits: &[u8]| {
        found.push(digits.to_vec());
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    search(budget, &mut visit).unwrap();
    (found, budget.spent())
}

#[test]
fn neither_the_level_nor_the_threads_change_the_order_of_solutions_or_the_work() {
    let mixed = "(thermo r1c1 r2c2 r3c3) (arrow (r9c1 r9c2) r8c3 r7c4 r6c5) (sandwich 9 r0c7) \
                 (renban r5c1 r5c2 r4c2) (little-killer 40 r0c4 down-right)";
    let large = "(cage 60 r1c1 r1c2 r2c1 r2c2 r3c1 r3c2 r4c1) (whisper 12 r9c9 r10c10 r11c11) \
                 (sum 46 r16c16 r15c15 r12c12) (between r5c5 r6c6 r7c7)";
    for (side, source, limit) in [(9, &*killer(12), 9000), (9, mixed, 9000), (16, large, 2000)] {
        let (rules, empty) = (rules_of(side, source), Grid::empty(side));
        let run = |kernel, threads| {
            listed(limit, threads, |budget, visit| {
                engines::in_lanes(kernel, &rules, &empty, budget, visit)
            })
        };
        let expected = run(Kernel::best(), 1);
        assert_eq!(expected.0.iter().collect::<HashSet<_>>().len(), limit);
        let mut some = expected.0.iter().step_by(97).map(|digits| empty.with_digits(digits));
        assert!(some.all(|solution| naive::solves(&rules, &empty, &solution)));
        for (kernel, threads) in Kernel::available().into_iter().zip([3, 2, 1]) {
            assert!(
                run(kernel, threads) == expected,
                "{} on {threads}: {source}",
                kernel.level().name()
            );
        }
    }
}

#[test]
fn a_search_on_threads_counts_every_solution_and_can_be_stopped() {
    let (rules, empty) = (rules_of(5, "latin (odd r1c1)"), Grid::empty(5));
    let count = |budget: &mut Budget| {
        budget.allow_threads(3);
        general::count(&rules, &empty, u64::MAX, budget)
    };
    assert_eq!(count(&mut Budget::unlimited()), Ok(161_280 * 3 / 5));
    assert_eq!(count(&mut Budget::watched(&|count| count < 50_000)), Err(Error::Cancelled));
}

#[test]
fn exact_candidates_are_the_digits_of_all_the_solutions() {
    let (rules, budget) = (rules_of(9, &killer(16)), &mut Budget::unlimited());
    let mut puzzle = Grid::empty(9);
    let solution = solutions(&rules, &puzzle, 1, budget).remove(0);
    solution.givens().step_by(11).for_each(|(cell, digit)| puzzle.set(cell, digit));
    let (all, _) =
        listed(usize::MAX, 1, |budget, visit| general::search(&rules, &puzzle, budget, visit));
    let expected: Vec<Digits> =
        (0..81).map(|cell| all.iter().map(|digits| digits[cell]).collect()).collect();
    assert!(all.len() > 1 && exact_candidates(&rules, &puzzle, budget).as_ref() == Ok(&expected));
    let mut seen = vec![Digits::NONE; 81];
    assert_eq!(general::find_unseen(&rules, &puzzle, &mut seen, budget), Ok(true));
    assert_eq!(seen, expected);
}

#[test]
fn sums_too_large_for_sets_for_automata_or_for_the_lanes_are_solved() {
    let rng = &mut Rng::with_seed(5);
    let solution = full_grid(16, rng);
    let value = |cell: usize| usize::from(solution.digits()[cell]);
    let rule = |name, cells: Vec<usize>| {
        let names: Vec<_> = cells.iter().map(|&cell| Layout::square(16).cell_name(cell)).collect();
        format!("({name} {} {})", cells.into_iter().map(value).sum::<usize>(), names.join(" "))
    };
    let cage = rule("cage", (0..8).collect());
    let sums = [(0..256).step_by(7).collect(), (0..900).map(|index| index * 3 % 200).collect()];
    for source in sums.map(|cells| cage.clone() + &rule("sum", cells)) {
        let (rules, puzzle) = (rules_of(16, &source), thinned(&solution, 62, rng));
        let [mut learnt, mut searched] = [engines::by_sat, general::search].map(|search| {
            listed(usize::MAX, 1, |budget, visit| search(&rules, &puzzle, budget, visit)).0
        });
        learnt.sort();
        searched.sort();
        assert!(learnt == searched && learnt.contains(&solution.digits().to_vec()));
        assert!(learnt.iter().all(|digits| naive::solves(
            &rules,
            &puzzle,
            &puzzle.with_digits(digits)
        )));
    }
}
