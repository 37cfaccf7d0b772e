//! What is nearly a grid is an error, and never another grid.

use fastrand::Rng;
use sudoku_core::formats::read::{Expect, Finding};
use sudoku_core::formats::write::{Style, Written, write};
use sudoku_core::rules::Rules;

use super::catalogue::FORMS;
use super::{assert_none, case, findings, fixture, one, puzzle_with_empty_lines, read, seeds};
use crate::support::puzzles::{PUZZLE, full_grid, grid, thinned};

#[test]
fn a_lost_or_doubled_row_is_an_error_in_every_form() {
    let mut failures = Vec::new();
    for form in FORMS {
        let fails = |seed: u64| {
            let rng = &mut Rng::with_seed(seed);
            let puzzle = thinned(&full_grid(9, rng), 55, rng);
            let (mut rows, row) = (form.rows(&puzzle), rng.usize(..9));
            if seed.is_multiple_of(2) {
                drop(rows.remove(row))
            } else {
                rows.insert(row, rows[row].clone())
            }
            let text = form.join(&rows);
            // Bare column labels or an empty header over eight rows are a well-formed grid.
            let has_spare_row = text.starts_with("1 2 3 4 5 6 7 8 9") || text.contains("|:-:|");
            let is_other_grid = has_spare_row && rows.len() == 8;
            (read(&text).is_ok() && !is_other_grid).then(|| format!("{text}{:?}\n", read(&text)))
        };
        failures.extend(seeds(40).find_map(fails));
    }
    assert_none(&failures);
}

#[test]
fn a_slip_of_one_character_never_moves_another_cell() {
    let mut failures = Vec::new();
    for form in FORMS {
        let fails = |seed| {
            let (puzzle, rng) = (puzzle_with_empty_lines(seed), &mut Rng::with_seed(seed));
            let mut rows = form.rows(&puzzle);
            let row = &mut rows[rng.usize(..9)];
            let (at, _) = rng.choice(row.char_indices().collect::<Vec<_>>())?;
            match rng.choice(['\0', '\0', '.', '5', 'q', ',', '|', ' ']) {
                Some('\0') | None => drop(row.remove(at)),
                Some(extra) => row.insert(at, extra),
            }
            let text = form.join(&rows);
            let moved = |line: &String| {
                line.len() != 81
                    || line.bytes().zip(puzzle.to_string().bytes()).filter(|(a, b)| a != b).count()
                        > 1
            };
            // Where spaces are blanks, a slip can spell another grid just as well.
            let is_wrong =
                form.blank != " " && read(&text).is_ok_and(|lines| lines.iter().any(moved));
            is_wrong.then(|| format!("{text}{:?}\n", read(&text)))
        };
        failures.extend(seeds(300).find_map(fails));
    }
    assert_none(&failures);
}

#[test]
fn a_near_miss_names_its_cause_and_place() {
    let bars = fixture("bars.txt");
    let cases = [
        (fixture("bad-8-rows.txt"), "The grid has 8 rows, not 9 (line 1, column 1)"),
        (fixture("bad-80-cells.txt"), "The grid has 80 cells, not 81 (line 1, column 1)"),
        (
            fixture("bad-letter.txt"),
            "\"B\" is not a blank or a digit from 1 to 9 (line 2, column 1)",
        ),
        (
            case("page.html").replacen("<td>7</td>", "", 1),
            "Row 3 has 8 cells, not 9 (line 5, column 9)",
        ),
        (fixture("bad-long-row.txt"), "Row 4 has 10 cells, not 9 (line 5, column 1)"),
        (
            bars.replace(". . 5 |3 . . |. . . ", ". . 5 |3 . . |. ."),
            "Row 1 has 8 cells, not 9 (line 2, column 2)",
        ),
        (
            bars.replace("|. . 9 |7 . .", "|. . 9 |7 ."),
            "Row 9 has 8 cells, not 9 (line 12, column 2)",
        ),
        (
            bars.replace(". 1 . |. 7 . |. . 6", ". 1 ."),
            "Row 5 has 3 cells, not 9 (line 7, column 2)",
        ),
        (
            bars.replace(". 7 . |. . 6", ". seven . |. . 6"),
            "\"seven\" is not a blank or a digit (line 7, column 11)",
        ),
        (
            bars.replace(". 1 . |. 7", ". 1 |. . 7"),
            "The bars of this row are out of line (line 7, column 2)",
        ),
        (
            fixture("cells.org").replacen(" 8 |", " 10 |", 1),
            "\"10\" is not a blank or a digit from 1 to 9 (line 2, column 3)",
        ),
        (
            fixture("cells.org").replacen(" 8 |", " 89 |", 1),
            "\"89\" is not one digit; pencil marks are {89} (line 2, column 3)",
        ),
        (
            fixture("list.json").replacen("0], [8", "0, 8], [0", 1),
            "Row 1 has 10 cells, not 9 (line 1, column 3)",
        ),
        (
            format!("See {}.", &PUZZLE.replace('.', "0")[1..]),
            "The grid has 80 cells, not 81 (line 1, column 5)",
        ),
        (
            format!("6 6\n{}", fixture("question-marks.txt")),
            "Row 1 has 9 cells, not 6 (line 2, column 1)",
        ),
        (
            format!("#+ATTR_SUDOKU: :rules (diagonl)\n{PUZZLE}"),
            "Unknown rule diagonl; did you mean diagonal? (line 1, column 1)",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(read(&text), Err(message.into()), "{text}");
    }
}

#[test]
fn a_sign_in_place_of_any_cell_is_one_error() {
    let (puzzle, rules) = (grid(PUZZLE), Rules::new(9, &[]).unwrap());
    let mut failures = Vec::new();
    for style in [Style::Line, Style::Cells, Style::Csv, Style::Boxes, Style::Grid] {
        let Written { text, places } = write(&puzzle, &rules, style);
        for (cell, place) in places.into_iter().enumerate() {
            for sign in [
                "#", "=", "&", "@", "$", "%", "^", "+", "(", ")", "\u{fffd}", "#N/A", "'", ";", ",",
            ] {
                // These also open a comment, quote a line, or end it.
                let is_at_edge = matches!(cell % 9, 0 | 8) && style == Style::Csv;
                if is_at_edge
                    && (["'", ";"].contains(&sign) || cell % 9 == 0 && ["#", "%"].contains(&sign))
                {
                    continue;
                }
                let damaged = [&text[..place.start], sign, &text[place.end..]].concat();
                let found = findings(&damaged, Expect::Collection);
                if sign.len() < 4 && !matches!(found[..], [Finding::Fault { .. }])
                    || read(&damaged).is_ok_and(|lines| !lines.is_empty())
                {
                    failures.push(format!("{damaged}\n{:?}\n", read(&damaged)));
                }
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn one_more_digit_anywhere_is_an_error() {
    let (puzzle, rules) = (grid(PUZZLE), Rules::new(9, &[]).unwrap());
    for (style, between) in [(Style::Sdk, ""), (Style::Grid, " "), (Style::Csv, ",")] {
        let Written { text, places } = write(&puzzle, &rules, style);
        for (place, digit) in
            places.iter().flat_map(|place| (1..=9).map(move |digit| (place, digit)))
        {
            let damaged =
                format!("{}{digit}{between}{}", &text[..place.start], &text[place.start..]);
            assert!(read(&damaged).is_err(), "{damaged}");
        }
    }
}

#[test]
fn a_clue_that_was_erased_or_changed_is_an_error() {
    for first in [".", "2"] {
        assert_eq!(
            read(&format!("#+ATTR_SUDOKU: :givens 1.....2..3.....4\n{first}.....2..3.....4")),
            Err("The clue 1 is gone from r1c1; put it back, or change :givens (line 2, column 1)"
                .into())
        );
    }
}

#[test]
fn a_board_past_the_largest_side_is_too_large() {
    let rows = format!("{}\n", "0 ".repeat(33)).repeat(33);
    for text in [".".repeat(36 * 36), format!("33 33\n{rows}"), rows] {
        assert_eq!(one(&text), Err("A side is at most 32 cells".into()));
    }
}

#[test]
fn spaces_that_org_has_realigned_are_refused() {
    let aligned =
        "| 5     | 3     |     |\n| 8     |       | 2   |\n| 7     | 1     | 5 |\n".repeat(3);
    assert!(one(&aligned).is_err());
    let flush = "| 1   3 | 4   6 | 7   9 |\n| 4     | 7     | 1     |\n| 7     | 1     | 4     |\n\
                 | 2     | 5     | 8     |\n| 5     | 8     | 2     |\n| 8     | 2     | 5     |\n\
                 | 3     | 6     | 9     |\n| 6     | 9     | 3     |\n| 9     | 3     | 6     |\n";
    assert!(read(flush).unwrap_err().contains("write . for a blank"));
}

#[test]
fn a_doubled_row_does_not_make_a_larger_board_of_a_grid_and_its_labels() {
    assert!(one("1 . . 3 1\n2 . . 4 .\n3 2 3 1 4\n3 2 3 1 4\n4 . 4 2 .\n").is_err());
}

#[test]
fn two_readings_that_cost_the_same_are_both_named() {
    let sheet = fixture("sheet.csv").replace('\r', "");
    let eight: String = sheet.split_inclusive('\n').take(8).collect();
    let error = read(&format!(",,,,,,,,\n{eight},,,,,,,,\n")).unwrap_err();
    assert!(error.contains("this 5 could be in r2c3 or in r1c3 (line 2, column 3)"), "{error}");
}

#[test]
fn a_slip_is_not_explained_away_by_another_form() {
    let written = |row, blank| super::catalogue::rows(row, blank).rows(&grid(PUZZLE));
    let mut doubled = written("| # | # | # || # | # | # || # | # | # |\n", " ");
    doubled[3] = "| 4 |   |   ||   |   | 5 || 3 |\n".into();
    let mut unframed = written("#|#|#|#|#|#|#|#|#\n", ".");
    unframed[3].remove(0);
    let starred = written("# # # # # # # # #\n", "*")[..8]
        .iter()
        .map(|row| format!("*{}", row[1..].replace('9', "*")))
        .collect();
    let band = written("# # # | # # # | # # #\n", ".")[..3].to_vec();
    let floats = written("#.0,#.0,#.0,#.0,#.0,#.0,#.0,#.0,#.0\n", "0")[..3].concat();
    assert_eq!(read(&floats), Ok(vec![]));
    let mut dashed = written("#########-", "0");
    dashed[8].insert(1, ',');
    let mut labelled = written("# # # # # # # # #\n", ".");
    labelled[8] = ". . . . . . . .\n".into();
    labelled.insert(0, "1 2 3 4 5 6 7 8 9\n".into());
    for text in [doubled, unframed, starred, band, dashed, labelled].map(|rows| rows.concat()) {
        assert!(read(&text).is_err(), "{text}");
    }
    assert_eq!(read("Row\n{.,14,12,2,.,.,.,.,15,.,.,24,.,.,.,1,.,.,.,3,.,.,.,25,.}\n"), Ok(vec![]));
}
