//! Grids are read rightly, however they are written.

use fastrand::Rng;
use sudoku_core::model::Grid;

use super::catalogue::{FORMS, rows};
use super::{assert_none, fixture, in_prose, puzzle_with_empty_lines, read, seeds};
use crate::support::puzzles::{PUZZLE, SOLUTION, grid, thinned};

#[test]
fn every_sample_reads_as_expected_however_it_was_saved() {
    for (name, expected) in
        fixture("expected.tsv").lines().skip(1).filter_map(|row| row.split_once('\t'))
    {
        let clean = fixture(name).replace('\r', "");
        let variants = [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            clean.replace('\n', "  \n"),
            clean.trim_end_matches('\n').into(),
            fixture(name),
        ];
        for text in variants {
            let found = read(&text).map_or("unreadable".into(), |lines| lines.join(" "));
            assert_eq!(found, expected.replace("none", ""), "{name}: {text:?} {:?}", read(&text));
        }
    }
}

#[test]
fn many_forms_read_rightly_even_with_empty_rows_and_columns() {
    let mut failures = Vec::new();
    for form in FORMS {
        let fails = |seed| {
            let puzzle = puzzle_with_empty_lines(seed);
            let text = form.join(&form.rows(&puzzle));
            let texts = [in_prose(&text, &mut Rng::with_seed(seed)), text];
            let wrong =
                texts.into_iter().find(|text| read(text) != Ok(vec![puzzle.to_string()]))?;
            Some(format!("{wrong}{:?}\n", read(&wrong)))
        };
        failures.extend(seeds(60).find_map(fails));
    }
    assert_none(&failures);
}

#[test]
fn grids_may_be_stacked_or_side_by_side() {
    let other = puzzle_with_empty_lines(3);
    let rows = |puzzle: &Grid| rows("# # # # # # # # #", ".").rows(puzzle);
    let beside = |right: &Grid, gap: &str| -> String {
        rows(&grid(PUZZLE)).iter().zip(rows(right)).map(|(a, b)| format!("{a}{gap}{b}\n")).collect()
    };
    let both = Ok(vec![PUZZLE.to_string(), other.to_string()]);
    assert_eq!(read(&[rows(&grid(PUZZLE)), rows(&other)].concat().join("\n")), both);
    let banded =
        |puzzle: &Grid| Vec::from_iter(rows(puzzle).chunks(3).map(|it| it.join("\n"))).join("\n\n");
    assert_eq!(read(&format!("{}\n{}\n", banded(&grid(PUZZLE)), banded(&other))), both);
    assert_eq!(read(&beside(&other, "    ")), both);
    assert_eq!(read(&format!("[\"{PUZZLE}\", \"{other}\"]")), both);
    assert_eq!(read(&beside(&grid(SOLUTION), "  ->  ")), Ok(vec![PUZZLE.into()]));
    assert_eq!(read(&format!("{}\n{}\n", &PUZZLE[..72], &PUZZLE[72..])), Ok(vec![PUZZLE.into()]));
}

#[test]
fn a_sheet_may_have_lost_its_trailing_tabs_or_gained_a_margin() {
    let trimmed: String =
        fixture("sheet.tsv").lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let shifted: String = fixture("sheet.csv").lines().map(|line| format!(",{line},,\n")).collect();
    assert_eq!(
        [read(&trimmed), read(&shifted)],
        [Ok(vec![PUZZLE.into()]), Ok(vec![PUZZLE.into()])]
    );
}

#[test]
fn a_line_of_text_beside_a_grid_never_changes_it() {
    #[rustfmt::skip]
    let neighbours = [
        "2026-12-25", "Puzzle 123456789", "No. 1234, rated 9.0", "25/12/2026", "12:30:45", "1.",
        "Sudoku,,,,,,,,", "* Monday", "---------", "ED=11.9/11.9/3.4", "DAY 12", "A B C", "...",
        "| a | b |", "20261225", "555-0100", "(1, 2, 3)", "Source:\tpaper",
    ];
    let (mut failures, mut tried, mut refused) = (Vec::new(), 0, 0);
    for (form, seed) in FORMS.iter().flat_map(|form| seeds(30).map(move |seed| (form, seed))) {
        let (puzzle, rng) = (puzzle_with_empty_lines(seed), &mut Rng::with_seed(seed));
        let mut parts =
            [form.join(&form.rows(&puzzle)), format!("{}\n", rng.choice(neighbours).unwrap())];
        rng.shuffle(&mut parts);
        let text = parts.join(if rng.bool() { "\n" } else { "" });
        tried += 1;
        match read(&text) {
            Ok(lines) if lines == [puzzle.to_string()] => {}
            Ok(lines) if !lines.is_empty() => failures.push(format!("{text}{lines:?}\n")),
            _ => refused += 1,
        }
    }
    assert_none(&failures);
    assert!(refused * 50 < tried, "{refused} of {tried} were not read");
}

#[test]
fn a_first_row_or_column_that_counts_up_is_never_silently_dropped() {
    let (mut failures, solution) = (Vec::new(), grid(SOLUTION));
    for (form, seed) in FORMS.iter().flat_map(|form| seeds(12).map(move |seed| (form, seed))) {
        let stride = if seed.is_multiple_of(2) { 1 } else { 9 };
        let edge: Vec<_> = (0..9).map(|index| index * stride).collect();
        let renamed = |digit: &u8| edge.iter().position(|&cell| solution.digits()[cell] == *digit);
        let digits: Vec<_> =
            solution.digits().iter().map(|digit| renamed(digit).unwrap() as u8 + 1).collect();
        let mut puzzle = thinned(&solution.with_digits(&digits), 35, &mut Rng::with_seed(seed));
        edge.iter().for_each(|&cell| puzzle.set(cell, digits[cell]));
        let text = form.join(&form.rows(&puzzle));
        if read(&text).is_ok_and(|lines| lines != [puzzle.to_string()]) {
            failures.push(format!("{text}{:?}\n", read(&text)));
        }
    }
    assert_none(&failures);
}

#[test]
fn two_grids_parted_by_a_title_are_both_read() {
    let mut failures = Vec::new();
    let rng = &mut Rng::with_seed(1);
    let puzzles = [grid(PUZZLE), thinned(&grid(SOLUTION), 50, rng)];
    for form in FORMS {
        for other in [form, &FORMS[7]] {
            let [first, second] =
                [(form, 0), (other, 1)].map(|(form, at)| form.join(&form.rows(&puzzles[at])));
            let text = format!("{first}Next\n{second}");
            if read(&text) != Ok(puzzles.iter().map(Grid::to_string).collect()) {
                failures.push(format!("{text}{:?}\n", read(&text)));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn a_word_processors_ellipsis_is_three_blanks() {
    for text in [PUZZLE.into(), rows("#########\n", ".").rows(&grid(PUZZLE)).concat()] {
        assert_eq!(read(&format!("Notes\n{}", text.replace("...", "…"))), Ok(vec![PUZZLE.into()]));
    }
}

#[test]
fn a_table_may_show_its_givens_in_bold() {
    for stars in ["*", "**"] {
        let bold =
            |c: char| if c.is_ascii_digit() { format!("{stars}{c}{stars}") } else { c.into() };
        let table: String = fixture("cells.org").chars().map(bold).collect();
        assert_eq!(read(&format!("Notes\n{table}")), Ok(vec![PUZZLE.into()]));
    }
}

#[test]
fn digits_that_count_up_by_chance_are_no_labels() {
    let puzzle =
        "8.1.6.....2...846..64.251.............951....21...3....9..5.2..7.6.81.9.1.23.4.5.";
    let table = rows("|#|#|#|#|#|#|#|#|#|\n", " ").rows(&grid(puzzle)).concat();
    let header = format!("{}|\n{}|\n", "| ".repeat(9), "|---".repeat(9));
    assert_eq!(read(&(header + &table)), Ok(vec![puzzle.into()]));
    let sheet = "5,,,2,1\n3,4,,5,2\n1,2,5,4,3\n2,5,3,,4\n4,,,,\n";
    assert_eq!(read(sheet), Ok(vec!["5..2134.5212543253.44....".into()]));
}

#[test]
fn a_minus_sign_does_not_part_cells() {
    let text =
        format!("555-0100\n{}", rows("# # # # # # # # #\n", "-1").rows(&grid(PUZZLE)).concat());
    assert_eq!(read(&text), Ok(vec![PUZZLE.into()]));
}

#[test]
fn underlined_cells_are_read() {
    let text = "|_1_|___|___|___|\n|___|___|_2_|___|\n|___|_3_|___|___|\n|___|___|___|_4_|\n";
    assert_eq!(read(text), Ok(vec!["1.....2..3.....4".into()]));
}

#[test]
fn a_line_that_mail_has_wrapped_is_one_grid() {
    let spaced: String = PUZZLE.chars().flat_map(|cell| [cell, ' ']).collect();
    for (line, width) in [(PUZZLE, 76), (PUZZLE, 40), (PUZZLE, 30), (&spaced, 72)] {
        for (margin, end) in [("", "\n"), ("> ", "\r\n"), ("", "=\n")] {
            let parts = line.as_bytes().chunks(width).map(|part| str::from_utf8(part).unwrap());
            let wrapped = parts.collect::<Vec<_>>().join(&format!("{end}{margin}"));
            let text = format!("Hello,\n{margin}{wrapped}\n\nBye\n");
            assert_eq!(read(&text), Ok(vec![PUZZLE.into()]), "{text}");
        }
    }
    let text = format!("Try this one: {}\n{}\n", &PUZZLE[..30], &PUZZLE[30..]);
    assert_eq!(read(&text), Ok(vec![PUZZLE.into()]));
}

#[test]
fn an_answer_beside_its_puzzle_is_skipped_on_either_side() {
    let lines = format!("{SOLUTION},{PUZZLE}\n{PUZZLE},{SOLUTION}\n{SOLUTION}\n{PUZZLE}\n");
    assert_eq!(read(&lines), Ok([PUZZLE, PUZZLE, SOLUTION, PUZZLE].map(String::from).into()));
    let [left, right] = [SOLUTION, PUZZLE].map(|it| rows("# # # # # # # # #", ".").rows(&grid(it)));
    let abreast: String = left.iter().zip(right).map(|(a, b)| format!("{a}    {b}\n")).collect();
    assert_eq!(read(&abreast), Ok(vec![PUZZLE.into()]));
}

#[test]
fn lines_of_a_rows_width_do_not_join_two_grids() {
    let square = super::catalogue::rows("#########\n", ".").rows(&grid(PUZZLE)).concat();
    let text = format!("{square}{}{square}", "Call 555-0100 today.\n".repeat(2));
    assert_eq!(read(&text), Ok(vec![PUZZLE.into(); 2]));
}
