//! Finds every grid in a text, in one pass.
//!
//! At each line that is no [`preamble`], the scanner tries a [`block`] of rows, one a line, under
//! each way to split a [`row`]. Failing that, it looks along the line for a [`list`] in brackets or
//! a [`flat`] run of cells. Rows then lose their [`labels`] and [`strangers`], take a [`shape`],
//! and are [`decode`]d. What has the wrong shape is a near [`miss`] if it is [`judge`]d to be meant
//! as a puzzle, and is passed over if not.

mod axis;
mod block;
mod boxes;
mod columns;
mod decode;
mod extent;
mod fields;
mod flat;
mod judge;
mod labels;
mod line;
mod list;
mod miss;
mod preamble;
mod row;
mod row_labels;
mod scanner;
mod shape;
mod slips;
mod strangers;
mod token;

use std::ops::Range;

pub use extent::{Extent, Form};
pub use scanner::Scanner;

use self::judge::{Trust, USUAL_SIDES};
use self::preamble::Preamble;
use super::attributes::Attributes;
use crate::grid::{Grid, SIDES, cell_name};
use crate::rules::{Datum, Rule, default_box};

/// What the caller knows about the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// Anything at all, so a grid must look like a puzzle.
    Notes,
    /// Notes in which the user means a grid, so a square that could be other data is one too.
    Grid,
    /// Puzzles, with titles and comments.
    Collection,
    /// A puzzle, so whatever has a grid's shape is one.
    Puzzle,
}

/// A grid and where it is written. All offsets count bytes.
#[derive(Clone, Debug)]
pub struct Found {
    pub grid: Grid,
    /// Where each cell is written. An empty field may have an empty span.
    pub places: Vec<Range<usize>>,
    pub extent: Extent,
    pub attributes: Attributes,
    /// The rows and columns of the boxes that its borders draw.
    pub drawn_box: Option<(usize, usize)>,
    pub about: About,
}

/// What an id, a link or a program's file says besides its cells.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub rules: Vec<Rule>,
    /// Each of these is text on one line.
    pub title: Option<String>,
    pub author: Option<String>,
    /// Why the solution may not be the one that was meant.
    pub warning: Option<String>,
}

/// What a scan has left alone so far.
#[derive(Clone, Debug, Default)]
pub struct Passed {
    /// Where each square starts that is well formed, but is probably other data.
    pub squares: Vec<usize>,
    /// What came closest to being a grid, and why it was not taken.
    pub nearest: Option<Fault>,
}

impl Found {
    /// The rules of its attribute lines and `more`, with the drawn boxes unless those shape them.
    pub fn rules(&self, more: &[Rule]) -> Vec<Rule> {
        let mut rules = [&self.attributes.rules, &self.about.rules, more].concat();
        if let Some((rows, columns)) = self.drawn_box
            && self.drawn_box != default_box(self.grid.side())
            && !rules.iter().any(Rule::shapes_boxes)
        {
            rules.push(Rule::new(
                "box",
                [Datum::integer(rows as i64), Datum::integer(columns as i64)],
            ));
        }
        rules
    }

    /// A cell that no longer holds its clue leaves two puzzles that could be meant.
    fn changed_clue(&self) -> Option<Fault> {
        let (grid, side) = (&self.grid, self.grid.side());
        let clues = self.attributes.givens.as_ref().filter(|clues| clues.side() == side)?;
        let (cell, digit) =
            clues.givens().find(|&(cell, digit)| grid.given(cell) != Some(digit))?;
        let (name, clue) = (cell_name(cell, side), grid.symbols.write(digit));
        let cause = format!("The clue {clue} is gone from {name}; put it back, or change :givens");
        Some(Fault { at: self.places[cell].start, cause })
    }
}

/// Why something that was meant as a grid cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub at: usize,
    pub cause: String,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Grid(Box<Found>),
    Fault { fault: Fault, lines: Range<usize> },
}

impl Finding {
    pub fn lines(&self) -> &Range<usize> {
        match self {
            Self::Grid(found) => &found.extent.lines,
            Self::Fault { lines, .. } => lines,
        }
    }
}

/// What is known at the line being read.
struct Context<'t> {
    text: &'t str,
    expect: Expect,
    chosen: usize,
    preamble: Preamble,
}

impl Context<'_> {
    /// How much reason there is to take `span` for a puzzle.
    fn trust(&self, span: Range<usize>) -> Trust {
        let is_all_but_frame = || {
            let says_nothing =
                |part: &str| part.len() < 512 && !part.contains(char::is_alphanumeric);
            says_nothing(&self.text[self.chosen.min(span.start)..span.start])
                && says_nothing(&self.text[span.end..])
        };
        if self.expect == Expect::Puzzle || self.preamble.is_stated() {
            Trust::Stated
        } else if self.expect == Expect::Collection || is_all_but_frame() {
            Trust::Likely
        } else {
            Trust::None
        }
    }

    fn sides_to_try(&self, width: usize) -> Vec<usize> {
        let own = Some(width).filter(|side| SIDES.contains(side) && !USUAL_SIDES.contains(side));
        match self.preamble.side {
            Some(side) => vec![side],
            None => USUAL_SIDES.into_iter().filter(|&side| side <= width).chain(own).collect(),
        }
    }
}
