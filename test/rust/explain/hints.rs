//! The way to the next digit.

use sudoku_core::budget::Budget;
use sudoku_core::explain::{HintStep, Solver, Technique, find, hint};
use sudoku_core::generate::Variant;
use sudoku_core::model::Grid;
use sudoku_core::rules::Rules;

use super::rules;
use super::setting::variant;
use super::techniques::PUZZLES;

fn hint_for(rules: &Rules, grid: &Grid, is_proper: bool) -> Vec<HintStep> {
    hint(rules, grid, is_proper, &mut Budget::unlimited()).unwrap()
}

/// Checks that each of a hint's steps can be found afresh among the candidates that it is shown
/// on, which still hold all that the steps left out would have eliminated.
fn check_stands_alone(rules: &Rules, grid: &Grid, hinted: &[HintStep]) {
    for HintStep { before, step } in hinted {
        let mut position = grid.clone();
        grid.indices().for_each(|cell| position.mark(cell, before[cell]));
        let budget = &mut Budget::unlimited();
        let found = find(rules, &position, true, step.technique, usize::MAX, budget).unwrap();
        let text = step.text(rules, grid.symbols);
        assert!(
            step.place.iter().all(|it| found.iter().any(|found| found.place.contains(it))),
            "{grid}: {text}"
        );
        let is_found = |it| found.iter().any(|found| found.eliminate.contains(it));
        assert!(step.eliminate.iter().all(is_found), "{grid}: {text}");
    }
}

#[test]
fn a_hint_stands_without_the_steps_that_it_leaves_out() {
    for &(_, changes, line) in PUZZLES.iter().filter(|it| it.0 < Technique::DynamicChainPlus) {
        let (rules, mut grid) = (rules(9, changes), Grid::from_line(line).unwrap());
        for _ in 0..6 {
            let hinted = hint_for(&rules, &grid, true);
            check_stands_alone(&rules, &grid, &hinted);
            let (cell, digit) = hinted.last().unwrap().step.place[0];
            grid.set(cell, digit);
        }
        assert!(rules.clashes(&grid).is_empty());
    }
}

#[test]
fn a_hint_under_rules_stands_so_too() {
    for (_, kind) in Variant::NAMED {
        let (mut grid, stated) = variant(kind, 6, 1, None);
        let rules = Rules::new(6, &stated).unwrap();
        while !grid.is_full() {
            let hinted = hint_for(&rules, &grid, true);
            check_stands_alone(&rules, &grid, &hinted);
            let (cell, digit) = hinted.last().unwrap().step.place[0];
            grid.set(cell, digit);
        }
    }
}

#[test]
fn a_rule_does_not_drag_in_all_that_touched_its_cells() {
    let rules = rules(
        9,
        "(greater r2c2 r1c1) (sum 17 r1c2 r5c5) (cage 3 r1c1 r2c1) (sum 4 r2c1 r2c5) (odd r2c5)",
    );
    let hinted = hint_for(&rules, &Grid::empty(9), false);
    let effects: Vec<_> =
        hinted.iter().map(|it| (&it.step.eliminate[..], &it.step.place[..])).collect();
    assert_eq!(effects, [(&[(9, 3)][..], &[][..]), (&[], &[(9, 1)])]);
}

#[test]
fn a_hint_leaves_out_what_its_digit_does_not_need() {
    let line = ".2..67.9.8..124563....93.27...7....9..591..389..4.....4..37...6.1.64938.63.25....";
    let (rules, grid) = (rules(9, ""), Grid::from_line(line).unwrap());
    let mut solver = Solver::new(&rules, &grid, true);
    let steps = std::iter::from_fn(|| solver.next_step(&mut Budget::unlimited()).unwrap());
    let eliminations = steps.take_while(|step| step.place.is_empty()).count();
    assert!(hint_for(&rules, &grid, true).len() <= eliminations);
}

#[test]
fn where_no_digit_follows_a_hint_gives_the_eliminations() {
    let hinted = hint_for(&rules(4, "(cage 3 r1c1 r1c2)"), &Grid::empty(4), false);
    assert_eq!(hinted[0].step.eliminate, [(0, 3), (0, 4), (1, 3), (1, 4)]);
    assert!(hinted.iter().all(|it| it.step.place.is_empty()));
}
