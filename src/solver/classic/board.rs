//! One node of the search, outside the lanes.

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Digit, Digits, Grid};
use crate::rules::Rules;
use crate::solver::chutes::{ALL_DIGITS, CELLS};
use crate::solver::general;

/// Each cell's candidates, as in [`Digits`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassicBoard(pub [u16; CELLS]);

impl ClassicBoard {
    /// From a line in which anything but `1` to `9` is a blank.
    #[inline(always)]
    pub fn from_line(line: &[u8; CELLS]) -> Self {
        let mut board = Self([0; CELLS]);
        for (candidates, &symbol) in board.0.iter_mut().zip(line) {
            let index = u16::from(symbol.wrapping_sub(b'1'));
            *candidates = if index < 9 { 1 << index } else { ALL_DIGITS };
        }
        board
    }

    /// The digits of a solved board.
    #[inline(always)]
    pub fn digits(&self) -> [Digit; CELLS] {
        // Each bit of `digit - 1` is a test of the one candidate, which vectorises.
        self.0.map(|bit| {
            let has = |candidates: u16| Digit::from(bit & candidates != 0);
            1 + has(0b0_1010_1010)
                + 2 * has(0b0_1100_1100)
                + 4 * has(0b0_1111_0000)
                + 8 * has(0x100)
        })
    }

    /// Asks the general engine, which sees through the contradictions that can stall the sweep.
    pub fn has_solution(&self, budget: &mut Budget) -> Result<bool> {
        let (mut grid, mut is_found) = (Grid::empty(9), false);
        (0..CELLS).for_each(|cell| grid.mark(cell, Digits(self.0[cell].into())));
        general::search(&*Rules::new(9, &[])?, &grid, budget, &mut |_| {
            is_found = true;
            ControlFlow::Break(())
        })?;
        Ok(is_found)
    }
}

impl From<&Grid> for ClassicBoard {
    fn from(grid: &Grid) -> Self {
        Self(std::array::from_fn(|cell| grid.allowed(cell).0 as u16))
    }
}

/// A stack of boards that are filled in place, as copying one costs as much as a sweep.
#[derive(Default)]
pub struct BoardStack {
    boards: Vec<ClassicBoard>,
    height: usize,
}

impl BoardStack {
    /// Room for one more board, with anything in it.
    #[inline]
    pub fn push(&mut self) -> &mut ClassicBoard {
        if self.height == self.boards.len() {
            self.boards.push(ClassicBoard([0; CELLS]));
        }
        self.height += 1;
        &mut self.boards[self.height - 1]
    }

    #[inline]
    pub fn pop(&mut self) -> Option<&ClassicBoard> {
        self.height = self.height.checked_sub(1)?;
        self.boards.get(self.height)
    }

    pub fn clear(&mut self) {
        self.height = 0;
    }
}
