//! What a picture is to show.

use super::ink::Ink;
use crate::model::{Cell, Digit, Digits, Grid, Puzzle};
use crate::rules::{Point, Role, Rules, Shape};

pub type Candidate = (Cell, Digit);

pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub rules: &'a Rules,
    /// The other digits of `grid` are a player's.
    pub clues: &'a Grid,
    /// The small digits of each blank.
    pub notes: Vec<Digits>,
    /// The ink behind each cell.
    pub grounds: Vec<Ink>,
    /// The cells whose digits cannot all be right.
    pub conflicts: Vec<Cell>,
    pub cursor: Option<Cell>,
    /// Candidates that stand out, each in its ink.
    pub stressed: Vec<(Candidate, Ink)>,
    /// From one candidate to another, and whether the link is strong.
    pub links: Vec<(Candidate, Candidate, bool)>,
    /// What the cells of a pattern are called, such as "pivot", or their lines in a chain.
    pub names: Vec<(Cell, String)>,
    /// Whether the rows and columns are numbered.
    pub has_labels: bool,
}

impl<'a> Scene<'a> {
    /// A puzzle as it is published, with any pencil marks as its notes.
    pub fn new(grid: &'a Grid, rules: &'a Rules) -> Self {
        let marks = |cell| Some(grid.allowed(cell)).filter(|&it| it != Digits::all(grid.side()));
        Self {
            grid,
            rules,
            clues: grid,
            notes: grid.cells().map(|cell| marks(cell).unwrap_or_default()).collect(),
            grounds: vec![Ink::Paper; grid.cells().len()],
            conflicts: Vec::new(),
            cursor: None,
            stressed: Vec::new(),
            links: Vec::new(),
            names: Vec::new(),
            has_labels: false,
        }
    }

    /// `puzzle` with the rules that were understood.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self { clues: puzzle.setter_grid(), ..Self::new(&puzzle.grid, puzzle.known_rules()) }
    }

    pub fn tint(&mut self, cells: impl IntoIterator<Item = Cell>, ink: Ink) {
        cells.into_iter().for_each(|cell| self.grounds[cell] = ink);
    }

    pub(super) fn side(&self) -> usize {
        self.grid.side()
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &'a (Role, Shape)> + use<'a> {
        let rules = self.rules;
        (0..rules.stated().len()).flat_map(move |rule| rules.shapes(rule))
    }

    /// Whether a clue lies beyond the top, the left, the bottom and the right of the board.
    pub(super) fn margins(&self) -> [bool; 4] {
        let side = self.side() as f32;
        let labels = self.shapes().filter_map(|(_, shape)| match shape {
            Shape::Label { at, .. } => Some(at),
            _ => None,
        });
        labels.fold([false; 4], |[top, left, bottom, right], &Point { x, y }| {
            [top || y < 0.0, left || x < 0.0, bottom || y > side, right || x > side]
        })
    }

    pub(super) fn cell_at(&self, Point { x, y }: Point) -> Option<Cell> {
        let range = 0.0..self.side() as f32;
        (range.contains(&x) && range.contains(&y)).then(|| y as usize * self.side() + x as usize)
    }

    pub(super) fn digit_ink(&self, cell: Cell) -> Ink {
        match self.clues.given(cell) {
            _ if self.conflicts.contains(&cell) => Ink::Conflict,
            Some(_) => Ink::Text,
            None => Ink::Entry,
        }
    }

    pub(super) fn stress(&self, candidate: Candidate) -> Option<Ink> {
        self.stressed.iter().rfind(|(other, _)| *other == candidate).map(|&(_, ink)| ink)
    }

    /// The notes that `cell` shows.
    pub(super) fn notes_of(&self, cell: Cell) -> Digits {
        if self.grid.given(cell).is_some() { Digits::NONE } else { self.notes[cell] }
    }
}
