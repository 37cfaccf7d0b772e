//! What is written in a board's cells.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::{Cell, Digit, Digits, Layout, Symbols};

/// The sides of a board that no rule declares.
pub const SIDES: RangeInclusive<usize> = 4..=32;

/// What a blank cell or a hole holds in place of a digit.
pub const BLANK: Digit = 0;

/// What a line has in place of a hole.
const HOLE: u8 = b'#';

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
        Self { layout, digits, marks: None, symbols: Symbols::of(&layout) }
    }

    /// A standard board, from a line as [`Self::from_line_on`] reads it.
    pub fn from_line(line: &str) -> Option<Self> {
        let side = Some(line.len().isqrt()).filter(|side| SIDES.contains(side))?;
        Self::from_line_on(Layout::square(side), line)
    }

    /// Reads exactly what [`Display`](fmt::Display) writes, with `0` as a second blank where it is
    /// no value. Text from users goes through [`formats`](crate::formats) instead.
    pub fn from_line_on(layout: Layout, line: &str) -> Option<Self> {
        let digit = |symbol: u8| match symbol {
            b'.' | HOLE => Some(BLANK),
            b'0' => layout.digit(0).or(Some(BLANK)),
            _ => layout.digit(char::from(symbol).to_digit(36)?.into()),
        };
        let holes = line.match_indices(char::from(HOLE)).map(|(cell, _)| cell);
        if line.len() != layout.area() || !holes.eq(layout.holes()) {
            return None;
        }
        let mut digits = Vec::with_capacity(line.len());
        for symbol in line.bytes() {
            digits.push(digit(symbol)?);
        }
        Some(Self::new(layout, digits))
    }

    /// A grid with this one's layout and symbols, holding `digits`.
    pub fn with_digits(&self, digits: &[Digit]) -> Self {
        Self { symbols: self.symbols, ..Self::new(self.layout, digits.to_vec()) }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every index of the layout, holes included.
    pub fn indices(&self) -> Range<Cell> {
        0..self.digits.len()
    }

    /// This grid with the same digits and marks, which now stand for the values of `layout`.
    pub fn with_layout(self, layout: Layout) -> Self {
        assert_eq!((layout.area(), layout.digits()), (self.layout.area(), self.layout.digits()));
        Self { layout, ..self }
    }

    /// Each cell's digit, or [`BLANK`].
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    pub fn given(&self, cell: Cell) -> Option<Digit> {
        Some(self.digits[cell]).filter(|&digit| digit != BLANK)
    }

    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.indices().filter_map(|cell| Some((cell, self.given(cell)?)))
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

    /// Whether `cell` is blank, and its pencil marks rule out a digit.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.given(cell).is_none() && self.allowed(cell) != self.layout.digits()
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

/// Writes the grid as a line, whatever its symbols: `.` for a blank, `#` for a hole, and each value
/// as a figure or, from 10 on, a letter.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const VALUES: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let offset = self.layout.value(1) as usize;
        let symbol = |&digit: &Digit| match digit {
            BLANK => b'.',
            _ => VALUES[offset + usize::from(digit) - 1],
        };
        let mut line = Vec::from_iter(self.digits.iter().map(symbol));
        self.layout.holes().for_each(|hole| line[hole] = HOLE);
        f.write_str(str::from_utf8(&line).expect("the symbols are ASCII"))
    }
}
