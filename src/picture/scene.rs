//! What a picture is to show.

use super::ink::Ink;
use crate::explain::{Candidate, Link};
use crate::model::{Cell, Digits, Grid, Layout, Puzzle};
use crate::rules::{Point, Role, Rule, Rules, Shape};

/// How much of the rules that were not understood is shown.
const MAX_UNREAD_CHARACTERS: usize = 2000;

pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub rules: &'a Rules,
    /// The rules that were not understood, each as one line of words.
    pub unread: Vec<String>,
    /// The other digits of `grid` are a player's.
    pub clues: &'a Grid,
    /// The small digits of each blank.
    pub notes: Vec<Digits>,
    /// The ink behind each cell.
    pub backgrounds: Vec<Ink>,
    /// The cells whose digits cannot all be right.
    pub conflicts: Vec<Cell>,
    pub cursor: Option<Cell>,
    /// Candidates that stand out, each in its ink.
    pub highlights: Vec<(Candidate, Ink)>,
    pub links: Vec<Link>,
    /// What the cells of a pattern are called, such as "pivot", or their lines in a chain.
    pub names: Vec<(Cell, String)>,
    /// Whether the rows and columns are numbered.
    pub has_labels: bool,
}

impl<'a> Scene<'a> {
    /// A puzzle as it is published, with any pencil marks as its notes.
    pub fn new(grid: &'a Grid, rules: &'a Rules) -> Self {
        let marks =
            |cell| Some(grid.allowed(cell)).filter(|&marks| marks != grid.layout().digits());
        Self {
            grid,
            rules,
            unread: Vec::new(),
            clues: grid,
            notes: grid.indices().map(|cell| marks(cell).unwrap_or_default()).collect(),
            backgrounds: vec![Ink::Paper; grid.indices().len()],
            conflicts: Vec::new(),
            cursor: None,
            highlights: Vec::new(),
            links: Vec::new(),
            names: Vec::new(),
            has_labels: false,
        }
    }

    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self {
            clues: puzzle.setter_grid(),
            unread: if puzzle.rules().is_ok() { Vec::new() } else { unread_lines(puzzle) },
            ..Self::new(&puzzle.grid, puzzle.known_rules())
        }
    }

    /// Frames `cell`, and shades the cells that it sees and those that have its digit.
    pub fn show_cursor(&mut self, cell: Cell) {
        let (grid, rules) = (self.grid, self.rules);
        let equal = grid.givens().filter(|&(_, digit)| grid.given(cell) == Some(digit));
        self.cursor = Some(cell);
        self.tint(rules.peers(cell).iter().copied(), Ink::Peer);
        self.tint(equal.map(|(cell, _)| cell), Ink::Equal);
    }

    pub fn tint(&mut self, cells: impl IntoIterator<Item = Cell>, ink: Ink) {
        cells.into_iter().for_each(|cell| self.backgrounds[cell] = ink);
    }

    pub(super) fn layout(&self) -> &'a Layout {
        self.grid.layout()
    }

    /// The bottom right corner of the board.
    pub(super) fn far_corner(&self) -> Point {
        Point { x: self.layout().columns() as f32, y: self.layout().rows() as f32 }
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        Point::centre(cell, self.layout())
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &'a (Role, Shape)> + use<'a> {
        let rules = self.rules;
        (0..rules.stated().len()).flat_map(move |rule| rules.shapes(rule))
    }

    /// Whether a clue lies beyond the top, the left, the bottom and the right of the board.
    pub(super) fn margins(&self) -> [bool; 4] {
        let corner = self.far_corner();
        let labels = self.shapes().filter_map(|(_, shape)| match shape {
            Shape::Label { at, .. } => Some(at),
            _ => None,
        });
        labels.fold([false; 4], |[top, left, bottom, right], &Point { x, y }| {
            [top || y < 0.0, left || x < 0.0, bottom || y > corner.y, right || x > corner.x]
        })
    }

    pub(super) fn cell_at(&self, Point { x, y }: Point) -> Option<Cell> {
        self.layout().cell_at(y as usize, x as usize).filter(|_| x >= 0.0 && y >= 0.0)
    }

    pub(super) fn digit_ink(&self, cell: Cell) -> Ink {
        match self.clues.given(cell) {
            _ if self.conflicts.contains(&cell) => Ink::Conflict,
            Some(_) => Ink::Text,
            None => Ink::Entry,
        }
    }

    pub(super) fn highlight(&self, candidate: Candidate) -> Option<Ink> {
        self.highlights.iter().rfind(|(other, _)| *other == candidate).map(|&(_, ink)| ink)
    }

    /// The notes that `cell` shows.
    pub(super) fn notes_of(&self, cell: Cell) -> Digits {
        if self.grid.given(cell).is_some() { Digits::NONE } else { self.notes[cell] }
    }
}

fn unread_lines(puzzle: &Puzzle) -> Vec<String> {
    let (mut lines, mut room) = (Vec::new(), MAX_UNREAD_CHARACTERS);
    for text in puzzle.stated_rules().iter().filter_map(Rule::unread_text) {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        let Some(left) = room.checked_sub(line.chars().count()) else {
            lines.push(format!("{line:.room$}..."));
            break;
        };
        lines.push(line);
        room = left;
    }
    lines
}
