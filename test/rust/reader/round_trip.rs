//! What the writers write, the reader reads.

use fastrand::Rng;
use sudoku_core::formats::read::{Expect, ExtentKind, Finding};
use sudoku_core::formats::write::{Style, Written, write};
use sudoku_core::model::{BLANK, Grid, SIDES, Symbols};
use sudoku_core::rules::Rules;

use super::{assert_none, findings, in_prose, one, read, seeds};
use crate::support::puzzles::{full_grid, thinned};

/// Runs `check` on puzzles of every side in every text style. It returns what went wrong.
fn in_every_style(
    percents: &[u32],
    check: impl Fn(&Grid, Style, Written, &mut Rng) -> Option<String>,
) {
    let mut failures = Vec::new();
    for (name, style) in Style::NAMED.into_iter() {
        let fails = |(side, seed): (usize, u64)| {
            let rng = &mut Rng::with_seed(seed << 8 | side as u64);
            let percent = percents[rng.usize(..percents.len())];
            let mut puzzle = thinned(&full_grid(side, rng), percent, rng);
            let kinds = [Symbols::From(1), Symbols::From(0), Symbols::Numbers, Symbols::Letters];
            puzzle.symbols = kinds[if (12..=26).contains(&side) { rng.usize(..4) } else { 0 }];
            let written = write(&puzzle, &Rules::new(side, &[]).unwrap(), style);
            check(&puzzle, style, written, rng).map(|fault| format!("{name} {side}\n{fault}\n"))
        };
        let tries = |side| seeds(if side > 9 { 2 } else { 30 }).map(move |seed| (side, seed));
        failures.extend(SIDES.flat_map(tries).find_map(fails));
    }
    assert_none(&failures);
}

fn differs(text: &str, puzzle: &Grid) -> Option<String> {
    let found = read(text);
    (found != Ok(vec![puzzle.to_string()])).then(|| format!("{text}\n{found:?}"))
}

#[test]
fn a_written_grid_reads_back_by_itself() {
    in_every_style(&[0, 20, 45, 60, 95, 100], |puzzle, _, Written { text, .. }, _| {
        let is_plain = puzzle.symbols == Symbols::From(1);
        let shows_symbols = is_plain || puzzle.givens().count() * 3 > puzzle.indices().len();
        let found = one(&text).map(|grid| grid.to_string());
        let shows_side = !found.as_ref().is_err_and(|error| error.contains("no digit above 9"));
        (shows_symbols && shows_side && found != Ok(puzzle.to_string()))
            .then(|| format!("{text}\n{found:?}"))
    });
}

#[test]
fn a_written_grid_of_a_usual_side_reads_back_from_prose() {
    in_every_style(&[35, 45, 60, 95, 100], |puzzle, _, Written { text, .. }, rng| {
        [9, 16, 25]
            .contains(&puzzle.layout().rows())
            .then(|| differs(&in_prose(&text, rng), puzzle))?
    });
}

#[test]
fn a_digit_that_looks_like_a_blank_does_not_make_its_row_a_title() {
    in_every_style(&[100], |solution, style, _, rng| {
        let side = solution.layout().rows();
        let edge = [0, side - 1][rng.usize(..2)];
        let keeping = |is_kept: &dyn Fn(usize) -> bool| {
            let mut puzzle = solution.clone();
            solution
                .indices()
                .filter(|&cell| !is_kept(cell))
                .for_each(|cell| puzzle.set(cell, BLANK));
            puzzle
        };
        let looks_blank = |cell: usize| [1, 24].contains(&solution.digits()[cell]);
        let only_at_edge = keeping(&|cell| cell / side == edge || !looks_blank(cell));
        let all_but_at_edge = keeping(&|cell| cell / side != edge || !looks_blank(cell));
        let rules = Rules::new(side, &[]).unwrap();
        [only_at_edge, all_but_at_edge]
            .iter()
            .filter(|_| [16, 25].contains(&side))
            .find_map(|puzzle| differs(&in_prose(&write(puzzle, &rules, style).text, rng), puzzle))
    });
}

#[test]
fn a_written_grid_owns_its_whole_frame() {
    in_every_style(&[50], |_, style, Written { text, .. }, _| {
        let [Finding::Grid(found)] = &findings(&text, Expect::Puzzle)[..] else {
            return Some(text);
        };
        // An environment is part of a document, and stays.
        let is_whole =
            found.extent.lines == (0..text.len()) && found.extent.kind != ExtentKind::Shared;
        (is_whole == (style == Style::Latex)).then_some(text)
    });
}

#[test]
fn the_reader_and_the_writer_agree_on_where_each_given_is() {
    in_every_style(&[50], |puzzle, _, Written { text, places }, _| {
        let [Finding::Grid(found)] = &findings(&text, Expect::Puzzle)[..] else {
            return Some(text);
        };
        puzzle.givens().any(|(cell, _)| found.places[cell] != places[cell]).then_some(text)
    });
}
