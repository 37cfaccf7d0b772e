//! One way to take some text as grids.

use std::ops::Range;

use super::cell::Slot;
use super::counts::CellCounts;
use super::penalties::{MISTAKE, RARE_SPLIT, Score};
use super::row::{Row, RowSplit};
use crate::error::Fault;
use crate::model::Grid;

/// The sides that hardly anything but a sudoku has.
pub const USUAL_SIDES: [usize; 3] = [9, 16, 25];

#[derive(Default)]
pub struct Reading<'t> {
    /// The side of each grid. For a board that is not square, it is the number of rows.
    pub side: usize,
    /// The rows of each grid in turn. A reading with a fault may have any shape.
    pub rows: Vec<Row<'t>>,
    /// Lines of column labels.
    pub headers: Vec<Row<'t>>,
    pub split: RowSplit,
    /// All the text that it explains, with what it leaves out.
    pub span: Range<usize>,
    pub score: Score,
    /// Whether it is a table between bars, with nothing left out.
    pub is_whole_table: bool,
    /// Whether its blanks are spaces, and its digits look like a puzzle's but are out of line.
    pub has_loose_columns: bool,
    /// What each grid holds, or all the rows if their shape is wrong.
    pub counts: Vec<CellCounts>,
    pub grids: Vec<Grid>,
    /// How it differs from another reading that is as good.
    pub doubt: Option<Fault>,
}

impl<'t> Reading<'t> {
    /// A reading with no rows yet.
    pub fn new(split: RowSplit, span: Range<usize>) -> Self {
        let mut score = Score::default();
        score.add_if(RARE_SPLIT, matches!(split, RowSplit::Unframed | RowSplit::Dashed));
        Self { split, span, score, ..Self::default() }
    }

    /// This reading with other rows, before it is scored.
    pub fn with(&self, rows: Vec<Row<'t>>) -> Self {
        let (headers, span, score) = (self.headers.clone(), self.span.clone(), self.score.clone());
        let (counts, grids) = Default::default();
        Self { rows, headers, span, score, counts, grids, doubt: None, ..*self }
    }

    pub fn is_sound(&self) -> bool {
        self.score.fault.is_none()
    }

    /// About how many rows or cells are wrong.
    pub fn mistakes(&self) -> usize {
        self.score.cost / MISTAKE
    }

    /// Whether the cells are one sequence, not divided into rows by lines or brackets.
    pub fn is_flat(&self) -> bool {
        self.rows.get(1).is_none_or(|second| second.line == self.rows[0].line)
    }

    pub fn is_one_word(&self) -> bool {
        self.is_flat() && self.slots().skip(1).all(|slot| !slot.separator.word)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot<'t>> {
        self.rows.iter().flat_map(|row| &row.slots)
    }
}

/// The rows between two borders, and the columns between two walls. Each is `None` if the spacing
/// is uneven, or is 1, which shows no boxes.
pub fn box_steps(rows: &[Row], side: usize) -> [Option<usize>; 2] {
    let step = |lines: &mut dyn Iterator<Item = usize>| {
        let step = lines.next().filter(|&step| step > 1 && side.is_multiple_of(step))?;
        lines.eq((2 * step..side).step_by(step)).then_some(step)
    };
    [step(&mut (1..rows.len()).filter(|&row| rows[row].follows_border)), step(&mut rows[0].walls())]
}

/// The rows and columns of a box, where the borders, the walls or both show them and agree.
pub fn drawn_box(rows: &[Row]) -> Option<(usize, usize)> {
    let side = rows.len();
    let [band, stack] = box_steps(rows, side);
    let band = band.or(stack.map(|stack| side / stack))?;
    stack.is_none_or(|stack| band * stack == side).then_some((band, side / band))
}
