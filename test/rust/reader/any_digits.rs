//! The digits in a grid never change which cells it has.

use fastrand::Rng;
use sudoku_core::formats::read::{Expect, Finding, needs_symbols};
use sudoku_core::formats::write::{Style, write};
use sudoku_core::model::{BLANK, Grid, SIDES, Symbols};
use sudoku_core::rules::{Rules, default_box};

use super::catalogue::rows;
use super::{assert_none, case, findings, in_prose, one, read, seeds};
use crate::support::puzzles::{PUZZLE, full_grid, grid, thinned};

/// Squares whose digits look like noise, labels, padding or spacers.
fn awkward_grids(side: usize, rng: &mut Rng) -> Vec<Grid> {
    let (same, small) = (rng.usize(1..=side), side.min(9) - 1);
    let mut square =
        |percent: u32, highest: usize, fixed: &dyn Fn(usize, usize) -> Option<usize>| {
            let digit = |cell: usize| {
                let random = if rng.u32(..100) < percent { rng.usize(1..=highest) } else { 0 };
                fixed(cell / side, cell % side).unwrap_or(random) as u8
            };
            Grid::new(side, (0..side * side).map(digit).collect())
        };
    vec![
        square(0, side, &|_, _| None),
        square(5, side, &|_, _| None),
        square(40, side, &|_, _| None),
        square(100, side, &|_, _| None),
        square(0, side, &|_, _| Some(same)),
        square(0, side, &|_, _| Some(1)),
        square(30, side, &|row, column| (column == 0).then_some(row + 1)),
        square(30, side, &|row, column| (row == 0).then_some(column + 1)),
        square(30, side, &|row, column| (column == side - 1).then_some(row + 1)),
        square(15, small, &|row, column| (row * column == 0).then_some(row + column)),
        square(30, small, &|row, column| (row * column == 0).then_some(0)),
        square(25, small, &|row, column| (row % 4 == 3 || column % 4 == 3).then_some(0)),
    ]
}

/// Runs `check` on awkward grids of every side. It returns what went wrong.
fn for_every_side(check: impl Fn(Grid, &mut Rng) -> Option<String>) {
    let fails = |side: usize| {
        seeds(if side > 13 { 1 } else { 4 }).find_map(|seed| {
            let rng = &mut Rng::with_seed(seed << 8 | side as u64);
            awkward_grids(side, rng).into_iter().find_map(|grid| check(grid, rng))
        })
    };
    assert_none(&Vec::from_iter(SIDES.filter_map(fails)));
}

fn written(grid: &Grid, style: Style) -> String {
    write(grid, &Rules::new(grid.layout(), &[]).unwrap(), style).text
}

#[test]
fn any_digits_read_back_under_an_attribute_line() {
    for_every_side(|mut grid, rng| {
        let side = grid.layout().rows();
        Style::NAMED.into_iter().find_map(|(_, style)| {
            let kinds = [Symbols::From(1), Symbols::From(0), Symbols::Numbers, Symbols::Letters];
            let runs_together = matches!(style, Style::Line | Style::Sdk | Style::Pencil);
            grid.symbols = match kinds[rng.usize(..7).saturating_sub(3)] {
                Symbols::Numbers if runs_together => Symbols::From(1),
                Symbols::Letters if side > 26 => Symbols::From(1),
                symbols => symbols,
            };
            let attribute = match needs_symbols(&grid) || rng.u8(..4) == 0 {
                true => format!(":symbols {}", grid.symbols.range(side)),
                false => ":rules (diagonal)".into(),
            };
            let text =
                in_prose(&format!("#+ATTR_SUDOKU: {attribute}\n{}", written(&grid, style)), rng);
            (read(&text) != Ok(vec![grid.to_string()]))
                .then(|| format!("{text}{:?}\n", read(&text)))
        })
    });
}

#[test]
fn a_written_org_table_is_never_another_grid() {
    for_every_side(|mut grid, rng| {
        grid.symbols = if rng.bool() { Symbols::Numbers } else { Symbols::From(1) };
        [Style::Boxes, Style::Cells].into_iter().find_map(|style| {
            let (text, line) = (written(&grid, style), grid.to_string());
            let alone = one(&text).map(|found| found.to_string());
            let among_words = read(&in_prose(&text, rng));
            // Only a table that shows no boxes may be in doubt.
            let is_wrong = alone
                .as_ref()
                .map_or(default_box(grid.layout().rows()).is_some(), |it| *it != line)
                || among_words.as_ref().is_ok_and(|lines| lines.iter().any(|it| *it != line));
            is_wrong.then(|| format!("{text}\n{alone:?}\n{among_words:?}\n"))
        })
    });
}

#[test]
fn a_typo_beside_a_column_that_counts_up_invents_no_column() {
    let first_row = read(&case("first-column.org")).unwrap().concat()[..9].to_owned();
    assert_eq!(first_row, "116..5...");
    let mut failures = Vec::new();
    for (side, seed) in (4..=9).flat_map(|side| seeds(2).map(move |seed| (side, seed))) {
        let rng = &mut Rng::with_seed(seed);
        let solution = full_grid(side, rng);
        let row_of = |digit| (0..side).position(|row| solution.digits()[row * side] == digit);
        let renamed =
            Vec::from_iter(solution.digits().iter().map(|&it| row_of(it).unwrap() as u8 + 1));
        let mut puzzle = thinned(&Grid::new(side, renamed), 30, rng);
        (0..side).for_each(|row| puzzle.set(row * side, row as u8 + 1));
        for (cell, digit) in puzzle.indices().flat_map(|cell| (1..=side).map(move |it| (cell, it)))
        {
            let mut typed = puzzle.clone();
            typed.set(cell, digit as u8);
            let table = written(&typed, Style::Cells);
            // A sheet may end its rows with a comma, and then the column could be labels.
            let sheet = written(&typed, Style::Csv).replace('\n', ",\n") + ",";
            let line = |text: &str| one(text).map(|found| found.to_string());
            // A table without boxes may look like a smaller one with labels, which is an error.
            let is_in_doubt =
                |error: String| default_box(side).is_none() && error.contains("could be");
            if !line(&table).map_or_else(is_in_doubt, |it| it == typed.to_string())
                || line(&sheet).is_ok_and(|it| it != typed.to_string())
            {
                failures.push(format!("{table}\n{:?}\n{:?}\n", line(&table), line(&sheet)));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn a_game_reads_back_whatever_is_typed_into_it() {
    let game = case("clash.org");
    let (attribute, table) = game.split_once('\n').unwrap();
    let start = one(&game).unwrap();
    let clues = grid(attribute.rsplit(' ').next().unwrap());
    assert_eq!(written(&start, Style::Cells), table.trim_end());
    let (rng, mut typed) = (&mut Rng::with_seed(1), start);
    for _ in seeds(500) {
        let cell =
            rng.choice(Vec::from_iter(clues.indices().filter(|&it| clues.given(it).is_none())));
        typed.set(cell.unwrap(), if rng.bool() { BLANK } else { rng.u8(1..=6) });
        let text = format!("Notes\n{attribute}\n{}\n", written(&typed, Style::Cells));
        let found = findings(&text, Expect::AnyText);
        assert!(matches!(&found[..], [Finding::Grid(found)] if found.grid == typed), "{text}");
    }
}

#[test]
fn an_empty_header_does_not_stand_in_for_a_lost_row() {
    for above in ["", "#+ATTR_SUDOKU: :symbols 1-9\n"] {
        let error = read(&format!("{above}{}", case("lost-row.md"))).unwrap_err();
        assert!(
            error.contains("an empty header over too few rows, or an empty first row"),
            "{error}"
        );
    }
}

#[test]
fn labels_and_spacers_are_still_left_out_under_an_attribute_line() {
    let cells = |row| rows(row, "").rows(&grid(PUZZLE));
    let labelled = format!(",1,2,3,4,5,6,7,8,9\n{}", cells("N,#,#,#,#,#,#,#,#,#\n").concat());
    let bands = Vec::from_iter(cells("#,#,#,,#,#,#,,#,#,#\n").chunks(3).map(<[_]>::concat));
    for sheet in [labelled, bands.join(",,,,,,,,,,\n")] {
        assert_eq!(
            read(&format!("#+ATTR_SUDOKU: :rules (latin)\n{sheet}")),
            Ok(vec![PUZZLE.into()])
        );
    }
}

#[test]
fn a_table_that_could_have_two_sizes_names_both() {
    let table = written(&grid(".123411...2..2.3.3..4...4"), Style::Cells);
    assert!(one(&table).unwrap_err().contains("it could be 4x4 or 5x5"), "{:?}", one(&table));
    assert_eq!(one(&format!("4x4\n{table}")), Ok(grid("1.....2..3.....4")));
    assert_eq!(one(&format!("5x5\n{table}")), Ok(grid(".123411...2..2.3.3..4...4")));
}
