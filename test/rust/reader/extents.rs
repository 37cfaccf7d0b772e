//! Which lines are a grid's, and that replacing them loses no other text.

use fastrand::Rng;
use sudoku_core::formats::read::{Expect, ExtentKind, Finding};

use super::catalogue::FORMS;
use super::{assert_none, findings, fixture, puzzle_with_empty_lines, seeds};
use crate::support::puzzles::PUZZLE;

/// Each grid's form, and its lines.
fn extents(text: &str) -> Vec<(ExtentKind, &str)> {
    let extent = |finding| match finding {
        Finding::Grid(found) => Some((found.extent.kind, &text[found.extent.lines])),
        Finding::Fault { .. } => None,
    };
    findings(text, Expect::AnyText).into_iter().filter_map(extent).collect()
}

#[test]
fn lines_that_may_be_replaced_hold_no_other_text() {
    let remarks = ["keep", "keep this", "数独", "✓", "$", "2026", "77", "ACE", "Some"];
    let mut failures = Vec::new();
    for form in FORMS {
        let fails = |seed| {
            let rng = &mut Rng::with_seed(seed);
            let text = form.join(&form.rows(&puzzle_with_empty_lines(seed)));
            let remark = rng.choice(remarks).filter(|remark| !text.contains(remark))?;
            let (before, after) = rng.choice([
                (" ", " "),
                ("", "\n"),
                ("| ", " |\n"),
                (" ", " |"),
                ("| ", " "),
                (",", ""),
                ("", ","),
                (" (", ")"),
                ("--- ", " ---\n"),
                (" # ", ""),
                ("\t", ""),
                ("\"", "\" "),
            ])?;
            let ends = text.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
            let (head, tail) = text.split_at(rng.choice(ends.chain([0]).collect::<Vec<_>>())?);
            let text = [head, before, remark, after, tail].concat();
            let at = head.len() + before.len();
            let loses = |finding: &Finding| {
                matches!(finding, Finding::Grid(found) if found.extent.kind != ExtentKind::Shared
                    && found.extent.lines.contains(&at))
            };
            findings(&text, Expect::AnyText).iter().any(loses).then_some(text)
        };
        failures.extend(seeds(100).find_map(fails));
    }
    assert_none(&failures);
}

#[test]
fn a_grid_owns_its_frame_and_labels() {
    for name in
        ["bars.txt", "forum-box.txt", "unicode-box.txt", "labels.txt", "list.json", "sheet.csv"]
    {
        let text = fixture(name);
        let [(ExtentKind::Alone, lines)] = extents(&text)[..] else { panic!("{name}") };
        assert!(!text.replace(lines, "").contains(['|', '+', '─', ',']), "{name}");
    }
}

#[test]
fn prose_between_a_number_and_a_frame_is_no_header() {
    let framed = fixture("unicode-box.txt");
    let text = format!("Call (at 9) 555-0100\nor write.\n{framed}");
    assert_eq!(extents(&text), [(ExtentKind::Alone, framed.trim_end())]);
}

#[test]
fn headings_bullets_and_code_on_a_grids_line_stay() {
    for before in ["* ", "*** ", "- ", "1. ", "--- ", "x = ", "(solve "] {
        assert_eq!(extents(&format!("{before}{PUZZLE}\n"))[0].0, ExtentKind::Shared, "{before}");
    }
}

#[test]
fn the_ends_of_a_comment_or_a_fence_are_no_frame() {
    let rows = fixture("question-marks.txt");
    for (open, close) in
        [("/**********", "**********/"), ("~~~", "~~~"), ("<!---------", "---------->")]
    {
        let text = format!("{open}\n{rows}{close}\n");
        assert_eq!(extents(&text), [(ExtentKind::Alone, rows.trim_end())], "{open}");
    }
}

#[test]
fn a_table_is_filled_in_place_unless_its_rows_hold_remarks() {
    let table = fixture("cells.org");
    let titled = format!("| Monday |\n{table}");
    assert_eq!(extents(&titled), [(ExtentKind::Table, table.trim_end())]);
    let remarked = table.replacen("|\n", "| tricky |\n", 1) + "| Monday |\n";
    assert_eq!(extents(&remarked), [(ExtentKind::Shared, remarked.trim_end())]);
}
