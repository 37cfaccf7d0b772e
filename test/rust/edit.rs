//! Solving in a text, and batches.

use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::edit::{Host, Placement, Scope, Spot, apply, solve_text};
use sudoku_core::error::Result;
use sudoku_core::formats::write::{Style, write};
use sudoku_core::model::Grid;
use sudoku_core::rules::{Rule, Rules};
use sudoku_core::solver::batch::Batch;
use sudoku_core::solver::{solutions, status};

use crate::support::isomorph::isomorph;
use crate::support::puzzles::{PUZZLE, SOLUTION, full_grid, grid, thinned};

fn prose(rng: &mut Rng) -> String {
    const WORDS: [&str; 10] =
        ["the", "café", "2024-01-05", "Grid", "no.", "7,", "555-0100", "(see", "→", "it)"];
    let line = |_| {
        let words: Vec<_> = (0..rng.usize(1..8)).map(|_| WORDS[rng.usize(..WORDS.len())]).collect();
        format!("Notes {} here.\n", words.join(" "))
    };
    (0..2).map(line).collect()
}

#[test]
fn solving_alters_nothing_but_the_grids() {
    use Style::*;
    let rules = Rules::new(9, &[]).unwrap();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (mut before, mut after, keeps_puzzle) = (String::new(), String::new(), rng.bool());
        for _ in 0..3 {
            let twin = &mut rng.clone();
            let (puzzle, solution) =
                (isomorph(&grid(PUZZLE), rng), isomorph(&grid(SOLUTION), twin));
            let style = [Boxes, Cells, Line, Grid, Unicode, Csv, Sdk, Pencil][rng.usize(..8)];
            let (written, words) = (write(&puzzle, &rules, style).text, prose(rng));
            let table = |style| write(&solution, &rules, style).text;
            let answer = match (keeps_puzzle, style) {
                (true, Line) => format!("{written}\n{}", table(Boxes)),
                (true, _) => format!("{written}\n\n{}", table(Boxes)),
                (false, Cells) => table(Cells),
                (false, _) => table(Boxes),
            };
            before += &format!("{words}{written}\n");
            after += &format!("{words}{answer}\n");
        }
        assert_eq!(solved_with(&before, keeps_puzzle), after, "seed {seed}");
    }
}

/// A buffer in no mode at all.
struct PlainText;

impl Host for PlainText {
    fn is_code(&mut self, _: std::ops::Range<usize>) -> Result<bool> {
        Ok(false)
    }

    fn below(&mut self, at: usize) -> Result<Spot> {
        Ok(Spot { at, ..Spot::default() })
    }
}

fn solved_with(text: &str, keeps_puzzle: bool) -> String {
    let (scope, layout) =
        (Scope::Lines(0..text.len()), Placement { style: Style::Boxes, keeps_puzzle });
    let solved = solve_text(text, scope, layout, &mut PlainText, &mut Budget::unlimited());
    apply(text, &solved.unwrap().edits)
}

fn solved(text: &str) -> String {
    solved_with(text, false)
}

fn answer() -> String {
    write(&grid(SOLUTION), &Rules::new(9, &[]).unwrap(), Style::Boxes).text
}

#[test]
fn numbers_and_rules_that_are_not_the_grids_stay() {
    let rows = |label: &dyn Fn(usize) -> String| -> String {
        (0..9).map(|row| format!("{}{}\n", label(row), &PUZZLE[9 * row..][..9])).collect()
    };
    let by_year = rows(&|row| format!("{} ", 2011 + row));
    assert_eq!(solved(&by_year), format!("{by_year}\n{}\n", answer()));
    let ruled = |inside: String| format!("Above\n-----\n{inside}-----\nBelow\n");
    assert_eq!(solved(&ruled(rows(&|_| String::new()))), ruled(answer() + "\n"));
}

#[test]
fn the_boxes_that_a_grid_draws_are_its_rules() {
    let tall = Rule::read_all("(box 3 2)").unwrap();
    let (puzzle, rules) =
        (grid("3........2.....54.5.....43...1.....3"), Rules::new(6, &tall).unwrap());
    let solution = &solutions(&rules, &puzzle, 1, &mut Budget::unlimited()).unwrap()[0];
    for style in [Style::Grid, Style::Boxes, Style::Unicode, Style::Pencil, Style::Cells] {
        let table = if style == Style::Cells { style } else { Style::Boxes };
        let text = write(&puzzle, &rules, style).text;
        assert_eq!(solved(&text), write(solution, &rules, table).text);
        let batch =
            Batch { text: (&text).into(), rules: &[], threads: 1 }.solve(&mut Budget::unlimited());
        assert_eq!(batch.unwrap().0, format!("unique {solution}\n").into_bytes());
    }
}

#[test]
fn a_batch_on_any_threads_gives_what_single_calls_give() {
    let (rng, budget) = (&mut Rng::with_seed(1), &mut Budget::unlimited());
    let (mut text, mut expected) = (String::new(), String::new());
    for index in 0..3000 {
        let side = if index % 500 == 7 { 16 } else { 9 };
        let mut puzzle: Grid = thinned(&full_grid(side, rng), rng.u32(35..70), rng);
        if index % 10 == 0 {
            puzzle.set(rng.usize(..81), 1);
        }
        let found = solutions(&Rules::new(side, &[]).unwrap(), &puzzle, 2, budget).unwrap();
        text += &format!("{puzzle}{}\n", ["", "\r", " # a remark"][index % 3]);
        expected += &format!("{} {}\n", status(found.len()), found.first().unwrap_or(&puzzle));
    }
    for threads in [1, 2, 7] {
        let results = Batch { text: (&text).into(), rules: &[], threads }.solve(budget).unwrap().0;
        assert_eq!(String::from_utf8(results).unwrap(), expected);
    }
}
