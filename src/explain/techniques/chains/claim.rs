//! What a chain says of a candidate, and why.

use std::ops::Not;

use crate::explain::techniques::prelude::*;

/// That a cell holds a digit, or that it does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Claim(u16);

impl Claim {
    pub fn holding((cell, digit): Candidate) -> Self {
        Self((cell as u16) << 6 | u16::from(digit - 1) << 1 | 1)
    }

    pub fn holds(self) -> bool {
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

    /// A slot for each claim that can be made about `board`.
    pub fn table<T: Clone + Default>(board: &Board) -> Vec<T> {
        vec![T::default(); board.cells().len() << 6]
    }
}

impl Not for Claim {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a claim follows from earlier ones.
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
    /// Adds the premises of `claim`: the cells and digits whose earlier eliminations it relies on.
    pub fn add_premises(self, claim: Claim, board: &Board, premises: &mut Vec<(Cell, Digits)>) {
        match self {
            Self::Assumption | Self::Clash | Self::Nested => {}
            Self::LastDigit => premises.push((claim.cell(), Digits(!0))),
            Self::LastPlace(region) => {
                let cells = board.blank_cells(region.into());
                premises.extend(cells.map(|cell| (cell, Digits::only(claim.digit()))));
            }
            Self::Rule(index) => {
                let cells = &board.known_conditions()[index as usize].cells;
                premises.extend(cells.iter().map(|&cell| (cell, Digits(!0))));
            }
            // A tree does not record where its patterns lie.
            Self::Pattern(_) => premises.extend(board.cells().map(|cell| (cell, Digits(!0)))),
        }
    }

    /// The candidates of `board` whose loss leaves `claim` as the last of its cell or region.
    pub fn rivals(self, claim: Claim, board: &Board) -> impl Iterator<Item = Candidate> {
        let (cell, digit) = claim.candidate();
        let (digits, region, places) = match self {
            Self::LastDigit => (Digits(!0) - Digits::only(digit), 0, 0),
            Self::LastPlace(at) => (Digits::NONE, at.into(), board.places(at.into(), digit)),
            _ => (Digits::NONE, 0, 0),
        };
        let elsewhere = board.cells_at(region, places).filter(move |&other| other != cell);
        board.among(cell, digits).chain(elsewhere.map(move |other| (other, digit)))
    }
}
