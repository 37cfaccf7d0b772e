//! What a chain says of a candidate, and why.

use std::ops::Not;

use super::*;

/// That a cell holds a digit, or that it does not: a *denial*. Ten bits are the cell, five the
/// digit, and the lowest the sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal(u16);

impl Literal {
    pub fn positive((cell, digit): Candidate) -> Self {
        Self((cell as u16) << 6 | u16::from(digit - 1) << 1 | 1)
    }

    pub fn negative(candidate: Candidate) -> Self {
        !Self::positive(candidate)
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn cell(self) -> Cell {
        usize::from(self.0 >> 6)
    }

    pub fn digit(self) -> Digit {
        (self.0 >> 1 & 31) as Digit + 1
    }

    pub fn candidate(self) -> Candidate {
        (self.cell(), self.digit())
    }

    /// Its place in a [`table`](Self::table).
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// A slot for each literal that can be made about `board`.
    pub fn table<T: Clone + Default>(board: &Board) -> Vec<T> {
        vec![T::default(); board.cells().len() << 6]
    }
}

impl Not for Literal {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal follows from earlier ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Assumption,
    /// It denies a candidate that clashes with a true one.
    Clash,
    LastDigit,
    /// In this region.
    LastPlace(u16),
    Pattern(Technique),
    /// It denies a candidate by the condition with this index.
    Rule(u32),
    /// It denies a candidate that a chain of its own refutes.
    Nested,
}

impl Cause {
    /// Adds the cells and digits whose earlier eliminations `literal` relies on.
    pub fn add_premises(self, literal: Literal, board: &Board, premises: &mut Vec<(Cell, Digits)>) {
        match self {
            Self::Assumption | Self::Clash | Self::Nested => {}
            Self::LastDigit => premises.push((literal.cell(), Digits(!0))),
            Self::LastPlace(region) => {
                let cells = board.blank_cells(region.into());
                premises.extend(cells.map(|cell| (cell, Digits::only(literal.digit()))));
            }
            Self::Rule(index) => {
                let cells = &board.known_conditions()[index as usize].cells;
                premises.extend(cells.iter().map(|&cell| (cell, Digits(!0))));
            }
            // A tree does not record where its patterns lie.
            Self::Pattern(_) => premises.extend(board.cells().map(|cell| (cell, Digits(!0)))),
        }
    }

    /// The candidates of `board` whose loss leaves `literal` as the last of its cell or region.
    pub fn alternatives(self, literal: Literal, board: &Board) -> impl Iterator<Item = Candidate> {
        let (cell, digit) = literal.candidate();
        let (digits, cells, places): (_, &[Cell], _) = match self {
            Self::LastDigit => (Digits(!0) - Digits::only(digit), &[], 0),
            Self::LastPlace(at) => {
                (Digits::NONE, board.members(at.into()), board.places(at.into(), digit))
            }
            _ => (Digits::NONE, &[], 0),
        };
        let elsewhere = bits(places).map(|at| cells[at]).filter(move |&other| other != cell);
        board.among(cell, digits).chain(elsewhere.map(move |other| (other, digit)))
    }
}
