//! The constraint that the digits of two cells are one of the pairs in a table.

use super::lane::Lane;
use crate::digits::{Digit, Digits};
use crate::grid::Cell;

/// A set of digits for each digit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    rows: Vec<Digits>,
    /// A SIMD lookup table for each group of three digits up to 16. For each of the group's eight
    /// subsets it has the union of their rows: eight low bytes, then eight high ones.
    by_threes: Vec<[u8; 16]>,
}

impl Table {
    pub fn new(rows: Vec<Digits>) -> Self {
        let subsets = |three: &[Digits]| {
            let mut bytes = [0; 16];
            for subset in 1..8usize {
                let row = three.get(subset.trailing_zeros() as usize).map_or(0, |row| row.0);
                bytes[subset] = bytes[subset & (subset - 1)] | row as u8;
                bytes[8 + subset] = bytes[8 + (subset & (subset - 1))] | (row >> 8) as u8;
            }
            bytes
        };
        Self { by_threes: rows[..rows.len().min(16)].chunks(3).map(subsets).collect(), rows }
    }

    #[inline]
    pub fn of(&self, digit: Digit) -> Digits {
        self.rows[usize::from(digit) - 1]
    }

    #[inline]
    pub fn image(&self, digits: Digits) -> Digits {
        digits.iter().fold(Digits::NONE, |image, digit| image | self.of(digit))
    }

    #[inline(always)]
    pub fn by_threes(&self) -> &[[u8; 16]] {
        &self.by_threes
    }
}

#[derive(Clone, Debug)]
pub struct Relation {
    /// What each digit in the first cell allows in the second.
    pub forward: Table,
    pub backward: Table,
}

impl Relation {
    pub fn new(side: usize, holds: impl Fn(i64, i64) -> bool) -> Self {
        let (mut forward, mut backward) = (vec![Digits::NONE; side], vec![Digits::NONE; side]);
        for (first, row) in forward.iter_mut().enumerate() {
            for (second, column) in backward.iter_mut().enumerate() {
                let bit = u32::from(holds(first as i64 + 1, second as i64 + 1));
                row.0 |= bit << second;
                column.0 |= bit << first;
            }
        }
        Self { forward: Table::new(forward), backward: Table::new(backward) }
    }

    pub fn holds(&self, first: Digit, second: Digit) -> bool {
        self.forward.of(first).contains(second)
    }

    /// Whether it says that the digits differ, and no more.
    pub fn is_inequality(&self) -> bool {
        let all = Digits::all(self.forward.rows.len());
        all.iter().all(|digit| self.forward.of(digit) == all - Digits::only(digit))
    }
}

/// Leaves in each of `targets` only what `table` allows for some candidate of `source`.
#[inline(always)]
pub fn narrow<L: Lane>(board: &mut [L], source: Cell, table: &Table, targets: &[Cell]) {
    let allowed = board[source].image(table);
    for &target in targets {
        board[target] = board[target] & allowed;
    }
}
