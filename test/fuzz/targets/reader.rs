//! Any text: nothing panics, and solving keeps every line that is not a grid's.

#![no_main]

use sudoku_core::budget::Budget;
use sudoku_core::edit::{self, Host, Placement, Scope, Spot};
use sudoku_core::error::Result;
use sudoku_core::formats::read::{Expect, ExtentKind, Finding, Scanner};
use sudoku_core::formats::write::Style;

struct PlainText;

impl Host for PlainText {
    fn is_code(&mut self, _: std::ops::Range<usize>) -> Result<bool> {
        Ok(false)
    }

    fn below(&mut self, at: usize) -> Result<Spot> {
        Ok(Spot { at, ..Spot::default() })
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
    // Chance would seldom compress JSON into a link.
    if text.starts_with("{\"") {
        check(&format!("fpuzzles{}", lz_str::compress_to_base64(text)));
    }
});

fn check(text: &str) {
    let (budget, mut replaceable) = (&mut Budget::unlimited(), Vec::new());
    for expect in [Expect::AnyText, Expect::Grid, Expect::Collection, Expect::Puzzle] {
        let mut scanner = Scanner::new(text, expect);
        while let Some(finding) = scanner.next(budget).unwrap() {
            match finding {
                Finding::Fault { fault, .. } => drop(fault.into_error(text)),
                Finding::Grid(found) => {
                    assert_eq!(found.places.len(), found.grid.indices().len());
                    assert!(found.places.iter().all(|place| text.get(place.clone()).is_some()));
                    if matches!(expect, Expect::AnyText | Expect::Grid)
                        && found.extent.kind != ExtentKind::Shared
                    {
                        replaceable.push(found.extent.lines);
                    }
                }
            }
        }
        drop(scanner.passed.nearest.map(|fault| fault.into_error(text)));
    }
    let placement = Placement { style: Style::Boxes, keeps_puzzle: text.len().is_multiple_of(3) };
    let solved = budget.within(300, |budget| {
        edit::solve_text(text, Scope::Lines(0..text.len()), placement, &mut PlainText, budget)
    });
    if let Ok(Some(solved)) = solved {
        assert!(solved.edits.is_sorted_by(|a, b| a.span.end <= b.span.start));
        for edit::Edit { span, .. } in solved.edits.iter().filter(|edit| !edit.span.is_empty()) {
            assert!(
                replaceable.iter().any(|lines| lines.start <= span.start && span.end <= lines.end)
            );
        }
        edit::apply(text, &solved.edits);
    }
    let middle = (text.len() / 2..).find(|&at| text.is_char_boundary(at)).unwrap();
    let _ = budget.within(300, |budget| edit::reveal(text.into(), middle, budget));
}
