//! What a propagator computes with: one cell's candidates on one board, or on many at once.

use std::ops::{Add, BitAnd, BitOr, Sub};

use super::table::Table;
use crate::model::Digits;

/// A word for each of some boards. No operation crosses boards, and arithmetic wraps.
///
/// A word holds a set of digits, as [`Digits`] does, or a signed number, or a *mask*: all ones
/// for yes and zero for no. Code over this trait never branches on one board's word, and must
/// be `#[inline(always)]` to be compiled with the instructions of its caller.
pub trait Lanewise:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    /// The same word on every board. Bits that do not fit are dropped.
    fn splat(word: u32) -> Self;
    fn without(self, other: Self) -> Self;
    fn multiplied(self, other: Self) -> Self;
    /// The mask of the boards on which the two are equal.
    fn equals(self, other: Self) -> Self;

    /// The mask of the boards on which the word is zero.
    #[inline(always)]
    fn if_empty(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (Self::splat(0) - self)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// The set if it has one digit, and otherwise nothing.
    #[inline(always)]
    fn if_single(self) -> Self {
        self & self.without_lowest().if_empty()
    }
}

/// What the propagators need besides. A vector does these by looking bytes up in tables.
pub trait DigitOps: Lanewise {
    /// The mask of the boards on which the word is negative.
    fn if_negative(self) -> Self;
    /// Whether the word is zero on every board, so that work on it can be skipped.
    fn is_empty_everywhere(self) -> bool;
    /// Two to the power of the word, capped at the highest bit.
    fn power_of_two(self) -> Self;
    /// The digit as a number, for a set with exactly one.
    fn digit(self) -> Self;
    fn digit_sum(self) -> Self;
    /// The set with each digit `d` changed to `digit_count + 1 - d`.
    fn mirrored(self, digit_count: usize) -> Self;
    /// The union of what `table` gives for each digit of the set.
    fn image(self, table: &Table) -> Self;
}

impl Lanewise for Word {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn multiplied(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(u32::from(self == other).wrapping_neg())
    }
}

impl DigitOps for Word {
    #[inline(always)]
    fn if_negative(self) -> Self {
        Self((self.0 >> 31).wrapping_neg())
    }

    #[inline(always)]
    fn is_empty_everywhere(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(1 << self.0.min(31))
    }

    #[inline(always)]
    fn digit(self) -> Self {
        Self(self.0.trailing_zeros() + 1)
    }

    #[inline(always)]
    fn digit_sum(self) -> Self {
        Self(Digits(self.0).sum() as u32)
    }

    #[inline(always)]
    fn mirrored(self, digit_count: usize) -> Self {
        Self(self.0.reverse_bits() >> (32 - digit_count))
    }

    #[inline(always)]
    fn image(self, table: &Table) -> Self {
        Self(table.image(Digits(self.0)).0)
    }
}

/// The word of a single board, wide enough for any number of digits.
pub type Word = std::num::Wrapping<u32>;
