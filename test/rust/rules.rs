use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::error::Error;
use sudoku_core::model::{Digits, Grid, cell_name};
use sudoku_core::rules::{Datum, RegionKind, Rule, Rules, default_box};
use sudoku_core::solver::diagnose::{diagnose, rule_conflict};

use crate::support::isomorph::isomorph;
use crate::support::naive;
use crate::support::puzzles::{PUZZLE, SOLUTION, grid, rules_of};

fn cells_of(side: usize, rule: &str, kind: RegionKind) -> Vec<Vec<usize>> {
    let rules = rules_of(side, rule);
    rules.regions().iter().filter(|r| r.kind == kind).map(|r| r.cells.clone()).collect()
}

fn with_givens(side: usize, givens: &[(usize, u8)]) -> Grid {
    let mut grid = Grid::empty(side);
    givens.iter().for_each(|&(cell, digit)| grid.set(cell, digit));
    grid
}

fn refusal(side: usize, source: &str) -> Error {
    let listed = Rule::read_all(source).map_err(Error::unreadable);
    listed.and_then(|rules| Rules::new(side, &rules)).expect_err(source)
}

#[test]
fn boxes_are_the_squarest_and_wider_than_tall() {
    let shapes = [4, 5, 6, 8, 9, 12, 32].map(default_box);
    let expected = [(2, 2), (0, 0), (2, 3), (2, 4), (3, 3), (3, 4), (4, 8)];
    assert_eq!(shapes.map(Option::unwrap_or_default), expected);
}

#[test]
fn extra_regions_lie_where_setters_expect() {
    let windows = cells_of(9, "windows", RegionKind::Window);
    assert_eq!(windows[0], [10, 11, 12, 19, 20, 21, 28, 29, 30]);
    assert_eq!(windows.iter().map(|cells| cells[0]).collect::<Vec<_>>(), [10, 14, 46, 50]);
    assert_eq!(cells_of(4, "diagonal", RegionKind::Diagonal), [[0, 5, 10, 15], [3, 6, 9, 12]]);
    assert_eq!(cells_of(4, "disjoint", RegionKind::Disjoint)[1], [1, 3, 9, 11]);
    assert_eq!(cells_of(6, "(box 3 2)", RegionKind::Box)[3], [18, 19, 24, 25, 30, 31]);
}

#[test]
fn malformed_rules_name_their_fault() {
    let cases = [
        ("(region r1c1 r5c1)", "The region's cell r5c1 is off the board"),
        ("(region r1c1 (1 . 1))", "A region names r1c1 twice"),
        ("(region)", "The rule (region) should be (region CELL...)"),
        ("(box 2 3)", "A box of 2 by 3 does not hold 4 cells"),
        ("(jigsaw \"aaab abbb cccd cddc\")", "Jigsaw piece c has 5 cells, not 4"),
        ("(jigsaw ab)", "The jigsaw map has 2 letters for 16 cells"),
        ("latin (box 2 2)", "Only one of latin, box and jigsaw can shape the boxes"),
        ("(cage 8 r1c1 r1c2)", "A 2-cell cage adds up to between 3 and 7, not 8"),
        (
            "(diagonal 1)",
            "The rule (diagonal 1) should be diagonal or (diagonal down) or (diagonal up)",
        ),
        (
            "(cage r1c1 r1c2)",
            "The rule (cage r1c1 r1c2) should be (cage SUM CELL...): r1c1 is not a small whole number",
        ),
        (
            "(allowed ((1 2) (3)) r1c1 r1c2)",
            "The rule (allowed ((1 2) (3)) r1c1 r1c2) should be (allowed ((D...)...) CELL...): each row must have a digit for each cell",
        ),
        (
            "(digits (5) r1c1)",
            "The rule (digits (5) r1c1) should be (digits (D...) CELL...): 5 is no digit from 1 to 4",
        ),
        (
            "(sandwich 5 r0c0)",
            "The rule (sandwich 5 r0c0) should be (sandwich N EDGE): r0c0 is not just outside a row or a column",
        ),
        (
            "(little-killer 5 r0c1 up-left)",
            "The rule (little-killer 5 r0c1 up-left) should be (little-killer N EDGE WAY): it points away from the board",
        ),
        (
            "(entropic r1c1 r1c2)",
            "The rule (entropic r1c1 r1c2) needs a number of digits that is a multiple of 3",
        ),
        ("(region-sum r1c1) latin", "The rule (region-sum r1c1) needs boxes"),
        ("latin (indexer box r1c1)", "The rule (indexer box r1c1) needs boxes"),
        ("antiknight", "Unknown rule antiknight; did you mean anti-knight?"),
        ("(thermometer r1c1)", "Unknown rule (thermometer r1c1); did you mean thermo?"),
        ("(erase-buffer)", "Unknown rule (erase-buffer)"),
    ];
    for (source, message) in cases {
        assert_eq!(refusal(4, source).to_string(), message);
    }
}

#[test]
fn rules_past_a_limit_are_too_large() {
    let line = |count| (0..count).map(|cell| cell_name(cell % 1024, 32) + " ").collect::<String>();
    let sources = [
        format!("(thermo {})", line(1025)),
        format!("(sum-line 9000 {})", line(1024)),
        format!("(allowed ({}) r1c1 r1c2 r1c3)", "(1 2 3)".repeat(40_000)),
        (30..40).map(|modulus| format!("(modular {modulus} {})", line(1024))).collect(),
    ];
    for source in sources {
        assert!(matches!(refusal(32, &source), Error::TooLarge(_)), "{source:.40}");
    }
}

#[test]
fn a_rule_prints_on_one_line_and_reads_back() {
    for map in ["a\"b\\", "two\r\nlines\u{2028}", "\\n", ""] {
        let rule = Rule::new("jigsaw", [Datum::string(map)]);
        assert!(!rule.to_string().contains(['\n', '\r', '\u{2028}']));
        assert_eq!(Rule::read_all(&rule.to_string()), Ok(vec![rule]));
    }
}

#[test]
fn a_clash_names_its_cells_and_its_rule() {
    let cases: [(_, &[_], _); 10] = [
        ("", &[(0, 5), (2, 5)], "Two 5s in row 1: r1c1 and r1c3"),
        ("", &[(0, 5), (10, 5)], "Two 5s in box 1: r1c1 and r2c2"),
        (
            "anti-knight anti-king",
            &[(2, 5), (13, 5)],
            "Two 5s a knight's move apart: r1c3 and r2c5",
        ),
        ("anti-knight anti-king", &[(2, 5), (12, 5)], "Two 5s a king's move apart: r1c3 and r2c4"),
        ("non-consecutive", &[(0, 5), (9, 4)], "5 and 4 side by side: r1c1 and r2c1"),
        ("(cage 4 r1c1 r1c2)", &[(1, 5)], "The digits in the cage of 4 at r1c1 make 5"),
        (
            "(thermo r3c1 r3c2 r3c3 r3c4)",
            &[(20, 5), (21, 4)],
            "r3c4 is not above r3c3 on the thermometer from r3c1",
        ),
        (
            "(renban r1c1 r1c2 r1c3)",
            &[(0, 1), (2, 4)],
            "The digits on the renban line from r1c1 cannot be consecutive",
        ),
        (
            "(arrow r1c1 r1c2 r1c3)",
            &[(0, 3), (1, 4)],
            "The digits on the arrow from r1c1 to r1c3 cannot add up to its head",
        ),
        ("(skyscraper 2 r1c0)", &[(0, 9)], "The digits break the skyscraper clue of 2 at r1c0"),
    ];
    for (rules, givens, text) in cases {
        let clashes = rules_of(9, rules).clashes(&with_givens(9, givens));
        assert_eq!(clashes.iter().map(|clash| &clash.text).collect::<Vec<_>>(), [text]);
    }
}

#[test]
fn a_rule_that_no_digits_obey_clashes_once_its_cells_are_full() {
    let rules = rules_of(4, "(lockout 3 r1c1 r1c2 r1c3)");
    let givens = [(0, 1), (1, 2), (2, 4)];
    assert!(rules.clashes(&with_givens(4, &givens[..2])).is_empty());
    let clashes = rules.clashes(&with_givens(4, &givens));
    assert_eq!(clashes[0].text, "The digits break the lockout line from r1c1");
}

#[test]
fn a_cell_has_fewer_candidates_under_its_own_rules_than_the_givens_leave() {
    let rules = rules_of(9, "(cage 4 r1c1 r1c2) (thermo r5c1 r5c2 r5c3 r5c4) (odd r5c1)");
    let puzzle = with_givens(9, &[(39, 6)]);
    let own = |cell| rules.candidates_of(&puzzle, cell, &mut Budget::unlimited()).unwrap();
    assert_eq!(rules.candidates(&puzzle)[0], Digits::all(9));
    assert_eq!([own(0), own(36)], [[1, 3].into_iter().collect(); 2]);
    assert_eq!(rules.phrases_at(36), ["the thermometer from r5c1", "the odd cells from r5c1"]);
}

/// Cages of three cells along the rows of [`SOLUTION`], with `slip` added to the total of one.
fn cages(slip: u8) -> String {
    let cage = |(index, digits): (usize, &[u8])| {
        let total = digits.iter().sum::<u8>() + if index == 13 { slip } else { 0 };
        let cells = [0, 1, 2].map(|offset| cell_name(3 * index + offset, 9));
        format!("(cage {total} {})", cells.join(" "))
    };
    grid(SOLUTION).digits().chunks(3).enumerate().map(cage).collect()
}

#[test]
fn implied_sums_hold_in_the_solution_and_show_their_arithmetic() {
    let source =
        "(cage 13 r1c1 r1c2 r2c1) (cage 10 r1c3 r1c4 r1c5) (cage 32 r1c6 r1c7 r1c8 r1c9 r2c8)";
    let (rules, solution) = (rules_of(9, source), grid(SOLUTION));
    let sum = |cells: &[usize]| cells.iter().map(|&c| i64::from(solution.digits()[c])).sum::<i64>();
    let implied = rules.implied_sums(&mut Budget::unlimited()).unwrap();
    assert!(implied.iter().any(|own| own.houses == [0] && own.outside == [9, 16]));
    for own in implied {
        let parts: i64 = own.parts.iter().map(|&part| sum(&rules.primitives()[part].cells)).sum();
        assert_eq!(own.total, sum(&own.inside) - sum(&own.outside));
        assert_eq!(own.total, 45 * own.houses.len() as i64 - parts);
    }
}

#[test]
fn a_mistyped_total_is_found() {
    let (rules, budget) = (rules_of(9, &cages(1)), &mut Budget::unlimited());
    let conflict = rule_conflict(&rules, &Grid::empty(9), budget).unwrap();
    assert!(conflict.members.len() == 3 && conflict.members.contains(&13) && !conflict.is_partial);
    let puzzle =
        sudoku_core::formats::read_puzzle(&".".repeat(81), rules.stated(), budget).unwrap();
    assert_eq!(
        diagnose(&puzzle, budget).unwrap().text,
        "No solution: 3 rules cannot all be right; removing the cage of 15 at r5c4 mends it"
    );
}

#[test]
fn a_conflict_of_rules_keeps_the_boxes_and_the_dots_and_blames_no_rule_for_the_givens() {
    let conflict = |rules: &str, givens: &[_]| {
        let budget = &mut Budget::unlimited();
        rule_conflict(&rules_of(6, rules), &with_givens(6, givens), budget).unwrap().members
    };
    assert_eq!(conflict("(box 3 2) (odd r1c1) (thermo r6c1 r6c2) (even r1c1)", &[]), [1, 3]);
    assert_eq!(conflict("all-differences (difference 3 r1c1 r1c2)", &[(0, 1), (1, 2)]), [1]);
    assert_eq!(conflict("(odd r1c1) (even r1c1)", &[(6, 1), (7, 1)]), [0; 0]);
}

#[test]
fn an_isomorph_of_a_proper_puzzle_is_proper() {
    let rules = Rules::new(9, &[]).unwrap();
    let puzzle = isomorph(&Grid::from_line(PUZZLE).unwrap(), &mut Rng::with_seed(1));
    let solutions = naive::solutions(&rules, &puzzle, 2);
    assert!(solutions.len() == 1 && naive::solves(&rules, &puzzle, &solutions[0]));
}
