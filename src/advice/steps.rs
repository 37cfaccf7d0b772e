//! Deductions, with the places in a text that show them.

use std::ops::Range;

use super::difficulty;
use crate::budget::Budget;
use crate::digits::Digit;
use crate::edit::Located;
use crate::error::{Error, Result};
use crate::explain::{self, Solver, Step, rate};
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::symbols::Symbols;
use crate::text::plural;
use crate::text::write::{Style, write};

pub struct ShownStep {
    pub name: &'static str,
    pub rating: u8,
    pub text: String,
    pub pattern: Vec<Range<usize>>,
    pub place: Vec<Range<usize>>,
    pub eliminate: Vec<Range<usize>>,
}

/// The eliminations that lead to the next digit, and then the step that places it.
pub struct Hint {
    pub steps: Vec<ShownStep>,
    pub placement: (Cell, Digit),
}

pub struct Walkthrough {
    pub summary: String,
    /// Each step, and the board of pencil marks before it, which its spans point into.
    pub steps: Vec<(String, ShownStep)>,
}

pub fn hint(located: &Located, budget: &mut Budget) -> Result<Hint> {
    let (Located { found, puzzle }, is_proper) = (located, located.is_proper(budget)?);
    let lessons = explain::hint(&puzzle.rules, &puzzle.grid, is_proper, budget)?;
    let place = |(cell, _): (Cell, Digit)| found.places[cell].clone();
    let steps = lessons.iter().map(|it| show(&it.step, puzzle, &found.places, place)).collect();
    match lessons.last().and_then(|last| last.step.place.first()) {
        Some(&placement) => Ok(Hint { steps, placement }),
        None if puzzle.grid.is_full() => {
            Err(Error::Impossible("The grid is complete and correct".into()))
        }
        None => Err(Error::Impossible(format!(
            "No digit can be deduced: {}; sudoku-solve-cell reveals one",
            why_stuck(is_proper)
        ))),
    }
}

pub fn walk_through(located: &Located, budget: &mut Budget) -> Result<Walkthrough> {
    let (puzzle @ Puzzle { grid, rules, .. }, is_proper) =
        (&located.puzzle, located.is_proper(budget)?);
    if grid.is_full() {
        return Err(Error::Impossible("The grid is complete and correct".into()));
    }
    let (mut solver, mut position, mut steps) =
        (Solver::new(rules, grid, is_proper), grid.clone(), Vec::new());
    // Pencil marks run together, so each must be one character.
    if position.symbols == Symbols::Numbers {
        position.symbols = Symbols::FromOne;
    }
    let puzzle = &Puzzle { grid: position.clone(), ..puzzle.clone() };
    loop {
        grid.cells().for_each(|cell| position.mark(cell, solver.candidates()[cell]));
        let Some(step) = solver.next_step(budget)? else { break };
        let board = write(&position, rules, Style::Pencil);
        let mark = |(cell, digit): (Cell, Digit)| {
            let place = board.places[cell].clone();
            let found = board.text[place.clone()].find(&position.symbols.write(digit));
            found.map_or(place.clone(), |at| place.start + at..place.start + at + 1)
        };
        let shown = show(&step, puzzle, &board.places, mark);
        steps.push((board.text, shown));
        step.place.iter().for_each(|&(cell, digit)| position.set(cell, digit));
    }
    let outcome = if solver.is_solved() {
        difficulty(rate(rules, grid, is_proper, None, budget)?)
    } else {
        format!("then {}", why_stuck(is_proper))
    };
    Ok(Walkthrough { summary: format!("{}; {outcome}", plural(steps.len(), "step")), steps })
}

fn why_stuck(is_proper: bool) -> &'static str {
    if is_proper {
        "the known techniques run out"
    } else {
        "a guess is needed, as there are several solutions"
    }
}

fn show(
    step: &Step,
    puzzle: &Puzzle,
    places: &[Range<usize>],
    mark: impl Fn((Cell, Digit)) -> Range<usize>,
) -> ShownStep {
    ShownStep {
        name: step.technique.name(),
        rating: step.rating,
        text: step.text(&puzzle.rules, puzzle.grid.symbols),
        pattern: step.cells.iter().map(|&cell| places[cell].clone()).collect(),
        place: step.place.iter().copied().map(&mark).collect(),
        eliminate: step.eliminate.iter().copied().map(&mark).collect(),
    }
}
