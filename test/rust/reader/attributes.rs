//! Which grids attribute lines reach.

use sudoku_core::budget::Budget;
use sudoku_core::formats::read::Found;
use sudoku_core::formats::read::{Expect, Finding, Scanner};
use sudoku_core::formats::write::{Style, write};
use sudoku_core::formats::{BlockHeader, Text, read_each};
use sudoku_core::rules::Rules;

use super::catalogue::FORMS;
use super::{CODE, case, findings, fixture, read};
use crate::support::puzzles::{PUZZLE, grid};

const RULES: &str = "#+ATTR_SUDOKU: :rules (anti-knight)\n";
const TEXT: &str = "From the paper.\nIt took an hour.\n\nThat was Monday.\n";
const SMALL: &str = "| 1 |   |   |   |\n|   |   | 2 |   |\n|   | 3 |   |   |\n|   |   |   | 4 |\n";

/// How many rules each grid has. A fault has none.
fn rule_counts(text: &str) -> Vec<Option<usize>> {
    let count = |finding| match finding {
        Finding::Grid(found) => Some(found.attributes.rules.len()),
        _ => None,
    };
    findings(text, Expect::AnyText).into_iter().map(count).collect()
}

#[test]
fn rules_reach_the_next_grid_across_any_text() {
    let rules = Rules::new(9, &[]).unwrap();
    let styles = Style::NAMED.into_iter();
    let written = styles.map(|(_, style)| write(&grid(PUZZLE), &rules, style).text + "\n");
    for grid in written.chain([fixture("list.py"), case("page.html"), case("solo-id.txt")]) {
        let text = format!("{RULES}{}{grid}\n{grid}", TEXT.repeat(50));
        assert_eq!(rule_counts(&text), [Some(1), Some(0)], "{grid}");
    }
}

#[test]
fn rules_reach_a_table_in_a_comment() {
    for margin in [";; ", "# ", "// ", " ;; ", " * ", "-- ", ""] {
        let lines = format!("{RULES}{}", fixture("boxes.org"));
        let comment: String = lines.lines().map(|line| format!("{margin}{line}\n")).collect();
        let text = format!("int a;\n/*\n: \"4x4\" by A. 1234\n{comment}*/\nint b;\n");
        assert_eq!(rule_counts(&text), [Some(1)], "{text}");
    }
}

#[test]
fn a_small_table_far_below_is_not_declared_and_passes_no_rules_on() {
    assert_eq!(rule_counts(&format!("{RULES}Monday\n{SMALL}")), [Some(1)]);
    assert_eq!(read(&format!("{RULES}{TEXT}{SMALL}")), Ok(vec![]));
    let error = read(&format!("Notes\n{RULES}{TEXT}{SMALL}\n{PUZZLE}\n")).unwrap_err();
    assert!(error.contains("could be another grid") && error.ends_with("(line 2, column 1)"));
}

#[test]
fn rules_never_pass_what_is_laid_out_like_a_grid() {
    let (sparse, table) = (format!("3{}9", ".".repeat(79)), fixture("boxes.org"));
    for passed in [
        format!("{sparse}\n"),
        format!("{}\n", &sparse[1..]),
        format!("{}\n", ".".repeat(81)),
        format!("[{}1]\n", "0, ".repeat(80)),
        "| | | | | | | | | |\n".repeat(9),
        "1 0 0 0 0 0 0 0 0\n".repeat(9),
        "1,,,,,,,,2\n".repeat(8),
        SMALL.replace('4', "?!"),
    ] {
        let text = format!("{RULES}{TEXT}{passed}\nLater\n\n{table}");
        assert_eq!(rule_counts(&text), [None], "{text}");
        assert!(read(&text).unwrap_err().contains("could be another grid"), "{text}");
    }
    assert_eq!(rule_counts(&format!("{RULES}{TEXT}{sparse} or {PUZZLE}\n")), [None]);
}

#[test]
fn rules_reach_a_grid_of_any_form_from_afar() {
    for form in FORMS {
        let text = format!("{RULES}{TEXT}{CODE}\n{}", form.join(&form.rows(&grid(PUZZLE))));
        assert_eq!(rule_counts(&text), [Some(1)], "{text}");
    }
}

#[test]
fn rules_above_a_heading_are_a_fault_of_the_next_grid() {
    for heading in ["* Monday\n", "** Puzzle 202612251\n", "* 2026 1225\n"] {
        let grid = fixture("question-marks.txt");
        let text = format!("{RULES}{heading}{grid}\n{grid}");
        assert_eq!(rule_counts(&text), [None, Some(0)], "{heading}");
        assert!(read(&text).unwrap_err().contains("a heading stands between them; move it"));
        assert_eq!(rule_counts(&format!("{RULES}{heading}{RULES}{grid}")), [Some(1)]);
        let symbols = format!("#+ATTR_SUDOKU: :symbols 1-9\n{heading}{grid}");
        assert_eq!(rule_counts(&symbols), [Some(0)]);
    }
    assert_eq!(read(&format!("{RULES}* Monday\n{TEXT}")), Ok(vec![]));
}

#[test]
fn the_lines_above_a_block_or_a_call_are_its_own() {
    let block = |body: &str| format!("{RULES}#+begin_src sudoku :var p=x\n{body}#+end_src\n");
    let results = format!("\n#+RESULTS:\n{}", fixture("boxes.org"));
    assert_eq!(rule_counts(&(block(&format!("{PUZZLE}\n")) + &results)), [Some(1), Some(0)]);
    assert_eq!(rule_counts(&(block("") + &results)), [Some(0)]);
    assert_eq!(rule_counts(&format!("{RULES}#+CALL: solve(p=x)\n{results}")), [Some(0)]);
    assert_eq!(rule_counts(&format!("{RULES}{results}")), [Some(1)]);
}

#[test]
fn rules_hold_for_a_run_of_lines_and_givens_for_its_first() {
    let run = format!("{PUZZLE}\n{PUZZLE} {PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[1..]);
    for end in ["\n", "#+ATTR_SUDOKU:\n", "Others\n"] {
        let counts = rule_counts(&format!("{RULES}{run}{end}{PUZZLE}\n"));
        assert_eq!(counts, [Some(1), Some(1), Some(1), None, Some(1), Some(0)], "{end}");
    }
    let text = format!("Notes\n#+ATTR_SUDOKU: :givens {PUZZLE}\n{PUZZLE}\n{PUZZLE}\n");
    let [Finding::Grid(first), Finding::Grid(second)] = &findings(&text, Expect::AnyText)[..]
    else {
        panic!("{text}")
    };
    assert!(first.attributes.givens.is_some() && second.attributes.givens.is_none());
    assert_eq!([first.attributes.start, second.attributes.start], [Some(6); 2]);
}

#[test]
fn the_fast_path_takes_no_line_that_has_rules() {
    for above in [RULES.into(), format!("{RULES}{TEXT}")] {
        let text = format!("{PUZZLE}\n{above}{PUZZLE}\n{PUZZLE}\n");
        let mut scanner = Scanner::new(&text, Expect::Collection);
        assert!(scanner.next_plain_line().is_some());
        for _ in 0..2 {
            assert_eq!(scanner.next_plain_line(), None);
            assert!(scanner.next(&mut Budget::unlimited()).unwrap().is_some());
        }
    }
}

#[test]
fn the_header_that_org_tells_is_its_blocks_alone() {
    let string = &format!("{RULES}#+begin_src sudoku\n{PUZZLE}\n#+end_src\n\n{PUZZLE}\n");
    let attribute_lines = "#+ATTR_SUDOKU: :rules (anti-king)\n".into();
    let headers = &[BlockHeader { line_start: RULES.len(), attribute_lines }];
    let mut counts = Vec::new();
    let count = |found: Found| counts.push(found.rules(&[]).len());
    read_each(Text { string, headers }, &mut Budget::unlimited(), count).unwrap();
    assert_eq!(counts, [2, 0]);
}

#[test]
fn rules_on_a_mistyped_line_are_not_dropped() {
    let line = RULES.trim_end();
    assert_eq!(rule_counts(&format!(",{line}\n{PUZZLE}\n")), [Some(1)]);
    for near in [
        format!("/* {line} */"),
        format!("<!-- {line} -->"),
        format!("- {line}"),
        line.replace("U:", "U"),
    ] {
        assert_eq!(rule_counts(&format!("{near}\n{PUZZLE}\n")), [None], "{near}");
    }
    assert_eq!(rule_counts(&format!("Write {line} above it.\n{PUZZLE}\n")), [Some(0)]);
}

#[test]
fn a_block_that_org_has_not_told_of_is_refused_if_it_could_have_rules() {
    let block = format!("#+begin_src sudoku\n{PUZZLE}\n#+end_src\n");
    assert_eq!(rule_counts(&format!("{RULES}{block}{block}")), [Some(1), Some(0)]);
    for header in ["#+PROPERTY: header-args :rules diagonal", "#+SETUPFILE: rules.org"] {
        assert_eq!(rule_counts(&format!("{block}{PUZZLE}\n* A\n{header}\n")), [None, Some(0)]);
    }
}
