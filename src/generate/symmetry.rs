//! Which clues come and go together.

use super::prelude::*;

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

    /// `None` if the image is off the board or a hole.
    fn image(self, cell: Cell, layout: &Layout) -> Option<Cell> {
        let (row, column) = layout.position(cell);
        let (from_bottom, from_right) = (layout.rows() - 1 - row, layout.columns() - 1 - column);
        match self {
            Self::HalfTurn => layout.cell_at(from_bottom, from_right),
            Self::QuarterTurn => layout.cell_at(column, from_bottom),
            Self::Mirror => layout.cell_at(row, from_right),
            Self::Flip => layout.cell_at(from_bottom, column),
            Self::Diagonal => layout.cell_at(column, row),
        }
    }
}

/// The cells that a symmetry maps onto each other.
pub type Orbit = Vec<Cell>;

/// The board, split into orbits. Without a symmetry each cell is one.
pub fn orbits(symmetry: Option<Symmetry>, layout: &Layout) -> Result<Vec<Orbit>> {
    let moves_off = |it: Symmetry| layout.cells().any(|cell| it.image(cell, layout).is_none());
    if let Some((name, _)) =
        Symmetry::NAMED.iter().find(|it| symmetry == Some(it.1) && moves_off(it.1))
    {
        return Err(Error::Impossible(format!(
            "The symmetry {name} does not map this board onto itself"
        )));
    }
    let orbit_led_by = |first: Cell| {
        let next = |&cell: &Cell| symmetry?.image(cell, layout).filter(|&next| next != first);
        let orbit: Orbit = std::iter::successors(Some(first), next).collect();
        orbit.iter().all(|&cell| cell >= first).then_some(orbit)
    };
    Ok(layout.cells().filter_map(orbit_led_by).collect())
}
