//! The lines and files of other programs.

use sudoku_core::budget::Budget;
use sudoku_core::formats::read::{Expect, Form, Scanner};
use sudoku_core::formats::write::Format;
use sudoku_core::rules::Rules;

use super::{case, findings, found, read, rules_of, solve};
use crate::support::puzzles::{PUZZLE, SOLUTION, grid};

#[test]
fn every_case_reads_as_expected_however_it_was_saved() {
    for (name, expected) in
        case("expected.tsv").lines().skip(1).filter_map(|it| it.split_once('\t'))
    {
        let clean = case(name);
        for text in [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            clean.replace('\n', "  \n"),
            format!("Sudoku 12, 2026-12-25\n{}", clean.trim_end())
                .replace("Sudoku", if expected == "untouched" { "Note" } else { "Sudoku" }),
            clean,
        ] {
            match expected.strip_prefix("solves ") {
                Some(solution) => assert_eq!(solve(&found(&text)), [solution], "{text}"),
                None if expected == "untouched" => {
                    assert!(findings(&text, Expect::Notes).is_empty())
                }
                None if expected == "no solution" => assert!(solve(&found(&text)).is_empty()),
                None => assert_eq!(found(&text).grid.to_string(), expected, "{text}"),
            }
        }
    }
}

#[test]
fn a_players_digits_are_told_from_the_clues() {
    for name in ["hodoku-line.txt", "game-in-progress.sdk", "sudocue.sdx"] {
        let found = found(&case(name));
        assert_eq!((found.attributes.clues, found.grid.given(0)), (Some(grid(PUZZLE)), Some(1)));
    }
}

#[test]
fn deleted_candidates_become_pencil_marks() {
    let found = found(&format!("See :0200:78:{PUZZLE}:112 212 999::"));
    assert_eq!(rules_of(&found), "(digits (3 4 5 6 7 8 9) r1c2) (digits (1 2 3 4 5 6 7 8) r9c9)");
}

#[test]
fn ids_bring_their_rules_and_stay() {
    let cells = "771:771:1794:1794:".repeat(2) + &"0:".repeat(6) + "3:3:";
    for (id, line, rules) in [
        ("2x2x:1_2m4", "12.............4", "diagonal"),
        ("3x2:z6i", "..........................6.........", "(box 3 2)"),
        ("4j:p,b__b__bc___c_", "................", "(jigsaw \"AAAB CABB CCDB CDDD\")"),
        (
            "2x2k:p,gbbbbba,c20d9a11e",
            "................",
            "(cage 20 r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c3 r2c4) (cage 9 r3c1 r3c2 r4c1 r4c2) (cage 11 r3c3 r3c4 r4c3 r4c4)",
        ),
        (
            &format!("2x2:d:k:{cells}"),
            "................",
            "diagonal (cage 3 r1c1 r1c2 r2c1 r2c2) (cage 7 r1c3 r1c4 r2c3 r2c4)",
        ),
    ] {
        let found = found(&format!("Try {id}, or not.\n"));
        assert_eq!((found.grid.to_string().as_str(), rules_of(&found).as_str()), (line, rules));
        assert_eq!(found.extent.form, Form::Shared);
    }
}

#[test]
fn ids_and_plain_grids_may_share_a_line() {
    let id = case("solo-id.txt");
    let text = format!("{PUZZLE} {0} {0} {PUZZLE}\n", id.trim());
    assert_eq!(read(&text), Ok(vec![PUZZLE.into(); 4]));
}

#[test]
fn a_damaged_or_oversized_id_is_refused_by_name() {
    let sukaku = case("sukaku-rows.txt");
    for (text, cause) in [
        (case("solo-id.txt").replace("b5", "5"), "The cells of the Solo id do not fit a 9x9 board"),
        (case("solo-id.txt").replace("3x3", "9j"), "The walls of the Solo id do not fit"),
        (format!("9x9:{}", "z".repeat(1 << 20)), "The Solo id's side is not from 4 to 32"),
        (format!("3x3::k:{}", "771:".repeat(1 << 18)), "The JSudoku killer does not have 81"),
        (format!(":0000:x:{}", ".".repeat(1 << 20)), "The grid has 16384 cells, not 81"),
        (format!("[Puzzle]\n[State]\n{}", "1".repeat(1 << 20)), "The [State] section does not"),
        (sukaku.replace([' ', '\n'], "").repeat(1500), "The Sukaku has more than 729 signs"),
        (format!(":0000:x:{}:::", &PUZZLE[1..]), "The grid has 80 cells, not 81"),
        (format!(":0000:x:{PUZZLE}:11::"), "\"11\" is not a deleted candidate"),
        (case("game-in-progress.sdk").replace("14532", "1453"), "The [State] section does not"),
        (sukaku.replace("000056709", "00056709"), "The Sukaku breaks off after 45 of its 81"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(read("At 16x9:1080p, or 4x4:drive, see 3x3:ab.\n"), Ok(vec![]));
}

#[test]
fn a_sukaku_reads_back_and_is_never_nine_puzzles() {
    let line = Format::Sukaku.write(&grid(PUZZLE), None, &Rules::new(9, &[]).unwrap()).unwrap();
    assert_eq!(line, case("sukaku-line.txt").trim());
    let rows = case("sukaku-rows.txt").replace(' ', "");
    assert_eq!(solve(&found(&rows)), [SOLUTION]);
    let mut scanner = Scanner::new(&rows, Expect::Collection);
    assert_eq!(scanner.next_plain_line(), None);
    assert!(scanner.next(&mut Budget::unlimited()).unwrap().is_some());
    assert!(
        Format::Sukaku.write(&grid(&".".repeat(16)), None, &Rules::new(4, &[]).unwrap()).is_err()
    );
}
