//! What is written in a board's cells.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::{Cell, Digit, Digits, Layout, Symbols};

pub const SIDES: RangeInclusive<usize> = 4..=32;

/// What a blank cell or a hole holds in place of a digit.
pub const BLANK: Digit = 0;

/// A cell as messages write it: `r4c7`.
pub fn cell_name(cell: Cell, side: usize) -> String {
    format!("r{}c{}", cell / side + 1, cell % side + 1)
}

/// A puzzle, a position or a solution. Every filled cell counts as a given, and givens may clash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    layout: Layout,
    digits: Vec<Digit>,
    /// Pencil marks for every cell, if any cell has them.
    marks: Option<Vec<Digits>>,
    pub symbols: Symbols,
}

impl Grid {
    pub fn empty(layout: impl Into<Layout>) -> Self {
        let layout = layout.into();
        Self::new(layout, vec![BLANK; layout.area()])
    }

    pub fn new(layout: impl Into<Layout>, digits: Vec<Digit>) -> Self {
        let layout = layout.into();
        assert_eq!(digits.len(), layout.area());
        Self { layout, digits, marks: None, symbols: Symbols::default() }
    }

    /// Reads exactly what [`Display`](fmt::Display) writes, with `0` as a second blank.
    /// Text from users goes through [`text`](crate::formats) instead.
    pub fn from_line(line: &str) -> Option<Self> {
        let side = line.len().isqrt();
        let digit = |symbol: char| match symbol {
            '.' => Some(BLANK),
            _ => symbol.to_digit(36).filter(|&d| d as usize <= side).map(|d| d as Digit),
        };
        let digits: Vec<_> = line.chars().map(digit).collect::<Option<_>>()?;
        (SIDES.contains(&side) && digits.len() == side * side).then(|| Self::new(side, digits))
    }

    /// A grid with this one's layout and symbols, holding `digits`.
    pub fn with_digits(&self, digits: &[Digit]) -> Self {
        Self { symbols: self.symbols, ..Self::new(self.layout, digits.to_vec()) }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn side(&self) -> usize {
        self.layout.columns()
    }

    pub fn cells(&self) -> Range<Cell> {
        0..self.digits.len()
    }

    /// Each cell's digit, or [`BLANK`].
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    pub fn given(&self, cell: Cell) -> Option<Digit> {
        Some(self.digits[cell]).filter(|&digit| digit != BLANK)
    }

    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.cells().filter_map(|cell| Some((cell, self.given(cell)?)))
    }

    pub fn set(&mut self, cell: Cell, digit: Digit) {
        self.digits[cell] = digit;
    }

    pub fn is_full(&self) -> bool {
        self.layout.cells().all(|cell| self.digits[cell] != BLANK)
    }

    /// Whether this grid is full, and fills in `puzzle`, which is not. It may break the rules.
    pub fn completes(&self, puzzle: &Self) -> bool {
        self.layout == puzzle.layout
            && self.is_full()
            && !puzzle.is_full()
            && self.givens().all(|(cell, digit)| puzzle.allowed(cell).contains(digit))
    }

    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// Pencils `marks` into a cell: while it is blank, it may hold only those digits.
    pub fn mark(&mut self, cell: Cell, marks: Digits) {
        let (all, cells) = (self.layout.digits(), self.digits.len());
        self.marks.get_or_insert_with(|| vec![all; cells])[cell] = marks & all;
    }

    /// What the cell itself allows, whatever its peers hold: its given, its marks, or anything.
    pub fn allowed(&self, cell: Cell) -> Digits {
        match (self.given(cell), &self.marks) {
            (Some(digit), _) => Digits::only(digit),
            (None, Some(marks)) => marks[cell],
            (None, None) => self.layout.digits(),
        }
    }
}

/// Writes the grid as a line: `.` for a blank, then `1`-`9` and `A` onwards, whatever its symbols.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SYMBOLS: &[u8; 33] = b".123456789ABCDEFGHIJKLMNOPQRSTUVW";
        let line: String = self.digits.iter().map(|&d| char::from(SYMBOLS[d as usize])).collect();
        f.write_str(&line)
    }
}
