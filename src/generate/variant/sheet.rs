//! A full grid to draw rules on.

use fastrand::Rng;

use crate::model::{Cell, Grid};
use crate::random;
use crate::rules::{Datum, Rule};

pub struct Sheet<'a> {
    pub solution: &'a Grid,
    pub side: usize,
    pub rng: &'a mut Rng,
}

impl<'a> Sheet<'a> {
    pub fn new(solution: &'a Grid, rng: &'a mut Rng) -> Self {
        Self { solution, side: solution.side(), rng }
    }

    pub fn digit(&self, cell: Cell) -> usize {
        self.solution.digits()[cell].into()
    }

    pub fn sum(&self, cells: &[Cell]) -> usize {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    pub fn shuffled_cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.solution.cells().collect();
        random::shuffle(self.rng, &mut cells);
        cells
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[random::index(self.rng, items.len())])
    }

    /// The cells that share an edge with `cell`.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.moved(cell, &[(-1, 0), (0, -1), (0, 1), (1, 0)])
    }

    /// The cells that share only a corner with it.
    pub fn aslant(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.moved(cell, &[(-1, -1), (-1, 1), (1, -1), (1, 1)])
    }

    fn moved(
        &self,
        cell: Cell,
        moves: &'static [(isize, isize)],
    ) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        let shift = move |at: usize, by| at.checked_add_signed(by).filter(|&to| to < side);
        moves.iter().filter_map(move |&(down, right)| {
            Some(shift(cell / side, down)? * side + shift(cell % side, right)?)
        })
    }

    /// `(NAME NUMBER CELL...)`, or the same without a number.
    pub fn rule(&self, name: &str, number: Option<usize>, cells: &[Cell]) -> Rule {
        let number = number.map(|number| Datum::integer(number as i64));
        Rule::new(
            name,
            number.into_iter().chain(cells.iter().map(|&cell| Datum::cell_at(cell, self.side))),
        )
    }
}
