//! The boxes of a board.

use super::region::partition;
use crate::model::Cell;

/// The squarest box, as rows and columns, wider than tall. A prime side has none.
pub fn default_box(side: usize) -> Option<(usize, usize)> {
    (2..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows)).map(|rows| (rows, side / rows))
}

#[derive(Clone, Debug, Default)]
pub struct Boxes {
    /// The rows and columns of a box, where the boxes are rectangles.
    pub shape: Option<(usize, usize)>,
    /// The cells of each box or jigsaw piece, in reading order.
    pub pieces: Vec<Vec<Cell>>,
}

impl Boxes {
    pub fn rectangles(shape: Option<(usize, usize)>) -> Self {
        let pieces = shape.map(|(rows, columns)| {
            partition(rows * columns, |row, column| row / rows * rows + column / columns)
        });
        Self { shape, pieces: pieces.unwrap_or_default() }
    }

    pub fn holding(&self, cell: Cell) -> Option<&[Cell]> {
        self.pieces.iter().find(|piece| piece.binary_search(&cell).is_ok()).map(Vec::as_slice)
    }
}
