//! Oblong, holed and zero-based boards, and the samurai that needs no declaration.

use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::formats::read::{Expect, ExtentKind, Finding, Scanner};
use sudoku_core::formats::read_puzzle;
use sudoku_core::formats::write::{Style, Written, write};
use sudoku_core::model::Grid;
use sudoku_core::rules::{Declared, Rule, Rules};

use super::{assert_none, case, findings, found, in_prose, read, seeds, solve};
use crate::support::puzzles::{PUZZLE, full_grid, thinned};

/// Rules that declare a board, and its side if they leave that to the text.
const BOARDS: [(&str, usize); 21] = [
    ("(size 1 1)", 0),
    ("(size 1 7)", 0),
    ("(size 7 1)", 0),
    ("(size 2 2)", 0),
    ("(size 4 2)", 0),
    ("(size 3 3)", 0),
    ("(size 4 7)", 0),
    ("(size 9 4) (values 0 8)", 0),
    ("(size 4 6) (box 2 3)", 0),
    ("(size 2 32)", 0),
    ("(size 32 31)", 0),
    ("(values 0 8)", 9),
    ("(values 1 9)", 6),
    ("(values 5 8)", 4),
    ("(values 0 15)", 16),
    ("samurai", 0),
    ("samurai (values 0 8)", 0),
    ("(grids 4 r1c3 r3c1)", 0),
    ("(grids 6 r1c1 r5c4)", 0),
    ("(grids 4 r2c2)", 0),
    ("(grids 4 r1c1 r7c1)", 0),
];

fn declaring(rules: &str) -> String {
    format!("#+ATTR_SUDOKU: :rules ({rules})\n")
}

/// Runs `check` on random digits on each of the boards, in every style.
fn on_every_board(check: impl Fn(&str, &Grid, Written, &mut Rng) -> Option<String>) {
    let mut failures = Vec::new();
    for (source, side) in BOARDS {
        let stated = Rule::read_all(source).unwrap();
        let layout = Declared::of(&stated).unwrap().layout(side);
        let rules = Rules::new(layout, &stated).unwrap();
        for (name, style) in Style::NAMED {
            failures.extend(seeds(4).find_map(|seed| {
                let (rng, mut grid) = (&mut Rng::with_seed(seed), Grid::empty(layout));
                layout.cells().for_each(|it| grid.set(it, rng.u8(1..=layout.digit_count() as u8)));
                let grid = thinned(&grid, [0, 20, 60, 100][seed as usize % 4], rng);
                let fault = check(source, &grid, write(&grid, &rules, style), rng)?;
                Some(format!("{source} {name}\n{fault}\n"))
            }));
        }
    }
    assert_none(&failures);
}

#[test]
fn a_declared_board_reads_back_in_every_style() {
    on_every_board(|rules, grid, Written { text, places }, rng| {
        let whole = in_prose(&(declaring(rules) + &text), rng);
        let start = whole.find(&declaring(rules))? + declaring(rules).len();
        let [Finding::Grid(found)] = &findings(&whole, Expect::AnyText)[..] else {
            return Some(format!("{whole}{:?}", read(&whole)));
        };
        let is_placed = |cell: usize| match grid.given(cell) {
            Some(_) => found.places[cell] == (start + places[cell].start..start + places[cell].end),
            None => !grid.layout().is_hole(cell) || found.places[cell].is_empty(),
        };
        let owns_lines = found.extent.kind != ExtentKind::Shared
            && whole[found.extent.lines.clone()].trim() == text.trim();
        let is_right = (found.grid.layout(), found.grid.digits()) == (grid.layout(), grid.digits())
            && grid.indices().all(is_placed)
            && found.places.is_sorted_by_key(|place| place.start)
            && (owns_lines || text.starts_with("\\begin"));
        (!is_right).then(|| format!("{whole}{} {:?}", found.grid, found.extent))
    });
}

#[test]
fn the_callers_rules_declare_a_board_too() {
    on_every_board(|rules, grid, Written { text, .. }, _| {
        let read = read_puzzle(&text, &Rule::read_all(rules).unwrap(), &mut Budget::unlimited());
        let line = read.map(|puzzle| puzzle.grid.to_string());
        (line != Ok(grid.to_string())).then(|| format!("{text}\n{line:?}"))
    });
    let zeros = PUZZLE.replace(['9', '.'], "0");
    let rules = Rule::read_all("(values 0 8)").unwrap();
    let mut scanner = Scanner::new(&zeros, Expect::Collection).under(&rules).unwrap();
    assert_eq!(scanner.next_plain_line(), None);
    let finding = scanner.next(&mut Budget::unlimited()).unwrap();
    assert!(matches!(finding, Some(Finding::Grid(found)) if found.grid.to_string() == zeros));
}

#[test]
fn a_declared_board_that_lost_or_gained_a_row_is_an_error() {
    on_every_board(|rules, grid, Written { text, places }, rng| {
        let at = places[rng.choice(Vec::from_iter(grid.layout().cells()))?].start;
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = at + text[at..].find('\n').unwrap_or(text.len() - at);
        let (before, row, after) = (&text[..start], &text[start..end], &text[end..]);
        let damaged = [
            format!("{before}{}", after.trim_start_matches('\n')),
            format!("{before}{row}\n{row}{after}"),
        ];
        let is_read = |text: &String| read(&(declaring(rules) + text)).is_ok();
        // Two one-line puzzles are two puzzles.
        damaged.into_iter().filter(|_| grid.layout().rows() > 1 && row != text).find(is_read)
    });
}

#[test]
fn holes_may_be_written_in_any_way_or_left_out() {
    let line = "1...##.2..##..3......4..##..1.##...2";
    for (hole, between) in
        [("#", ""), ("#", " "), (" ", ""), ("", ""), (".", " "), ("0", ""), ("", ",")]
    {
        let sign = |c: char| if c == '#' { hole.into() } else { c.to_string() };
        let rows = line
            .as_bytes()
            .chunks(6)
            .map(|row| Vec::from_iter(row.iter().map(|&it| sign(it.into()))).join(between));
        for margin in ["", ";; ", "# "] {
            let text: String = rows.clone().map(|row| format!("{margin}{row}\r\n")).collect();
            let text = format!("{margin}{}{text}", declaring("(grids 4 r1c1 r3c3)"));
            assert_eq!(read(&text), Ok(vec![line.into()]), "{text}");
        }
    }
}

#[test]
fn a_text_that_does_not_fit_its_declaration_names_the_cause() {
    let square =
        Vec::from_iter(PUZZLE.as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap()));
    for (rules, text, cause) in [
        ("(size 2 5)", "1....\n.2...\n..3..", "The grid has 3 rows, not 2 (line 2, column 1)"),
        ("(size 2 5)", "1....\n.2..", "Row 2 has 4 cells, not 5 (line 3, column 1)"),
        (
            "(size 3 5)",
            "about 1,,,,\n,2,,,\n,,3,,",
            "The grid has 2 rows, not 3 (line 3, column 1)",
        ),
        ("(size 2 5)", "1.....2..", "The grid has 9 cells, not 10 (line 2, column 1)"),
        (
            "(size 2 5)",
            "1....\n.6...",
            "\"6\" is not a blank or a digit from 1 to 5 (line 3, column 2)",
        ),
        (
            "(size 2 5)",
            "1....\n.2-..",
            "Both \".\" and \"-\" stand for a blank here (line 3, column 3)",
        ),
        (
            "(values 0 3)",
            "0...\n....\n..4.\n....",
            "\"4\" is not a blank or a digit from 0 to 3 (line 4, column 3)",
        ),
        (
            "(grids 4 r1c1 r2c2)",
            "....1\n.....\n.....\n.....\n#....",
            "r1c5 is a hole, and cannot hold \"1\" (line 2, column 5)",
        ),
        (
            "(grids 4 r1c1 r2c2)",
            "....#\n.....\n.....\n.....\n...",
            "Row 5 has 3 cells, not 4, or 5 with its holes (line 6, column 1)",
        ),
        (
            "samurai",
            &square.join("\n"),
            "The grid is 9x9, but its rules declare a board of 21x21 (line 2, column 1)",
        ),
    ] {
        assert_eq!(read(&(declaring(rules) + text)), Err(cause.into()));
    }
    let too_large = read(&(declaring("(size 40 2)") + PUZZLE)).unwrap_err();
    assert!(too_large.contains("needs over 32 rows or columns"), "{too_large}");
}

#[test]
fn a_title_may_stand_above_a_declared_board() {
    let text = declaring("(size 3 5)") + "Monday,,,,\n1,,,,\n,2,,,\n,,3,,";
    assert_eq!(read(&text), Ok(vec!["1.....2.....3..".into()]));
}

#[test]
fn lines_of_a_declared_board_share_their_attribute_line() {
    let text = declaring("(size 2 3)") + "1....2\n.3.1..\n";
    assert_eq!(read(&text), Ok(vec!["1....2".into(), ".3.1..".into()]));
}

#[test]
fn a_samurai_needs_no_declaration() {
    let forms =
        ["spaces", "fillers", "packed", "blocks"].map(|it| case(&format!("samurai-{it}.txt")));
    let samurai = found(&forms[0]);
    let solutions = solve(&samurai);
    assert_eq!(solutions.concat().replace('#', ""), case("samurai.solution").trim_end());
    let rules = Rules::new(samurai.grid.layout(), &samurai.own_rules).unwrap();
    let styles =
        Style::NAMED.into_iter().filter(|it| !matches!(it.1, Style::Pencil | Style::Latex));
    let written = styles.map(|(_, style)| write(&samurai.grid, &rules, style).text);
    for form in forms.into_iter().chain(written) {
        let saved = form.replace('\n', "\r\n");
        for text in [
            format!("Monday\n\n{form}\n\nThe end\n"),
            format!("\u{feff}{saved}"),
            declaring("samurai") + &form,
        ] {
            let found = found(&text);
            assert_eq!(
                (&found.grid, found.rules(&[])),
                (&samurai.grid, Rule::read_all("samurai").unwrap()),
                "{text}"
            );
            assert_ne!(found.extent.kind, ExtentKind::Shared, "{text}");
            assert_eq!(
                text[found.extent.lines].replace(['\r', '\u{feff}'], ""),
                form.trim_end_matches('\n')
            );
            for (cell, digit) in found.grid.givens() {
                assert_eq!(text[found.places[cell].clone()], digit.to_string());
            }
        }
    }
}

#[test]
fn five_blocks_may_have_titles_and_come_in_any_usual_order() {
    let (text, whole) = (case("samurai-blocks.txt"), found(&case("samurai-spaces.txt")).grid);
    let blocks = Vec::from_iter(text.trim_end().split("\n\n"));
    for order in [[0, 1, 2, 3, 4], [2, 0, 1, 3, 4], [0, 1, 3, 4, 2]] {
        let titled = order.map(|index| format!("Next part\n{}\n\n", blocks[index])).concat();
        let mut scanner = Scanner::new(&titled, Expect::AnyText);
        let finding = scanner.next(&mut Budget::unlimited()).unwrap();
        assert!(
            matches!(finding, Some(Finding::Grid(it)) if it.grid == whole && it.extent.kind == ExtentKind::Shared)
        );
        assert!(scanner.passed.squares.is_empty());
    }
    // The shared r7c9 is written in the first block, and again in the third.
    assert_eq!(found(&text).places[6 * 21 + 8], 68..69);
    let two = format!("{}\n\n{text}\n{text}", blocks[4]);
    assert_eq!(Vec::from_iter(read(&two).unwrap().iter().map(String::len)), [81, 441, 441]);
}

#[test]
fn a_damaged_samurai_is_an_error() {
    let typo = case("samurai-blocks.txt").replacen("002950004", "003950004", 1);
    assert!(read(&typo).unwrap_err().contains("disagree where they overlap (line 21, column 3)"));
    for form in ["spaces", "fillers", "packed"] {
        let text = case(&format!("samurai-{form}.txt"));
        for row in 0..21 {
            let mut rows = Vec::from_iter(text.lines());
            let whole = rows[row];
            rows[row] = &whole[..whole.len() - 1];
            assert!(read(&rows.join("\n")).is_err(), "{}", rows.join("\n"));
            rows.remove(row);
            assert!(!read(&rows.join("\n")).is_ok_and(|it| !it.is_empty()), "{}", rows.join("\n"));
        }
    }
}

#[test]
fn five_unrelated_puzzles_stay_five() {
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let puzzles =
            [0; 5].map(|_| thinned(&full_grid(9, rng), [30, 50, 100][seed as usize % 3], rng));
        let rules = Rules::new(9, &[]).unwrap();
        let text = puzzles.each_ref().map(|it| write(it, &rules, Style::Boxes).text).join("\n\n");
        assert_eq!(read(&text), Ok(puzzles.map(|it| it.to_string()).into()), "{text}");
    }
}
