//! A digit, and a set of them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A digit, from 1 to the board's side.
pub type Digit = u8;

/// A set of digits, such as a cell's candidates. Digit `d` is bit `d - 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits(pub u32);

impl Digits {
    pub const NONE: Self = Self(0);

    /// Every digit of a board with this side.
    pub const fn all(side: usize) -> Self {
        Self(((1u64 << side) - 1) as u32)
    }

    pub const fn only(digit: Digit) -> Self {
        Self(1 << (digit - 1))
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    pub fn lowest(self) -> Option<Digit> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Digit + 1)
    }

    pub fn highest(self) -> Option<Digit> {
        (self.0 != 0).then(|| (u32::BITS - self.0.leading_zeros()) as Digit)
    }

    /// The digit, if the set holds exactly one.
    pub fn single(self) -> Option<Digit> {
        self.lowest().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    pub fn sum(self) -> usize {
        self.iter().map(usize::from).sum()
    }

    /// The digits in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = Digit> + Clone {
        std::iter::from_fn(move || {
            let digit = self.lowest()?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
    }
}

impl FromIterator<Digit> for Digits {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for Digits {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
        impl $assign_trait for Digits {
            fn $assign(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
