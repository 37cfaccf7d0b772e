//! One way to take some text as grids.

use std::ops::Range;

use super::cell::Slot;
use super::notes::{RARE_SPLIT, Score};
use super::row::{Row, Split};
use crate::model::Grid;

/// The sides that hardly anything but a sudoku has.
pub const USUAL_SIDES: [usize; 3] = [9, 16, 25];

pub struct Reading<'t> {
    pub side: usize,
    /// The rows of each grid in turn. A reading that needs a repair may have any shape.
    pub rows: Vec<Row<'t>>,
    /// Lines of column labels.
    pub headers: Vec<Row<'t>>,
    pub split: Split,
    /// All the text that it explains, with what it leaves out.
    pub span: Range<usize>,
    pub score: Score,
    /// The decoded grids. `score` fills this in, and it is valid only if no repair is needed.
    pub grids: Vec<Grid>,
}

impl<'t> Reading<'t> {
    /// A reading with no rows yet.
    pub fn new(split: Split, span: Range<usize>) -> Self {
        let (rows, headers, mut score) = (Vec::new(), Vec::new(), Score::default());
        score.add_if(RARE_SPLIT, matches!(split, Split::Unframed | Split::Dashed));
        Self { side: 0, rows, headers, split, span, score, grids: Vec::new() }
    }

    /// This reading, with other rows.
    pub fn with(&self, rows: Vec<Row<'t>>) -> Self {
        let (headers, span, score) = (self.headers.clone(), self.span.clone(), self.score.clone());
        Self { rows, headers, span, score, grids: Vec::new(), ..*self }
    }

    /// Whether the cells are one sequence, not divided into rows by lines or brackets.
    pub fn is_run(&self) -> bool {
        self.rows.get(1).is_none_or(|second| second.line == self.rows[0].line)
    }

    pub fn is_one_word(&self) -> bool {
        self.is_run() && self.slots().skip(1).all(|slot| !slot.parting.word)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot<'t>> {
        self.rows.iter().flat_map(|row| &row.slots)
    }
}

/// The rows between two rules, and the columns between two walls. Each is `None` if the spacing is
/// uneven, or is 1, which shows no boxes.
pub fn box_steps(rows: &[Row], side: usize) -> [Option<usize>; 2] {
    let step = |lines: &mut dyn Iterator<Item = usize>| {
        let step = lines.next().filter(|&step| step > 1 && side.is_multiple_of(step))?;
        lines.eq((2 * step..side).step_by(step)).then_some(step)
    };
    [step(&mut (1..rows.len()).filter(|&row| rows[row].follows_rule)), step(&mut rows[0].walls())]
}

/// The rows and columns of a box, where the rules, the walls or both show them and agree.
pub fn drawn_box(rows: &[Row]) -> Option<(usize, usize)> {
    let side = rows.len();
    let [band, stack] = box_steps(rows, side);
    let band = band.or(stack.map(|stack| side / stack))?;
    stack.is_none_or(|stack| band * stack == side).then_some((band, side / band))
}
