//! The shape of a board, and the numbers that its digits stand for.

use std::ops::RangeInclusive;

use super::digits::{Digit, Digits};

/// The most rows, columns or digits that a board can have.
pub const MAX_SIDE: usize = 32;

/// The highest value, which a line writes as `Z`.
pub const MAX_VALUE: u8 = 35;

/// A cell's index in reading order, from 0. A hole has an index too.
pub type Cell = usize;

/// A rectangle of cells, of which some may be *holes*: places that are no part of the board.
///
/// Digits always count from 1, so that they can be bits and indices. The number that a digit
/// stands for in rules and in text is its *value*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    rows: u8,
    columns: u8,
    lowest_value: u8,
    digit_count: u8,
    /// For each row, a bit for each column that is a hole.
    holes: [u32; MAX_SIDE],
}

impl Layout {
    /// A board without holes, whose values run from 1 to its longer side.
    pub fn new(rows: usize, columns: usize) -> Self {
        assert!((1..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&columns));
        let (rows, columns) = (rows as u8, columns as u8);
        Self {
            rows,
            columns,
            lowest_value: 1,
            digit_count: rows.max(columns),
            holes: [0; MAX_SIDE],
        }
    }

    pub fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    pub fn with_values(self, values: RangeInclusive<u8>) -> Self {
        assert!((1..=MAX_SIDE).contains(&values.len()) && *values.end() <= MAX_VALUE);
        Self { lowest_value: *values.start(), digit_count: values.len() as u8, ..self }
    }

    /// This board with a hole at each row and column for which `is_hole` holds.
    pub fn with_holes(mut self, is_hole: impl Fn(usize, usize) -> bool) -> Self {
        for cell in 0..self.area() {
            let (row, column) = self.position(cell);
            self.holes[row] |= u32::from(is_hole(row, column)) << column;
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// The number of cells and holes: the length of any list that has an item for each cell.
    pub fn area(&self) -> usize {
        self.rows() * self.columns()
    }

    /// The side, if this is a standard board: a square without holes, with values from 1 to it.
    pub fn standard_side(&self) -> Option<usize> {
        (*self == Self::square(self.rows())).then(|| self.rows())
    }

    pub fn has_holes(&self) -> bool {
        self.holes != [0; MAX_SIDE]
    }

    pub fn is_hole(&self, cell: Cell) -> bool {
        let (row, column) = self.position(cell);
        self.holes[row] >> column & 1 == 1
    }

    pub fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        let end = if self.has_holes() { self.area() } else { 0 };
        (0..end).filter(|&cell| self.is_hole(cell))
    }

    /// The cells in reading order, without the holes.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let has_holes = self.has_holes();
        (0..self.area()).filter(move |&cell| !(has_holes && self.is_hole(cell)))
    }

    /// The row and the column of `cell`, each from 0.
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        (cell / self.columns(), cell % self.columns())
    }

    /// The cell at this row and column, unless that is off the board or a hole.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        let is_inside = row < self.rows() && column < self.columns();
        is_inside.then(|| row * self.columns() + column).filter(|&cell| !self.is_hole(cell))
    }

    /// A cell as messages write it: `r4c7`.
    pub fn cell_name(&self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// How many different digits there are, and so how many cells a house has.
    pub fn digit_count(&self) -> usize {
        self.digit_count.into()
    }

    pub fn digits(&self) -> Digits {
        Digits::all(self.digit_count())
    }

    pub fn values(&self) -> RangeInclusive<i64> {
        self.value(1)..=self.value(self.digit_count)
    }

    /// The number that `digit` stands for.
    pub fn value(&self, digit: Digit) -> i64 {
        i64::from(self.lowest_value) + i64::from(digit) - 1
    }

    /// The digit that stands for `value`, if the board has one.
    pub fn digit(&self, value: i64) -> Option<Digit> {
        self.values().contains(&value).then(|| (value + 1 - i64::from(self.lowest_value)) as Digit)
    }
}

/// The standard board with this side.
impl From<usize> for Layout {
    fn from(side: usize) -> Self {
        Self::square(side)
    }
}

impl From<&Layout> for Layout {
    fn from(layout: &Layout) -> Self {
        *layout
    }
}
