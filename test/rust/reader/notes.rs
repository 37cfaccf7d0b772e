//! What is not a puzzle is left alone.

use sudoku_core::budget::Budget;
use sudoku_core::formats::read::{Expect, Passed, Scanner};

use super::catalogue::rows;
use super::{CODE, PROSE, case, findings, fixture, found, one, read};
use crate::support::puzzles::{PUZZLE, grid};

#[test]
fn ordinary_text_and_tables_hold_no_grid() {
    let table = |rows: usize, columns: usize, cell: &dyn Fn(usize, usize) -> String| -> String {
        let row =
            |r| (1..=columns).map(|c| format!("| {} ", cell(r, c))).collect::<String>() + "|\n";
        (1..=rows).map(row).collect()
    };
    let lines = |count: usize, line: &dyn Fn(usize) -> String| {
        (1..=count).map(|n| line(n) + "\n").collect()
    };
    let texts: [String; 28] = [
        PROSE.join("\n"),
        "1234567890".repeat(8) + "\n",
        "005C0073007100750061007200650020007400720069006100760065007200740020006F\n".into(),
        "M0.0312.0976.0351.1992.0468.3007.0078.1015.0156.2031.0156.3046.0.02.0.17.0.0.409.5\n"[1..]
            .into(),
        "011010001".repeat(9) + "\n",
        "pi = 3.1415926535897932384626433832795028841971693993751058209749445923078164062862089\n"
            .into(),
        lines(5, &|n| format!("#ifndef __s39{n}__\n#undef __s39{n}__\n#endif")),
        lines(9, &|n| format!("*NAME\t\t\t\t= *^{n}\t;")),
        "1, 2, 3, …, 9… and so on…\n".into(),
        table(9, 9, &|r, c| (r * c).to_string()),
        table(9, 9, &|r, c| ((r + c) % 2).to_string()),
        table(9, 9, &|r, c| ((r * 7 + c * c) % 5 + 1).to_string()),
        table(9, 9, &|_, _| String::new()),
        table(4, 4, &|r, c| if r == c { r.to_string() } else { String::new() }),
        table(4, 4, &|r, c| ((r + c) % 4 + 1).to_string()),
        table(6, 7, &|r, c| ((r * 7 + c) % 31).to_string()),
        table(9, 9, &|r, c| format!("{}.{}", r * c % 10, (r + c) % 10)),
        "1.2.\n3.4.\n2.1.\n4.3.\n".into(),
        "| Q1 | Q2 | Q3 | Q4 |\n|-|\n| 1 | | 2 | |\n| | | | 3 |\n|---|\n| | 1 | | |\n| 2 | | | |\n"
            .into(),
        table(9, 9, &|r, c| if (r + c) % 3 == 0 { "x".into() } else { String::new() }),
        table(9, 9, &|r, c| if r == c { r.to_string() } else { "0".into() }),
        lines(9, &|n| if n == 5 { ". . X 1 . 2 . . ." } else { ". . . . . . . . ." }.into()),
        lines(9, &|n| format!("2026-01-0{n}")),
        lines(9, &|n| format!("555-01{n}{n}-{n}")),
        lines(9, &|n| format!("192.168.{n}.{}", n * 7 % 10)),
        lines(16, &|n| format!("{:016x}", (n as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))),
        lines(3, &|n| "-".repeat(79 + n)),
        "1234567890123456 and 0000 0000 0000 0000\n".into(),
    ];
    for text in texts {
        assert_eq!(read(&format!("Notes\n\n{text}\nEnd\n")), Ok(vec![]), "{text}");
    }
}

#[test]
fn a_small_table_in_notes_is_a_puzzle_once_it_is_declared() {
    let table = "| 1 |   |   |   |\n|   |   | 2 |   |\n|   | 3 |   |   |\n|   |   |   | 4 |\n";
    for header in ["4 4", "4x4", "#+attr_sudoku:", "#+ATTR_SUDOKU: :rules (latin)\n#+NAME: small"] {
        assert_eq!(read(&format!("Notes\n{header}\n{table}")), Ok(vec!["1.....2..3.....4".into()]));
    }
    assert_eq!(read(&format!("Notes\n{table}")), Ok(vec![]));
}

/// What a scan of notes leaves alone, which must be all that there is.
fn passed(text: &str) -> Passed {
    let mut scanner = Scanner::new(text, Expect::AnyText);
    assert!(scanner.next(&mut Budget::unlimited()).unwrap().is_none(), "{text}");
    scanner.passed
}

#[test]
fn a_bare_square_with_many_solutions_is_other_data_among_words() {
    for name in ["not-2048.txt", "not-go.txt", "not-matrix.txt"] {
        let text = case(name);
        let start = text.find("\n\n").unwrap() + 2;
        let square = &text[start..text.rfind("\n\n").unwrap()];
        assert_eq!(passed(&text).squares, [start]);
        assert_eq!(findings(&text, Expect::Grid).len(), 1);
        for above in ["", "Sudoku of the day\n\n", "Today\n#+ATTR_SUDOKU:\n"] {
            assert_eq!(found(&format!("{above}{square}")).grid, one(&text).unwrap());
        }
        let mut region =
            Scanner::new(&text[..start + square.len()], Expect::AnyText).chosen_from(start);
        assert!(region.next(&mut Budget::unlimited()).unwrap().is_some());
    }
}

#[test]
fn boxes_or_a_single_solution_make_a_puzzle_of_a_square() {
    let open = grid(&PUZZLE.replace('5', "."));
    for (row, puzzle) in [
        ("# # # # # # # # #\n", &grid(PUZZLE)),
        ("### ### ###\n", &open),
        ("# # # | # # # | # # #\n", &open),
        ("#########", &open),
    ] {
        let square = rows(row, ".").rows(puzzle).concat();
        assert_eq!(&found(&format!("Monday\n\n{square}\nThe end\n")).grid, puzzle);
    }
}

#[test]
fn the_nearest_thing_is_named_when_nothing_is_found() {
    let small = "| 1 |   |   |   |\n|   |   | 2 |   |\n|   | 3 |   |   |\n|   |   |   | 4 |\n";
    let five_rows: String = fixture("sheet.csv").split_inclusive('\n').take(5).collect();
    for (text, cause) in [
        (small, "A 4x4 square was left alone, as nothing marks it as a puzzle"),
        (
            &"1 2 3 1 2 3 4 5 6\n".repeat(9),
            "A 9x9 square was left alone, as its digits repeat too often",
        ),
        (&five_rows, "The grid has 5 rows, not 9"),
    ] {
        let text = format!("Notes\n\n{text}\nEnd\n");
        let nearest = passed(&text).nearest.unwrap().into_error(&text).to_string();
        assert!(nearest.starts_with(&format!("{cause} (line 3,")), "{nearest}");
    }
    let icon = format!("icon = {{\n{}}};\n", "\"....1.....\",\n".repeat(9));
    let codes = String::from_iter((1..=6).map(|code| format!("0x0{code} 0x000{}\n", code + 1)));
    let bits = "Bits:\n0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4\n";
    let codes = format!("Codes\n\n{codes}\nEnd\n");
    let flags = "Routes\n\n1 0 0 0\n0 1 0 0\n0 0 0 1\n0 0 1 0\n\nEnd\n";
    for other in ["Call me at 9.\n", CODE, bits, &icon, &codes, flags] {
        assert_eq!(passed(other).nearest, None, "{other}");
    }
}

#[test]
fn bands_alone_show_a_small_board_whose_digits_do_not_clash() {
    let text = "Notes\n\n140002\n000100\n------\n053621\n020450\n------\n500214\n210000\n";
    assert_eq!(found(text).grid.layout().rows(), 6);
    assert_eq!(read(&text.replace("000100", "111100")), Ok(vec![]));
}

#[test]
fn a_square_that_is_passed_is_no_damaged_grid_from_its_second_row_on() {
    let sparse = "0 0 0 0 0 0 0 0 0\n".repeat(7) + "1 2 3 4 5 6 0 0 0\n4 5 6 7 8 9 0 0 0\n";
    assert_eq!(read(&format!("Notes\n\n{sparse}")), Ok(vec![]));
}

#[test]
fn a_long_text_names_a_poor_square_only_under_a_telling_title() {
    let (prose, square) = ("Some words.\n".repeat(200), "1 1 1 2 2 2 3 3 3\n".repeat(9));
    assert!(passed(&format!("Some words.\n{square}")).nearest.is_some());
    assert_eq!(passed(&format!("{prose}{square}")).nearest, None);
    assert!(passed(&format!("{prose}Sudoku\n{square}")).nearest.is_some());
}
