//! A full grid to draw rules on, with the random choices for doing so.

use crate::generate::prelude::*;

pub struct Draft<'a> {
    pub solution: &'a Grid,
    pub layout: &'a Layout,
    pub rng: &'a mut Rng,
}

impl<'a> Draft<'a> {
    pub fn value(&self, cell: Cell) -> i64 {
        self.layout.value(self.solution.digits()[cell])
    }

    pub fn sum(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.value(cell)).sum()
    }

    pub fn shuffled_cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.layout.cells().collect();
        random::shuffle(self.rng, &mut cells);
        cells
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[random::index(self.rng, items.len())])
    }

    /// The cells that share an edge with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        self.shifted(cell, [(-1, 0), (0, -1), (0, 1), (1, 0)])
    }

    pub fn diagonal_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        self.shifted(cell, [(-1, -1), (-1, 1), (1, -1), (1, 1)])
    }

    fn shifted(&self, cell: Cell, by: [(isize, isize); 4]) -> impl Iterator<Item = Cell> + use<'a> {
        let (layout, (row, column)) = (self.layout, self.layout.position(cell));
        by.into_iter().filter_map(move |(down, right)| {
            layout.cell_at(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
        })
    }

    /// `(NAME NUMBER CELL...)`, or the same without a number.
    pub fn rule(&self, name: &str, number: Option<i64>, cells: &[Cell]) -> Rule {
        let cells = cells.iter().map(|&cell| Datum::of_cell(cell, self.layout));
        Rule::new(name, number.map(Datum::integer).into_iter().chain(cells))
    }
}
