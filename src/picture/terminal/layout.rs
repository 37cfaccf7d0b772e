//! How large a cell is in text, and where each point of the board falls.

use super::canvas::Spot;
use crate::picture::scene::Scene;
use crate::rules::Point;

/// The columns that a clue or a row's number takes beside the board.
pub const MARGIN: usize = 3;

pub struct Layout {
    /// The inside of a cell, in characters. Both are odd.
    pub width: usize,
    pub height: usize,
    left: usize,
    /// For each horizontal edge from the top down, its row and whether it is drawn. One that is not
    /// drawn has the row of the cell below it.
    pub edges: Vec<(usize, bool)>,
}

impl Layout {
    pub fn new(scene: &Scene, columns: usize, rows: usize) -> Self {
        let (side, [top, left, bottom, right]) = (scene.side(), scene.margins().map(usize::from));
        let labels = usize::from(scene.has_labels);
        let (top, left) = (top + labels, MARGIN * (left + labels));
        let (room, rows) =
            (columns.saturating_sub(left + MARGIN * right + 2), rows.saturating_sub(top + bottom));
        let has_notes = scene.grid.cells().any(|cell| !scene.notes_of(cell).is_empty());
        let is_tall = side <= 9 && rows > 4 * side && room >= 8 * side;
        let widest = if is_tall {
            7
        } else if has_notes {
            side.min(9) | 1
        } else {
            3
        };
        let width = ((room / side).saturating_sub(2) | 1).clamp(3, widest);
        let height = if is_tall { 3 } else { 1 };
        // A plain board can do without the edges inside its bands.
        let is_squeezed = rows <= 2 * side
            && scene.shapes().next().is_none()
            && scene.rules.box_shape().is_some();
        let band = scene.rules.box_shape().filter(|_| is_squeezed).map_or(1, |(band, _)| band);
        let edge = |index: usize| {
            (top + index * height + index.div_ceil(band), index.is_multiple_of(band))
        };
        Self { width, height, left, edges: (0..=side).map(edge).collect() }
    }

    /// The nearest spot that is an edge or the middle of a cell.
    pub fn spot(&self, Point { x, y }: Point) -> Spot {
        let last = self.edges.len() as i64 - 1;
        let [across, down] = [x, y].map(|at| (2.0 * at).round() as i64);
        let column = match across {
            ..0 => self.left - 2,
            _ if across > 2 * last => self.left + last as usize * (self.width + 1) + 2,
            _ => self.left + across as usize * (self.width + 1) / 2,
        };
        let (edge, is_drawn) = self.edges[(down / 2).clamp(0, last) as usize];
        let row = match down {
            ..0 => edge - 1,
            _ if down > 2 * last => edge + 1,
            _ if down % 2 == 0 => edge,
            _ => edge + usize::from(is_drawn) + self.height / 2,
        };
        (column, row)
    }
}
