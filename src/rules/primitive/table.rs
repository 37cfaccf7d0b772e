//! A set of digits for each digit, in the forms that scalars and vectors look up.

use crate::model::{Digit, Digits};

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

    pub fn digit_count(&self) -> usize {
        self.rows.len()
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
