//! No text makes the reader panic, lose its place or do more than linear work.

use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::formats::read::{Expect, ExtentKind, Finding, Scanner};
use sudoku_core::formats::write::fill_table;

use super::catalogue::FORMS;
use super::{PROSE, case, findings, fixture, puzzle_with_empty_lines, seeds};
use crate::support::puzzles::PUZZLE;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n\n", "\r\n", " ", "  ", "\t", ",", ";", "|", "||", "+", "-", "---", ".", "0", "1",
    "5", "9", "12", "A", "x", "*", "#", ">", "/", "\\n", "\"", "'", "[", "]", "(", ")", "{", "}",
    "{12}", "&", ":", "None", "->", "é", "５", "│", "─", "□", "\u{feff}", "\u{3000}", "😀", "9 9\n",
    "4x4\n", "#+ATTR_SUDOKU:\n", "#+ATTR_SUDOKU: :symbols 0-F\n", "1 2 3 4 5 6 7 8 9\n", PUZZLE,
    "<table>", "<tr>", "<td>", "</table>", "{|", "|-", "|}", "3x3:", "9j:", "3x3::k:", ":0000:x:", "[Puzzle]",
    "[State]", "N4Ig", "fpuz", "f-puzzles.com/", "?load=", "123456789", "u1", "=",
    "\n#+ATTR_SUDOKU: :rules (samurai)\n", "\n#+ATTR_SUDOKU: :rules ((size 2 3))\n", "\n#+ATTR_SUDOKU: :rules ((size 1 1))\n",
    "\n#+ATTR_SUDOKU: :rules ((grids 2 r2c2 r5c1))\n", "\n#+ATTR_SUDOKU: :rules ((values 0 8))\n",
];

/// What the commands rely on: findings in order, on whole lines, with their cells inside them.
fn check(text: &str) {
    for expect in [Expect::AnyText, Expect::Collection, Expect::Puzzle] {
        let mut last = 0..0;
        for finding in findings(text, expect) {
            let lines = finding.lines().clone();
            assert!(text[..lines.start].chars().next_back().is_none_or(|c| c == '\n'));
            assert!(text[lines.end..].chars().next().is_none_or(|c| c == '\n'));
            let is_shared = match finding {
                Finding::Fault { fault, .. } => text.is_char_boundary(fault.at),
                Finding::Grid(found) => {
                    assert_eq!(found.places.len(), found.grid.indices().len());
                    assert!(!text[found.extent.margin].contains(char::is_alphanumeric));
                    for place in &found.places {
                        assert!(text.get(place.clone()).is_some());
                        assert!(lines.start <= place.start && place.end <= lines.end);
                    }
                    if found.extent.kind == ExtentKind::Table {
                        let symbols = vec![Some("1".into()); found.places.len()];
                        let filled = fill_table(text, lines.clone(), &found.places, &symbols);
                        assert_eq!(filled.places.len(), symbols.len());
                    }
                    found.extent.kind == ExtentKind::Shared
                }
            };
            assert!(is_shared || last.end <= lines.start, "{lines:?} overlaps {last:?}");
            last = lines;
        }
    }
}

fn check_all(count: u64, text: impl Fn(&mut Rng) -> String) {
    for text in seeds(count).map(|seed| text(&mut Rng::with_seed(seed))) {
        assert!(std::panic::catch_unwind(|| check(&text)).is_ok(), "{text}\n{text:?}");
    }
}

fn piece(rng: &mut Rng) -> &'static str {
    PIECES[rng.usize(..PIECES.len())]
}

#[test]
fn random_text_is_read_safely() {
    check_all(1500, |rng| {
        // A few pieces, repeated, come nearer to a grid than all of them mixed.
        let few: Vec<_> = (0..rng.usize(1..6)).map(|_| piece(rng)).collect();
        let line = |rng: &mut Rng| -> String {
            (0..rng.usize(..20)).map(|_| few[rng.usize(..few.len())]).chain(["\n"]).collect()
        };
        (0..rng.usize(1..6)).map(|_| line(rng).repeat(rng.usize(1..10))).collect()
    });
}

#[test]
fn damaged_grids_are_read_safely() {
    let load = |sample: fn(&str) -> String| {
        let names = sample("expected.tsv");
        Vec::from_iter(names.lines().skip(1).map(|row| sample(row.split('\t').next().unwrap())))
    };
    let samurai =
        ["blocks", "fillers", "packed", "spaces"].map(|it| case(&format!("samurai-{it}.txt")));
    let samples = [load(fixture), load(case), samurai.into(), vec![case("clash.org")]].concat();
    let sample = |rng: &mut Rng| {
        let form = &FORMS[rng.usize(..FORMS.len())];
        match rng.bool() {
            true => form.join(&form.rows(&puzzle_with_empty_lines(rng.u64(..)))),
            false => samples[rng.usize(..samples.len())].clone(),
        }
    };
    check_all(2500, |rng| {
        let mut text: Vec<_> =
            (0..rng.usize(1..3)).map(|_| sample(rng)).collect::<String>().chars().collect();
        for _ in 0..rng.usize(..4) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + [0, 0, 1, 1, 3, 30, 999][rng.usize(..7)]);
            let new = if rng.bool() { piece(rng) } else { "" };
            text.splice(start..end, new.chars());
        }
        text.into_iter().collect()
    });
}

#[test]
fn work_is_in_proportion_to_the_text_and_is_counted_throughout() {
    let (prose, line, bars) = (PROSE.join("\n"), format!("{PUZZLE} "), fixture("bars.txt"));
    #[rustfmt::skip]
    let units = [
        &prose, &line, &bars, "1", "1 ", "1,", "1\n", "|", "|\n", "[", "[1,2,3],", "[1,2,3],\n", " ",
        "\n", "123456789\n", "123456789\n\n", "| 1 |   |\n", "word ", "#+ATTR_SUDOKU:\n",
        "<table>", "<table></table>", "{|\n", "2x2:p ", "N4Ig+", "sudokupad.app/x ", "[Puzzle]", "123456789 ",
        "123456789123456789\n", "#+ATTR_SUDOKU: :rules ((size 2 3))\n",
    ];
    for unit in units {
        let work = |bytes: usize| {
            let (text, mut budget) = (unit.repeat(bytes / unit.len()), Budget::unlimited());
            let mut scanner = Scanner::new(&text, Expect::AnyText);
            while scanner.next(&mut budget).unwrap().is_some() {}
            budget.spent()
        };
        let (small, large) = (work(50_000), work(200_000));
        assert!(large >= 200_000 / 4096 && large <= 5 * small, "{unit:?}: {small}, {large}");
    }
}
