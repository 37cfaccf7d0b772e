//! What the reader hands out. All offsets count bytes.

use std::ops::Range;

use crate::error::{Error, Fault, Result};
use crate::formats::attributes::Attributes;
use crate::formats::decoded::box_rule;
use crate::formats::position::Positions;
use crate::model::{About, Grid, Puzzle, cell_name};
use crate::rules::{Datum, Rule};

/// A grid and where it is written.
#[derive(Clone, Debug)]
pub struct Found {
    pub grid: Grid,
    /// Where each cell is written. An empty field may have an empty span.
    pub places: Vec<Range<usize>>,
    pub extent: Extent,
    pub attributes: Attributes,
    /// The rows and columns of the boxes that its borders draw.
    pub drawn_box: Option<(usize, usize)>,
    /// The rules that a link, an id or a program's file holds itself.
    pub own_rules: Vec<Rule>,
    pub about: About,
}

#[derive(Clone, Debug)]
pub struct Extent {
    /// Whole lines, without the last newline.
    pub lines: Range<usize>,
    /// The indentation and comment markers that its lines start with.
    pub margin: Range<usize>,
    pub form: Form,
}

/// What may be done to a grid's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A table with one cell a column, which can be filled in where it stands.
    Table,
    /// Nothing else is on its lines, so they can be replaced.
    Alone,
    /// Other text or code is on its lines, or closes right after them. They must stay.
    Shared,
}

impl Found {
    /// The puzzle that was found, under its own rules and `more_rules`.
    pub fn puzzle(&self, more_rules: &[Rule]) -> Result<Puzzle> {
        let clues = self.attributes.clues.as_ref();
        if clues.is_some_and(|clues| clues.layout() != self.grid.layout()) {
            return Err(Error::unreadable("The :givens are for a board of another size"));
        }
        let mut puzzle = Puzzle::new(self.grid.clone(), &self.rules(more_rules))?;
        puzzle.clues = clues.map(|clues| self.grid.with_digits(clues.digits()));
        puzzle.about = self.about.clone();
        Ok(puzzle)
    }

    /// All its rules and `more`. The drawn boxes add a rule, unless another rule sets the boxes.
    pub fn rules(&self, more: &[Rule]) -> Vec<Rule> {
        let mut rules = [&self.attributes.rules, &self.own_rules, more].concat();
        if !rules.iter().any(Rule::shapes_boxes) {
            rules.extend(self.drawn_box.and_then(box_rule));
        }
        rules
    }

    /// All that it says besides its digits: its rules, and its pencil marks as `digits` rules.
    pub fn all_rules(&self) -> Vec<Rule> {
        let (grid, side) = (&self.grid, self.grid.side());
        let is_marked =
            |&cell: &usize| grid.given(cell).is_none() && grid.allowed(cell).len() < side;
        let marks = grid.cells().filter(is_marked).map(|cell| {
            let digits = grid.allowed(cell).iter().map(|digit| Datum::integer(digit.into()));
            Rule::new("digits", [Datum::list(digits), Datum::cell_at(cell, side)])
        });
        self.rules(&[]).into_iter().chain(marks).collect()
    }

    /// Its lines if they are its own, and else only the stretch from its first cell to its last.
    pub fn span(&self) -> Range<usize> {
        match (self.extent.form, &self.places[..]) {
            (Form::Shared, [first, .., last]) => first.start..last.end,
            _ => self.extent.lines.clone(),
        }
    }

    /// A fault if a cell differs from its clue in `:givens`, as either could be the one meant.
    pub(super) fn changed_clue(&self) -> Option<Fault> {
        let (grid, side) = (&self.grid, self.grid.side());
        let clues = self.attributes.clues.as_ref().filter(|clues| clues.side() == side)?;
        let (cell, digit) =
            clues.givens().find(|&(cell, digit)| grid.given(cell) != Some(digit))?;
        let (name, clue) = (cell_name(cell, side), grid.symbols.write(digit));
        let cause = format!("The clue {clue} is gone from {name}; put it back, or change :givens");
        Some(Fault::new(self.places[cell].start, cause))
    }
}

impl Fault {
    pub fn into_error(self, text: &str) -> Error {
        let place = Some(Positions::new(text).place(self.at));
        Error::Unreadable { cause: self.cause, place }
    }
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

/// What a scan has left alone so far.
#[derive(Clone, Debug, Default)]
pub struct Passed {
    /// Where each square starts that is well formed, but is probably other data.
    pub squares: Vec<usize>,
    /// What came closest to being a grid, and why it was not taken.
    pub nearest: Option<Fault>,
    /// The evidence for that.
    evidence: i32,
}

impl Passed {
    pub(super) fn note(&mut self, why: Fault, evidence: i32) {
        if self.nearest.is_none() || evidence > self.evidence {
            (self.nearest, self.evidence) = (Some(why), evidence);
        }
    }
}
