//! Which clues come and go together.

use crate::model::Cell;

/// A motion of the board that leaves the pattern of clues as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    HalfTurn,
    QuarterTurn,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Rows to columns.
    Diagonal,
}

impl Symmetry {
    /// With their symbols in Lisp.
    pub const NAMED: [(&str, Self); 5] = [
        ("half-turn", Self::HalfTurn),
        ("quarter-turn", Self::QuarterTurn),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
    ];

    fn image(self, cell: Cell, side: usize) -> Cell {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::HalfTurn => (last - row, last - column),
            Self::QuarterTurn => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        row * side + column
    }
}

/// The cells that a symmetry maps onto each other.
pub type Orbit = Vec<Cell>;

/// The board, split into orbits. Without a symmetry each cell is one.
pub fn orbits(symmetry: Option<Symmetry>, side: usize) -> Vec<Orbit> {
    let orbit_led_by = |first: Cell| {
        let next = |&cell: &Cell| Some(symmetry?.image(cell, side)).filter(|&next| next != first);
        let orbit: Orbit = std::iter::successors(Some(first), next).collect();
        orbit.iter().all(|&cell| cell >= first).then_some(orbit)
    };
    (0..side * side).filter_map(orbit_led_by).collect()
}
