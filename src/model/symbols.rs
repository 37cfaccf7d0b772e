//! How a puzzle writes its digits.

use std::ops::RangeInclusive;

use crate::model::Digit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symbols {
    /// `1`-`9`, then `A` onwards.
    #[default]
    FromOne,
    /// `0`-`9`, then `A` onwards, as in hexadoku.
    FromZero,
    /// `A` onwards.
    Letters,
    /// `1`, `2`, ... `10`, `11`.
    Numbers,
}

impl Symbols {
    pub fn write(self, digit: Digit) -> String {
        let base_36 = |value: Digit| {
            char::from(if value < 10 { b'0' + value } else { b'A' + value - 10 }).to_string()
        };
        match self {
            Self::FromOne => base_36(digit),
            Self::FromZero => base_36(digit - 1),
            Self::Letters => base_36(digit + 9),
            Self::Numbers => digit.to_string(),
        }
    }

    /// The first and last symbols of a board, as an attribute line states them: `0-F`.
    pub fn range(self, side: usize) -> String {
        format!("{}-{}", self.write(1), self.write(side as Digit))
    }

    /// The symbols and the one of `sides` that a [`range`](Self::range) states.
    pub fn from_range(range: &str, sides: RangeInclusive<usize>) -> Option<(Self, usize)> {
        let kinds = [Self::FromOne, Self::FromZero, Self::Letters, Self::Numbers];
        let mut boards =
            kinds.into_iter().flat_map(|kind| sides.clone().map(move |side| (kind, side)));
        boards.find(|&(kind, side)| {
            (kind != Self::Letters || side <= 26) && kind.range(side).eq_ignore_ascii_case(range)
        })
    }
}
