//! How a puzzle writes its digits.

use std::ops::RangeInclusive;

use super::{Digit, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// Figures from this one on, and after `9` letters. A hexadoku's are from 0.
    From(u8),
    /// `A` onwards.
    Letters,
    /// `1`, `2`, ... `10`, `11`.
    Numbers,
}

impl Default for Symbols {
    fn default() -> Self {
        Self::From(1)
    }
}

impl Symbols {
    /// The symbols that are just the values of `layout`.
    pub fn of(layout: &Layout) -> Self {
        Self::From(layout.value(1) as u8)
    }

    pub fn write(self, digit: Digit) -> String {
        let base_36 = |value: Digit| {
            char::from(if value < 10 { b'0' + value } else { b'A' + value - 10 }).to_string()
        };
        match self {
            Self::From(first) => base_36(first + digit - 1),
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
        let kinds = [Self::From(1), Self::From(0), Self::Letters, Self::Numbers];
        let mut boards =
            kinds.into_iter().flat_map(|kind| sides.clone().map(move |side| (kind, side)));
        boards.find(|&(kind, side)| {
            (kind != Self::Letters || side <= 26) && kind.range(side).eq_ignore_ascii_case(range)
        })
    }
}
