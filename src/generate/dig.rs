//! Taking clues out of a puzzle while it keeps its one solution.

use super::probe::{self, Finding};
use super::symmetry::Orbit;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{BLANK, Cell, Digits, Grid};
use crate::rules::Rules;
use crate::solver::classic::Bitboard;

/// Digs puzzles out of one full grid.
pub struct Digger<'a> {
    pub rules: &'a Rules,
    pub solution: Grid,
}

impl Digger<'_> {
    /// Takes out each of `orbits` in turn that can go. One pass is enough: a clue that is needed
    /// is needed all the more among fewer.
    pub fn dig(&self, orbits: &[Orbit], budget: &mut Budget) -> Result<Grid> {
        if self.rules.is_classic() {
            budget.spend(81)?;
            let solution = self.solution.digits();
            let dug = orbits.iter().fold(Bitboard::new(solution), |board, orbit| {
                board.without(orbit, solution).unwrap_or(board)
            });
            return Ok(self.solution.with_digits(&dug.digits()));
        }
        let mut puzzle = self.solution.clone();
        for orbit in orbits {
            self.take_out(&mut puzzle, orbit, budget)?;
        }
        Ok(puzzle)
    }

    /// Takes all these clues out of a proper puzzle if it is proved to stay proper, or else none.
    pub fn take_out(&self, puzzle: &mut Grid, cells: &[Cell], budget: &mut Budget) -> Result<bool> {
        for &cell in cells {
            puzzle.set(cell, BLANK);
            if !self.is_forced(puzzle, cell, budget)? {
                self.give_back(puzzle, cells);
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn give_back(&self, puzzle: &mut Grid, cells: &[Cell]) {
        cells.iter().for_each(|&cell| puzzle.set(cell, self.solution.digits()[cell]));
    }

    /// Whether the blank `cell` is proved to take no digit but the solution's.
    fn is_forced(&self, puzzle: &Grid, cell: Cell, budget: &mut Budget) -> Result<bool> {
        let (side, digit) = (puzzle.side(), self.solution.digits()[cell]);
        budget.spend(1)?;
        // Digit `d` is bit `d` here. Blanks fall on bit 0, which is always set.
        let seen = self
            .rules
            .peers(cell)
            .iter()
            .fold(1u64, |seen, &peer| seen | 1 << puzzle.digits()[peer]);
        if seen.count_ones() as usize == side {
            return Ok(true);
        }
        if self.rules.is_classic() {
            return Ok(!Bitboard::new(puzzle.digits()).has_rival(self.solution.digits(), cell));
        }
        let mut rival = puzzle.clone();
        rival.mark(cell, Digits::all(side) - Digits::only(digit));
        let finding = probe::solve(self.rules, &rival, work_per_clue(side), budget)?;
        Ok(matches!(finding, Finding::NoSolution))
    }
}

/// Enough to settle every clue of a small board. A larger one has too many clues to wait for each.
fn work_per_clue(side: usize) -> u64 {
    match side {
        ..=9 => 2_000_000,
        10..=12 => 200_000,
        13..=16 => 20_000,
        _ => 2_000,
    }
}
